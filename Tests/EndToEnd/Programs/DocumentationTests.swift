import Foundation
import Gets
import TestSupport
import Testing

private let pages =
    ["README.md"]
    + ((try? FileManager.default.contentsOfDirectory(atPath: Checkout.root + "/docs")) ?? [])
    .filter { $0.hasSuffix(".md") }.sorted().map { "docs/" + $0 }

@Suite("The documentation")
struct DocumentationTests {
    /// A `console` block is run and its output compared, with … for anything. A `toml` block must be a valid
    /// config. An `sh` block needs the reader's own files or session, so its commands only have to exist.
    @Test("Its examples work", arguments: pages)
    func examples(page: String) throws {
        let blocks = try readFile("\(Checkout.root)/\(page)").matches(
            of: /(?s)```(console|toml|sh)\n(.*?)\n *```/)
        guard !blocks.isEmpty else { return }
        let desktop = try TestDesktop()
        for (_, language, text) in blocks.map(\.output) {
            switch language {
            case "toml": try desktop.must("checkem", "check", "-", input: String(text))
            case "console": try replay(text, in: desktop)
            default:
                for line in text.matches(of: /(?m)(?:^ *|\| )(checkem [^#|<>\n]*)/) {
                    try desktop.shell("\(line.1) --help")
                }
                for line in text.matches(of: /(?m)^ *make ([a-z]+)/) {
                    #expect(try readFile(Checkout.root + "/Makefile").contains("\n\(line.1):"))
                }
            }
        }
    }

    private func replay(_ transcript: Substring, in desktop: TestDesktop) throws {
        for step in ("\n" + transcript).components(separatedBy: "\n$ ").dropFirst() {
            let lines = step.components(separatedBy: "\n")
            let output = try desktop.run(["bash", "-c", "cd; exec 2>&1; \(lines[0])"]).out
            let parts = lines.dropFirst().joined(separator: "\n").components(separatedBy: "…")
            let pattern = try Regex(
                "(?s)" + parts.map(NSRegularExpression.escapedPattern).joined(separator: ".*") + "\n?")
            #expect(output.wholeMatch(of: pattern) != nil, "\(lines[0]) printed:\n\(output)")
        }
    }

    @Test("Its links lead somewhere", arguments: pages)
    func links(page: String) throws {
        let folder = URL(filePath: "\(Checkout.root)/\(page)").deletingLastPathComponent().path
        let targets = try readFile("\(Checkout.root)/\(page)").matches(of: /(?:\]\(|src=")([^)"#:]+)[)"#]/)
            .map(
                \.1)
        #expect(targets.filter { !FileManager.default.fileExists(atPath: "\(folder)/\($0)") } == [])
    }

    @Test("It lists every kind with its type and its count")
    func catalogue() throws {
        let rows = try readFile(Checkout.root + "/docs/gets.md").matches(
            of: /\| `(.+)` \| (\S+) \| .+ \| ([\d,]+) \|/)
        let listed = rows.map { "\($0.1) \($0.2) \($0.3.filter(\.isNumber))" }
        #expect(listed == Kind.builtIn.map { "\($0.name) \($0.family.rawValue) \($0.count)" })
    }
}
