import Access
import Arguments
import Browsers
import Config
import Context
import DaemonClient
import Desktop
import Helpers
import Identity
import Names
import OpenVault
import Platform
import Schedule
import Support
import Terminal
import Wording

/// The doctor's checks. Each says what it found, or throws what is wrong with the fix as its hint.
final class Checkup {
    /// What a check throws for something that is unwise, and no fault.
    struct Advice: Error { let failure: Failure }

    /// It never prompts.
    let context: Context
    /// The one read of the accounts, which the checks share.
    private(set) lazy var vault = Result { try context.open(quietly: true) }

    init(_ context: Context) { self.context = context.silent }

    func keyring() throws -> String {
        _ = try sessionBus()
        let provider = try context.keyringName() ?? "an unknown program"
        do {
            let loaded = try accounts()
            if loaded.lost > 0 { throw context.backupStatus.loss(of: loaded.lost) }
            if let fault = loaded.lossCheckFault { throw fault }
            try context.checkRoomInKeyring()
            if let fault = loaded.faults.first {
                guard !loaded.unreadableIDs.isEmpty else { throw fault }
                throw Failure(
                    fault.message,
                    hint: "fix it in \(provider), or delete it with \"checkem remove --purge ID\"")
            }
            return "\(provider), open, \(loaded.value.count.counted("account"))"
        } catch KeyringUnavailable.closed {
            return "\(provider), open"
        } catch let state as KeyringUnavailable {
            guard try Status.askDaemon()?.keyring == .open else {
                let failure =
                    state == .absent
                    ? state.failure.followed(by: context.backupStatus.pointerToBackup) : state.failure
                throw failure.at(provider)
            }
            return "\(provider), open; it asks before each program reads"
        }
    }

    func lock() throws -> String {
        let lock = context.lock
        // Whatever is wrong with the keyring has a line of its own.
        guard let state = try? lock.state() else { return "not known without the keyring" }
        if try lock.leavesKeysInClear() { throw Failure(.keysInClear) }
        // A keyring that asks before each program reads does not say.
        if let left = try? context.lockRemainder() { throw left }
        let summary =
            state == .off ? "off; \"checkem lock --on\" seals your accounts under a password" : state.rawValue
        guard let count = try? context.unreachableItems(), count > 0 else { return summary }
        return Message(
            "{summary}; {count} item of an earlier lock lies unread",
            plural: "{summary}; {count} items of an earlier lock lie unread",
            ["summary": summary, "count": count]
        ).text
    }

    private func accounts() throws -> Loaded<[AccountInfo]> {
        do {
            return try vault.get().loaded
        } catch  where !(error is KeyringUnavailable) {
            throw Failure(error).followed(by: context.backupStatus.pointerToBackup)
        }
    }

    func notifications() throws -> String {
        let bus = try sessionBus()
        do {
            let server = try bus.call(
                Notifier.endpoint.call("GetServerInformation").startingService().timeout(seconds: 3))
            let capabilities = try bus.call(Notifier.endpoint.call("GetCapabilities").timeout(seconds: 3))[0]?
                .children.map(\.string)
            var notes = [[server[0]?.string, server[2]?.string].compactMap { $0 }.joined(separator: " ")]
            if capabilities?.contains("actions") != true {
                notes.append("no buttons, so use \"checkem collect\"")
            }
            if capabilities?.contains("sound") != true && SoundPlayer.command == nil {
                notes.append("silent until canberra-gtk-play is installed")
            }
            return notes.joined(separator: "; ")
        } catch {
            throw error.isTimeout
                ? Failure("the notification server does not answer", hint: "restart it")
                : Failure(
                    "there is no notification server", hint: "install and start one, such as dunst or mako")
        }
    }

    /// A sense that a desktop lacks is no fault, but popups on a shared screen are worth a warning.
    func audience() throws -> String {
        let reading = try AudienceHelper.read(idleSeconds: Audience.idleSeconds)
        let senses = [
            ("a shared screen", reading.isShared), ("idleness", reading.isIdle),
            ("Do Not Disturb", reading.isUndisturbed),
        ]
        let working = ["a locked screen"] + senses.filter { $1 != nil }.map(\.0)
        let lacking = senses.filter { $1 == nil }.map(\.0)
        let summary =
            "notices " + working.joined(separator: ", ")
            + (lacking.isEmpty ? "" : "; cannot notice " + lacking.joined(separator: ", "))
        let isX11 = environment("WAYLAND_DISPLAY") == nil
        guard reading.isShared == nil || isX11 else { return summary }
        throw Advice(
            failure: Failure(
                summary + (isX11 ? "; on X11 any program can capture the screen unnoticed" : ""),
                hint: "run \"checkem pause\" before a meeting"))
    }

    func clipboard() throws -> String { "reached through \(try Clipboard.check())" }

    /// It is an extra, so its absence is no fault. A broken config has its own line.
    func search() throws -> String {
        guard context.configFile.read().config.privacy.allowsSearch else { return "off" }
        if OverviewSearch.isUnseen {
            let words = try? OverviewSearch.installCommand().map(Paths.abbreviated).joined(separator: " ")
            let hint = words.map { "to search from the overview, run \"sudo \($0)\" and log in again" }
            throw Advice(
                failure: Failure(
                    "GNOME's overview cannot see it",
                    hint: hint ?? "install checkem to search from the overview"))
        }
        if currentDesktops.contains("GNOME") {
            return Paths.ownProgram("checkem-gtk") == nil
                ? "GNOME's overview needs checkem-gtk for it" : "on, for GNOME's overview"
        }
        guard currentDesktops.contains("KDE") else { return "this desktop has none; use the picker" }
        let plugin = Paths.sharedData("krunner/dbusplugins/\(Product.id).desktop")
        return plugin == nil ? "KRunner cannot see it, since Check 'em is not installed" : "on, for KRunner"
    }

    func hotkey() throws -> String {
        guard Hotkey.canBeSet else { return "only this desktop's own settings can bind \"checkem pick\"" }
        let key: Hotkey?
        do { key = try Hotkey.current() } catch { throw Advice(failure: error) }
        guard let key else { return "none of the usual keys is set; \"checkem setup hotkey\" sets one" }
        guard Hotkey.free.contains(key) else {
            throw Advice(
                failure: Failure(
                    "another shortcut has \(key.rawValue) too", hint: "run \"checkem setup hotkey\""))
        }
        return "\(key.rawValue) opens the picker"
    }

    /// It is an extra too.
    func browser() throws -> String {
        let setup = BrowserSetup(context.locations)
        guard setup.isInstalled else { return "not set up; \"checkem setup browser\" installs the extension" }
        let states = try Browser.found.map { (name: $0.name, state: try setup.state(of: $0)) }
        for (name, state) in states {
            if case .needsRoot(let command) = state {
                throw Advice(
                    failure: Failure(
                        "\(name) lacks this version's extension",
                        hint: "run: \(Administrator.line(for: command))"))
            }
            guard state != .notSetUp else {
                throw Advice(
                    failure: Failure(
                        "\(name) is not set up for this version", hint: "run \"checkem setup browser\""))
            }
        }
        let lines = states.map { $1 == .ready ? "\($0): installed." : "\($0): \($1.explanation.text)" }
        return lines.isEmpty ? "no browser was found" : lines.joined(separator: " ")
    }

    func config() throws -> String {
        let file = context.configFile
        do {
            let config = try file.read().whole()
            let warnings = config.warnings(
                for: config.notify.hasMutes ? context.vaultIfOpen()?.accounts : nil)
            let verdict =
                Files.exists(file.path)
                ? "\(Paths.abbreviated(file.path)) is fine" : "no gets.toml, so the defaults apply"
            return ([verdict] + warnings.map(\.message)).joined(separator: "; ")
        } catch {
            throw Failure(error.message, hint: "fix that line, or delete the file to get the defaults")
        }
    }

    func clock() throws -> String {
        guard let isSynchronised = WallClock.isSynchronised else {
            return "the kernel does not say whether it is synchronised"
        }
        guard isSynchronised else {
            throw Failure(
                "it is not synchronised, and codes are only as right as the clock",
                hint: "run \"timedatectl set-ntp true\"")
        }
        return "synchronised"
    }

    private func sessionBus() throws(Failure) -> Bus {
        do { return try Bus.session() } catch {
            throw Failure(
                error.message, hint: "run this inside your desktop session, or install dbus-user-session")
        }
    }
}
