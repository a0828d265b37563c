import Foundation
import TestSupport
import Testing

/// What one release stored and answered: a folder in Tests/Released, as docs/contributing.md describes it.
struct Release: CustomStringConvertible {
    static let folder = Checkout.root + "/Tests/Released"

    static func all() throws -> [Release] {
        try FileManager.default.contentsOfDirectory(atPath: folder).sorted().map(Release.init)
    }

    let description: String

    subscript(file: String) -> String { "\(Self.folder)/\(description)/\(file)" }

    func json<Value>(_ file: String, as type: Value.Type) throws -> Value {
        try #require(JSONSerialization.jsonObject(with: Data(readFile(self[file]).utf8)) as? Value)
    }

    /// A desktop as that release left it.
    func desktop(keyring: String = "keyring.json") throws -> TestDesktop {
        let desktop = try TestDesktop()
        for item in try json(keyring, as: [[String: Any]].self) {
            let attributes = try #require(item["attributes"] as? [String: String]).flatMap { [$0, $1] }
            let label = try #require(item["label"] as? String)
            let value = try #require(item["value"] as? String)
            try #require(
                desktop.run(["secret-tool", "store", "--label", label] + attributes, input: value).status == 0
            )
        }
        try desktop.writeConfig(readFile(self["gets.toml"]))
        if has("installation") {
            try writeFile(desktop.home + "/.local/state/checkem/installation", readFile(self["installation"]))
        }
        if has("home") {
            try desktop.must("cp", "-R", self["home/."], desktop.home)
            try desktop.shell(#"sed -i "s|@HOME@|$HOME|g" ~/.local/state/checkem/*"#)
        }
        return desktop
    }

    func has(_ file: String) -> Bool { FileManager.default.fileExists(atPath: self[file]) }

    /// An export has gained a parameter, by which KeePassXC knows a Steam account.
    func expectItsAccounts(in desktop: TestDesktop) throws {
        let exported = try desktop.checkem("export", "--format=uris").out
        #expect(
            try exported.replacing("&encoder=steam", with: "")
                == readFile(self["uris.txt"]).replacing("&encoder=steam", with: ""))
    }

    /// Runs the commands that the release ran, and expects its answers.
    func replay(in desktop: TestDesktop, lock: String = "off") throws {
        for answer in try json("answers.json", as: [[String: Any]].self) {
            let arguments = try #require(answer["arguments"] as? [String])
            var expected = try #require(answer["output"])
            // The answers were recorded before the lock was turned on.
            if var status = expected as? [String: Any], status["lock"] is String {
                status["lock"] = lock
                expected = status
            }
            let output = try desktop.run(["env", "--chdir", self[""], "checkem"] + arguments)
            #expect(Int(output.status) == answer["exit"] as? Int, "\(arguments): \(output.err)")
            let actual = expected is String ? output.out : output.json
            #expect(differences(actual, from: expected) == [], "\(arguments)")
        }
    }
}

/// Where `actual` breaks the promise of `released`. It may have more keys, and more kinds in a list of kinds.
private func differences(_ actual: Any?, from released: Any, at place: String = "") -> [String] {
    let mayDiffer = ["kernel", "silenced", "popups_per_day", "daily-limit"]
    if let fields = released as? [String: Any] {
        return fields.filter { !mayDiffer.contains($0.key) }.flatMap { key, value in
            differences((actual as? [String: Any])?[key], from: value, at: "\(place).\(key)")
        }
    }
    guard let expected = released as? [Any] else {
        let isSame = actual.map { NSArray(array: [$0]) } == NSArray(array: [released])
        return isSame ? [] : ["\(place) is \(actual ?? "missing"), not \(released)"]
    }
    guard var found = actual as? [Any] else { return ["\(place) is no list"] }
    let kinds = expected.compactMap(kindName)
    if !kinds.isEmpty { found.removeAll { kindName($0).map(kinds.contains) == false } }
    guard found.count == expected.count else {
        return ["\(place) has \(found.count) entries, not \(expected.count)"]
    }
    return expected.indices.flatMap { differences(found[$0], from: expected[$0], at: "\(place)[\($0)]") }
}

private func kindName(_ row: Any) -> String? {
    guard let row = row as? [String: Any], row["codes"] is Int else { return nil }
    return row["name"] as? String
}

@Suite("Every release")
struct ReleaseTests {
    @Test("Its keyring and config give the answers that they gave", arguments: try Release.all())
    func answers(release: Release) throws {
        try release.replay(in: release.desktop())
        guard release.has("sealed.json") else { return }
        let locked = try release.desktop(keyring: "sealed.json")
        try locked.must("checkem", "unlock", "--password-stdin", input: "correct horse")
        #expect(
            try !locked.shell("secret-tool search --all application checkem 2>&1").contains(
                "checkem-sealed-1:"))
        try release.replay(in: locked, lock: "open")
    }

    @Test(
        "Its backups go on under their password, and its phone is still followed",
        arguments: try Release.all().filter { $0.has("home") })
    func backupsAndPhone(release: Release) throws {
        let desktop = try release.desktop()
        try release.replay(in: desktop)
        let folder = desktop.home + "/Backups/checkem"
        let released = try FileManager.default.contentsOfDirectory(atPath: folder)
        let before = try desktop.entries(ofBackup: "\(folder)/\(#require(released.first))")
            // What the Aegis app cannot hold stands outside its entries.
            .filter { !["SHA224", "SHA384"].contains(($0["info"] as? [String: Any])?["algo"] as? String) }

        try desktop.startDaemon()
        try desktop.shell("cp '\(release[""])'aegis-backup-*.json ~/Sync/Aegis")
        let after = try waitFor("a new backup has the phone's change") {
            try FileManager.default.contentsOfDirectory(atPath: folder).filter { !released.contains($0) }
                .map { try desktop.entries(ofBackup: "\(folder)/\($0)") }
                .first { $0.contains { $0["issuer"] as? String == "Renamed" } }
        }
        for field in ["uuid", "name", "note", "icon", "favorite", "groups"] {
            #expect(after.map { "\($0[field] ?? "")" } == before.map { "\($0[field] ?? "")" }, "\(field)")
        }
        #expect(try desktop.listed("issuer").count { $0 == "Renamed" } == 1)
        #expect(try desktop.status["warnings"] as? [String] == [])
    }

    @Test(
        "Its backups recover its accounts and catches, and say what is left to do",
        arguments: try Release.all().filter { $0.has("home") })
    func recovering(release: Release) throws {
        let desktop = try TestDesktop()
        try desktop.must("cp", "-R", release["home/Backups"], desktop.home)
        let output = try desktop.checkem(
            "recover", desktop.home + "/Backups/checkem", "--password-stdin", input: "correct horse")
        #expect(output.status == 0)
        #expect(output.err.contains("no key for ~/Sync/Aegis") == (release.description == "d8c24a1"))
        try release.expectItsAccounts(in: desktop)
        #expect(try !desktop.caughtCodes.isEmpty)
        try desktop.must("checkem", "backup", "--verify", "--password-stdin", input: "correct horse")
    }

    @Test(
        "Its exports and saved catches open whole", arguments: try Release.all(), ["vault.json", "uris.txt"])
    func files(release: Release, export: String) throws {
        let desktop = try TestDesktop()
        try desktop.must("checkem", "import", "--password-stdin", release[export], input: "correct horse")
        try release.expectItsAccounts(in: desktop)

        try desktop.must("checkem", "collection", "--merge", release["catches.json"])
        let saved = try #require(release.json("catches.json", as: [String: Any].self)["catches"])
        #expect(try differences(desktop.checkem("collection", "--json").object["catches"], from: saved) == [])
    }

    @Test("Its commands keep their flags", arguments: try Release.all())
    func flags(release: Release) throws {
        let desktop = try TestDesktop()
        for (command, flags) in try release.json("flags.json", as: [String: [String]].self) {
            let help = try desktop.must("checkem", command, "--help")
            let offered = help.matches(of: /(?m)^  (?:-\w, )?(--[a-z-]+)/).map { String($0.1) }
            #expect(Set(flags).subtracting(offered) == [], "\(command)")
        }
    }

    @Test("An answer may gain keys and kinds, and may lose or change nothing")
    func comparison() {
        let released: [[String: Any]] = [["name": "pi", "codes": 1]]
        let grown: [[String: Any]] = [
            ["name": "new", "codes": 2], ["name": "pi", "codes": 1, "more": true],
        ]
        #expect(differences(grown, from: released) == [])
        #expect(differences([["name": "pi", "codes": 2]], from: released) == ["[0].codes is 2, not 1"])
        #expect(differences([Any](), from: released) == [" has 0 entries, not 1"])
    }
}
