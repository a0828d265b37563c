import Foundation
import TestSupport
import Testing

@Suite("The gate")
struct GateTests {
    @Test("No command gives out or destroys more than the table allows", arguments: Situation.allCases)
    func commands(in situation: Situation) throws {
        let scene = try GateScene(situation)
        for row in CommandRow.all {
            try scene.keepPasswordFresh()
            if row.hasLiveGet { try scene.setLiveGet(true) }
            if let setUp = row.setUp { try scene.desktop.shell(setUp) }
            let itemsBefore = row.words == CommandRow.startOver ? try values(in: scene) : []
            let output = try scene.observe { try scene.run(row) }
            if row.hasLiveGet { try scene.setLiveGet(false) }
            checkPlants(in: output, of: row, situation)

            // This is the one exception. Whoever has forgotten the password must be able to start anew, so
            // starting over needs none. It marks the sealed items as given up, and deletes none of them.
            if row.words == CommandRow.startOver && situation == .closed {
                #expect(output.status == 0, "\(output.text)")
                #expect(try itemsBefore.subtracting(values(in: scene)) == [])
            } else {
                checkOutcome(of: output, of: row, situation)
            }
            if row.words == CommandRow.closeLock && situation != .closed {
                try scene.desktop.givePassword(to: "unlock")
                try scene.enterSituation()
            }
        }
    }

    @Test("Every command and every option has a row, and every plant a row that must give it out")
    func coverage() throws {
        let commands = try CommandTable().options
        var untried = commands
        for row in CommandRow.all {
            let words = row.words.split(separator: " ").map(String.init)
            let path = try #require(commands.keys.filter(words.starts).max { $0.count < $1.count })
            untried[path]?.subtract(words + [CommandTable.itself])
        }
        #expect(untried.filter { !$0.value.isEmpty } == [:])
        #expect(commands[["icons", "fetch"]]?.contains("--again") == true)
        #expect(commands[["keep-lock"]] != nil)
        #expect(Set(CommandRow.all.flatMap(\.gives)) == Set(Plant.allCases))
    }

    private func checkPlants(in output: GateOutput, of row: CommandRow, _ situation: Situation) {
        let comment: Comment = "checkem \(row.words): \(output.text.prefix(600))"
        let permitted = situation.permits(meant: row.gives, printsCode: row.words.hasPrefix("code "))
        #expect(output.drawn.subtracting(permitted.drawn) == [], comment)
        #expect(output.stored.subtracting(permitted.stored) == [], comment)
        // The gate must also let through whatever the table allows.
        if situation == .fresh || situation == .stale && row.need != .freshPassword {
            let expected = row.gives.intersection(permitted.drawn)
            #expect(expected.subtracting(output.drawn).subtracting(output.stored) == [], comment)
        }
    }

    private func checkOutcome(of output: GateOutput, of row: CommandRow, _ situation: Situation) {
        let comment: Comment = "checkem \(row.words): \(output.text.prefix(600))"
        switch (situation, row.need) {
        case (.closed, .openLock), (.closed, .freshPassword), (.stale, .freshPassword):
            #expect(output.status == 1, comment)
            #expect(output.text.contains("checkem unlock"), comment)
        case (.shared, _) where output.text.contains("that is hidden while the screen is shared"):
            #expect(output.status == 1, comment)
        default: #expect((output.status != 0) == row.fails, comment)
        }
        if output.status != 0 { #expect(output.changes == [], comment) }
    }

    private func values(in scene: GateScene) throws -> Set<String> {
        Set(try Snapshot(of: scene.desktop).items.filter { $0.hasPrefix("secret = ") })
    }
}

/// The commands and their options, as the program's help gives them.
private struct CommandTable {
    /// Stands among a command's options for the command itself.
    static let itself = "(the command)"
    /// Names that are declared by a constant.
    private static let constants = ["LockKeeper.command": "keep-lock", "UserFolders.command": "folder"]

    /// By the words that name the command.
    private(set) var options: [[String]: Set<String>] = [:]

    init() throws {
        try learn([])
        for name in try Self.hiddenNames() { try learn([name]) }
    }

    private mutating func learn(_ path: [String]) throws {
        let help = try Child([Checkout.programs + "/checkem"] + path + ["--help"], environment: [:]).wait()
        guard help.out.hasPrefix("usage: " + (["checkem"] + path).joined(separator: " ")) else {
            throw TestFailure("\(path) has no help: \(help.err)")
        }
        options[path] = [Self.itself]
        var heading = ""
        for line in help.lines {
            if !line.hasPrefix(" ") {
                heading = line
            } else if heading == "Options:" {
                // The parser answers --help alike for every command, before any of them runs.
                let option = line.prefixMatch(of: #/ {2,6}(?:-\w, )?(--[\w-]+)/#)?.1
                if let option, option != "--help" { options[path]?.insert(String(option)) }
            } else if heading != "Examples:", let name = line.prefixMatch(of: #/ {2}([\w-]+)/#)?.1 {
                try learn(path + [String(name)])
            }
        }
    }

    /// No help lists them, so they are read from their declarations.
    private static func hiddenNames() throws -> [String] {
        let folder = Checkout.root + "/Sources/Programs/checkem-full/"
        return try FileManager.default.subpathsOfDirectory(atPath: folder).filter { $0.hasSuffix(".swift") }
            .flatMap { try readFile(folder + $0).components(separatedBy: "Command(").dropFirst() }
            .filter { $0.contains("isHidden: true") }
            .map { String($0.prefix { $0 != "," }.filter { $0 != "\"" && !$0.isWhitespace }) }
            .map { constants[$0] ?? $0 }
    }
}
