import CAdwaita
import Platform

/// Any widget that the user types into.
@MainActor
struct TextField {
    private let widget: Widget
    private let isArea: Bool

    init?(_ widget: Widget) {
        self.widget = widget
        isArea = g_type_check_instance_is_a(widget.cast(), gtk_text_view_get_type()) != 0
        guard isArea || g_type_check_instance_is_a(widget.cast(), gtk_text_get_type()) != 0 else {
            return nil
        }
    }

    /// Setting it also empties the history for undoing.
    var text: String {
        get {
            guard isArea else { return String(cString: gtk_editable_get_text(widget.cast())) }
            let buffer = gtk_text_view_get_buffer(widget.cast())
            var start = GtkTextIter()
            var end = GtkTextIter()
            gtk_text_buffer_get_bounds(buffer, &start, &end)
            return String(taking: gtk_text_buffer_get_text(buffer, &start, &end, 1)) ?? ""
        }
        nonmutating set {
            guard isArea else { return gtk_editable_set_text(widget.cast(), newValue) }
            gtk_text_buffer_set_text(gtk_text_view_get_buffer(widget.cast()), newValue, -1)
        }
    }
}

extension Widget {
    var textFields: [TextField] { descendants.compactMap(TextField.init) }
}

/// The dialogs that hold the user's input, while they are out of sight.
@MainActor
package struct HiddenDialogs {
    static let mark = "holds-input"

    private let windows: [Widget]
    private let fields: [TextField]

    /// Hides each dialog that holds input, and closes every other.
    package init() {
        let all = gtk_window_get_toplevels()
        let dialogs = (0..<g_list_model_get_n_items(all)).map { Widget(new: g_list_model_get_item(all, $0)) }
            .filter { gtk_window_get_transient_for($0.cast()) != nil && $0.isVisible }
        windows = dialogs.filter { gtk_widget_has_css_class($0.cast(), Self.mark) != 0 }
        fields = windows.flatMap(\.textFields)
        for dialog in dialogs.reversed() {
            if windows.contains(dialog) { dialog.isVisible = false } else { gtk_window_close(dialog.cast()) }
        }
    }

    package var isEmpty: Bool { windows.isEmpty }

    /// Empties their fields, and returns what was in them.
    package func takeTexts() -> [String] {
        defer { for field in fields { field.text = "" } }
        return fields.map(\.text)
    }

    /// Shows them again, with what `takeTexts` has returned.
    package func show(with texts: [String]) {
        for (field, text) in zip(fields, texts) { field.text = text }
        for window in windows { gtk_window_present(window.cast()) }
    }
}
