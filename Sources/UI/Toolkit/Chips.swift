import CAdwaita
import Platform
import Support

/// A row of buttons of which one is down. Where they do not fit, it scrolls and a menu lists them all. Its labels
/// are plain text.
package final class Chips: Widget {
    private let line = Line.across(spacing: 6)
    private let menu = Slot()

    package init() {
        let scroller = Widget(new: gtk_scrolled_window_new())
        super.init(new: gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0))
        gtk_scrolled_window_set_policy(scroller.cast(), GTK_POLICY_EXTERNAL, GTK_POLICY_NEVER)
        gtk_scrolled_window_set_child(scroller.cast(), line.styled("chips").cast())
        gtk_viewport_set_scroll_to_focus(OpaquePointer(gtk_scrolled_window_get_child(scroller.cast())), 1)
        gtk_box_append(cast(), scroller.expanding(x: true).cast())
        gtk_box_append(cast(), menu.styled("more-chips").cast())
        menu.isVisible = false
        let position = gtk_scrolled_window_get_hadjustment(scroller.cast())
        Object(borrowing: position).connect("changed") { [menu] _ in
            let overflows = gtk_adjustment_get_upper(position) > gtk_adjustment_get_page_size(position)
            // This signal comes in the middle of a layout, so change the menu afterwards.
            MainLoop.post { menu.isVisible = overflows }
        }
    }

    package func show(
        _ labels: [Message], down: Int, menuName: Message, chosen: @escaping @MainActor (Int) -> Void
    ) {
        let buttons = labels.map { Widget(new: gtk_toggle_button_new_with_label($0.localized)).named($0) }
        for (index, button) in buttons.enumerated() {
            if index > 0 { gtk_toggle_button_set_group(button.cast(), buttons[0].cast()) }
            gtk_toggle_button_set_active(button.cast(), (index == down).gboolean)
            let toggle: UnsafeMutablePointer<GtkToggleButton> = button.cast()
            button.connect("toggled") { _ in if gtk_toggle_button_get_active(toggle) != 0 { chosen(index) } }
        }
        line.replaceChildren(with: buttons)
        let items = zip(labels, buttons).map { label, button in
            MenuItem(.verbatim(label.localized.replacing("_", with: "__"))) {
                gtk_toggle_button_set_active(button.cast(), 1)
                MainLoop.post(button.focus)
            }
        }
        menu.show(
            MenuButton(icon: "pan-down-symbolic", name: menuName, sections: [items]).styled(
                "flat", "circular"))
    }
}
