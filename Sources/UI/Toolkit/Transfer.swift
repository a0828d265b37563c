import CAdwaita
import Platform
import Support

/// What was pasted or dropped.
package enum Transfer: Sendable {
    case files([String])
    /// A picture, as a PNG.
    case picture([UInt8])
    case text(String)

    /// The types that we accept, richest first, since a file manager offers a file's name as text too.
    fileprivate static var types: [GType] {
        [gdk_file_list_get_type(), gdk_texture_get_type(), checkem_string_type()]
    }

    fileprivate init(_ value: Value) {
        switch value.type {
        case gdk_file_list_get_type():
            let list = gdk_file_list_get_files(OpaquePointer(value.boxed))
            defer { g_slist_free(list) }
            let nodes = list.map { Array(sequence(first: $0) { $0.pointee.next }) } ?? []
            self = .files(nodes.map { Self.path(of: OpaquePointer($0.pointee.data)) })
        case checkem_string_type():
            self = .text(value.string)
        default:
            var count: gsize = 0
            let bytes = g_bytes_unref_to_data(
                gdk_texture_save_to_png_bytes(OpaquePointer(value.object)), &count)
            defer { g_free(bytes) }
            self = .picture(Array(UnsafeRawBufferPointer(start: bytes, count: Int(count))))
        }
    }

    /// The path of a `GFile`. A remote file gives its URI, which is never fetched.
    static func path(of file: OpaquePointer) -> String {
        String(taking: g_file_get_path(file) ?? g_file_get_uri(file)) ?? ""
    }
}

/// GTK's clipboard. Codes are copied by `Clipboard` instead, which marks them as secret and clears them.
package final class DisplayClipboard: Object {
    package typealias Receiver = @MainActor (Result<Transfer, Failure>) -> Void

    package init(of widget: Widget) { super.init(borrowing: gtk_widget_get_clipboard(widget.cast()).raw) }

    /// Copies text that is not secret.
    package func write(_ text: String) { gdk_clipboard_set_text(cast(), text) }

    package func read(then receive: @escaping Receiver) {
        let formats = gdk_clipboard_get_formats(cast())
        guard let type = Transfer.types.first(where: { gdk_content_formats_contain_gtype(formats, $0) != 0 })
        else { return receive(.failure(Failure(saying: "the clipboard holds no text, picture or file"))) }
        gdk_clipboard_read_value_async(
            cast(), type, G_PRIORITY_DEFAULT, nil,
            { clipboard, result, box in
                defer { releaseBox(box) }
                let value = Result { () throws(GLibError) in
                    try checked { gdk_clipboard_read_value_finish(OpaquePointer(clipboard), result, $0) }
                }
                Platform.Box<Receiver>.value(at: box)?(
                    value.map { Transfer(Value($0.pointee)) }.mapError {
                        $0.failure.at(.cannotReadClipboard)
                    })
            }, Platform.Box<Receiver>.retain(receive))
    }
}

extension Widget {
    /// Takes files, pictures and text from other programs.
    package func onDrop(_ receive: @escaping @MainActor (Transfer) -> Void) {
        acceptDrops(of: Transfer.types, GDK_ACTION_COPY) { receive(Transfer($0)) }
    }

    /// Lets this row be dragged onto other such rows, and those onto it. A row that has no `place` stays put.
    package func reorderable(
        place: @escaping @MainActor () -> Int?, dropped: @escaping @MainActor (_ from: Int) -> Void
    ) {
        let source = Object(new: gtk_drag_source_new().raw)
        let handle: OpaquePointer = source.cast()
        let widget: UnsafeMutablePointer<GtkWidget> = cast()
        gtk_drag_source_set_actions(handle, GDK_ACTION_MOVE)
        source.connect("prepare") {
            guard let place = place() else { return }
            let likeness = Object(new: gtk_widget_paintable_new(widget).raw)
            let x = Int32($0.arguments[0].double)
            let y = Int32($0.arguments[1].double)
            gtk_drag_source_set_icon(handle, likeness.cast(), x, y)
            $0.answer(taking: checkem_content_for_number(guint(place)))
        }
        add(controller: source)
        acceptDrops(of: [checkem_uint_type()], GDK_ACTION_MOVE) { dropped($0.number) }
    }

    private func acceptDrops(of types: [GType], _ action: GdkDragAction, _ receive: @escaping (Value) -> Void)
    {
        var types = types
        let target = Object(new: gtk_drop_target_new(0, action).raw)
        gtk_drop_target_set_gtypes(target.cast(), &types, gsize(types.count))
        target.connect("drop") {
            $0.arguments[0].inner.map(receive)
            $0.answer(true)
        }
        add(controller: target)
    }
}
