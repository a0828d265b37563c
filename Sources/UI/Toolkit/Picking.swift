import CAdwaita
import Platform
import Support

/// A search field that is always there.
package final class SearchField: Widget {
    package init(name: Message) {
        super.init(new: gtk_search_entry_new())
        named(name)
    }

    package var text: String { String(cString: gtk_editable_get_text(cast())) }

    /// Adds text as if it were typed, with the cursor after it.
    package func append(_ more: String) {
        gtk_editable_set_text(cast(), text + more)
        gtk_editable_set_position(cast(), -1)
    }

    package func onChange(_ handler: @escaping MainLoop.Handler) { onUser("changed", handler) }
    package func onEnter(_ handler: @escaping MainLoop.Handler) { onUser("activate", handler) }
    package func onEscape(_ handler: @escaping MainLoop.Handler) { onUser("stop-search", handler) }
}

/// Rows of which one is selected while the focus stays elsewhere.
package final class SelectableList: Widget {
    package private(set) lazy var scroller: Scroller = Scroller(self)
    private var count = 0
    private var nearEnd: MainLoop.Handler = {}

    package init(name: Message) {
        super.init(new: gtk_list_box_new())
        gtk_widget_set_can_focus(named(name).cast(), 0)
    }

    package var selected: Int? {
        gtk_list_box_get_selected_row(cast()).map { Int(gtk_list_box_row_get_index($0)) }
    }

    package func removeAll() {
        while let old = gtk_widget_get_first_child(cast()) { gtk_list_box_remove(cast(), old) }
        count = 0
    }

    /// Adds a row. The first is selected.
    package func append(_ content: Widget, named name: Message) {
        let row = Widget(new: gtk_list_box_row_new()).named(name)
        gtk_list_box_row_set_child(row.cast(), content.cast())
        gtk_list_box_append(cast(), row.cast())
        count += 1
        if count == 1 { select(0) }
    }

    /// Calls `handler` when the user scrolls or moves the selection to within a page of the last row.
    package func onNearEnd(_ handler: @escaping MainLoop.Handler) {
        nearEnd = handler
        let position = gtk_scrolled_window_get_vadjustment(scroller.cast())
        Object(borrowing: UnsafeMutableRawPointer(position)).connect("value-changed") { _ in
            let reach = gtk_adjustment_get_value(position) + 2 * gtk_adjustment_get_page_size(position)
            if gtk_adjustment_get_value(position) > 0 && reach >= gtk_adjustment_get_upper(position) {
                handler()
            }
        }
    }

    package func moveSelection(by step: Int) {
        let wanted = (selected ?? 0) + step
        if wanted >= count - 1 { nearEnd() }
        select(max(0, min(wanted, count - 1)))
    }

    package func onActivate(_ handler: @escaping @MainActor (Int) -> Void) {
        connect("row-activated") {
            handler(Int(gtk_list_box_row_get_index(Widget(borrowing: $0.arguments[0].object).cast())))
        }
    }

    private func select(_ index: Int) {
        guard let row = gtk_list_box_get_row_at_index(cast(), Int32(index)) else { return }
        gtk_list_box_select_row(cast(), row)
        // The rows are equally high, and a new one has not been laid out yet.
        let position = gtk_scrolled_window_get_vadjustment(scroller.cast())
        let height = Double(gtk_widget_get_allocated_height(gtk_widget_get_first_child(cast())))
        gtk_adjustment_clamp_page(position, Double(index) * height, Double(index + 1) * height)
    }
}

extension Window {
    package func setTitle(_ title: Message) { gtk_window_set_title(cast(), title.localized) }

    /// Fixes the window's size, which makes tiling window managers float it, and sets its icon.
    package func makeFixed(icon: String) {
        gtk_window_set_resizable(cast(), 0)
        gtk_window_set_icon_name(cast(), icon)
    }

    /// Calls `handler` when the window loses the focus.
    package func onDeactivation(_ handler: @escaping MainLoop.Handler) {
        let window: UnsafeMutablePointer<GtkWindow> = cast()
        connect("notify::is-active") { _ in if gtk_window_is_active(window) == 0 { handler() } }
    }
}
