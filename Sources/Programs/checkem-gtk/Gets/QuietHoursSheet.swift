import Config
import Support
import Toolkit

extension WindowContext {
    /// Has the user choose one more range of quiet hours.
    func addQuietHours() {
        let halfHours = Array(stride(from: 0, to: 24 * 60, by: 30))
        let start = ChoiceRow("From", halfHours, label: QuietHours.spoken(minute:))
        let end = ChoiceRow("Until", halfHours, label: QuietHours.spoken(minute:))
        start.value = 23 * 60
        end.value = 7 * 60
        var days = Set(0..<7)
        let week = Line.across().styled("card", "problem")
        for day in 0..<7 {
            let name = QuietHours.name(ofDay: day)
            let box = Check(name: name, isOn: true) { if $0 { days.insert(day) } else { days.remove(day) } }
            week.append(
                Line.down(
                    spacing: 4, Label(name, .ellipsis, centred: true).styled("caption"),
                    box.aligned(x: .center)
                )
                .expanding(x: true))
        }
        let note = Label("The same time twice makes the whole day quiet.", .wrap).styled(
            "caption", "dim-label")
        let sheet = Sheet(
            "Quiet Hours", over: window,
            content: Line.down(spacing: 12, RowList([start, end]), week, note).styled("form"))
        let add = sheet.leaving { [self] in
            guard let range = QuietHours(days: days, start: start.value, end: end.value) else { return }
            changeNotify { if !$0.quietHours.contains(range) { $0.quietHours.append(range) } }
        }
        sheet.present(keeping: sheet.confirm(with: "_Add", action: add))
    }
}
