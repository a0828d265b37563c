import Crypto
import Platform
import Support

/// This user on this machine, as the owner of one item of the collection. The machine is part of it, or
/// two machines with copies of one home folder would overwrite each other's catches.
struct Installation {
    private let seed: Secret

    init(_ locations: Locations, machine: String) throws(Failure) {
        // The user may write this file to tell two clones of a whole machine apart. It need not be there.
        let salt = try Files.readIfPresent(locations.path(of: .installation), limit: 1024) ?? []
        seed = Secret(Array("\(machine)\n\(locations.state)\n".utf8) + salt)
    }

    /// Returns systemd's machine id, or else the host name. It must be hashed before it is stored anywhere.
    static func machine() throws(Failure) -> String {
        let id = String(
            decoding: try Files.readIfPresent("/etc/machine-id", limit: 1024) ?? [], as: UTF8.self
        ).trimmed
        return id.isEmpty ? Paths.hostName : id
    }

    /// The id of this installation's collection item. If that item is unreadable it is left alone, and the next
    /// generation is used.
    func itemID(generation: Int) throws(Failure) -> String {
        try HMAC(.sha256, key: seed).tag(of: Array("checkem collection \(generation)".utf8)).leadingWord
            .padded(to: 16, radix: 16)
    }
}

extension Vault {
    /// Tells this installation's backups from another's in the same folder.
    package func installationTag() throws(Failure) -> String {
        String(try installation().itemID(generation: 0).prefix(8))
    }

    func installation() throws(Failure) -> Installation {
        let machine = if let machine { machine } else { try Installation.machine() }
        return try Installation(locations, machine: machine)
    }
}
