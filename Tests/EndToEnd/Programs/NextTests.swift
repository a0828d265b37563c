import Foundation
import TestSupport
import Testing

@Suite("next and gets")
struct NextTests {
    @Test(
        "next finds what oathtool and a pattern find, on every kernel", arguments: ["", "portable", "gcrypt"])
    func againstOathtool(kernel: String) throws {
        let desktop = try TestDesktop()
        desktop.environment["CHECKEM_KERNEL"] = kernel
        try desktop.store("otpauth://totp/x?secret=\(rfcKey)", id: "x")
        let found = try desktop.shell(
            "oathtool --totp -b \(rfcKey) --now @1800000000 -w 20000 | grep -nE '^(.)(.)(.)\\3\\2\\1$'")
        let expected = found.split(separator: "\n").map { $0.split(separator: ":") }
        let rows = try desktop.checkem(
            "next", "--from", "@1800000029", "--kind", "palindrome", "-n", "\(expected.count)", "--reveal",
            "--json"
        ).rows
        #expect(
            rows.map { "\($0["time"] ?? 0) \($0["code"] ?? 0)" }
                == expected.map { "\(1_800_000_000 + 30 * ((Int($0[0]) ?? 0) - 1)) \($0[1])" })
        #expect(rows.count > 10)
        #expect(try (kernel.isEmpty || desktop.status["kernel"] as? String == kernel))
    }

    @Test("next hides kinds and digits, and marks what will not pop up")
    func marks() throws {
        let desktop = try TestDesktop()
        try desktop.store("otpauth://totp/Acme:x?secret=\(rfcKey)", id: "a")
        try desktop.store("otpauth://totp/Bank:x?secret=MZXW6YQ", id: "b")
        try desktop.writeConfig(
            "gets.common = true\n[notify]\nmute = 'bank'\nquiet-hours = '0-6'\ndaily-best = 2")
        let rows = try desktop.checkem("next", "--from", "@\(20_000 * 86400)", "-n", "60", "--json").rows
        #expect(rows.count == 60)
        #expect(rows.allSatisfy { $0["code"] == nil })
        #expect(rows.allSatisfy { $0["kind"] == nil })
        let today = rows.filter { $0["time"] as? Int ?? 0 < 20_001 * 86400 }
        for row in today {
            let isNight = (row["time"] as? Int ?? 0) % 86400 < 6 * 3600
            let allowed =
                row["id"] as? String == "b" ? ["muted"] : isNight ? ["quiet-hours"] : ["daily-best", nil]
            #expect(allowed.contains(row["silenced"] as? String))
        }
        let candidates = today.filter { $0["silenced"] == nil }.compactMap { $0["time"] as? Int }
        #expect(candidates.count > 2)
        #expect(zip(candidates, candidates.dropFirst()).allSatisfy { $1 - $0 > 1800 })
        #expect(try !desktop.must("checkem", "next").contains(/Acme|Bank/))
        #expect(try desktop.must("checkem", "next", "--account", "acme").contains("Acme"))
        #expect(try desktop.checkem("next", "--kind", "pie").err.contains("did you mean \"pi\"?"))
    }

    @Test("A long search shows progress, and stops on Ctrl-C or when its reader goes")
    func stopping() throws {
        let desktop = try TestDesktop()
        try desktop.store("otpauth://totp/x?secret=\(rfcKey)&period=1&algorithm=SHA512", id: "x")
        let endless = "checkem next --kind pi --count 1000000"
        #expect(
            try desktop.must("bash", "-c", "\(endless) | true; echo ${PIPESTATUS[0]}") == "\(128 + SIGPIPE)")
        let terminal = try TestTerminal(desktop, "trap : INT; \(endless); echo ended $?")
        try terminal.wait(for: "Searching")
        try terminal.press("C-c")
        try terminal.wait(for: "ended 130")
    }

    @Test("gets enable and disable keep comments, line ends, permissions and a symlink")
    func switching() throws {
        let desktop = try TestDesktop()
        let target = desktop.home + "/dots/gets.toml"
        try writeFile(target, "\u{FEFF}# mine\r\n[gets]\r\nQuads  = false # later\r\n")
        try desktop.shell(
            "chmod 640 \(target); mkdir ~/.config/checkem; ln -s \(target) \(desktop.configPath)")
        try desktop.shell("checkem gets enable quads; checkem gets disable PHYSICS")
        let edited = "\u{FEFF}# mine\r\n[gets]\r\nQuads  = true # later\r\nphysics = false\r\n"
        #expect(try desktop.checkem("gets", "enable", "pi", "palindrom").status == 1)
        #expect(try readFile(target) == edited)
        #expect(
            try desktop.must("stat", "-c", "%F %a", desktop.configPath, target)
                == "symbolic link 777\nregular file 640")
        #expect(try desktop.checkem("gets", "--json").rows.count { $0["enabled"] as? Bool == true } == 27)
    }

    @Test("The limits of a config are refused at once, under a cap on memory and time")
    func limits() throws {
        let desktop = try TestDesktop()
        try writeFile(desktop.home + "/deep", String(repeating: "a.", count: 400_000) + "a = 1")
        for (file, limit) in [("/dev/zero", "1 MiB"), ("~/deep", "64 levels")] {
            let output = try desktop.run(["bash", "-c", "ulimit -d 262144 -t 10; checkem check \(file)"])
            #expect(output.status == 1)
            #expect(output.err.contains("limit of \(limit)"))
        }
    }
}
