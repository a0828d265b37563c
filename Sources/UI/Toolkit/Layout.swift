import CAdwaita
import Platform
import Support

/// A `GtkBox`.
package final class Line: Widget {
    package static func across(spacing: Int32 = 0, _ children: Widget...) -> Line {
        Line(GTK_ORIENTATION_HORIZONTAL, spacing, children)
    }

    package static func down(spacing: Int32 = 0, _ children: Widget...) -> Line {
        Line(GTK_ORIENTATION_VERTICAL, spacing, children)
    }

    private init(_ orientation: GtkOrientation, _ spacing: Int32, _ children: [Widget]) {
        super.init(new: gtk_box_new(orientation, spacing))
        children.forEach(append)
    }

    /// Switches it between a row and a column, for when its children no longer fit side by side.
    package func setRunsDown(_ isDown: Bool) {
        gtk_orientable_set_orientation(cast(), isDown ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL)
    }

    package func append(_ child: Widget) { gtk_box_append(cast(), child.cast()) }

    package func replaceChildren(with children: [Widget]) {
        while let child = gtk_widget_get_first_child(cast()) { gtk_box_remove(cast(), child) }
        children.forEach(append)
    }
}

/// Holds one child, which can be exchanged.
package final class Slot: Widget {
    package init() { super.init(new: adw_bin_new()) }

    package func show(_ child: Widget?) {
        let widget: UnsafeMutablePointer<GtkWidget>? = child.map { $0.cast() }
        if adw_bin_get_child(cast()) != widget { adw_bin_set_child(cast(), widget) }
    }
}

/// Keeps its child to a readable width.
package final class Clamp: Widget {
    /// For a list whose rows can spread out.
    package static let listWidth: Int32 = 900

    package init(_ child: Widget, width: Int32 = 600) {
        super.init(new: adw_clamp_new())
        adw_clamp_set_maximum_size(cast(), width)
        adw_clamp_set_tightening_threshold(cast(), width * 2 / 3)
        adw_clamp_set_child(cast(), child.cast())
    }
}

/// Scrolls up and down, and follows the focus.
package final class Scroller: Widget {
    /// Makes a scroller. With `fitting`, it asks for its child's height up to that many pixels.
    package init(_ child: Widget, fitting height: Int32? = nil) {
        super.init(new: gtk_scrolled_window_new())
        gtk_scrolled_window_set_policy(cast(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
        gtk_scrolled_window_set_child(cast(), child.cast())
        gtk_widget_set_vexpand(cast(), 1)
        if let height {
            gtk_scrolled_window_set_propagate_natural_height(cast(), 1)
            gtk_scrolled_window_set_max_content_height(cast(), height)
        }
        if let inner = gtk_scrolled_window_get_child(cast()), inner != child.cast() {
            gtk_viewport_set_scroll_to_focus(OpaquePointer(inner), 1)
        }
    }
}

/// Equal tiles that wrap, and that the arrow keys move among.
package final class Tiles: Widget {
    package init(_ tiles: [(content: Widget, name: Message)], activated: @escaping @MainActor (Int) -> Void) {
        super.init(new: gtk_flow_box_new())
        gtk_flow_box_set_homogeneous(cast(), 1)
        gtk_flow_box_set_min_children_per_line(cast(), 2)
        gtk_flow_box_set_selection_mode(cast(), GTK_SELECTION_NONE)
        for (content, name) in tiles {
            let tile = Widget(new: gtk_flow_box_child_new()).named(name)
            gtk_flow_box_child_set_child(tile.cast(), content.cast())
            gtk_flow_box_append(cast(), tile.cast())
        }
        connect("child-activated") {
            activated(Int(gtk_flow_box_child_get_index(Widget(borrowing: $0.arguments[0].object).cast())))
        }
    }
}

/// An icon, a title and some words, for a page that has nothing else to show.
package final class StatusPage: Widget {
    package init(icon: String? = nil, title: Message, description: Message? = nil, _ child: Widget? = nil) {
        super.init(new: adw_status_page_new())
        adw_status_page_set_icon_name(cast(), icon)
        adw_status_page_set_title(cast(), title.localized)
        adw_status_page_set_description(cast(), description?.localized.markupEscaped)
        if let child { adw_status_page_set_child(cast(), child.cast()) }
        gtk_widget_set_vexpand(cast(), 1)
    }
}

package final class Overlay: Widget {
    package init(_ top: Widget, over base: Widget) {
        super.init(new: gtk_overlay_new())
        gtk_overlay_set_child(cast(), base.cast())
        gtk_overlay_add_overlay(cast(), top.cast())
    }
}
