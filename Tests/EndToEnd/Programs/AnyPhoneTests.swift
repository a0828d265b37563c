import Accounts
import Crypto
import Foundation
import Names
import TestSupport
import Testing

private let password = "correct horse battery"

private func key(_ number: Int) -> String { "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PX\(Array("ABCDEFGH")[number])" }

@Suite("Any phone, in both directions")
struct AnyPhoneTests {
    @Test(
        "Ente's and Stratum's backups are followed, without what was left out",
        arguments: [
            ("ente", "EnteAuthBackups/ente-auth-daily-backup-2026-03-0%d_08-00-00.json"),
            ("stratum", "backup-2026-03-0%d_080000.stratum"),
        ])
    func following(app: String, name: String) throws {
        let desktop = try TestDesktop()
        let folder = desktop.home + "/Sync"
        @discardableResult
        func deliver(day: Int, _ entries: [String], password: String = password) throws -> String {
            let path = "\(folder)/\(String(format: name, day))"
            try desktop.must(
                Checkout.root + "/Tests/Peers/write_phone_backup.py", app, password, path,
                input: entries.joined(separator: "\n"))
            return path
        }
        let unwanted = ["Bank \(key(1)) Money", "Diary \(key(2))"]
        try deliver(day: 1, ["Acme \(key(0))", "Club \(key(3))"] + unwanted)
        let follow = [
            "checkem", "follow", folder, "--password-stdin", "--without", "diary", "--without-group", "money",
        ]
        let preview = try desktop.run(follow + ["--dry-run"], input: password)
        #expect(preview.lines.last == "Would add 2 accounts; 0 already there, 2 left out")
        #expect(try desktop.listed("issuer") == [])
        #expect(try desktop.run(follow, input: password).err.contains("its password has to be stored"))
        #expect(try desktop.listed("issuer") == ["Acme", "Club"])
        try desktop.must("checkem", "edit", "acme", "--note-stdin", input: "recovery 4711")

        try desktop.startDaemon()
        let second = ["Acme \(key(4))", "Broker \(key(5)) Money", "Mail \(key(6))"] + unwanted
        try deliver(day: 2, second)
        try waitUntil("it is applied") { try desktop.listed("issuer") == ["Acme", "Mail"] }
        let time = "@1800000000"
        #expect(
            try desktop.must("checkem", "code", "acme", "--at", time)
                == desktop.must("oathtool", "--totp", "-b", key(4), "--now", time))
        #expect(try desktop.must("checkem", "show", "acme").contains("recovery 4711"))

        try desktop.must("truncate", "--size=-21", deliver(day: 3, [second[0]]))
        #expect(try desktop.must("checkem", "follow") == "Nothing new from the phone")
        try deliver(day: 4, second, password: "another")
        #expect(
            try desktop.checkem("follow").err.contains("the stored password does not open the newest backup"))
        try desktop.must("checkem", "follow", folder, "--password-stdin", input: "another")
        #expect(try desktop.listed("issuer") == ["Acme", "Mail"])
        try desktop.must("checkem", "follow", folder, "--password-stdin", "--all", input: "another")
        #expect(try desktop.listed("issuer") == ["Acme", "Mail", "Broker", "Bank", "Diary"])
    }

    @Test(
        "Another reader finds the same keys and parameters in the transfer codes, and 45 accounts take five")
    func transferCodes() throws {
        let desktop = try TestDesktop()
        var random = SeededRandom(seed: 33)
        let held = try (0..<45).map { number in
            let credential = try Credential(
                key: Secret(random.bytes(random.pick([10, 20, 32]))),
                scheme: random.pick([.totp, .totp, .hotp]),
                algorithm: random.pick([.sha1, .sha1, .sha256, .sha512]), digits: random.pick([6, 6, 8]))
            return Account(
                credential: credential, issuer: "Café & \(number)", name: "ada+\(number)@example.com",
                counter: UInt64(number) * 99)
        }
        let odd = try [
            random.account("Slow", period: 60), random.account("Seven", digits: 7),
            random.account("Rare", algorithm: .sha384),
        ]
        try desktop.must("checkem", "import", "-", input: (odd + held).map(\.uri).joined(separator: "\n"))
        try desktop.must("checkem", "qr", "--all", "--output", desktop.home + "/codes")
        #expect(try desktop.shell("stat --format=%a ~/codes/* | sort -u") == "600")

        let links = try desktop.shell("zbarimg --quiet --nodbus --raw -Sdisable -Sqrcode.enable ~/codes/*")
            .split(separator: "\n").map(String.init)
        #expect(links.count == 8)
        #expect(Array(links.suffix(3)) == odd.map(\.qrURI))
        let read = try desktop.run(
            [Checkout.root + "/Tests/Peers/read_transfer.py"], input: links.prefix(5).joined(separator: "\n")
        ).lines
        let headings = read.filter { !$0.contains("|") }.map { $0.split(separator: " ") }
        #expect(headings.map(\.[0]) == ["0/5", "1/5", "2/5", "3/5", "4/5"])
        #expect(Set(headings.map(\.[1])).count == 1)
        // A transfer has the counter of the last code shown.
        let expected = held.map { account in
            let key = account.credential
            return
                "\(account.issuer)|\(account.name)|\(key.key.base32)|\(key.algorithmName)|\(key.digits)|\(key.scheme)|\(max(account.counter, 1) - 1)"
        }
        #expect(read.filter { $0.contains("|") } == expected)
    }

    @Test("An account is only on this disk until a synced backup or a phone has it")
    func protection() throws {
        let desktop = try TestDesktop()
        try desktop.store("otpauth://totp/Acme:ada?secret=\(key(0))", id: "a")
        func copies() throws -> String {
            try #require(desktop.checkem("doctor").lines.first { $0.contains("copies") })
        }
        let backup = try desktop.checkem(
            "backup", "--to", desktop.home + "/Backups", "--password-stdin", input: password)
        #expect(backup.err.contains("would die with this disk"))
        #expect(try copies().hasSuffix("1 account exists only on this disk: Acme (ada)"))

        let terminal = try TestTerminal(desktop, "checkem qr --all --not-on-phone")
        try terminal.wait(for: "once it is scanned")
        try terminal.press("Enter")
        #expect(try !terminal.wait(for: "Does your phone now have 1 account").contains("█"))
        try terminal.press("y", "Enter")
        try waitUntil("the phone has it") { try copies().contains("no account exists only") }

        try desktop.store("otpauth://totp/Bank:ada?secret=\(key(1))", id: "b")
        #expect(try copies().hasSuffix("1 account exists only on this disk: Bank (ada)"))
        try desktop.shell(
            "mkdir -p ~/Shared/.stfolder ~/Phone/.stfolder; touch ~/Phone/aegis-backup-20260101-100000.json")
        let setup = try TestTerminal(desktop, "checkem setup password")
        for (question, answer) in [
            ("or password?", "y"), ("[~/Shared/checkem]", ""), ("Also lock", "n"), ("Password for", password),
            ("same again", password),
        ] {
            try setup.wait(for: question)
            try setup.press(answer, "Enter")
        }
        try setup.wait(for: "Backups are on\n")
        #expect(try copies().contains("no account exists only"))
    }

    @Test("A disputed key is marked until one command settles it, and an overwritten note can be read again")
    func disputeAndNotes() throws {
        let desktop = try TestDesktop()
        func deliver(_ number: Int) throws {
            let vault = try desktop.must(
                Checkout.root + "/Tests/Peers/write_aegis.py", password,
                input: "u0 Acme \(key(number)) first words")
            try writeFile(desktop.home + "/Sync/\(number).json", vault)
        }
        try deliver(0)
        try desktop.must("checkem", "follow", desktop.home + "/Sync", "--password-stdin", input: password)
        try desktop.must("checkem", "edit", "acme", "--key", input: key(1))
        try desktop.must("checkem", "edit", "acme", "--note-stdin", input: "a slip")
        #expect(
            try desktop.shell("checkem show acme --earlier-notes --json | tr -d ' \n'") == #"["firstwords"]"#)
        try deliver(2)
        #expect(try desktop.checkem("follow").err.contains("checkem settle"))
        #expect(try desktop.must("checkem", "list").contains("the phone has another key"))
        #expect(try desktop.checkem("doctor").out.contains(/! +phone +1 account has another key/))

        try desktop.must("checkem", "settle", "acme", "--use-phone")
        let time = "@1800000000"
        #expect(
            try desktop.must("checkem", "code", "acme", "--at", time)
                == desktop.must("oathtool", "--totp", "-b", key(2), "--now", time))
        #expect(try !desktop.must("checkem", "list").contains("another key"))
        #expect(
            try desktop.must("checkem", "list", "--removed").matches(
                of: /\d-\d\d A key that is no longer in use/
            ).count == 2)
    }
}
