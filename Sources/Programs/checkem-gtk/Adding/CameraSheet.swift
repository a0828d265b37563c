import Formats
import Helpers
import Import
import Platform
import Support
import Synchronization
import Toolkit

/// Shows what the camera sees, until it has an account or the sheet is closed.
@MainActor
final class CameraSheet {
    private let sheet: Sheet
    private let video = Video(height: 280)
    private let label = Label("Starting the camera…", .wrap, centred: true).limited(toCharacters: 30)
    private let cancellation = Cancellation()
    /// Frames that come while the main loop is busy are dropped, or the preview would lag ever more.
    private nonisolated let isFrameWaiting = Atomic(false)

    init(over window: Window) {
        let content = Line.down(spacing: 18, video.named("Camera Preview"), label)
        sheet = Sheet("Scan with the Camera", over: window, content: content.styled("column"))
        sheet.onClose { [cancellation] in cancellation.request() }
    }

    /// `finish` hears nothing if the user closes the sheet before anything is found.
    func scan(then finish: @escaping @MainActor (Result<ImportedAccounts, any Error>) -> Void) {
        sheet.present()
        inBackground { [self] in
            try ImportedAccounts.fromCamera { progress in
                if !isFrameWaiting.exchange(true, ordering: .relaxed) {
                    MainLoop.post { self.show(progress) }
                }
                return !cancellation.isRequested
            }
        } then: { [self] result in
            if cancellation.isRequested, case .failure = result { return }
            if !cancellation.isRequested { sheet.close() }
            finish(result)
        }
    }

    private func show(_ progress: CameraProgress) {
        video.showMirrored(pixels: progress.preview.pixels, width: progress.preview.width)
        label.text =
            progress.found?.transferGaps.first.map { [$0.sentence, "Show the next one."].paragraph }
            ?? "Hold the QR code up to the camera."
        isFrameWaiting.store(false, ordering: .relaxed)
    }
}
