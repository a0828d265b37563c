import CAdwaita
import Platform
import Support

/// Rows in a rounded box.
package final class RowList: Widget {
    package init(_ rows: [Widget]) {
        super.init(new: gtk_list_box_new())
        gtk_list_box_set_selection_mode(cast(), GTK_SELECTION_NONE)
        for row in rows { gtk_list_box_append(styled("boxed-list").cast(), row.cast()) }
    }
}

/// A row of a list. Titles and subtitles are plain text, never markup.
package class Row: Widget {
    fileprivate init(new pointer: UnsafeMutableRawPointer?, title: Message) {
        super.init(new: pointer)
        adw_preferences_row_set_use_markup(cast(), 0)
        adw_preferences_row_set_title(cast(), title.localized)
    }
}

package final class ActionRow: Row {
    private static let fewestCharacters: Int32 = 8

    /// Makes a row. A click anywhere on it toggles its `Switch` or its `Check`.
    package init(_ title: Message, subtitle: Message = "", start: Widget? = nil, end: Widget? = nil) {
        super.init(new: adw_action_row_new(), title: title)
        setSubtitle(subtitle)
        // Without a least width, GTK measures the subtitle with one letter on each line, which makes a long list slow.
        for label in descendants where gtk_widget_has_css_class(label.cast(), "subtitle") != 0 {
            gtk_label_set_width_chars(label.cast(), Self.fewestCharacters)
        }
        if let start { adw_action_row_add_prefix(cast(), start.cast()) }
        if let end { adw_action_row_add_suffix(cast(), end.cast()) }
        if let control = (end as? Switch) ?? (end as? Check) ?? (start as? Check) as Widget? {
            adw_action_row_set_activatable_widget(cast(), control.cast())
            if control is Switch { control.named(title) }
        }
    }

    /// A row that leads somewhere.
    package convenience init(
        _ title: Message, subtitle: Message = "", icon: String, action: @escaping MainLoop.Handler
    ) {
        self.init(
            title, subtitle: subtitle, start: Image(icon: icon),
            end: Image(icon: "go-next-symbolic").styled("dim-label"))
        gtk_list_box_row_set_activatable(cast(), 1)
        connect("activated") { _ in action() }
    }

    package func setSubtitle(_ text: Message) { adw_action_row_set_subtitle(cast(), text.localized) }
}

package final class ExpanderRow: Row {
    package init(_ title: Message, icon: String? = nil, rows: [Widget] = []) {
        super.init(new: adw_expander_row_new(), title: title)
        if let icon { adw_expander_row_add_prefix(cast(), Image(icon: icon).cast()) }
        rows.forEach(add)
    }

    /// Sets the subtitle. It is escaped, since libadwaita 1.2 always reads it as markup.
    package func setSubtitle(_ text: Message) {
        adw_expander_row_set_subtitle(cast(), text.localized.markupEscaped)
    }
    package func add(_ row: Widget) { adw_expander_row_add_row(cast(), row.cast()) }
    package func remove(_ row: Widget) { adw_expander_row_remove(cast(), row.cast()) }
}

/// A choice among values.
package final class ChoiceRow<Choice: Equatable>: Row {
    private var choices: [Choice]
    private let label: (Choice) -> Message
    private let labels = Object(new: gtk_string_list_new(nil).raw)

    package init(_ title: Message, _ choices: [Choice], label: @escaping (Choice) -> Message) {
        self.choices = choices
        self.label = label
        super.init(new: adw_combo_row_new(), title: title)
        for choice in choices { gtk_string_list_append(labels.cast(), label(choice).localized) }
        // Beside the title, the value is cut short in a narrow window.
        adw_combo_row_set_use_subtitle(cast(), 1)
        adw_combo_row_set_model(cast(), labels.cast())
    }

    /// The chosen value. Setting one that is not in the list adds it.
    package var value: Choice {
        get { choices[min(Int(adw_combo_row_get_selected(cast())), choices.count - 1)] }
        set {
            quietly {
                if !choices.contains(newValue) {
                    choices.append(newValue)
                    gtk_string_list_append(labels.cast(), label(newValue).localized)
                }
                adw_combo_row_set_selected(cast(), guint(choices.firstIndex(of: newValue) ?? 0))
            }
        }
    }

    package func onChange(_ handler: @escaping MainLoop.Handler) { onUser("notify::selected", handler) }

    /// Calls `handler` with each new choice. The choices must not change, and the caller need not keep the
    /// row.
    package func onChoice(_ handler: @escaping @MainActor (Choice) -> Void) {
        let row: UnsafeMutablePointer<AdwComboRow> = cast()
        connect("notify::selected") { [choices] _ in
            handler(choices[min(Int(adw_combo_row_get_selected(row)), choices.count - 1)])
        }
    }
}

package final class EntryRow: Row {
    package init(_ title: Message, text: String = "", isSecret: Bool = false) {
        super.init(new: isSecret ? adw_password_entry_row_new() : adw_entry_row_new(), title: title)
        self.text = text
        let field = Widget(borrowing: gtk_editable_get_delegate(cast()).raw).named(title)
        if isSecret { field.leftToRight() }
    }

    package var text: String {
        get { String(cString: gtk_editable_get_text(cast())) }
        set { if newValue != text { quietly { gtk_editable_set_text(cast(), newValue) } } }
    }

    package func onChange(_ handler: @escaping MainLoop.Handler) { onUser("changed", handler) }
    package func onEnter(_ handler: @escaping MainLoop.Handler) { onUser("entry-activated", handler) }

    /// Gives the row a tick to confirm with; Enter does the same.
    package func onApply(_ handler: @escaping MainLoop.Handler) {
        adw_entry_row_set_show_apply_button(cast(), 1)
        onUser("apply", handler)
    }
}
