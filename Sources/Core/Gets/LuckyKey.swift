import Crypto
import OTP
import Support

extension Credential {
    /// A throw-away key whose code at `time` is in `table`: the search turned inside out, for a demo.
    package static func lucky(at time: Int, period: Int, in table: GetTable) throws(Failure) -> Credential {
        guard table.count > 0 else { throw Failure("no kind of GET is on") }
        var bytes = randomBytes(20)
        while true {
            bytes.withUnsafeMutableBytes {
                $0.storeBytes(of: $0.loadUnaligned(as: UInt64.self) &+ 1, as: UInt64.self)
            }
            let key = Secret(bytes)
            let value = try HMAC(.sha1, key: key).truncated(counter: UInt64(time / period))
            if table.isGet(truncated: value) { return try Credential(key: key, period: period) }
        }
    }
}
