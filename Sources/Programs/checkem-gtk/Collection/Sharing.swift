import Config
import Gets
import Icons
import OpenVault
import Platform
import Support
import Toolkit

/// Cards and chat lines of the collection and of single catches.
extension WindowContext {
    func shareCollectionButton() -> Widget {
        let catalogue = model.config.catalogue
        return shareButton("Share the Collection", of: self.model.catches, file: "collection.png") {
            catches in
            let progress = CatchCollection(catches).progress(in: catalogue)
            return (Card(of: progress, catches: catches.count), ChatLine.forCollection(progress))
        }
    }

    func saveWallButton() -> Widget {
        Button(icon: "send-to-symbolic", name: "Save the Wall") { [self] in
            let catches = model.catches
            change(failing: "Cannot Share It") {
                try $0.shareable(catches)
            } then: { [self] in
                save(Card(of: Wall($0)), as: "wall.png", isWhole: $0.count == catches.count)
            }
        }
    }

    /// A catch's row, with a button to share it unless its kind has been deleted.
    func row(for entry: Catch, as kind: Kind?) -> Widget {
        let story = [entry.accountLabel, LocalCalendar.system().spoken(entry.time).capitalised].lines
        let button = kind.map { kind in
            shareButton(Message("Share {code}", ["code": entry.code]), of: [entry], file: "\(entry.code).png")
            { [model] _ in
                let odds = model.accounts.chance(of: kind)
                return (
                    Card(of: entry, as: kind, odds: odds, calendar: .system()),
                    ChatLine.forCatch(entry, as: kind, odds: odds)
                )
            }.styled("flat")
        }
        let code = Label(.verbatim(entry.code), centred: true).styled(
            "example", "numeric", (kind?.tier ?? .common).rawValue)
        return ActionRow(
            kind?.label ?? .verbatim(entry.kind.printable), subtitle: story, start: code.aligned(y: .center),
            end: button
        )
        .named([.verbatim(entry.code), story].list)
    }

    /// `catches` is read at the click, so that the button keeps none once the lock has closed.
    private func shareButton(
        _ name: Message, of catches: @autoclosure @escaping @MainActor () -> [Catch], file: String,
        make: @escaping ([Catch]) -> (card: Card, line: Message)
    ) -> Widget {
        let copy = MenuItem("_Copy for a Chat") { [self] in
            withShareable(catches()) { [self] shareable, isWhole in
                DisplayClipboard(of: window).write(make(shareable).line.localized)
                toasts.show(isWhole ? "Copied" : "Copied, without codes that are still valid")
            }
        }
        let save = MenuItem("_Save a Card…") { [self] in
            withShareable(catches()) { [self] shareable, isWhole in
                self.save(make(shareable).card, as: file, isWhole: isWhole)
            }
        }
        return MenuButton(icon: "send-to-symbolic", name: name, sections: [[copy, save]])
    }

    /// Leaves out the catches whose codes are still valid. The note says so, if there were any.
    private func withShareable(
        _ catches: [Catch], share: @escaping @MainActor ([Catch], _ isWhole: Bool) -> Void
    ) {
        change(failing: "Cannot Share It") {
            try $0.shareable(catches)
        } then: { [self] shareable in
            guard !shareable.isEmpty else { return report("Not Just Yet", Failure.tooEarlyToShare) }
            share(shareable, shareable.count == catches.count)
        }
    }

    private func save(_ card: Card, as name: String, isWhole: Bool) {
        window.chooseNewFile(title: "Save the Card", name: name) { [self] path in
            work(failing: "Cannot Save the Card") {
                try Files.writeAtomically(card.bytes(forFileNamed: path), to: path, mode: 0o644)
            } then: { [toasts] in
                toasts.show(isWhole ? "Saved the card" : "Saved the card, without codes that are still valid")
            }
        }
    }
}
