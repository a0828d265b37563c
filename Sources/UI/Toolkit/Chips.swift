import CAdwaita

/// A row of buttons of which one is down. It scrolls sideways, and its labels are plain text.
package final class Chips: Widget {
    private let line = Line.across(spacing: 6)

    package init() {
        super.init(new: gtk_scrolled_window_new())
        gtk_scrolled_window_set_policy(cast(), GTK_POLICY_AUTOMATIC, GTK_POLICY_NEVER)
        gtk_scrolled_window_set_child(cast(), line.styled("chips").cast())
        gtk_viewport_set_scroll_to_focus(OpaquePointer(gtk_scrolled_window_get_child(cast())), 1)
    }

    package func show(_ labels: [String], down: Int, chosen: @escaping @MainActor (Int) -> Void) {
        let buttons = labels.map { Widget(new: gtk_toggle_button_new_with_label($0)).named($0) }
        for (index, button) in buttons.enumerated() {
            if index > 0 { gtk_toggle_button_set_group(button.cast(), buttons[0].cast()) }
            gtk_toggle_button_set_active(button.cast(), (index == down).gboolean)
            let toggle: UnsafeMutablePointer<GtkToggleButton> = button.cast()
            button.connect("toggled") { _ in if gtk_toggle_button_get_active(toggle) != 0 { chosen(index) } }
        }
        line.replaceChildren(with: buttons)
    }
}
