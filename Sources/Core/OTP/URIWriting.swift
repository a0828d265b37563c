extension Account {
    /// The otpauth URI for an export: all of the account, key and note included.
    package var uri: String { uri(with: otherParameters + details.parameters) }

    /// The URI for a QR code, which anybody in the room can photograph: only what makes and names the codes.
    package var qrURI: String { uri(with: []) }

    /// The URI as the keyring holds it, which also has the account's place in the list.
    package var storedURI: String { uri + (order.map { "&order=\($0)" } ?? "") }

    /// Every parameter is spelled out, so that no reader has to guess and a rename can never change a code.
    private func uri(with extras: [Parameter]) -> String {
        var parameters = [("secret", credential.key.base32)]
        if !issuer.isEmpty { parameters.append(("issuer", issuer)) }
        parameters += [("algorithm", credential.algorithm.rawValue), ("digits", "\(credential.digits)")]
        parameters.append(
            credential.scheme == .hotp ? ("counter", "\(counter)") : ("period", "\(credential.period)"))
        if credential.scheme == .totp && credential.digits == 5 && issuer.lowercased() == "steam" {
            parameters.append(("encoder", "decimal"))
        }
        parameters += extras.map { ($0.name, $0.value) }
        let query = parameters.map { "\($0.percentEncoded)=\($1.percentEncoded)" }.joined(separator: "&")

        let prefix = labelPrefix ?? issuer
        let needsColon = !prefix.isEmpty || name.utf8.contains(UInt8(ascii: ":"))
        let label = (needsColon ? prefix.percentEncoded + ":" : "") + name.percentEncoded
        return "otpauth://\(credential.scheme.rawValue)/\(label)?\(query)"
    }
}
