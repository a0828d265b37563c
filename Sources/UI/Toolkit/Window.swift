import CAdwaita
import Identity
import Platform
import Support

package class Window: Widget {
    /// The application's window. Closing it only hides it: the application decides when to end.
    package init(of application: Application, title: Message, width: Int32, height: Int32) {
        super.init(new: g_object_ref(adw_application_window_new(application.cast())))
        gtk_window_set_title(cast(), title.localized)
        gtk_window_set_default_size(cast(), width, height)
        gtk_window_set_hide_on_close(cast(), 1)
        gtk_widget_set_size_request(cast(), 360, 300)
    }

    /// Wraps a modal dialog. GTK owns the first reference to a window, and drops it when the window is
    /// destroyed.
    init(dialog pointer: UnsafeMutableRawPointer?, over parent: Window) {
        super.init(borrowing: pointer)
        gtk_window_set_transient_for(cast(), parent.cast())
        gtk_window_set_modal(cast(), 1)
        // CSS does not reach from one window into another.
        setStyle("dark", gtk_widget_has_css_class(parent.cast(), "dark") != 0)
    }

    package func setContent(_ content: Widget) { adw_application_window_set_content(cast(), content.cast()) }
    package func present() { gtk_window_present(cast()) }
    package func close() { gtk_window_close(cast()) }

    /// Marks a dialog that is hidden, and not closed, when the lock closes.
    @discardableResult
    package func holdingInput() -> Self { styled(HiddenDialogs.mark) }

    package func onClose(_ handler: @escaping MainLoop.Handler) {
        connect("close-request") { _ in handler() }
    }

    /// Says when it can be seen, and when it is closed, minimised or (from GTK 4.12) out of sight.
    package func onVisibility(_ handler: @escaping @MainActor (Bool) -> Void) {
        let suspended: UInt32 = 1 << 16
        let report: Emission.Handler = { [weak self] _ in
            guard let self, gtk_widget_get_mapped(cast()) != 0 else { return handler(false) }
            let state = gdk_toplevel_get_state(gtk_native_get_surface(cast()))
            handler(state.rawValue & (GDK_TOPLEVEL_STATE_MINIMIZED.rawValue | suspended) == 0)
        }
        connect("map", report)
        connect("unmap", report)
        connect("realize") { [weak self] _ in
            guard let self else { return }
            Object(borrowing: gtk_native_get_surface(cast()).raw).connect("notify::state", report)
        }
    }

    /// Calls `handler` when the window gains the focus.
    package func onActivation(_ handler: @escaping MainLoop.Handler) {
        let window: UnsafeMutablePointer<GtkWindow> = cast()
        connect("notify::is-active") { _ in if gtk_window_is_active(window) != 0 { handler() } }
    }

    /// How wide it would be with its text at the usual size.
    package var widthForText: Double {
        var width = gtk_widget_get_width(cast())
        var height = Int32(0)
        var dotsPerInch = GValue()
        // It has no width before its first layout. GTK 4.8 writes to both results, whatever its docs allow.
        if width == 0 { gtk_window_get_default_size(cast(), &width, &height) }
        g_object_get_property(
            Object(borrowing: gtk_widget_get_settings(cast()).raw).cast(), "gtk-xft-dpi", &dotsPerInch)
        return Double(width) / max(1, Double(Value(dotsPerInch).int) / (96 * 1024))
    }

    /// Opens a file in the user's program for its type.
    package func open(file path: String) {
        gtk_show_uri(cast(), String(taking: g_filename_to_uri(path, nil, nil)), guint32(GDK_CURRENT_TIME))
    }

    /// The number of device pixels in one logical pixel.
    package var scale: Int32 { gtk_widget_get_scale_factor(cast()) }

    package func showAbout(summary: Message, credits: Message) {
        let about = Window(dialog: adw_about_window_new(), over: self)
        adw_about_window_set_application_name(about.cast(), Product.name)
        adw_about_window_set_application_icon(about.cast(), Product.id)
        adw_about_window_set_version(about.cast(), Product.version)
        adw_about_window_set_developer_name(about.cast(), summary.localized)
        adw_about_window_set_comments(about.cast(), credits.localized.markupEscaped)
        adw_about_window_set_license_type(about.cast(), GTK_LICENSE_MIT_X11)
        about.present()
    }
}
