import Context
import Icons
import Names
import Picking
import Platform
import Support
import Terminal
import Wording

/// Lets the user choose an account, in their own menu program or in our small window.
enum AccountMenu {
    /// A menu program, which reads lines and prints one.
    case program([String])
    case picker

    private static let secondsToChoose = 600
    /// A shell's statuses for a command that it cannot run.
    private static let notRunnable = [126, 127]

    /// wofi would otherwise keep a record of what was chosen.
    private static let waylandMenus = [["fuzzel", "--dmenu"], ["wofi", "--dmenu", "-i", "-k", "/dev/null"]]
    private static let onlyListedLines = "-no-custom"
    private static let rofi = ["rofi", "-dmenu", "-i", onlyListedLines, "-p", "Account"]
    private static let dmenu = ["dmenu", "-i", "-l", "12"]

    init(command: String?) throws(Failure) {
        if let command {
            // The command need not read all its lines, or any.
            self = .program(["sh", "-c", #"sh -c "$0"; status=$?; cat >/dev/null; exit $status"#, command])
            return
        }
        let isWayland = environment("WAYLAND_DISPLAY") != nil
        guard isWayland || environment("DISPLAY") != nil else {
            throw Failure("there is no graphical session", hint: "try --menu fzf, or \"checkem watch\"")
        }
        let programs = ((isWayland ? Self.waylandMenus : []) + [Self.rofi, Self.dmenu])
            .filter { Paths.program($0[0]) != nil }.map(Self.program)
        let picker = Picker.isInstalled ? [Self.picker] : []
        // Those programs cannot take the keyboard on GNOME, and look out of place on Plasma.
        let prefersPicker = !currentDesktops.isDisjoint(with: ["GNOME", "KDE"])
        guard let menu = (prefersPicker ? picker + programs : programs + picker).first else {
            throw Failure(
                "there is no menu to choose in", hint: "install checkem-gtk, rofi, fuzzel, wofi or dmenu")
        }
        self = menu
    }

    /// A query for the chosen account; nil if the user backed out. On a shared screen, accounts that have not been
    /// searched for are not listed, and what is typed is the query.
    @MainActor
    func choice(among accounts: [PickerEntry], areSearched: Bool, picker: Picker) throws -> String? {
        switch self {
        case .picker:
            guard case .account(let id) = try picker.ask(.accounts(accounts, areSearched: areSearched)) else {
                return nil
            }
            return id
        case .program(let command):
            picker.close()
            guard areSearched || !ScreenSharing.lookNow() else {
                return try Self.answer(of: command.filter { $0 != Self.onlyListedLines }, to: "")
            }
            let menu = MenuLines(accounts.map(\.info))
            return try Self.answer(of: command, to: menu.lines.joined(separator: "\n")).map(menu.query)
        }
    }

    private static func answer(of command: [String], to input: String) throws(Failure) -> String? {
        let outcome = try Subprocess.run(
            command, input: Array((input.isEmpty ? "" : input + "\n").utf8), seconds: secondsToChoose)
        let lastWords = outcome.complaint.split(separator: "\n").last.map { String($0).printable }
        guard let status = outcome.status, !notRunnable.contains(status) else {
            throw Failure("the menu failed" + (lastWords.map { ": \($0)" } ?? ""))
        }
        let line = String(decoding: outcome.output, as: UTF8.self).split(separator: "\n").first
        if outcome.succeeded, let line { return String(line) }
        // A menu exits with the same status for Escape and for a failure, so its last line is passed on.
        lastWords.map(Console.note)
        return nil
    }
}
