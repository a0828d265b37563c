import CAdwaita
import Platform
import Support

/// Plain text of several lines, to be edited. Tab moves on from it.
package final class TextArea: Widget {
    package init(name: Message, text: String) {
        super.init(new: gtk_text_view_new())
        gtk_text_view_set_wrap_mode(cast(), GTK_WRAP_WORD_CHAR)
        gtk_text_view_set_accepts_tab(cast(), 0)
        gtk_text_view_set_monospace(cast(), 1)
        gtk_text_buffer_set_text(gtk_text_view_get_buffer(cast()), text, -1)
        named(name)
    }

    package func readOnly() -> Self {
        gtk_text_view_set_editable(cast(), 0)
        return self
    }

    package var text: String { TextField(self)?.text ?? "" }
}
