import Identity
import Platform
import Support

struct KWallet: Quirks {
    /// The bus names that start KWallet, which has no service file for the Secret Service's name. The first
    /// is ksecretd's.
    static let busNames = ["org.kde.secretservicecompat", "org.kde.kwalletd6", "org.kde.kwalletd5"]

    /// Whether a wallet has items of ours. KWallet keeps their attributes in clear.
    static var hasOurItems: Bool {
        dataFiles(in: "kwalletd", ending: "_attributes.json").contains {
            (try? Files.read($0, limit: Limits.configBytes))?.firstRange(of: "\"checkem\"".utf8) != nil
        }
    }

    /// The name of its program.
    var program = "kwalletd6"
    let millisecondsToSave: Int? = 8000
    let failsKeyAgreements = true

    var files: [String] { Self.dataFiles(in: "kwalletd", ending: ".kwl") }

    var attributeFiles: [String] { files + Self.dataFiles(in: "kwalletd", ending: "_attributes.json") }

    /// Unlocks a wallet that is already open. A wallet that PAM opened at login counts as locked until
    /// somebody unlocks it, which then asks nothing.
    func unlockSilently(_ collection: String, in session: Session) throws(GLibError) {
        guard
            let label = try session.bus.call(session.endpoint("Collection", at: collection).get("Label"))[0]?
                .string, isOpen(.string(label), in: session)
        else { return }
        try session.unlock([collection])
    }

    /// Syncs each wallet that is open, unless joining one would ask the user.
    func saveNow(in session: Session) throws(GLibError) {
        guard KeyFile(Paths.configHome + "/kwalletrc")["Wallet", "Prompt on Open"] != "true" else { return }
        let wallets = wallets(of: session)
        let us = Variant.string(Product.name)
        for path in files {
            let wallet = Variant.string(String(Files.name(of: path).dropLast(".kwl".count)))
            guard try session.bus.call(wallets.call("isOpen", wallet))[0]?.bool == true,
                let handle = try session.bus.call(wallets.call("open", wallet, .int64(0), us))[0]
            else { continue }
            try session.bus.call(wallets.call("sync", handle, us))
            try session.bus.call(wallets.call("close", handle, .bool(false), us))
        }
    }

    /// Whether a wallet is known to be open. Some versions lack the method to ask.
    private func isOpen(_ wallet: Variant, in session: Session) -> Bool {
        (try? session.bus.call(wallets(of: session).call("isOpen", wallet))[0]?.bool) == true
    }

    private func wallets(of session: Session) -> Bus.Endpoint {
        Bus.Endpoint(
            session.owner, program == "ksecretd" ? "/ksecretd" : "/modules/\(program)", "org.kde.KWallet")
    }
}
