import CAdwaita
import Platform

/// The one running instance. Starting the program again hands its arguments to this one.
package final class Application: Object {
    package init(id: String, name: String) {
        g_set_application_name(name)
        super.init(new: adw_application_new(id, checkem_handles_command_line))
        connect("startup") { [unowned self] _ in
            gtk_window_set_default_icon_name(id)
            // GTK goes by its own catalogues, which may not be installed.
            if UserLanguage.current.isRightToLeft { gtk_widget_set_default_direction(GTK_TEXT_DIR_RTL) }
            fallBackOnAdwaitaIcons()
            // Lines in two scripts differ in height, which misleads GTK's search for a label's width, so that it overflows.
            if gtk_widget_get_default_direction() == GTK_TEXT_DIR_RTL {
                addStyle("label { line-height: 1.5em; }")
            }
        }
    }

    /// Runs the application, and returns the exit status. `launched` gets the arguments of this start and of
    /// every later one.
    package func run(arguments: [String], launched: @escaping @MainActor ([String]) -> Void) -> Int32 {
        connect("command-line") {
            var count: Int32 = 0
            let line = Object(borrowing: $0.arguments[0].object)
            let words = g_application_command_line_get_arguments(line.cast(), &count)
            defer { g_strfreev(words) }
            launched((0..<Int(count)).dropFirst().compactMap { words?[$0].map { String(cString: $0) } })
            $0.answer(Int32(0))
        }
        connect("activate") { _ in launched([]) }
        return arguments.withCStrings { words in
            words.withMemoryRebound(to: UnsafeMutablePointer<CChar>?.self, capacity: arguments.count + 1) {
                g_application_run(cast(), Int32(arguments.count), $0)
            }
        }
    }

    package func quit() { g_application_quit(cast()) }

    package func addStyle(_ css: String) {
        let provider = Object(new: gtk_css_provider_new())
        gtk_css_provider_load_from_data(provider.cast(), css, -1)
        gtk_style_context_add_provider_for_display(
            gdk_display_get_default(), provider.cast(), guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
    }

    /// Calls `handler` now, and whenever the desktop changes between light and dark.
    package func onDarkness(_ handler: @escaping @MainActor (Bool) -> Void) {
        let manager = adw_style_manager_get_default()
        let report = { handler(adw_style_manager_get_dark(manager) != 0) }
        Object(borrowing: manager.raw).connect("notify::dark") { _ in report() }
        report()
    }

    /// The file of the first of these icons that the theme has.
    package func iconFile(named names: [String], size: Int32) -> String? {
        guard let name = names.first(where: hasIcon) else { return nil }
        let icon = Object(
            new: gtk_icon_theme_lookup_icon(
                iconTheme, name, nil, size, 1, GTK_TEXT_DIR_NONE, GtkIconLookupFlags(rawValue: 0)
            ).raw)
        return gtk_icon_paintable_get_file(icon.cast()).flatMap {
            String(taking: g_file_get_path(Object(new: UnsafeMutableRawPointer($0)).cast()))
        }
    }

    package func hasIcon(_ name: String) -> Bool { gtk_icon_theme_has_icon(iconTheme, name) != 0 }

    /// Adds Adwaita's icons to the search path. Other themes, such as Breeze, lack some of GNOME's symbolic
    /// icons. A file that lies straight in a folder of the search path is used where the theme has no icon of
    /// its name.
    private func fallBackOnAdwaitaIcons() {
        guard String(taking: gtk_icon_theme_get_theme_name(iconTheme)) != "Adwaita" else { return }
        // They moved from "scalable" to "symbolic" in version 44.
        let folders = ["symbolic", "scalable"].lazy.compactMap { Paths.sharedData("icons/Adwaita/\($0)") }
        guard let folder = folders.first else { return }
        for group in Files.entries(of: folder) {
            gtk_icon_theme_add_search_path(iconTheme, "\(folder)/\(group)")
        }
    }

    private var iconTheme: OpaquePointer? { gtk_icon_theme_get_for_display(gdk_display_get_default()) }
}
