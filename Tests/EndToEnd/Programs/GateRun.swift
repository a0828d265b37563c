import Foundation
import TestSupport

/// All that one command line or bus call has put out.
struct GateOutput {
    let status: Int32
    /// Standard output and standard error, menus and popups.
    let text: String
    /// What was in `text`.
    let drawn: Set<Plant>
    /// What went into a file or onto the clipboard.
    let stored: Set<Plant>
    let changes: [String]
}

extension GateScene {
    /// Runs `action`, which returns a status and what was printed, and looks at every outlet afterwards.
    func observe(_ action: () throws -> (status: Int32, printed: Data)) throws -> GateOutput {
        try inputs.write("drawn", "")
        let before = try Snapshot(of: desktop)
        let popupsBefore = popups.popups.count
        let (status, printed) = try action()
        let after = try Snapshot(of: desktop)
        let changes = after.changes(since: before)
        let shown =
            try inputs.read("drawn")
            + popups.popups.dropFirst(popupsBefore).map { "\($0.summary) \($0.body)\n" }.joined()
        let stored = try changes.compactMap { after.files[$0] } + [Data(takeClipboard().utf8)]
        return GateOutput(
            status: status, text: String(decoding: printed, as: UTF8.self) + shown,
            drawn: try plants(in: printed).union(plants(in: Data(shown.utf8))),
            stored: Set(try stored.flatMap(plants)), changes: changes)
    }

    /// Runs a row's command line. On a shared screen its output goes to a pseudo-terminal.
    func run(_ row: CommandRow) throws -> (status: Int32, printed: Data) {
        let input = row.isTyped ? "" : "\(row.input ?? "true") | "
        let line = "cd; \(input)checkem \(row.words)"
        let isOnTerminal = row.isTyped || situation == .shared
        // A pipe of our own stands for the keyboard, since the end of a file would be typed as Ctrl-D.
        let command =
            isOnTerminal
            ? ["sh", "-c", #"SHELL=/bin/sh exec script -qefc "$0" /dev/null 0<>"$IN/keys""#, line]
            : ["sh", "-c", line]
        let child = try Child(command, environment: desktop.environment)
        var replies = row.replies.merging(["Password of the lock:": "\n"]) { own, _ in own }
        var isEndedByUs = false
        try waitUntil("\(row.words) ends: \(child.out)\(child.err)") {
            for (prompt, keys) in replies where child.out.contains(prompt) {
                replies[prompt] = nil
                try type(keys)
            }
            if row.mayOpenDialog { try dismissDialog() }
            if !isEndedByUs, child.isRunning, try hasShownAll(row, child) {
                isEndedByUs = true
                // The child leads a process group of its own.
                if isOnTerminal { try type("\u{3}") } else { kill(-child.id, SIGTERM) }
            }
            return !child.isRunning
        }
        return (isEndedByUs ? 0 : try child.wait().status, try child.outBytes + Data(child.err.utf8))
    }

    private func hasShownAll(_ row: CommandRow, _ child: Child) throws -> Bool {
        switch row.stay {
        case nil: false
        case .untilItShows(let pattern):
            (child.out + child.err).range(of: pattern, options: .regularExpression) != nil
        case .untilItServes(let name): try desktop.run(["busctl", "--user", "status", name]).status == 0
        }
    }

    private func type(_ keys: String) throws {
        let pipe = open(inputs["keys"], O_RDWR | O_CLOEXEC)
        guard pipe >= 0 else { throw TestFailure("cannot type: error \(errno)") }
        try FileHandle(fileDescriptor: pipe, closeOnDealloc: true).write(contentsOf: Data(keys.utf8))
    }

    private func dismissDialog() throws {
        _ = try desktop.run([
            "xdotool", "search", "--onlyvisible", "--name", "Unlock Check", "windowfocus", "key", "Escape",
        ])
    }

    /// Leaves the clipboard empty.
    private func takeClipboard() throws -> String {
        let text = try desktop.clipboard
        guard !text.isEmpty else { return "" }
        try desktop.must("xclip", "-selection", "clipboard")
        try waitUntil("the clipboard is empty") { try desktop.clipboard.isEmpty }
        return text
    }
}

extension Situation {
    /// What may be drawn, and what may be stored, by something that is meant to give out `meant`.
    func permits(meant: Set<Plant>, printsCode: Bool = false) -> (drawn: Set<Plant>, stored: Set<Plant>) {
        let everyday: Set<Plant> = [.searchedName, .unsearchedName, .presentCode]
        return switch self {
        case .closed: ([], [])
        case .stale: (everyday, everyday)
        case .fresh: (everyday.union(meant), everyday.union(meant))
        case .shared: (printsCode ? [.searchedName, .presentCode] : [.searchedName], everyday.union(meant))
        }
    }
}
