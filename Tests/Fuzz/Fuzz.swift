import Accounts
import Crypto
import Formats
import Glibc
import Support

/// The parsers that we wrote. Each must not trap, and what it accepts must survive being written again.
private enum Parser: String {
    case uri, base32, protobuf, csv, java, export

    static let chosen = getenv("CHECKEM_FUZZ").flatMap { Parser(rawValue: String(cString: $0)) }

    func check(_ input: [UInt8]) {
        switch self {
        case .uri:
            if let account = try? Account(uri: input[...]) { checkStorable(account) }
            checkExportable(try? ImportedAccounts(text: String(decoding: input, as: UTF8.self)))
        case .base32:
            if let key = try? Secret(base32: input) {
                precondition((try? Secret(base32: key.base32.utf8)) == key)
            }
            precondition(input.isEmpty || (try? Secret(base32: Secret(input).base32.utf8)) == Secret(input))
        case .protobuf:
            let backup = try? ImportedAccounts(
                file: Array("otpauth-migration://offline?data=\(input.base64)".utf8))
            precondition(backup?.transferGaps.count ?? 0 <= 1)
            checkExportable(backup)
        case .csv:
            let rows = CSV(String(decoding: input, as: UTF8.self).withLineFeeds, separator: UInt8(ascii: ","))
                .map(\.cells)
            let quoted = rows.map {
                $0.map {
                    "\"\(String(decoding: Array($0.utf8).replacing([0x22], with: [0x22, 0x22]), as: UTF8.self))\""
                }.joined(separator: ";")
            }
            precondition(
                CSV(quoted.joined(separator: "\n"), separator: UInt8(ascii: ";")).map(\.cells) == rows)
            checkExportable(try? ImportedAccounts(file: input))
        case .java:
            _ = try? JavaMap.pairs(in: input)
        case .export:
            // Without a password, no time goes into deriving keys.
            checkExportable(try? ImportedAccounts(file: input))
        }
    }

    private func checkStorable(_ account: Account) {
        precondition((try? Account(uri: account.storedURI)) == account)
    }

    private func checkExportable(_ backup: ImportedAccounts?) {
        guard let accounts = backup?.accounts, !accounts.isEmpty else { return }
        accounts.forEach(checkStorable)
        let again = try? ImportedAccounts(text: Export.uris.text(of: accounts))
        precondition(again?.accounts.map(\.credential) == accounts.map(\.credential))
    }
}

@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    guard let parser = Parser.chosen else { fatalError("run this through scripts/fuzz") }
    parser.check(Array(UnsafeBufferPointer(start: start, count: count)))
    return 0
}
