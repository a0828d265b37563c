import CLinux
import Glibc
import Platform
import Support

/// Finds the screen lockers that tell neither logind nor the bus, by their names in /proc.
@MainActor
package final class BareLockers {
    private static let names: Set<String> = [
        "alock", "gtklock", "hyprlock", "i3lock", "physlock", "slock", "swaylock", "waylock", "xlock",
        "xsecurelock", "xtrlock",
    ]

    /// Nix runs a program from behind a wrapper, under a name that the kernel cuts at 15 letters.
    private static let processNames = names.union(names.map { String(".\($0)-wrapped".prefix(15)) })
    /// A locker reads its file here as it starts, wherever it is installed.
    private static let pamFolders = ["/etc/pam.d", "/usr/lib/pam.d"]

    private let report: @MainActor (_ isLocked: Bool) -> Void
    private var ending: Subscription?
    private var locker: Descriptor?
    private var starts: ProgramWatch?

    /// Starts watching. It checks again whenever a locker may have started or ended.
    package init(report: @escaping @MainActor (_ isLocked: Bool) -> Void) {
        self.report = report
        starts = ProgramWatch(names: Self.names, alsoIn: Self.pamFolders) { [unowned self] in look() }
    }

    /// Whether a locker was running at the last look.
    package var isLocked: Bool { ending != nil }

    package func look() {
        guard !isLocked else { return }
        for process in Files.entries(of: "/proc").compactMap({ CInt($0) })
        where Self.isOurLocker("/proc/\(process)") {
            // It may have ended just now.
            guard let handle = try? Descriptor(checkem_open_process(process), or: .cannotWatchLocker) else {
                continue
            }
            ending = MainLoop.whenReadable(handle.number) { [unowned self] in
                ending = nil
                locker = nil
                look()
            }
            locker = consume handle
            break
        }
        report(isLocked)
    }

    private static func isOurLocker(_ folder: String) -> Bool {
        guard let name = try? String(text: Files.read("\(folder)/comm", limit: 64)),
            processNames.contains(name.trimmed),
            isOwnProcess(in: folder), processState(in: folder) != "Z"
        else { return false }
        // A locker that guards its memory hides its environment too, and then counts for every session.
        guard let variables = try? Files.read("\(folder)/environ", limit: Limits.configBytes) else {
            return true
        }
        let session = variables.split(separator: 0).first { $0.starts(with: "XDG_RUNTIME_DIR=".utf8) }
        // A process that is starting or ending has no environment at all.
        return session?.elementsEqual("XDG_RUNTIME_DIR=\(Paths.runtimeHome)".utf8) ?? !variables.isEmpty
    }
}
