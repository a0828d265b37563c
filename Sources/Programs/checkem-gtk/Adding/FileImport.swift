import Backups
import ImportExport
import Platform
import Support
import Toolkit

/// Reads files one after another, asking for the password of each that has one.
@MainActor
final class FileImport {
    private let context: WindowContext
    private let finished: @MainActor (Findings) -> Void
    private let isSingle: Bool
    private var remaining: ArraySlice<String>
    private var total = Backup()
    private var unread: [(name: String, failure: Failure)] = []
    private var exposed: [String] = []

    init(_ paths: [String], _ context: WindowContext, finished: @escaping @MainActor (Findings) -> Void) {
        self.context = context
        self.finished = finished
        remaining = paths[...]
        isSingle = paths.count == 1
    }

    func readNext() {
        guard let path = remaining.popFirst() else { return finish() }
        read(path, password: nil) { [self] _ in askForPassword(of: path) }
    }

    /// `locked` is called instead of moving on, if the file wants a password or a different one.
    private func read(
        _ path: String, password: String?, opened: @escaping MainLoop.Handler = {},
        locked: @escaping @MainActor (Failure) -> Void
    ) {
        let name = Files.name(of: path).printable
        inBackground {
            try Backup(fileOrPicture: Files.read(path, limit: Limits.importBytes), password: password)
        } then: { [self] result in
            switch result {
            case .success(let backup):
                total.append(backup, from: isSingle ? nil : name)
                if backup.isPlainText { exposed.append(name) }
            case .failure(let error as Unreadable) where error.wantsPassword: return locked(error.failure)
            case .failure(let error): unread.append((name, (error as? Unreadable)?.failure ?? Failure(error)))
            }
            opened()
            readNext()
        }
    }

    private func askForPassword(of path: String) {
        let field = EntryRow("Password", isSecret: true)
        let message = Label("\(Files.name(of: path).printable) needs its password.", .wrap).limited(
            toCharacters: 30)
        let content = Line.down(spacing: 12, message, RowList([field])).styled("form")
        let sheet = Sheet("Open Backup", over: context.window, content: content)
        let button = sheet.confirm(with: "_Open") { [self, weak sheet] in
            guard content.isSensitive else { return }
            message.text = "Decrypting…"
            content.isSensitive = false
            message.setStyle("error", false)
            read(path, password: field.text, opened: { sheet?.close() }) { failure in
                message.text = failure.sentences
                content.isSensitive = true
                message.setStyle("error", true)
                field.focus()
            }
        }
        field.onEnter { [weak button] in button?.press() }
        sheet.present(keeping: button)
        field.focus()
    }

    private func finish() {
        if isSingle, let (name, failure) = unread.first {
            return context.report("Cannot Open \(name)", failure)
        }
        var findings = Findings(total)
        findings.losses += unread.map { ($0, $1.message) }
        if !exposed.isEmpty && findings.losses.isEmpty {
            let files = exposed.count == 1 ? exposed[0] : "these files"
            findings.afterword =
                "Anyone who finds \(files) can read your keys, so delete what you no longer need."
        }
        finished(findings)
    }
}
