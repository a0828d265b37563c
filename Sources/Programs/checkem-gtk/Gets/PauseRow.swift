import Context
import Platform
import Support
import Toolkit

/// Pauses the popups and resumes them, and follows a pause that another program has made.
@MainActor
final class PauseRow {
    private(set) lazy var widget = RowList([row])
    private let ui: WindowContext
    private var file: PauseFile { ui.model.context.pauseFile }
    private lazy var pause = Button("_Pause") { [unowned self] in
        change { [file] in try file.pause(until: WallClock.now + PauseFile.usualSeconds) }
    }
    private lazy var resume = Button("R_esume") { [unowned self] in change { [file] in try file.resume() } }
    private lazy var row = ActionRow(
        "Take a Break", start: Image(icon: "media-playback-pause-symbolic"),
        end: Line.across(pause, resume.styled("suggested-action")).aligned(y: .center))
    private var watch: FileWatch?
    private var alarm: Alarm?

    init(_ ui: WindowContext) {
        self.ui = ui
        watch = FileWatch(path: file.path) { [unowned self] in update() }
        update()
    }

    private func change(_ work: @escaping @Sendable () throws -> Void) {
        ui.work(failing: "Cannot Change the Pause", work) { [self] in update() }
    }

    private func update() {
        var end: Int?
        do {
            end = try file.end(after: WallClock.now)
            if alarm == nil { alarm = try Alarm { [unowned self] in update() } }
            try alarm?.set(to: end)
            row.setSubtitle(
                end.map { Message("Paused until {time}", ["time": LocalCalendar.system().spoken($0)]) }
                    ?? "No popups for an hour")
        } catch {
            row.setSubtitle(error.sentences)
        }
        pause.isVisible = end == nil
        resume.isVisible = end != nil
    }
}
