import Platform
import Support

struct GNOMEKeyring: Quirks {
    /// The socket that appears at a login for which PAM has set it up.
    static var controlSocket: String { Paths.runtimeHome + "/keyring/control" }
    static var isSetUp: Bool { Files.exists(controlSocket) && !GNOMEKeyring().files.isEmpty }

    let millisecondsToSave: Int? = nil
    let asksEachProgram = false
    let unlocksUnannounced = true
    /// Dismissing a prompt crashes GNOME Keyring while any program's password dialog is up.
    let mayDismissPrompts = false
    let unservedCollection: Failure? = Failure(.keyringTooNew)

    var files: [String] { Self.dataFiles(in: "keyrings", ending: ".keyring") }

    /// Whether the default keyring has no password. A keyring without a password is a key file, and any other
    /// starts with a binary signature.
    var keepsItemsInClear: Bool {
        let folder = Paths.dataHome + "/keyrings"
        let name = (try? String(text: Files.read(folder + "/default", limit: 1024)).trimmed) ?? "login"
        let file = [name, "login"].map { "\(folder)/\($0).keyring" }.first(where: Files.exists)
        return file.flatMap { try? Files.read($0, limit: Limits.importBytes) }?.starts(with: "[keyring]".utf8)
            == true
    }

    /// Unlocks a keyring that has no password. A keyring without a password counts as locked until somebody
    /// unlocks it. For any other, the call returns a prompt, which shows nothing unless it is called.
    func unlockSilently(_ collection: String, in session: Session) throws(GLibError) {
        try session.bus.call(session.endpoint("Service").call("Unlock", .objectPaths([collection])))
    }
}
