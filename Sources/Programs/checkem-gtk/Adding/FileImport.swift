import Import
import Platform
import Support

/// Takes an `ImportBatch` through its steps off the main loop, with a sheet for each password.
@MainActor
final class FileImport {
    private let ui: WindowContext
    private let finished: @MainActor (Findings, _ wasCancelled: Bool) -> Void
    private var batch: ImportBatch
    private var sheet: PasswordSheet?
    private var wasCancelled = false

    init(
        _ paths: [String], _ ui: WindowContext,
        finished: @escaping @MainActor (Findings, _ wasCancelled: Bool) -> Void
    ) {
        self.ui = ui
        self.finished = finished
        batch = ImportBatch(
            paths.map { path in
                ImportSource(name: Files.name(of: path).printable) { () throws(Failure) in
                    try Files.readSaved(path, limit: Limits.importBytes)
                }
            })
    }

    func start() { advance { $0.start() } }

    private func advance(_ step: @escaping @Sendable (inout ImportBatch) -> ImportBatch.Step) {
        ui.work(failing: "Cannot Open the Files") { [batch] in
            var advanced = batch
            return (step(&advanced), advanced)
        } then: { [self] next, advanced in
            batch = advanced
            take(next)
        }
    }

    private func take(_ step: ImportBatch.Step) {
        if case .needsPassword(let request) = step, request.tries > 0, let sheet {
            return sheet.refuse(request.failure)
        }
        sheet?.close()
        sheet = nil
        switch step {
        case .finished(let findings): finished(findings, wasCancelled)
        case .needsPassword(let request): ask(request)
        }
    }

    private func ask(_ request: ImportBatch.PasswordRequest) {
        sheet = PasswordSheet(
            "Open Backup", Message("{file} needs its password.", ["file": request.source]), button: "_Open",
            over: ui.window
        ) { [self] password in
            if let password { return advance { $0.answer(password: password) } }
            sheet = nil
            wasCancelled = true
            advance { $0.giveUp(because: Cancelled().failure) }
        }
    }
}
