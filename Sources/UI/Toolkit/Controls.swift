import CAdwaita
import Platform
import Support

package final class Button: Widget {
    /// Makes a button. An underscore in the label marks its Alt shortcut.
    package init(_ label: Message, action: @escaping MainLoop.Handler) {
        super.init(new: gtk_button_new_with_mnemonic(label.localized))
        named(label.withoutMnemonic).onUser("clicked", action)
    }

    package init(icon: String, name: Message, action: @escaping MainLoop.Handler) {
        super.init(new: gtk_button_new_from_icon_name(icon))
        explained(name).aligned(y: .center).onUser("clicked", action)
    }

    /// Lets a long label wrap, where it would else widen the window.
    package func wrapping() -> Self {
        gtk_label_set_wrap(OpaquePointer(gtk_button_get_child(cast())), 1)
        gtk_label_set_justify(OpaquePointer(gtk_button_get_child(cast())), GTK_JUSTIFY_CENTER)
        return self
    }

    /// Does what a click would, if it can be clicked.
    package func press() { if isSensitive { checkem_click(cast()) } }
}

/// Buttons side by side, of which one is down.
package final class Segments: Widget {
    package init(_ labels: [Message], chosen: @escaping @MainActor (Int) -> Void) {
        super.init(new: gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0))
        var first: Widget?
        for (index, label) in labels.enumerated() {
            let button = Widget(new: gtk_toggle_button_new_with_mnemonic(label.localized))
                .named(label.withoutMnemonic)
            if let first { gtk_toggle_button_set_group(button.cast(), first.cast()) }
            gtk_toggle_button_set_active(button.cast(), (first == nil).gboolean)
            let toggle: UnsafeMutablePointer<GtkToggleButton> = button.cast()
            button.connect("toggled") { _ in if gtk_toggle_button_get_active(toggle) != 0 { chosen(index) } }
            gtk_box_append(cast(), button.cast())
            first = first ?? button
        }
        styled("linked").aligned(y: .center)
    }
}

package final class Switch: Widget {
    package init(name: Message, flipped: @escaping @MainActor (Bool) -> Void) {
        super.init(new: gtk_switch_new())
        let handle: OpaquePointer = cast()
        named(name).aligned(y: .center).onUser("notify::active") {
            flipped(gtk_switch_get_active(handle) != 0)
        }
    }

    package var isOn: Bool {
        get { gtk_switch_get_active(cast()) != 0 }
        set { quietly { gtk_switch_set_active(cast(), newValue.gboolean) } }
    }
}

package final class Stepper: Widget {
    package init(name: Message, range: ClosedRange<Int>, changed: @escaping @MainActor (Int) -> Void) {
        super.init(new: gtk_spin_button_new_with_range(Double(range.lowerBound), Double(range.upperBound), 1))
        let handle: OpaquePointer = cast()
        gtk_editable_set_width_chars(handle, 2)
        gtk_editable_set_max_width_chars(handle, 3)
        named(name).aligned(y: .center).onUser("value-changed") {
            changed(Int(gtk_spin_button_get_value_as_int(handle)))
        }
    }

    package var value: Int {
        get { Int(gtk_spin_button_get_value_as_int(cast())) }
        set { quietly { gtk_spin_button_set_value(cast(), Double(newValue)) } }
    }
}

/// A search field that slides in, with the button that shows it.
package final class SearchBar: Widget {
    package let button: Widget = Widget(new: gtk_toggle_button_new())
    package let field: Widget = Widget(new: gtk_search_entry_new())
    private var strayKeys: Object?

    package init(name: Message) {
        super.init(new: gtk_search_bar_new())
        gtk_search_bar_set_child(cast(), Clamp(field.named(name).expanding(x: true)).cast())
        gtk_search_bar_connect_entry(cast(), field.cast())
        gtk_button_set_icon_name(button.explained("Search").cast(), "system-search-symbolic")
        // The bar hands on a first letter but no space, so the field must have the focus before the next key.
        field.connect("changed") { [weak self] _ in
            guard let self, !text.isEmpty, gtk_widget_get_focus_child(field.cast()) == nil else { return }
            isOpen = true
            field.focus()
            gtk_editable_set_position(field.cast(), -1)
        }
        g_object_bind_property(button.raw, "active", raw, "search-mode-enabled", checkem_bidirectional)
    }

    package var text: String { String(cString: gtk_editable_get_text(field.cast())) }

    /// Whether the bar is shown. Closing it empties the field.
    package var isOpen: Bool {
        get { gtk_search_bar_get_search_mode(cast()) != 0 }
        set { gtk_search_bar_set_search_mode(cast(), newValue.gboolean) }
    }

    /// Makes typing anywhere in `widget` start a search.
    package func captureKeys(of widget: Widget?) {
        gtk_search_bar_set_key_capture_widget(cast(), widget.map { $0.cast() })
        guard let widget, strayKeys == nil else { return }
        // Until the bar's first frame, GTK gives keys to a field that is not on the screen yet, which drops them.
        let controller = Object(new: gtk_event_controller_key_new().raw)
        gtk_event_controller_set_propagation_phase(controller.cast(), GTK_PHASE_CAPTURE)
        controller.connect("key-pressed") { [weak self] in
            let isChord = $0.arguments[2].flags & (GDK_CONTROL_MASK.rawValue | GDK_ALT_MASK.rawValue) != 0
            guard let self, isOpen, !isChord, gtk_widget_get_mapped(field.cast()) == 0,
                let letter = Unicode.Scalar(gdk_keyval_to_unicode(guint($0.arguments[0].number))),
                !letter.isControl
            else { return }
            gtk_editable_set_text(field.cast(), text + String(letter))
            gtk_editable_set_position(field.cast(), -1)
            $0.answer(true)
        }
        widget.add(controller: controller)
        strayKeys = controller
    }

    package func onOpen(_ handler: @escaping MainLoop.Handler) {
        onUser("notify::search-mode-enabled") { [weak self] in if self?.isOpen == true { handler() } }
    }

    package func onChange(_ handler: @escaping MainLoop.Handler) { field.onUser("changed", handler) }
    package func onEnter(_ handler: @escaping MainLoop.Handler) { field.onUser("activate", handler) }
}

/// A tick box, or with a `group` one of several radio buttons.
package final class Check: Widget {
    package init(name: Message, isOn: Bool, group: Check? = nil, flipped: @escaping @MainActor (Bool) -> Void)
    {
        super.init(new: gtk_check_button_new())
        let handle: UnsafeMutablePointer<GtkCheckButton> = cast()
        if let group { gtk_check_button_set_group(handle, group.cast()) }
        gtk_check_button_set_active(handle, isOn.gboolean)
        named(name).aligned(y: .center).onUser("toggled") {
            flipped(gtk_check_button_get_active(handle) != 0)
        }
    }

    package var isOn: Bool {
        get { gtk_check_button_get_active(cast()) != 0 }
        set { quietly { gtk_check_button_set_active(cast(), newValue.gboolean) } }
    }
}
