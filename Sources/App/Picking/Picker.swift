import Icons
import Platform
import Support

/// Our own small window, for a program that has no terminal. It goes from page to page without closing.
package final class Picker {
    static let secondsToAnswer = 600
    private static let secondsToClose = 5

    /// Whether the user has seen it, and it has not closed since.
    package private(set) var isShown: Bool = false
    /// Whether the user has closed it instead of answering.
    package private(set) var isCancelled: Bool = false
    private var process: HelperProcess<PickerAnswer>?

    package static var isInstalled: Bool { Paths.ownProgram(PickerPage.program) != nil }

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
        let answer = try send(page) ? process?.next(within: Self.secondsToAnswer)?.reply : nil
        if answer == nil {
            isCancelled = true
            close()
        }
        return answer
    }

    /// Shows a page that needs no answer, if the window is up.
    package func tell(_ page: PickerPage) throws { if isShown { _ = try send(page) } }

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
