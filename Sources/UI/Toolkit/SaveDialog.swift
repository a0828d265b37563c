import CAdwaita

extension Window {
    /// Gives the path that was chosen, unless the user backs out. The dialog asks before replacing a file.
    package func chooseNewFile(title: String, name: String, chosen: @escaping @MainActor (String) -> Void) {
        var chooser: Object? = Object(
            new: gtk_file_chooser_native_new(title, cast(), GTK_FILE_CHOOSER_ACTION_SAVE, nil, nil).raw)
        guard let dialog = chooser else { return }
        gtk_file_chooser_set_current_name(dialog.cast(), name)
        gtk_native_dialog_set_modal(dialog.cast(), 1)
        // A native dialog is no widget, so nothing but this handler keeps it alive.
        dialog.connect("response") { response in
            guard let dialog = chooser.take(), response.arguments[0].int == GTK_RESPONSE_ACCEPT.rawValue,
                let file = gtk_file_chooser_get_file(dialog.cast())
            else { return }
            chosen(Transfer.path(of: Object(new: UnsafeMutableRawPointer(file)).cast()))
        }
        gtk_native_dialog_show(dialog.cast())
    }
}
