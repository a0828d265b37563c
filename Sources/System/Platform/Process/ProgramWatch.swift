import CLinux
import Support

/// Says when one of some programs may have been started, by anybody. Running a file opens it, which inotify reports,
/// so it polls only while a program cannot be watched, such as one that may be run but not read.
@MainActor
package final class ProgramWatch {
    /// The delays before reporting. A program's file is opened before the process has its name, which can
    /// take long on a busy machine.
    private static let delaysMilliseconds = [100, 1000]
    private static let pollMilliseconds = 1000

    private let names: Set<String>
    /// The folders of the `PATH`, and the user's own, which a service's `PATH` lacks.
    private static let programFolders =
        (environment("PATH") ?? "").split(separator: ":").map(String.init)
        + [".local/bin", "bin", ".cargo/bin", ".nix-profile/bin"].map { "\(Paths.home)/\($0)" } + [
            "/run/wrappers/bin", "/run/current-system/sw/bin",
        ]
    private let folders: [String]
    private let started: MainLoop.Handler
    private var inotify: Inotify?
    private var readable: Subscription?
    private var delays: [Subscription] = []
    private var poll: Subscription?

    /// `others` are folders with files of the same names, which the programs open as they start.
    package init(names: Set<String>, alsoIn others: [String] = [], started: @escaping MainLoop.Handler) {
        self.names = names
        folders = Self.programFolders + others
        self.started = started
        renew()
    }

    private func renew() {
        poll = nil
        guard !watchFiles() else { return }
        poll = MainLoop.after(milliseconds: Self.pollMilliseconds) { [unowned self] in
            renew()
            started()
        }
    }

    /// Watches the programs' files, and returns whether every installed one is watched.
    private func watchFiles() -> Bool {
        if inotify == nil, let opened = try? Inotify() {
            inotify = opened
            readable = MainLoop.whenReadable(opened.descriptor.number) { [unowned self] in drain() }
        }
        // A folder that is missing or closed to us only hides a program that is installed later.
        for folder in folders { _ = inotify?.watch(folder, for: IN_CREATE | IN_MOVED_TO) }
        let paths = folders.flatMap { folder in names.map { "\(folder)/\($0)" } }.filter(Files.exists)
        return paths.filter { inotify?.watch($0, for: IN_OPEN | IN_ATTRIB) != true }.isEmpty
    }

    private func drain() {
        _ = inotify?.read()
        // A program may have been installed or replaced.
        renew()
        delays = Self.delaysMilliseconds.map { MainLoop.after(milliseconds: $0, started) }
    }
}
