import Platform
import Support

/// The process behind the Secret Service, as far as /proc shows it. A sandboxed one cannot be identified.
package struct Provider {
    private let folder: String?
    let quirks: any Quirks
    /// The name of its program, or nil if /proc does not show it.
    package let program: String?

    init(owner: String, on bus: Bus) {
        let question = Bus.Endpoint.bus.call("GetConnectionUnixProcessID", .string(owner))
        self.init(process: try? bus.call(question)[0]?.int)
    }

    init(process: Int?) {
        folder = process.map { "/proc/\($0)" }
        let command = folder.flatMap { try? Files.read("\($0)/cmdline", limit: 1 << 20) }
        let arguments = (command ?? []).split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
        // A script's first argument is its interpreter, and the kernel's name for a program may be cut short.
        let started = arguments.first.map(Files.name)
        let kernelName = folder.flatMap { try? String(text: Files.read("\($0)/comm", limit: 64)).trimmed }
        program = started?.hasPrefix("python") == true ? kernelName : started
        quirks =
            switch program ?? "" {
            case let name where name.hasPrefix("gnome-keyring"): GNOMEKeyring()
            case let name where name.hasPrefix("kwalletd") || name == "ksecretd": KWallet(program: name)
            case let name where name.lowercased().contains("keepassxc"): KeePassXC(arguments: arguments)
            case "oo7-daemon": OO7()
            default: UnknownProvider()
            }
    }

    /// Throws if its disk is visibly full or read-only. Any of its files may be the one in use, so one that
    /// can be saved is enough.
    package func checkRoomToSave() throws(Failure) {
        let margin = 64 << 10
        let paths = quirks.files
        let faults = paths.compactMap {
            Files.fault(toWriting: (Files.facts(of: $0)?.size ?? 0) + margin, at: $0)
        }
        guard let path = paths.first, faults.count == paths.count else { return }
        let disk = Paths.abbreviated(path)
        throw faults[0] == .full
            ? Failure(.keyringDiskFull, ["path": disk]) : Failure(.keyringDiskReadOnly, ["path": disk])
    }

    /// Whether a thread is running, or waiting for a core or for the disk. One that has just ended is not.
    var isBusy: Bool {
        guard let folder else { return false }
        return Files.entries(of: "\(folder)/task").contains { thread in
            processState(in: "\(folder)/task/\(thread)").map("RD".unicodeScalars.contains) ?? false
        }
    }
}
