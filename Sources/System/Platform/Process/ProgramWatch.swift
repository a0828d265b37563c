import Support

/// Says when one of some programs may have been started, by anybody. Running a file opens it, which inotify reports,
/// so it polls only while a program cannot be watched, such as one that may be run but not read.
@MainActor
package final class ProgramWatch {
    /// The file is opened before the process has its name, and a busy machine can take long over the rest.
    private static let delaysMilliseconds = [100, 1000]
    private static let pollMilliseconds = 1000

    private let paths: [String]
    private let started: MainLoop.Handler
    private var inotify: Inotify?
    private var readable: Subscription?
    private var delays: [Subscription] = []
    private var poll: Subscription?

    /// It watches the programs that are now on the `PATH`, or in the user's own folders, which a service's lacks.
    package init(names: Set<String>, started: @escaping MainLoop.Handler) {
        let folders =
            (environment("PATH") ?? "").split(separator: ":").map(String.init)
            + [".local/bin", "bin", ".cargo/bin", ".nix-profile/bin"].map { "\(Paths.home)/\($0)" }
        paths = folders.flatMap { folder in names.map { "\(folder)/\($0)" } }.filter(Files.exists)
        self.started = started
        renew()
    }

    private func renew() {
        poll = nil
        guard !paths.isEmpty, !watchFiles() else { return }
        poll = MainLoop.after(milliseconds: Self.pollMilliseconds) { [unowned self] in
            renew()
            started()
        }
    }

    /// Returns whether every file is watched.
    private func watchFiles() -> Bool {
        if inotify == nil, let opened = try? Inotify() {
            inotify = opened
            readable = MainLoop.whenReadable(opened.descriptor.number) { [unowned self] in drain() }
        }
        return paths.filter { inotify?.watchOpening(of: $0) != true }.isEmpty
    }

    private func drain() {
        _ = inotify?.read()
        // An upgrade unlinks the file that was watched, which inotify reports too.
        renew()
        delays = Self.delaysMilliseconds.map { MainLoop.after(milliseconds: $0, started) }
    }
}
