import Crypto
import Support

/// FreeOTP 2's backup, which is a Java map although it is called `externalBackup.xml`.
enum FreeOTP {
    static let app = "FreeOTP"
    private static let tokenSuffix = "-token"

    static func recognises(_ bytes: [UInt8]) -> Bool { bytes.starts(with: JavaMap.start) }

    static func read(_ bytes: [UInt8], into builder: inout ImportBuilder) throws {
        let pairs = try JavaMap.pairs(in: bytes)
        let values = Dictionary(pairs) { first, _ in first }
        guard let master = values["masterKey"] else { throw Failure.badInput("it has no master key") }
        let masterKey = try open(master: Node(parsing: master).fields(), &builder)
        let ids = pairs.map(\.key).filter { $0 != "masterKey" && !$0.hasSuffix(tokenSuffix) }
        for (index, id) in ids.enumerated() {
            try builder.add(at: .entry(index)) {
                guard let wrapped = values[id], let token = values[id + tokenSuffix] else {
                    throw Failure.badInput("it has a key, but nothing to say how its codes are made")
                }
                let sealed = try Node(parsing: Node(parsing: wrapped).fields().requiredText("key")).fields()
                guard let key = try open(sealed, with: masterKey) else { throw Failure.failedCheck }
                return try FreeOTPPlus.entry(Node(parsing: token).fields(), key: key)
            }
        }
    }

    private static func open(master: Fields, _ builder: inout ImportBuilder) throws -> Secret {
        let hash = try Algorithm(name: master.requiredText("mAlgorithm").replacing("PBKDF2with", with: ""))
        let key = try builder.key(
            .pbkdf2(hash, salt: master.javaBytes("mSalt"), rounds: master.requiredNumber("mIterations")))
        guard let masterKey = try open(master.requiredObject("mEncryptedKey"), with: key) else {
            throw Unreadable.wrongPasswordOrDamaged
        }
        return masterKey
    }

    private static func open(_ sealed: Fields, with key: Secret) throws(Failure) -> Secret? {
        // The nonce is a DER string of 12 bytes, alone or at the start of a sequence.
        let derSequence: UInt8 = 0x30
        let parameters = try sealed.javaBytes("mParameters")
        let nonce = parameters.dropFirst(parameters.first == derSequence ? 4 : 2).prefix(12)
        let box = try SealedBox(combined: sealed.javaBytes("mCipherText")[...], nonce: Array(nonce))
        return try box.open(with: key, associated: sealed.requiredText("mToken")).map { Secret($0) }
    }
}
