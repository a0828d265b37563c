// The iOS app's method, written anew: a whole HMAC and a formatted string for each code, and then a
// string test for each kind in turn. OpenSSL stands in for CryptoKit.
//
//   strings KEY COUNT KIND...    where a KIND is its codes, joined by commas
import Foundation

let key = Data(CommandLine.arguments[1].utf8)
let wanted = Int(CommandLine.arguments[2]) ?? 0
let kinds = CommandLine.arguments.dropFirst(3).map { Set($0.components(separatedBy: ",")) }

func code(at date: Date) -> String {
    let message = withUnsafeBytes(of: UInt64(date.timeIntervalSince1970 / 30).bigEndian) { Data($0) }
    var digest = [UInt8](repeating: 0, count: 20)
    HMAC(EVP_sha1(), [UInt8](key), Int32(key.count), [UInt8](message), message.count, &digest, nil)
    let offset = Int(digest[19] & 15)
    let value = digest[offset..<offset + 4].reduce(0) { $0 << 8 | Int($1) } & 0x7FFF_FFFF
    return String(format: "%06d", value % 1_000_000)
}

var (date, found) = (Date(timeIntervalSince1970: 0), 0)
while found < wanted {
    let text = code(at: date)
    if kinds.contains(where: { $0.contains(text) }) {
        print(text)
        found += 1
    }
    date.addTimeInterval(30)
}
