import CAdwaita
import Platform
import Support

/// A modal window with a header bar, which Escape closes. It asks first if that would lose what the user has typed.
package final class Sheet: Window {
    package let header: HeaderBar = HeaderBar()
    /// Whether closing would lose anything. Unless this is set, any change to the text of a form counts.
    package var hasUnsavedInput: (@MainActor () -> Bool)?
    private let headerLines = Line.down()
    private let title: Message
    private let width: Int32
    private var isForm = false
    private var isLeaving = false

    package init(_ title: Message, over parent: Window, height: Int32 = -1, content: Widget) {
        self.title = title
        width = min(420, max(360, gtk_widget_get_width(parent.cast()) - 24))
        super.init(dialog: adw_window_new(), over: parent)
        gtk_window_set_title(cast(), title.localized)
        gtk_window_set_default_size(
            cast(), width, height)
        headerLines.append(header.styled("flat"))
        adw_window_set_content(cast(), Line.down(headerLines, content).cast())
        shortcut("Escape") { [weak self] in self?.requestClose() }
        // This handler is the first, so that no other hears of a closing that it stops.
        connect("close-request") { [weak self] in
            guard let self, !isLeaving, hasUnsavedInput?() == true else { return }
            $0.answer(true)
            askToDiscard()
        }
    }

    /// Closes it without asking.
    package override func close() {
        isLeaving = true
        super.close()
    }

    private func requestClose() { super.close() }

    private func askToDiscard() {
        Alert(
            "Discard What You Typed?", "It has not been saved.", over: self,
            dismiss: "_Keep Editing"
        ).destroying("_Discard") { [self] in MainLoop.post { self.close() } }.present()
    }

    /// Replaces the close button with Cancel and a confirming button, which it returns.
    package func confirm(with label: Message, action: @escaping MainLoop.Handler) -> Button {
        let button = Button(label, action: action).styled("suggested-action")
        adw_header_bar_set_show_start_title_buttons(header.cast(), 0)
        adw_header_bar_set_show_end_title_buttons(header.cast(), 0)
        header.pack(
            start: [Button("_Cancel") { [weak self] in self?.requestClose() }], end: [button])
        makeRoomForTitle()
        isForm = true
        holdingInput()
        return button
    }

    /// Moves a title that would be cut short between the two buttons to a line of its own.
    private func makeRoomForTitle() {
        var wanted: Int32 = 0
        gtk_widget_measure(header.cast(), GTK_ORIENTATION_HORIZONTAL, -1, nil, &wanted, nil, nil)
        guard wanted > width else { return }
        adw_header_bar_set_title_widget(header.cast(), Line.down().cast())
        headerLines.append(Label(title, .wrap, centred: true).limited(toCharacters: 30).styled("title-4"))
    }

    package override func present() { present(keeping: nil) }

    /// Shows it. It and `owner` then live until it closes, so that handlers can hold both weakly.
    package func present(keeping owner: AnyObject?) {
        if isForm && hasUnsavedInput == nil {
            // A hash, since a copy of the text would outlast a closing of the lock.
            let before = textFields.map(\.text).hashValue
            hasUnsavedInput = { [unowned self] in textFields.map(\.text).hashValue != before }
        }
        var kept: [AnyObject?] = [self, owner]
        onClose { MainLoop.post { kept.removeAll() } }
        super.present()
    }
}

/// A dialog with a question or a notice. Heading and body are plain text.
package final class Alert: Window {
    package init(
        _ heading: Message, _ body: Message, over parent: Window, extra: Widget? = nil, dismiss: Message
    ) {
        super.init(dialog: adw_message_dialog_new(nil, heading.localized, body.localized), over: parent)
        makeHeadingsEquallyNarrow()
        if let extra { adw_message_dialog_set_extra_child(cast(), extra.cast()) }
        adw_message_dialog_add_response(cast(), "close", dismiss.localized)
        adw_message_dialog_set_default_response(cast(), "close")
    }

    /// Avoids a warning from GTK. libadwaita 1.7 has a large heading and a small one, and measures both for
    /// the least width of either. GTK warns of that unless their least widths are the same.
    private func makeHeadingsEquallyNarrow() {
        let headingStyles = ["title-2", "title-4"]
        for label in descendants
        where headingStyles.contains(where: { gtk_widget_has_css_class(label.cast(), $0) != 0 }) {
            gtk_widget_set_size_request(label.cast(), 100, -1)
            if gtk_label_get_wrap(label.cast()) == 0 {
                gtk_label_set_ellipsize(label.cast(), PANGO_ELLIPSIZE_END)
            }
        }
    }

    /// Shows the dialog with the focus on the default answer, not on a list above it.
    package override func present() {
        super.present()
        if let answer = gtk_window_get_default_widget(cast()) { gtk_widget_grab_focus(answer) }
    }

    /// Adds a button that agrees. Unless it is the default, Enter dismisses, so that a stray key agrees to
    /// nothing.
    package func offering(_ label: Message, isDefault: Bool = false, action: @escaping MainLoop.Handler)
        -> Self
    {
        adw_message_dialog_add_response(cast(), "agree", label.localized)
        if isDefault {
            adw_message_dialog_set_response_appearance(cast(), "agree", ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(cast(), "agree")
        }
        connect("response::agree") { _ in action() }
        return self
    }

    /// Returns a way to reword the heading, which does not keep the dialog alive.
    package func headingUpdate(_ heading: @escaping @MainActor () -> Message) -> MainLoop.Handler {
        { [dialog = cast() as UnsafeMutablePointer<AdwMessageDialog>] in
            adw_message_dialog_set_heading(dialog, heading().localized)
        }
    }

    /// Adds a destructive button, for what cannot be undone.
    package func destroying(_ label: Message, action: @escaping MainLoop.Handler) -> Self {
        adw_message_dialog_set_response_appearance(
            offering(label, action: action).cast(), "agree", ADW_RESPONSE_DESTRUCTIVE)
        return self
    }

    /// Adds one more answer, between dismissing and agreeing.
    package func alternative(_ label: Message, action: @escaping MainLoop.Handler) -> Self {
        adw_message_dialog_add_response(cast(), "alternative", label.localized)
        connect("response::alternative") { _ in action() }
        return self
    }
}
