import Gets
import Icons
import Support
import Toolkit

/// One kind's medal, its odds and every catch of it.
@MainActor
func showCatches(of progress: CatchCollection.Progress, over window: Window) {
    let kind = progress.kind
    let catches = Array(progress.catches.reversed())
    let content = Line.down(
        Line.down(
            spacing: 6, progress.medal("large"),
            Label(kind.explanation, .wrap, centred: true).styled("heading"),
            Label("\(kind.tier.title) · \(kind.odds) · \(progress.tally) caught", .wrap, centred: true)
                .styled("dim-label")
        ).styled("column"))
    let list = RecyclingList(name: "Catches") {
        CatchRow(kind.tier)
    } fill: {
        $0.show(catches[$1])
    }
    list.reload(count: catches.count)
    let hope = Label("Keep an eye out for \(kind.example).", .wrap, centred: true).styled("form")
    content.append(catches.isEmpty ? hope : list.styled("accounts"))
    Sheet(kind.displayName, over: window, height: catches.isEmpty ? -1 : 520, content: content).present(
        keeping: list)
}

@MainActor
private final class CatchRow: RecycledRow {
    let widget: Widget
    private let code = Label().aligned(y: .center)
    private let account = Label("", .ellipsis)
    private let date = Label("", .wrap).styled("caption", "dim-label")

    init(_ tier: Tier) {
        widget = Line.across(
            spacing: 12, code.styled("example", "numeric", tier.rawValue), Line.down(account, date)
        )
        .styled("card", "catch")
    }

    func show(_ entry: Catch) -> String {
        code.text = entry.code
        account.text = entry.accountTitle
        date.text = entry.date
        return "\(entry.code), \(entry.story)"
    }
}

extension Catch {
    fileprivate var date: String { LocalCalendar.system().spoken(time).capitalised }

    /// Where and when.
    var story: String { "\(accountTitle)\n\(date)" }
}
