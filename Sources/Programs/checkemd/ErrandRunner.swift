import Context
import Desktop
import Platform
import Support

/// Runs one errand through the command: a moment after it is asked for, once at a time, and again with a
/// growing pause for as long as it fails. It warns the user of each trouble once.
@MainActor
final class ErrandRunner {
    private enum State {
        case idle, running
        /// Still running, but its trouble no longer matters.
        case cancelled
    }

    /// An import or a sync makes many changes in a row.
    private static let settlingMilliseconds = 1000

    private(set) var trouble: Failure?

    private let errand: Errand
    private let messenger: Messenger
    private let finished: @MainActor (Errand.Report) -> Void
    private let retry = Retry(longestMilliseconds: 120_000)
    private var settling: Subscription?
    private var state = State.idle
    private var isWanted = false

    init(_ errand: Errand, messenger: Messenger, finished: @escaping @MainActor (Errand.Report) -> Void) {
        self.errand = errand
        self.messenger = messenger
        self.finished = finished
    }

    func request() {
        isWanted = true
        settling = MainLoop.after(milliseconds: Self.settlingMilliseconds) { [unowned self] in start() }
    }

    /// There is nothing to do, or no open keyring to do it with.
    func cancel() {
        if state == .running { state = .cancelled }
        isWanted = false
        settling = nil
        trouble = nil
        retry.succeeded()
    }

    private func start() {
        guard isWanted && state == .idle else { return }
        isWanted = false
        state = .running
        inBackground { [errand] in
            guard let program = Paths.ownProgram("checkem") else { throw Failure("checkem is not installed") }
            let answer = try Launcher.output(of: [program, "errand", errand.rawValue], seconds: 900)
            return try JSON.decode(Errand.Report.self, from: answer)
        } then: { [self] result in
            switch result {
            case .success(let report): finish(report)
            case .failure(let error): finish(Errand.Report(trouble: Failure(error)))
            }
        }
    }

    private func finish(_ report: Errand.Report) {
        if state == .running { takeTrouble(of: report) }
        state = .idle
        finished(report)
        if isWanted { request() }
    }

    private func takeTrouble(of report: Errand.Report) {
        if let new = report.newTrouble(after: trouble) {
            messenger.warn(errand.warning, of: new, about: errand.subject)
        } else if report.trouble == nil {
            messenger.withdraw(errand.subject)
        }
        trouble = report.trouble
        // A trouble with a remedy needs the user. The remedy changes the keyring, which starts another run.
        if let trouble, trouble.remedy == nil {
            retry.schedule { [unowned self] in request() }
        } else {
            retry.succeeded()
        }
    }
}

extension Errand {
    fileprivate var warning: String { self == .backup ? "No backup was made" : "Out of step with your phone" }
    fileprivate var subject: Messenger.Subject { self == .backup ? .backup : .following }
}
