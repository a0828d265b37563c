import CAdwaita
import Platform
import Support

package final class HeaderBar: Widget {
    package init() { super.init(new: adw_header_bar_new()) }

    /// Adds widgets. Each list runs from its edge inwards.
    package func pack(start: [Widget] = [], end: [Widget] = []) {
        for widget in start { adw_header_bar_pack_start(cast(), widget.cast()) }
        for widget in end { adw_header_bar_pack_end(cast(), widget.cast()) }
    }
}

/// A window's pages. Their tabs are in the header bar where there is room, and else in `bottomBar`.
package final class Pages: Widget {
    package let bottomBar: Widget = Widget(new: adw_view_switcher_bar_new())
    private let tabs = Widget(new: adw_view_switcher_title_new())

    package init(title: Message, in header: HeaderBar) {
        super.init(new: adw_view_stack_new())
        adw_view_stack_set_hhomogeneous(cast(), 0)
        adw_view_stack_set_vhomogeneous(expanding(y: true).cast(), 0)
        adw_view_switcher_title_set_title(tabs.cast(), title.localized)
        adw_view_switcher_title_set_stack(tabs.cast(), cast())
        adw_view_switcher_bar_set_stack(bottomBar.cast(), cast())
        adw_header_bar_set_title_widget(header.cast(), tabs.cast())
        // The title changes in the middle of a layout. A binding would disturb that when animations are off,
        // so the bar follows afterwards.
        let top: OpaquePointer = tabs.cast()
        let bar: OpaquePointer = bottomBar.cast()
        let follow: MainLoop.Handler = {
            adw_view_switcher_bar_set_reveal(bar, adw_view_switcher_title_get_title_visible(top))
        }
        tabs.connect("notify::title-visible") { _ in MainLoop.post(follow) }
        adw_view_switcher_bar_set_reveal(bar, 1)
        tabs.connect("map") { _ in MainLoop.post(follow) }
    }

    package func add(_ page: Widget, name: String, title: Message, icon: String) {
        adw_view_stack_add_titled_with_icon(cast(), page.cast(), name, title.localized, icon)
        // libadwaita 1.2 would let a screen reader wander into the pages that are not showing.
        let handle: OpaquePointer = page.cast()
        checkem_set_hidden(handle, 1)
        page.onMapped { checkem_set_hidden(handle, (!$0).gboolean) }
    }

    /// Hides the tabs while something else has the window.
    package func setOffered(_ isOffered: Bool) {
        adw_view_switcher_title_set_view_switcher_enabled(tabs.cast(), isOffered.gboolean)
        bottomBar.isVisible = isOffered
    }

    package var current: String {
        get { adw_view_stack_get_visible_child_name(cast()).map { String(cString: $0) } ?? "" }
        set { adw_view_stack_set_visible_child_name(cast(), newValue) }
    }
}

/// Shows brief messages over its child.
package final class Toasts: Widget {
    /// Dismisses the last toast without a button, so that the next replaces it instead of queueing behind it.
    private var dismissPassing: MainLoop.Handler = {}
    /// Takes down each toast of `show` that is up or waiting, by its number.
    private var dismissals: [Int: MainLoop.Handler] = [:]
    private var shownCount = 0

    package init(over child: Widget) {
        super.init(new: adw_toast_overlay_new())
        adw_toast_overlay_set_child(cast(), child.cast())
    }

    /// Shows a toast after those that are waiting. Any other toast can interrupt it.
    package func queue(_ text: Message) {
        let toast = adw_toast_new(text.localized.markupEscaped)
        adw_toast_set_timeout(toast, 3)
        adw_toast_overlay_add_toast(cast(), toast)
    }

    /// Shows a toast at once. One with a button stays longer, and comes back if another interrupts it.
    /// Returns a way to take it down early.
    @discardableResult
    package func show(_ text: Message, button: (label: Message, action: MainLoop.Handler)? = nil)
        -> MainLoop.Handler
    {
        dismissPassing()
        let toast = Object(new: adw_toast_new(text.localized.markupEscaped).raw)
        adw_toast_set_priority(toast.cast(), ADW_TOAST_PRIORITY_HIGH)
        adw_toast_set_timeout(toast.cast(), button == nil ? 3 : 10)
        shownCount += 1
        let number = shownCount
        dismissals[number] = { adw_toast_dismiss(toast.cast()) }
        toast.connect("dismissed") { [weak self] _ in self?.dismissals[number] = nil }
        let dismiss: MainLoop.Handler = { [weak self] in self?.dismissals.removeValue(forKey: number)?() }
        if let button {
            adw_toast_set_button_label(toast.cast(), button.label.localized)
            toast.connect("button-clicked") { _ in button.action() }
        } else {
            dismissPassing = dismiss
        }
        adw_toast_overlay_add_toast(cast(), OpaquePointer(g_object_ref(toast.raw)))
        return dismiss
    }

    /// Takes down every toast of `show`, the waiting ones first.
    package func dismissAll() {
        for number in dismissals.keys.sorted() { dismissals.removeValue(forKey: number)?() }
    }
}
