import Names
import Platform
import Support
import Toolkit

/// Offers to let new keys replace the old ones of the same names.
@MainActor
enum ReplaceAlert {
    /// `finish` gets those that the user has agreed to: all or none.
    static func ask(
        about replacements: [Replacement], over window: Window,
        then finish: @escaping @MainActor ([Replacement]) -> Void
    ) {
        guard !replacements.isEmpty else { return finish([]) }
        let rows = replacements.prefix(200).map {
            ActionRow(
                $0.old.label,
                subtitle: $0.isSameKey
                    ? Message("The same key, now as {settings}", ["settings": $0.new.settingsSummary])
                    : "Has another key here")
        }
        var isAgreed = false
        let alert = Alert(
            replacements.count == 1
                ? "Replace the Old Key?"
                : Message(
                    "Replace {count} Old Key?", plural: "Replace {count} Old Keys?",
                    ["count": replacements.count]),
            "An account keeps its details and its place. Its old key stays among the removed.", over: window,
            extra: Scroller(RowList(rows).styled("findings"), fitting: 280), dismiss: "_Keep Both"
        ).offering("_Replace") { isAgreed = true }
        alert.onClose { MainLoop.post { finish(isAgreed ? replacements : []) } }
        alert.holdingInput().present()
    }
}
