import CAdwaita
import Platform
import Support

package struct MenuItem {
    let label: Message
    let keys: String?
    let action: MainLoop.Handler

    /// Makes an item. The menu only shows `keys`; `Widget.shortcuts(of:)` makes them work.
    package init(_ label: Message, keys: String? = nil, action: @escaping MainLoop.Handler) {
        self.label = label
        self.keys = keys
        self.action = action
    }
}

package final class MenuButton: Widget {
    /// Makes the button. The menu is made when it is first opened, which keeps a long list of these buttons
    /// cheap.
    package init(icon: String, name: Message, sections: [[MenuItem]]) {
        super.init(new: gtk_menu_button_new())
        gtk_menu_button_set_icon_name(cast(), icon)
        explained(name).aligned(y: .center)
        gtk_menu_button_set_create_popup_func(
            cast(),
            { button, box in
                guard gtk_menu_button_get_menu_model(button) == nil else { return }
                Widget(borrowing: button.raw).install(Platform.Box<[[MenuItem]]>.value(at: box) ?? [])
            }, Platform.Box<[[MenuItem]]>.retain(sections), { releaseBox($0) })
    }

    /// Names the inner toggle too, since that takes the focus and is what a screen reader announces.
    @discardableResult
    package override func named(_ name: Message) -> Self {
        Widget(borrowing: gtk_widget_get_first_child(cast())).named(name)
        return super.named(name)
    }

    /// Makes it the primary menu, which F10 opens.
    package func primary() -> Self {
        gtk_menu_button_set_primary(cast(), 1)
        return self
    }

    package func open() { gtk_menu_button_popup(cast()) }
}

extension Widget {
    package func shortcuts(of sections: [[MenuItem]]) {
        for item in sections.joined() { if let keys = item.keys { shortcut(keys, item.action) } }
    }

    fileprivate func install(_ sections: [[MenuItem]]) {
        let menu = Object(new: g_menu_new().raw)
        let actions = Object(new: g_simple_action_group_new())
        for (group, items) in sections.enumerated() {
            let section = Object(new: g_menu_new().raw)
            for (index, item) in items.enumerated() {
                let name = "item-\(group)-\(index)"
                let action = Object(new: g_simple_action_new(name, nil).raw)
                action.connect("activate") { _ in item.action() }
                g_action_map_add_action(actions.cast(), action.cast())
                let entry = Object(new: g_menu_item_new(item.label.localized, "menu.\(name)").raw)
                if let keys = item.keys {
                    g_menu_item_set_attribute_value(entry.cast(), "accel", g_variant_new_string(keys))
                }
                g_menu_append_item(section.cast(), entry.cast())
            }
            g_menu_append_section(menu.cast(), nil, section.cast())
        }
        gtk_widget_insert_action_group(cast(), "menu", actions.cast())
        gtk_menu_button_set_menu_model(cast(), menu.cast())
        // GTK 4.18 leaves a menu's items without a name for screen readers.
        let buttons = Widget(borrowing: gtk_menu_button_get_popover(cast())).descendants.filter {
            gtk_accessible_get_accessible_role($0.cast()) == GTK_ACCESSIBLE_ROLE_MENU_ITEM
        }
        for (button, item) in zip(buttons, sections.joined()) {
            button.named(item.label.withoutMnemonic)
        }
    }
}
