import Platform
import Support

/// The clipboard, through the desktop's own tool: somebody has to stay and serve what was copied.
package enum Clipboard: Sendable {
    case wayland, xclip, xsel

    package init() throws(Failure) {
        let isWayland = environment("WAYLAND_DISPLAY") != nil
        let isX11 = environment("DISPLAY") != nil
        guard isWayland || isX11 else { throw Failure("there is no clipboard without a graphical session") }
        let tools: [Clipboard] = (isWayland ? [.wayland] : []) + (isX11 ? [.xclip, .xsel] : [])
        guard let tool = tools.first(where: { Paths.program($0.copyCommand[0]) != nil }) else {
            throw Failure(
                "there is no clipboard tool", hint: "install \(isWayland ? "wl-clipboard" : "xclip")")
        }
        self = tool
    }

    package func copy(_ text: String) throws(Failure) { try run(copyCommand, input: text) }

    /// The contents as a MIME `type`, or as text; nil if there are none of that type.
    package func paste(type: String? = nil) throws(Failure) -> [UInt8]? {
        let command: [String]
        switch self {
        case .wayland: command = ["wl-paste", "--no-newline", "--type", type ?? "text"]
        case .xclip:
            command = ["xclip", "-selection", "clipboard", "-out"] + (type.map { ["-target", $0] } ?? [])
        case .xsel where type == nil: command = ["xsel", "--clipboard", "--output"]
        case .xsel: return nil
        }
        let outcome = try Subprocess.run(command)
        return outcome.succeeded && !outcome.output.isEmpty ? outcome.output : nil
    }

    /// Leaves alone whatever was copied since.
    package func clear(ifHolding text: String) throws(Failure) {
        guard try paste() == Array(text.utf8) else { return }
        try run(self == .wayland ? ["wl-copy", "--clear"] : copyCommand, input: "")
    }

    private var copyCommand: [String] {
        switch self {
        case .wayland: ["wl-copy", "--type", "text/plain"]
        case .xclip: ["xclip", "-selection", "clipboard", "-in"]
        case .xsel: ["xsel", "--clipboard", "--input"]
        }
    }

    private func run(_ command: [String], input: String) throws(Failure) {
        guard try Subprocess.run(command, input: Array(input.utf8), capturing: false).succeeded else {
            throw Failure("\(command[0]) cannot reach the clipboard")
        }
    }
}
