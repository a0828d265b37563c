import Context
import Icons
import Platform
import Support

/// Our own small window, for a program that has no terminal. It goes from page to page without closing.
package final class Picker {
    static let secondsToAnswer = 600
    private static let secondsToClose = 5

    /// Whether the user has seen it, and we have not closed it since.
    package private(set) var isShown: Bool = false
    /// Whether the user has closed it instead of answering.
    package private(set) var isCancelled: Bool = false
    private var process: HelperProcess<PickerAnswer>?

    package static var isInstalled: Bool { Paths.ownProgram(PickerPage.program) != nil }

    /// Whether it is on the screen. It closes by itself when it loses the focus.
    var isOpen: Bool { isShown && process?.isRunning == true }

    /// Brings the window of another program's picker to the front.
    @MainActor
    package static func raise() {
        let name = PickerPage.applicationID
        let picker = Bus.Endpoint(name, "/" + name.replacing(".", with: "/"), "org.freedesktop.Application")
        // An error means that there is no window to raise.
        _ = try? Bus.session().call(picker.call("Activate", .dictionary([:])).timeout(seconds: 2))
    }

    package init() {}

    deinit { close() }

    /// Starts the program, so that it gets ready while there is nothing to show yet.
    package func prepare() throws(Failure) {
        if process == nil { process = try HelperProcess(PickerPage.program, [], hasInput: true) }
    }

    /// Shows a page, and waits for the answer. Nil if the user closes the window.
    package func ask(_ page: PickerPage) throws -> PickerAnswer? {
        try prepare()
        isShown = true
        switch try send(page) ? nextAnswer() : nil {
        case nil, .cancelled:
            isCancelled = true
            close()
            return nil
        case let answer: return answer
        }
    }

    /// Counts down to a time, and returns false if the user has backed out meanwhile. With `needsFocus`, going to another
    /// window counts as that.
    func wait(until time: Int, on clock: Clock, needsFocus: Bool) throws -> Bool {
        if isOpen { _ = try send(.waiting(until: time)) }
        clock.sleep(time)
        guard isShown, !isOpen else { return true }
        isCancelled = if case .cancelled = try nextAnswer() { true } else { needsFocus }
        close()
        return !isCancelled
    }

    /// Returns once the window is gone, so that the focus is on its way back.
    package func close() {
        guard let process = process.take() else { return }
        if isShown {
            // If it does not end by itself it is ended below, and how it ends no longer matters.
            try? process.write([], isLast: true)
            while (try? process.next(within: Self.secondsToClose)) != nil {}
        }
        process.stop()
        isShown = false
    }

    /// Nil if the window has closed. One that the user has forgotten is closed after a while.
    private func nextAnswer() throws(Failure) -> PickerAnswer? {
        do { return try process?.next(within: Self.secondsToAnswer)?.reply } catch {
            guard error.innermostFirst.contains(where: { $0.code == .timedOut }) else { throw error }
            return nil
        }
    }

    /// Returns false if the window has been closed. If it has crashed, that is thrown.
    private func send(_ page: PickerPage) throws -> Bool {
        do {
            try process?.write(Array(JSON.encode(page, style: .line).utf8) + "\n".utf8, isLast: false)
            return true
        } catch let failure as Failure
            where !failure.innermostFirst.contains(where: { $0.code == .helperCrashed })
        {
            return false
        }
    }
}
