import Foundation
import TestSupport
import Testing

@Test("The check of the layers names each kind of wrong import")
func layers() throws {
    let package = try Scratch()
    try package.write(
        "Package.swift",
        """
        // swift-tools-version: 6.2
        import PackageDescription
        let package = Package(name: "wrong", targets: [
            .target(name: "CGLib", path: "Sources/C/CGLib"),
            .target(name: "Low", dependencies: ["High"], path: "Sources/Core/Low"),
            .target(name: "High", path: "Sources/App/High"),
            .target(name: "Idle", dependencies: ["Low"], path: "Sources/App/Idle"),
        ])
        """)
    try package.write("Sources/Core/Low/Low.swift", "internal import High")
    try package.write("Sources/App/High/High.swift", "import CGLib\nimport Glibc")
    let result = try Child(
        [Checkout.root + "/scripts/check-layers.py", package.path],
        environment: ProcessInfo.processInfo.environment
    ).wait()
    #expect(result.status == 1)
    #expect(
        result.err.split(separator: "\n") == [
            "check-layers: Low is in Core and may not import High, which is in App",
            "check-layers: Low must not link CGLib",
            "check-layers: High imports CGLib without declaring it",
            "check-layers: Idle declares Low without importing it",
        ])
}

@Test("The check of the layers names each way from a front end to a key")
func frontEndsReach() throws {
    let package = try Scratch()
    try package.write(
        "Package.swift",
        """
        // swift-tools-version: 6.2
        import PackageDescription
        let package = Package(name: "wrong", targets: [
            .target(name: "CSecret", path: "Sources/C/CSecret"),
            .target(name: "Accounts", path: "Sources/Core/Accounts"),
            .target(name: "Vault", path: "Sources/App/Vault"),
            .target(name: "Unseen", path: "Sources/App/Unseen"),
            .target(name: "Seen", dependencies: ["Accounts"], path: "Sources/App/Seen"),
            .target(name: "checkem", dependencies: ["CSecret", "Vault"], path: "Sources/Programs/checkem"),
            .target(
                name: "checkemd", dependencies: ["Seen"], path: "Sources/Programs/checkemd",
                swiftSettings: [.enableUpcomingFeature("MemberImportVisibility")]),
        ])
        """)
    try package.write(
        "Sources/Programs/checkem/main.swift", "public import CSecret; import struct Vault.Gate")
    try package.write("Sources/Programs/checkemd/main.swift", "@testable import Seen\n// import Vault")
    try package.write("Sources/App/Unseen/Unseen.swift", "package func all() -> [Account] { [] }")
    try package.write(
        "Sources/App/Seen/Seen.swift",
        """
        @_exported import Accounts

        package struct Box {
            package private(set) var key: Secret?
            package let inferred = make()
            package func first(
                of names: [String]
            )
                throws(Failure) -> Account?
            { nil }
            package init(each: (_ index: Int, Get) -> Void) {}
            package func fill(_ details: inout Account.Details) {}
            package subscript(id: String) -> Credential { fatalError() }
            package enum Event {
                case judged(GetJudge)
            }

            /// None of these gives out an Account.
            private let account: Account
            package let rank: Get.Rank
            package func takes(_ account: Account, or make: () -> Account) -> AccountInfo {
                let local: Account = account
            }
        }
        package protocol Source {
            var key: SealingKey { get }
        }
        package extension Box {
            func last() -> Account {}
            private func hidden() -> Account {}
        }
        package typealias Alias = Account
        package struct Findings {
            package var accounts: [Account]
        }
        package struct AccountEdit {
            package enum KeyChange {
                case link(Account)
            }
        }
        """)
    let result = try Child(
        [Checkout.root + "/scripts/check-layers.py", package.path],
        environment: ProcessInfo.processInfo.environment
    ).wait()
    #expect(result.status == 1)
    #expect(
        result.err.split(separator: "\n").map { $0.trimmingPrefix("check-layers: ") } == [
            "Seen may not use @_exported",
            "Seen gives Secret to a front end through Box.key",
            "Seen must write out the type of Box.inferred, which a front end sees",
            "Seen gives Account to a front end through Box.first",
            "Seen gives Get to a front end through Box.init",
            "Seen gives Details to a front end through Box.fill",
            "Seen gives Credential to a front end through Box.subscript",
            "Seen gives GetJudge to a front end through Box.Event.judged",
            "Seen gives SealingKey to a front end through Source.key",
            "Seen gives Account to a front end through Box.last",
            "Seen gives Account to a front end through Alias",
            "checkem is a front end and may not import CSecret",
            "checkem is a front end and may not import Vault",
            "checkem is a front end and needs the upcoming feature MemberImportVisibility",
            "checkemd may not use @testable",
        ])
}

@Test("With a front end's imports and settings, the compiler refuses to read a note")
func compilerKeepsNotes() throws {
    let build = URL(filePath: "/proc/self/exe").resolvingSymlinksInPath().deletingLastPathComponent().path
    let description = try JSONSerialization.jsonObject(with: Data(readFile(build + "/description.json").utf8))
    let commands = try #require((description as? [String: Any])?["swiftCommands"] as? [String: [String: Any]])
    let command = try #require(commands.values.first { $0["moduleName"] as? String == "checkem_full" })
    let compiler = try #require(command["executable"] as? String)
    let sources = try #require(command["sources"] as? [String])
    let imports = Set(try sources.flatMap { try readFile($0).matches(of: #/(?m)^import \w+/#).map(\.output) })
    // Of the build's arguments, these say what the program can see. Each takes one value.
    let kept = [
        "-Xcc", "-I", "-package-name", "-swift-version", "-enable-upcoming-feature", "-module-cache-path",
    ]
    let arguments = try #require(command["otherArguments"] as? [String])
    let pairs = zip(arguments, arguments.dropFirst()).filter { kept.contains($0.0) }
    let settings = pairs.flatMap { [$0.0, $0.1] } + arguments.filter { $0.hasPrefix("-I/") }

    func typecheck(_ expression: String, importing extra: String = "") throws -> Child.Output {
        let folder = try Scratch()
        let lines =
            imports.map(String.init) + [
                extra, "func read(vault: OpenVault) throws { _ = try \(expression) }",
            ]
        let file = try folder.write("Reader.swift", lines.joined(separator: "\n"))
        return try Child(
            [compiler, "-typecheck", "-I", build + "/Modules", file] + settings,
            environment: ProcessInfo.processInfo.environment
        ).wait()
    }
    let note = "vault.contents(for: .searchedNames).accounts[0].details.note"
    let refusal = try typecheck(note)
    #expect(refusal.status == 1)
    #expect(refusal.err.contains("missing import of defining module"), "\(refusal.err)")
    for accepted in [
        try typecheck("vault.listing()[0].title"),
        try typecheck(note, importing: "import Accounts\nimport Vault"),
    ] {
        #expect(accepted.status == 0, "\(accepted.err)")
    }
}
