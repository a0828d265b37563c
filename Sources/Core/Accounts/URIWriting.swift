extension Account {
    /// The URI for an exported list, key and note included. Only a vault has the date added and the uuid.
    package var uri: String {
        var chosen = details
        chosen.added = nil
        chosen.uuid = ""
        chosen.history = History()
        return uri(with: steamMark + otherParameters + chosen.parameters)
    }

    /// The URI for a QR code, which anybody in the room can photograph: only what makes and names the codes.
    package var qrURI: String { uri(with: steamMark) }

    /// The URI as the keyring holds it: all of the account, and its place in the list.
    package var storedURI: String {
        uri(with: otherParameters + details.parameters) + (order.map { "&order=\($0)" } ?? "")
    }

    /// Builds the URI. Every parameter is spelled out, so that no reader has to guess and a rename can never
    /// change a code.
    private func uri(with extras: [Parameter]) -> String {
        var parameters = [("secret", spelledKey)]
        if !issuer.isEmpty { parameters.append(("issuer", issuer)) }
        parameters += [("algorithm", credential.algorithmName), ("digits", "\(credential.digits)")]
        parameters.append(
            credential.scheme == .hotp ? ("counter", "\(counter)") : ("period", "\(credential.period)"))
        if let pin = credential.pin { parameters.append(("pin", pin.base32)) }
        if let encoder { parameters.append(("encoder", encoder)) }
        parameters += extras.map { ($0.name, $0.value) }
        let query = parameters.map { name, value in
            // Escape an issuer named "null", which would otherwise be read as no issuer.
            (name, value) == ("issuer", "null")
                ? "issuer=%6Eull" : "\(name.percentEncoded)=\(value.percentEncoded)"
        }.joined(separator: "&")

        let prefix = labelPrefix ?? issuer
        let needsColon = !prefix.isEmpty || name.utf8.contains(UInt8(ascii: ":"))
        let label = (needsColon ? prefix.percentEncoded + ":" : "") + name.percentEncoded
        return switch credential.scheme {
        case .motp: "motp://\(label)?\(query)"
        case .yandex: "otpauth://yaotp/\(label)?\(query)"
        case .totp, .hotp, .steam: "otpauth://\(credential.scheme.rawValue)/\(label)?\(query)"
        }
    }

    /// The parameter without which KeePassXC makes no Steam codes, whatever the type says.
    private var steamMark: [Parameter] {
        credential.scheme == .steam ? [Parameter(name: "encoder", value: "steam")] : []
    }

    private var spelledKey: String {
        guard credential.scheme == .motp else { return credential.key.base32 }
        return credential.key.withBytes { String(decoding: $0, as: UTF8.self) }
    }

    /// The `encoder` parameter, which keeps an importer from taking the account for Steam's, or from putting
    /// an mOTP key in lower case.
    private var encoder: String? {
        switch credential.scheme {
        case .totp where credential.digits == 5 && isNamedSteam: "decimal"
        case .motp where spelledKey != spelledKey.lowercased(): "exact"
        default: nil
        }
    }

    /// Whether its issuer is "Steam", or its whole label if it has no issuer.
    package var isNamedSteam: Bool { (issuer.isEmpty ? name : issuer).lowercased() == "steam" }
}
