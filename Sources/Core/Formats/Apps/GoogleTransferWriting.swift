import Accounts
import Crypto
import Support

/// The text of one QR code for a phone to scan, and the accounts in it.
package struct TransferCode: Sendable {
    /// Google Authenticator puts ten accounts in a code. More bytes than this make one too dense for a camera.
    private static let mostAccounts = 10
    private static let mostBytes = 800

    package let uri: String
    package let accounts: [Account]
    /// Whether it is a part of Google Authenticator's transfer, and no plain link.
    package let isTransfer: Bool

    /// Google Authenticator's transfer of the accounts, and after it a link for each that it cannot hold. `id` tells
    /// one transfer's parts from another's.
    package static func all(for accounts: [Account], id: UInt32) -> [TransferCode] {
        var parts: [[(account: Account, record: [UInt8])]] = []
        var singles: [Account] = []
        for account in accounts {
            guard let record = GoogleTransfer.record(of: account), record.count <= mostBytes else {
                singles.append(account)
                continue
            }
            let last = parts.last ?? []
            let fits =
                last.count < mostAccounts && last.reduce(record.count) { $0 + $1.record.count } <= mostBytes
            if parts.isEmpty || !fits { parts.append([]) }
            parts[parts.count - 1].append((account, record))
        }
        let transfer = parts.enumerated().map { index, part in
            let place = TransferPart(transfer: UInt64(id >> 1), count: parts.count, index: index)
            return TransferCode(
                uri: GoogleTransfer.uri(records: part.map(\.record), part: place),
                accounts: part.map(\.account),
                isTransfer: true)
        }
        return transfer + singles.map { TransferCode(uri: $0.qrURI, accounts: [$0], isTransfer: false) }
    }
}

extension GoogleTransfer {
    /// Nil for an account whose codes a transfer cannot describe.
    fileprivate static func record(of account: Account) -> [UInt8]? {
        let credential = account.credential
        let isCounted = credential.scheme == .hotp
        guard isCounted || credential.scheme == .totp, credential.period == 30, account.counter <= Int64.max,
            let algorithm = algorithms.filter({ $0.value == credential.algorithmName }).keys.max(),
            let length = lengths.first(where: { $0.value == credential.digits })?.key
        else { return nil }
        // A reader takes what stands before a colon for the issuer.
        let prefix = account.labelPrefix ?? (account.name.contains(":") ? account.issuer : nil)
        let label = prefix.map { "\($0):\(account.name)" } ?? account.name
        // An account that has had no code yet skips its first, which sites allow for.
        let lastShown = max(account.counter, 1) - 1
        return Protobuf.message([
            (1, .bytes(credential.key.withBytes { ArraySlice($0) })), (2, .bytes(ArraySlice(label.utf8))),
            (3, .bytes(ArraySlice(account.issuer.utf8))), (4, .number(algorithm)), (5, .number(length)),
            (6, .number(isCounted ? 1 : 2)), (7, .number(lastShown)),
        ])
    }

    fileprivate static func uri(records: [[UInt8]], part: TransferPart) -> String {
        let version: UInt64 = 1
        let payload = Protobuf.message(
            records.map { (1, .bytes($0[...])) } + [
                (2, .number(version)), (3, .number(UInt64(part.count))), (4, .number(UInt64(part.index))),
                (5, .number(part.transfer)),
            ])
        return "otpauth-migration://offline?data=" + payload.base64.percentEncoded
    }
}
