import CAdwaita
import Platform

@MainActor
package protocol RecycledRow: AnyObject {
    var widget: Widget { get }
    /// The row shows no entry any more, and must keep nothing of it.
    func clear()
}

/// A scrolling list of any length, from a bounded number of rows. It knows only how many entries there
/// are; `fill` is told which row shows which entry, and returns the row's accessible name.
/// Unlike other widgets, it works only while this value is kept.
package final class RecyclingList<Row: RecycledRow>: Widget {
    private struct Cell {
        let row: Row
        var index: Int?
        var isFresh = false
    }

    private let fill: @MainActor (Row, Int) -> String
    private let placeholders = Object(new: gtk_string_list_new(nil).raw)
    private let view: Widget
    /// By `GtkListItem`.
    private var cells: [UnsafeMutableRawPointer?: Cell] = [:]

    package init(
        name: String, make: @escaping @MainActor () -> Row, fill: @escaping @MainActor (Row, Int) -> String
    ) {
        self.fill = fill
        let factory = Object(new: gtk_signal_list_item_factory_new().raw)
        view = Widget(new: gtk_list_view_new(nil, nil)).named(name)
        super.init(new: gtk_scrolled_window_new())
        factory.connect("setup") { [weak self] in
            let item = $0.arguments[0].object
            let row = make()
            gtk_list_item_set_child(OpaquePointer(item), row.widget.cast())
            self?.cells[item] = Cell(row: row)
        }
        factory.connect("bind") { [weak self] in
            let item = $0.arguments[0].object
            self?.cells[item]?.index = Int(gtk_list_item_get_position(OpaquePointer(item)))
            self?.refill(item)
        }
        factory.connect("unbind") { [weak self] in
            self?.cells[$0.arguments[0].object]?.index = nil
            self?.cells[$0.arguments[0].object]?.row.clear()
            if let holder = self?.cells[$0.arguments[0].object].flatMap({
                gtk_widget_get_parent($0.row.widget.cast())
            }) {
                Widget(borrowing: holder).named("")
            }
        }
        factory.connect("teardown") { [weak self] in self?.cells[$0.arguments[0].object] = nil }
        let selection = Object(new: gtk_no_selection_new(OpaquePointer(g_object_ref(placeholders.raw))).raw)
        gtk_list_view_set_factory(view.cast(), factory.cast())
        gtk_list_view_set_model(view.cast(), selection.cast())

        let clamp = Widget(new: adw_clamp_scrollable_new())
        adw_clamp_scrollable_set_maximum_size(clamp.cast(), Clamp.listWidth)
        adw_clamp_scrollable_set_tightening_threshold(clamp.cast(), Clamp.listWidth * 2 / 3)
        adw_clamp_scrollable_set_child(clamp.cast(), view.cast())
        gtk_scrolled_window_set_policy(cast(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
        gtk_scrolled_window_set_child(expanding(y: true).cast(), clamp.cast())
        for signal in ["value-changed", "changed"] {
            Object(borrowing: gtk_scrolled_window_get_vadjustment(cast())).connect(signal) { [weak self] _ in
                self?.refillStale()
            }
        }
    }

    package private(set) var count: Int = 0

    /// The row that holds the focus.
    package var focused: Row? {
        let holder = gtk_widget_get_focus_child(view.cast())
        return cells.values.first {
            $0.index != nil && gtk_widget_get_parent($0.row.widget.cast()) == holder
        }?.row
    }

    /// Entries come and go at the end only, so a row's index holds for as long as it is bound.
    package func reload(count new: Int) {
        let old = count
        count = new
        [String](repeating: "", count: max(0, new - old)).withCStrings {
            gtk_string_list_splice(placeholders.cast(), guint(min(old, new)), guint(max(0, old - new)), $0)
        }
        for item in cells.keys { refill(item) }
    }

    /// Fills the rows in view again. GTK keeps some 200 more at hand, which wait until they come near.
    package func refreshVisible() {
        for item in cells.keys { cells[item]?.isFresh = false }
        refillStale()
    }

    /// A click, or Enter.
    package func onActivate(_ handler: @escaping @MainActor (Row) -> Void) {
        gtk_list_view_set_single_click_activate(view.cast(), 1)
        view.connect("activate") { [weak self] in self?.row(at: $0.arguments[0].number).map(handler) }
    }

    package func row(at index: Int) -> Row? { cells.values.first { $0.index == index }?.row }

    /// Scrolls to the entry and gives it the focus.
    package func focus(on index: Int) {
        guard index < count else { return }
        gtk_widget_activate_action_variant(
            view.cast(), "list.scroll-to-item", g_variant_new_uint32(guint(index)))
        if let row = row(at: index) { gtk_widget_grab_focus(gtk_widget_get_parent(row.widget.cast())) }
    }

    private func refillStale() {
        guard let adjustment = gtk_scrolled_window_get_vadjustment(cast()), count > 0 else { return }
        let rowHeight = max(1, gtk_adjustment_get_upper(adjustment) / Double(count))
        let top = gtk_adjustment_get_value(adjustment)
        let near =
            Int(top / rowHeight) - 2...Int((top + gtk_adjustment_get_page_size(adjustment)) / rowHeight) + 2
        for (item, cell) in cells where !cell.isFresh && cell.index.map(near.contains) == true {
            refill(item)
        }
    }

    private func refill(_ item: UnsafeMutableRawPointer?) {
        guard let cell = cells[item], let index = cell.index, index < count else { return }
        cells[item]?.isFresh = true
        let name = fill(cell.row, index)
        if let holder = gtk_widget_get_parent(cell.row.widget.cast()) {
            Widget(borrowing: holder).named(name)
        }
    }
}
