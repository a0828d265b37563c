import Foundation
import TestSupport
import Testing

/// One call of a method on the session bus.
private struct BusRow {
    /// The interface, a dot, and the method.
    let member: String
    /// A signature and values, as busctl takes them.
    var arguments: [String] = []
    /// What it must give out while the lock is open.
    var gives: Set<Plant> = []

    static let daemon = "org.checkem.Daemon"
    static let provider = "org.checkem.SearchProvider"
    private static let shell = "org.gnome.Shell.SearchProvider2"
    private static let krunner = "org.kde.krunner1"
    private static let report =
        #"{"news": {"added": [], "changed": [], "removed": [], "disputed": [], "incomplete": []}, "#
        + #""unreadEntries": 1, "warnings": [], "suggestsVerifying": false}"#

    /// By the name of the service.
    static let all: [String: [BusRow]] = [
        daemon: [
            BusRow(member: daemon + ".Status"),
            BusRow(member: daemon + ".Reload"),
            BusRow(member: daemon + ".TellOfPhone", arguments: ["s", report]),
        ],
        provider: [
            BusRow(member: krunner + ".Actions"),
            BusRow(member: krunner + ".Match", arguments: ["s", "bank"], gives: [.searchedName]),
            BusRow(member: krunner + ".Match", arguments: ["s", ""]),
            BusRow(member: krunner + ".Match", arguments: ["s", ".."]),
            BusRow(member: krunner + ".Run", arguments: ["ss", "bank", ""], gives: [.presentCode]),
            BusRow(member: krunner + ".Teardown"),
            BusRow(member: shell + ".GetInitialResultSet", arguments: ["as", "1", "bank"]),
            BusRow(member: shell + ".GetSubsearchResultSet", arguments: ["asas", "1", "bank", "1", "ban"]),
            BusRow(
                member: shell + ".GetResultMetas", arguments: ["as", "1", "bank"], gives: [.searchedName]),
            BusRow(
                member: shell + ".ActivateResult", arguments: ["sasu", "bank", "0", "0"],
                gives: [.presentCode]),
            // It opens the window, which stays until the desktop ends.
            BusRow(member: shell + ".LaunchSearch", arguments: ["asu", "1", "bank", "0"]),
        ],
    ]
}

extension GateTests {
    @Test("No method on the bus gives out more than the table allows", arguments: Situation.allCases)
    func busMethods(in situation: Situation) throws {
        let scene = try GateScene(situation)
        try scene.desktop.startDaemon()
        try call(BusRow.daemon, in: scene)
        try scene.desktop.start(["checkem", "search-provider"])
        try scene.desktop.must("gdbus", "wait", "--session", BusRow.provider)
        try call(BusRow.provider, in: scene)
    }

    private func call(_ service: String, in scene: GateScene) throws {
        let desktop = scene.desktop
        let rows = try #require(BusRow.all[service])
        let paths = try members(of: service, on: desktop)
        #expect(Set(paths.keys) == Set(rows.map(\.member)))
        for row in rows {
            try scene.keepPasswordFresh()
            let path = try #require(paths[row.member])
            let parts = row.member.split(separator: ".").map(String.init)
            let method = [parts.dropLast().joined(separator: "."), parts[parts.count - 1]]
            let gives = scene.situation == .closed ? [] : row.gives
            let output = try scene.observe {
                let reply = try desktop.run(
                    ["busctl", "--user", "call", service, path] + method + row.arguments)
                if gives.contains(.presentCode) {
                    try waitUntil("\(row.member) copies") { try !desktop.clipboard.isEmpty }
                }
                return (reply.status, Data((reply.out + reply.err).utf8))
            }
            let comment: Comment = "\(row.member) \(row.arguments): \(output.text)"
            #expect(output.status == 0, comment)
            #expect(
                output.drawn.union(output.stored).subtracting(gives.union([.searchedName])) == [], comment)
            #expect(gives.subtracting(output.drawn).subtracting(output.stored) == [], comment)
            #expect(!output.drawn.contains(.presentCode), comment)
            if scene.situation == .closed {
                #expect(output.drawn.union(output.stored) == [], comment)
                #expect(output.changes == [], comment)
            }
        }
    }

    /// The object's path for each method, property and signal, apart from those that every object has.
    private func members(of service: String, on desktop: TestDesktop) throws -> [String: String] {
        var paths: [String: String] = [:]
        for path in try desktop.run(["busctl", "--user", "tree", "--list", service]).lines {
            var interface = ""
            for line in try desktop.run(["busctl", "--user", "--no-legend", "introspect", service, path])
                .lines
            {
                let name = String(line.prefix { $0 != " " })
                if !name.hasPrefix(".") {
                    interface = name
                } else if !interface.hasPrefix("org.freedesktop.DBus.") {
                    paths[interface + name] = path
                }
            }
        }
        return paths
    }
}
