import CAdwaita
import Platform
import Support

@MainActor
package protocol RecycledRow: AnyObject {
    var widget: Widget { get }
    /// Empties the row when it no longer shows an entry. It must keep nothing of that entry.
    func clear()
}

/// A scrolling list of any length, from a bounded number of rows. It knows only how many entries there
/// are; `fill` is told which row shows which entry, and returns what a screen reader says for the row.
/// Unlike other widgets, it works only while this value is kept.
package final class RecyclingList<Row: RecycledRow>: Widget {
    /// What a screen reader says for a row. The description may change every second, so it is left alone
    /// while the row has the focus.
    package typealias Speech = (name: Message, description: Message)

    /// A place for a row. GTK binds some 200 cells at once, so each gets its row only when it comes near the
    /// view.
    @MainActor
    private struct Cell {
        let slot = Slot()
        var row: Row?
        var index: Int?
        var isFresh = false
        var name: Message = ""
    }

    private let make: @MainActor () -> Row
    private let fill: @MainActor (Row, Int) -> Speech
    /// The height of a cell without a row. It is a guess until there is a row to measure.
    private var rowHeight: Int32 = 60
    private let placeholders = Object(new: gtk_string_list_new(nil).raw)
    private let view: Widget
    /// The cells, by their `GtkListItem`.
    private var cells: [UnsafeMutableRawPointer?: Cell] = [:]

    package init(
        name: Message, make: @escaping @MainActor () -> Row, fill: @escaping @MainActor (Row, Int) -> Speech
    ) {
        self.make = make
        self.fill = fill
        let factory = Object(new: gtk_signal_list_item_factory_new().raw)
        view = Widget(new: gtk_list_view_new(nil, nil)).named(name)
        super.init(new: gtk_scrolled_window_new())
        factory.connect("setup") { [weak self] in
            let item = $0.arguments[0].object
            let cell = Cell()
            gtk_list_item_set_child(OpaquePointer(item), cell.slot.cast())
            gtk_widget_set_size_request(cell.slot.cast(), -1, self?.rowHeight ?? -1)
            self?.cells[item] = cell
        }
        factory.connect("bind") { [weak self] in
            let item = $0.arguments[0].object
            self?.cells[item]?.index = Int(gtk_list_item_get_position(OpaquePointer(item)))
            self?.cells[item]?.isFresh = false
            if let self, cells[item]?.index.map(near.contains) == true { refill(item) }
        }
        factory.connect("unbind") { [weak self] in
            self?.cells[$0.arguments[0].object]?.index = nil
            self?.cells[$0.arguments[0].object]?.row?.clear()
            self?.cells[$0.arguments[0].object]?.name = ""
            if let holder = self?.cells[$0.arguments[0].object].flatMap({
                gtk_widget_get_parent($0.slot.cast())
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
            $0.index != nil && gtk_widget_get_parent($0.slot.cast()) == holder
        }?.row
    }

    /// Sets the number of entries. Entries come and go at the end only, so a row's index holds for as long as
    /// it is bound.
    package func reload(count new: Int) {
        let old = count
        count = new
        [String](repeating: "", count: max(0, new - old)).withCStrings {
            gtk_string_list_splice(placeholders.cast(), guint(min(old, new)), guint(max(0, old - new)), $0)
        }
        refreshVisible()
    }

    /// Fills the rows in view again. The others wait until they come near.
    package func refreshVisible() {
        for item in cells.keys { cells[item]?.isFresh = false }
        refillStale()
    }

    /// Calls `handler` for a click or Enter on a row.
    package func onActivate(_ handler: @escaping @MainActor (Row) -> Void) {
        gtk_list_view_set_single_click_activate(view.cast(), 1)
        view.connect("activate") { [weak self] in self?.row(at: $0.arguments[0].number).map(handler) }
    }

    private func row(at index: Int) -> Row? { cells.values.first { $0.index == index }?.row }

    /// Scrolls to the entry and gives it the focus.
    package func focus(on index: Int) {
        guard index < count else { return }
        gtk_widget_activate_action_variant(
            view.cast(), "list.scroll-to-item", g_variant_new_uint32(guint(index)))
        guard let (item, cell) = cells.first(where: { $1.index == index }) else { return }
        refill(item)
        gtk_widget_grab_focus(gtk_widget_get_parent(cell.slot.cast()))
    }

    /// The entries that are in view, or nearly. Before the first layout that is the top of the list.
    private var near: ClosedRange<Int> {
        guard let position = gtk_scrolled_window_get_vadjustment(cast()),
            gtk_adjustment_get_page_size(position) > 0, count > 0
        else { return 0...11 }
        let height = max(Double(rowHeight), gtk_adjustment_get_upper(position) / Double(count))
        let top = gtk_adjustment_get_value(position)
        return Int(top / height) - 4...Int((top + gtk_adjustment_get_page_size(position)) / height) + 4
    }

    private func refillStale() {
        let near = near
        for (item, cell) in cells where !cell.isFresh && cell.index.map(near.contains) == true {
            refill(item)
        }
        matchHeights()
    }

    /// Gives empty cells the height of a row, so that the scroll position tells which are in view.
    private func matchHeights() {
        guard let model = cells.values.first(where: { $0.row != nil && $0.isFresh }) else { return }
        var height: Int32 = 0
        gtk_widget_measure(model.slot.cast(), GTK_ORIENTATION_VERTICAL, -1, &height, nil, nil, nil)
        guard abs(height - rowHeight) > 1 else { return }
        rowHeight = height
        for cell in cells.values where cell.row == nil {
            gtk_widget_set_size_request(cell.slot.cast(), -1, height)
        }
    }

    private func refill(_ item: UnsafeMutableRawPointer?) {
        guard let cell = cells[item], let index = cell.index, index < count else { return }
        let row = cell.row ?? make()
        cell.slot.show(row.widget)
        gtk_widget_set_size_request(cell.slot.cast(), -1, -1)
        let speech = fill(row, index)
        cells[item]?.row = row
        cells[item]?.isFresh = true
        guard let holder = gtk_widget_get_parent(cell.slot.cast()) else { return }
        if speech.name != cell.name || gtk_widget_has_focus(holder) == 0 {
            Widget(borrowing: holder).describe(speech.description)
        }
        if speech.name != cell.name { Widget(borrowing: holder).named(speech.name) }
        cells[item]?.name = speech.name
    }
}
