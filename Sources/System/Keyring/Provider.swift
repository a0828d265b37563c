import Platform
import Support

/// The process behind the Secret Service, as far as /proc shows it. A sandboxed one cannot be told.
package struct Provider {
    private let folder: String?
    let arguments: [String]
    package let name: String

    init(owner: String, on bus: Bus) {
        let question = Bus.Endpoint.bus.call("GetConnectionUnixProcessID", .string(owner))
        self.init(process: try? bus.call(question)[0]?.int)
    }

    init(process: Int?) {
        folder = process.map { "/proc/\($0)" }
        let command = folder.flatMap { try? Files.read("\($0)/cmdline", limit: 1 << 20) }
        arguments = (command ?? []).split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
        name = arguments.first.map(Files.name) ?? "an unknown program"
    }

    var isGNOME: Bool { name.hasPrefix("gnome-keyring") }
    var isKWallet: Bool { name.hasPrefix("kwalletd") || name == "ksecretd" }
    package var isKeePassXC: Bool { name.lowercased().contains("keepassxc") }

    /// Throws if its disk is visibly full or read-only.
    package func checkRoomToSave() throws(Failure) { try ProviderFiles(of: self).checkRoom() }

    /// Whether a thread is running, or waiting for a core or for the disk. One that has just ended is not.
    var isBusy: Bool {
        guard let folder else { return false }
        return Files.entries(of: "\(folder)/task").contains { thread in
            processState(in: "\(folder)/task/\(thread)").map("RD".unicodeScalars.contains) ?? false
        }
    }
}
