import CAdwaita
import Platform

/// A search field that is always there.
package final class SearchField: Widget {
    package init(name: String) {
        super.init(new: gtk_search_entry_new())
        named(name)
    }

    package var text: String { String(cString: gtk_editable_get_text(cast())) }

    package func onChange(_ handler: @escaping MainLoop.Handler) { onUser("changed", handler) }
    package func onEnter(_ handler: @escaping MainLoop.Handler) { onUser("activate", handler) }
    package func onEscape(_ handler: @escaping MainLoop.Handler) { onUser("stop-search", handler) }
}

/// Rows of which one is selected while the focus stays elsewhere.
package final class SelectableList: Widget {
    package private(set) lazy var scroller: Scroller = Scroller(self)
    private var count = 0

    package init(name: String) {
        super.init(new: gtk_list_box_new())
        gtk_widget_set_can_focus(named(name).cast(), 0)
    }

    package var selected: Int? {
        gtk_list_box_get_selected_row(cast()).map { Int(gtk_list_box_row_get_index($0)) }
    }

    /// Replaces the rows, and selects the first.
    package func show(_ rows: [(content: Widget, name: String)]) {
        while let old = gtk_widget_get_first_child(cast()) { gtk_list_box_remove(cast(), old) }
        for (content, name) in rows {
            let row = Widget(new: gtk_list_box_row_new()).named(name)
            gtk_list_box_row_set_child(row.cast(), content.cast())
            gtk_list_box_append(cast(), row.cast())
        }
        count = rows.count
        select(0)
    }

    package func moveSelection(by step: Int) { select(max(0, min((selected ?? 0) + step, count - 1))) }

    package func onActivate(_ handler: @escaping @MainActor (Int) -> Void) {
        connect("row-activated") {
            handler(Int(gtk_list_box_row_get_index(Widget(borrowing: $0.arguments[0].object).cast())))
        }
    }

    private func select(_ index: Int) {
        guard let row = gtk_list_box_get_row_at_index(cast(), Int32(index)) else { return }
        gtk_list_box_select_row(cast(), row)
        // The rows are equally high.
        let position = gtk_scrolled_window_get_vadjustment(scroller.cast())
        let height = Double(gtk_widget_get_height(cast())) / Double(count)
        gtk_adjustment_clamp_page(position, Double(index) * height, Double(index + 1) * height)
    }
}

extension Window {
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
