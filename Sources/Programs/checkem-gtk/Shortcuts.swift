import Support
import Toolkit

/// `GtkShortcutsWindow` does not fit a narrow screen.
@MainActor
func showShortcuts(over window: Window) {
    let groups: KeyValuePairs<Message, KeyValuePairs<Message, Message>> = [
        "Codes": [
            "Search": "Ctrl+F, or type", "Copy the code": "Enter", "Rename": "F2", "Details": "Ctrl+E",
            "Favourite": "Ctrl+D", "Move": "Alt+↑ ↓",
            "Remove": "Del", "Undo a removal": "Ctrl+Z", "Account menu": "Shift+F10",
        ],
        "Adding": [
            "Enter a key": "Ctrl+N", "Paste": "Ctrl+V", "Open a file": "Ctrl+O",
            "Scan the screen": "Ctrl+Shift+S",
        ],
        "Window": [
            "Go to a page": "Alt+1 2 3", "Main menu": "F10", "Lock now": "Ctrl+L", "Preferences": "Ctrl+,",
            "Quit": "Ctrl+Q",
        ],
    ]
    let content = Line.down(spacing: 18)
    for (title, entries) in groups {
        let rows = entries.map { ActionRow($0, end: Label($1).styled("dim-label")) }
        content.append(section(title, RowList(rows)))
    }
    Sheet("Keyboard Shortcuts", over: window, height: 600, content: column(content)).present()
}
