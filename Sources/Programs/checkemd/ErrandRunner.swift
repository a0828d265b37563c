import Desktop
import Platform
import Support
import Workflows

/// Runs one errand through the command: a moment after it is asked for, once at a time, and again with a
/// growing pause for as long as it fails.
@MainActor
final class ErrandRunner {
    /// An import or a sync makes many changes in a row.
    private static let settlingMilliseconds = 1000

    private(set) var trouble: Failure?

    private let errand: Errand
    private let finished: @MainActor (Errand.Report) -> Void
    private let retry = Retry(longestMilliseconds: 120_000)
    private var settling: Subscription?
    private var isRunning = false
    private var isWanted = false

    init(_ errand: Errand, finished: @escaping @MainActor (Errand.Report) -> Void) {
        self.errand = errand
        self.finished = finished
    }

    func request() {
        isWanted = true
        settling = MainLoop.after(milliseconds: Self.settlingMilliseconds) { [unowned self] in start() }
    }

    /// There is nothing to do, or no open keyring to do it with.
    func cancel() {
        isWanted = false
        settling = nil
        trouble = nil
        retry.succeeded()
    }

    private func start() {
        guard isWanted && !isRunning else { return }
        isWanted = false
        isRunning = true
        inBackground { [errand] in
            guard let program = Paths.ownProgram("checkem") else { throw Failure("checkem is not installed") }
            let answer = try Launcher.output(of: [program, "errand", errand.rawValue], seconds: 900)
            return try JSON.decode(Errand.Report.self, from: answer)
        } then: { [self] result in
            isRunning = false
            switch result {
            case .success(let report): finish(report)
            case .failure(let error):
                var report = Errand.Report()
                report.trouble = Failure(error)
                report.isTroubleNew = true
                finish(report)
            }
        }
    }

    private func finish(_ report: Errand.Report) {
        var report = report
        if report.trouble == trouble { report.isTroubleNew = false }
        trouble = report.trouble
        // What has a remedy waits for the user, and the user's change to the keyring brings us back.
        if let trouble, trouble.remedy == nil {
            retry.schedule { [unowned self] in request() }
        } else {
            retry.succeeded()
        }
        finished(report)
        if isWanted { request() }
    }
}
