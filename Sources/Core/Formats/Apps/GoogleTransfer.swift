import Accounts
import Crypto
import Support

/// Google Authenticator's "Transfer accounts": a protocol buffer in a URI, in a series of QR codes.
enum GoogleTransfer {
    static let algorithms: [UInt64: String] = [
        0: "SHA1", 1: "SHA1", 2: "SHA256", 3: "SHA512", 4: "MD5",
    ]
    static let lengths: [UInt64: Int] = [1: 6, 2: 8]

    static func recognises(_ uri: String) -> Bool { uri.utf8.starts(withAnyCase: "otpauth-migration:") }

    static func read(_ uri: String, at place: Message, into builder: inout ImportBuilder) throws {
        let transfer: Transfer
        do {
            transfer = try Transfer(payload(of: uri))
        } catch {
            return try builder.skip(
                at: place, error.at(saying: "this Google Authenticator transfer is damaged"))
        }
        try builder.found(transfer.part)
        for (index, entry) in transfer.entries.enumerated() {
            let title = entry.title.isEmpty ? nil : entry.title.quoted
            try builder.add(at: place.narrowed(to: .entry(index)).titled(title)) {
                Entry(afterLastShownCode: try entry.account())
            }
        }
    }

    private static func payload(of uri: String) throws(Failure) -> [UInt8] {
        let parameters = uri.utf8.split { "?&;".utf8.contains($0) }
        guard let data = parameters.first(where: { $0.starts(withAnyCase: "data=") }) else {
            throw .badInput("it has no data")
        }
        // Scanner apps escape it once more, or undo its escapes and turn each `+` into a space.
        let text = data.dropFirst(5).percentDecoded.percentDecoded.map {
            $0 == UInt8(ascii: " ") ? UInt8(ascii: "+") : $0
        }
        guard let bytes = [UInt8](base64: text), !bytes.isEmpty else {
            throw .badInput("its data is not base64")
        }
        return bytes
    }

    private struct Transfer {
        var entries: [Record] = []
        var part = TransferPart()

        init(_ payload: [UInt8]) throws(Failure) {
            var message = Protobuf(payload[...])
            while let next = try message.next() {
                switch next {
                case (1, .bytes(let entry)): entries.append(try Record(entry))
                case (3, .number(let count)): part.count = max(1, Int(clamping: count))
                case (4, .number(let index)): part.index = Int(clamping: index)
                case (5, .number(let id)): part.transfer = id
                default: continue
                }
            }
            guard part.index < part.count, part.count <= Limits.accounts else {
                throw .badInput("its part number is impossible")
            }
        }
    }

    private struct Record {
        var key: ArraySlice<UInt8> = []
        var label = ""
        var issuer = ""
        var algorithm: UInt64 = 0
        var length: UInt64 = 0
        var type: UInt64 = 0
        var counter: UInt64 = 0

        init(_ bytes: ArraySlice<UInt8>) throws(Failure) {
            var message = Protobuf(bytes)
            while let next = try message.next() {
                switch next {
                case (1, .bytes(let bytes)): key = bytes
                case (2, .bytes(let text)): label = String(decoding: text, as: UTF8.self)
                case (3, .bytes(let text)): issuer = String(decoding: text, as: UTF8.self)
                case (4, .number(let number)): algorithm = number
                case (5, .number(let number)): length = number
                case (6, .number(let number)): type = number
                case (7, .number(let number)): counter = number
                default: continue
                }
            }
        }

        var title: String { label.isEmpty ? issuer : label }

        /// The record as an account, with the default period, since a transfer has no field for one.
        func account() throws(Failure) -> Account {
            guard length == 0 || lengths[length] != nil else {
                throw .badInput("the length of its codes is unknown")
            }
            guard type <= 2 else { throw .badInput("the type is not totp or hotp") }
            guard type != 1 || counter <= Int64.max else { throw .badInput("the counter is negative") }
            let credential = try Credential(
                key: Secret(key),
                scheme: type == 1 ? .hotp : .guessed(issuer: issuer, digits: lengths[length]),
                algorithm: Algorithm(name: algorithms[algorithm] ?? ""), digits: lengths[length] ?? 6)
            return Account(credential: credential, label: label, issuer: issuer, counter: counter)
        }
    }
}
