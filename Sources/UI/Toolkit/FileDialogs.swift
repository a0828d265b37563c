import CAdwaita
import Platform
import Support

// File dialogs. Each calls `chosen` unless the user cancels.
extension Window {
    package func chooseFiles(title: Message, chosen: @escaping @MainActor ([String]) -> Void) {
        let dialog = fileDialog(title, GTK_FILE_CHOOSER_ACTION_OPEN)
        gtk_file_chooser_set_select_multiple(dialog.cast(), 1)
        show(dialog, chosen: chosen)
    }

    /// Asks where to save a file. The dialog asks before replacing one.
    package func chooseNewFile(title: Message, name: String, chosen: @escaping @MainActor (String) -> Void) {
        let dialog = fileDialog(title, GTK_FILE_CHOOSER_ACTION_SAVE)
        gtk_file_chooser_set_current_name(dialog.cast(), name)
        show(dialog) { if let path = $0.first { chosen(path) } }
    }

    package func chooseFolder(title: Message, chosen: @escaping @MainActor (String) -> Void) {
        show(fileDialog(title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER)) {
            if let path = $0.first { chosen(path) }
        }
    }

    private func fileDialog(_ title: Message, _ action: GtkFileChooserAction) -> Object {
        Object(new: gtk_file_chooser_native_new(title.localized, cast(), action, nil, nil).raw)
    }

    private func show(_ dialog: Object, chosen: @escaping @MainActor ([String]) -> Void) {
        // A native dialog is not a widget, so nothing but this handler keeps it alive.
        var kept: Object? = dialog
        dialog.connect("response") { response in
            guard let dialog = kept.take(), response.arguments[0].int == GTK_RESPONSE_ACCEPT.rawValue else {
                return
            }
            let files = Object(new: gtk_file_chooser_get_files(dialog.cast()).raw)
            chosen(
                (0..<g_list_model_get_n_items(files.cast())).map {
                    Transfer.path(of: Object(new: g_list_model_get_item(files.cast(), $0)).cast())
                })
        }
        gtk_native_dialog_set_modal(dialog.cast(), 1)
        gtk_native_dialog_show(dialog.cast())
    }
}
