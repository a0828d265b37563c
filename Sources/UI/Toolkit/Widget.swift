import CAdwaita
import Platform
import Support

package class Widget: Object {
    package enum Alignment {
        case fill, start, center, end

        fileprivate var value: GtkAlign {
            switch self {
            case .fill: GTK_ALIGN_FILL
            case .start: GTK_ALIGN_START
            case .center: GTK_ALIGN_CENTER
            case .end: GTK_ALIGN_END
            }
        }
    }

    package var isVisible: Bool {
        get { gtk_widget_get_visible(cast()) != 0 }
        set { gtk_widget_set_visible(cast(), newValue.gboolean) }
    }

    package var isSensitive: Bool {
        get { gtk_widget_get_sensitive(cast()) != 0 }
        set {
            // GTK 4.8 tells a disabled entry nothing when it takes the focus away, and then warns of that.
            if !newValue, let root = gtk_widget_get_root(cast()), let focus = gtk_root_get_focus(root),
                gtk_widget_is_ancestor(focus, cast()) != 0
            {
                gtk_root_set_focus(root, nil)
            }
            gtk_widget_set_sensitive(cast(), newValue.gboolean)
        }
    }

    package func focus() { gtk_widget_grab_focus(cast()) }

    /// Adds CSS classes.
    @discardableResult
    package func styled(_ classes: String...) -> Self {
        for name in classes { setStyle(name, true) }
        return self
    }

    /// Forces left-to-right text, for codes and keys. A right-to-left locale would reverse the groups of
    /// digits.
    @discardableResult
    package func leftToRight() -> Self {
        gtk_widget_set_direction(cast(), GTK_TEXT_DIR_LTR)
        return self
    }

    package func setStyle(_ name: String, _ isOn: Bool) {
        (isOn ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(cast(), name)
    }

    /// Replaces all its CSS classes.
    package func setStyles(_ classes: [String]) {
        classes.withCStrings { gtk_widget_set_css_classes(cast(), $0) }
    }

    @discardableResult
    package func aligned(x: Alignment = .fill, y: Alignment = .fill) -> Self {
        gtk_widget_set_halign(cast(), x.value)
        gtk_widget_set_valign(cast(), y.value)
        return self
    }

    @discardableResult
    package func expanding(x: Bool = false, y: Bool = false) -> Self {
        gtk_widget_set_hexpand(cast(), x.gboolean)
        gtk_widget_set_vexpand(cast(), y.gboolean)
        return self
    }

    /// Sets the name that a screen reader says.
    @discardableResult
    package func named(_ name: Message) -> Self {
        checkem_set_accessible(cast(), GTK_ACCESSIBLE_PROPERTY_LABEL, name.localized)
        // libadwaita's rows come labelled by their title, and that relation would win.
        gtk_accessible_reset_relation(cast(), GTK_ACCESSIBLE_RELATION_LABELLED_BY)
        return self
    }

    /// Sets what a screen reader says after the name.
    package func describe(_ text: Message) {
        checkem_set_accessible(cast(), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text.localized)
    }

    /// Sets the accessible name and the tooltip of a control that shows no words.
    @discardableResult
    package func explained(_ name: Message) -> Self {
        gtk_widget_set_tooltip_text(cast(), name.localized)
        return named(name)
    }

    /// Adds a shortcut such as "<Control>f". It applies while the focus is in this widget, unless `action`
    /// declines.
    package func onKeys(_ keys: String, _ action: @escaping @MainActor () -> Bool) {
        typealias Action = @MainActor () -> Bool
        let callback = gtk_callback_action_new(
            { _, _, box in (Platform.Box<Action>.value(at: box)?() ?? false).gboolean },
            Platform.Box<Action>.retain(action), { releaseBox($0) })
        let controller = gtk_shortcut_controller_new()
        gtk_shortcut_controller_add_shortcut(
            controller, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), callback))
        gtk_widget_add_controller(cast(), controller)
    }

    /// Adds a shortcut whose action never declines.
    package func shortcut(_ keys: String, _ action: @escaping MainLoop.Handler) {
        onKeys(keys) {
            action()
            return true
        }
    }

    package func onClick(_ handler: @escaping MainLoop.Handler) { onRelease(of: GDK_BUTTON_PRIMARY, handler) }

    package func onSecondaryClick(_ handler: @escaping MainLoop.Handler) {
        onRelease(of: GDK_BUTTON_SECONDARY, handler)
    }

    private func onRelease(of button: Int32, _ handler: @escaping MainLoop.Handler) {
        let gesture = Object(new: gtk_gesture_click_new().raw)
        gtk_gesture_single_set_button(gesture.cast(), guint(button))
        gesture.connect("released") { _ in handler() }
        add(controller: gesture)
    }

    /// Calls `handler` when it comes on screen with its page or window, and when it leaves.
    package func onMapped(_ handler: @escaping @MainActor (Bool) -> Void) {
        connect("map") { _ in handler(true) }
        connect("unmap") { _ in handler(false) }
    }

    /// All the widgets inside it, in the order in which they are drawn.
    var descendants: [Widget] {
        guard let first = gtk_widget_get_first_child(cast()) else { return [] }
        let children = sequence(first: first, next: gtk_widget_get_next_sibling).map { Widget(borrowing: $0) }
        return children.flatMap { [$0] + $0.descendants }
    }

    func add(controller: Object) {
        gtk_widget_add_controller(cast(), OpaquePointer(g_object_ref(controller.raw)))
    }
}

extension Message {
    /// A button's label as a screen reader says it, without the underscore that marks its Alt shortcut.
    var withoutMnemonic: Message { .verbatim(localized.filter { $0 != "_" }) }
}
