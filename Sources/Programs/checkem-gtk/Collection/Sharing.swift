import Codes
import Gets
import Icons
import Platform
import Support
import Toolkit

/// Cards of the collection and of single catches.
extension WindowContext {
    func shareCollection() {
        share(model.catches, as: "collection.png") { [catalogue = model.config.catalogue] in
            Card(of: CatchCollection($0).progress(in: catalogue), catches: $0.count)
        }
    }

    /// With a button to share it, unless its kind has been deleted.
    func row(for entry: Catch, as kind: Kind?) -> Widget {
        let story = "\(entry.accountTitle)\n\(LocalCalendar.system().spoken(entry.time).capitalised)"
        let button = kind.map { kind in
            Button(icon: "document-save-symbolic", name: "Share \(entry.code)") { [self] in
                share([entry], as: "\(entry.code).png") { [odds = model.accounts.odds(of: kind)] _ in
                    Card(of: entry, as: kind, odds: odds, calendar: .system())
                }
            }.styled("flat").aligned(y: .center)
        }
        let code = Label(entry.code, centred: true).styled(
            "example", "numeric", (kind?.tier ?? .common).rawValue)
        return ActionRow(
            kind?.displayName ?? entry.kind.printable, subtitle: story, start: code.aligned(y: .center),
            end: button
        )
        .named("\(entry.code), \(story)")
    }

    private func share(_ catches: [Catch], as name: String, draw: @escaping ([Catch]) -> Card) {
        change(failing: "Cannot Make the Card") {
            try $0.vault.shareable(catches, now: WallClock.now)
        } then: { [self] shareable in
            guard !shareable.isEmpty else {
                return report(
                    "Not Just Yet",
                    Failure("a site might still take this code", hint: "share it once it has expired"))
            }
            let card = draw(shareable)
            let note = shareable.count < catches.count ? ", without codes that are still valid" : ""
            window.chooseNewFile(title: "Save the Card", name: name) { [self] path in
                work(failing: "Cannot Save the Card") {
                    try Files.writeAtomically(card.bytes(forFileNamed: path), to: path, mode: 0o644)
                } then: { [toasts] in
                    toasts.show("Saved \(Files.name(of: path).printable)\(note)")
                }
            }
        }
    }
}
