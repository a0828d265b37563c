import Accounts
import Crypto
import Support
import Testing

private func key(_ length: Int) -> Secret {
    Secret(String(repeating: "1234567890", count: 7).utf8.prefix(length))
}

@Test("HOTP gives the codes of RFC 4226, appendix D")
func hotpVectors() throws {
    let credential = try Credential(key: key(20), scheme: .hotp)
    let expected = "755224 287082 359152 969429 338314 254676 287922 162583 399871 520489"
    #expect(try (0..<10).map { try credential.code(step: $0) }.joined(separator: " ") == expected)
}

@Test(
    "TOTP gives the codes of RFC 6238, appendix B",
    arguments: [
        (59, "94287082 46119246 90693936"),
        (1_111_111_109, "07081804 68084774 25091201"),
        (1_111_111_111, "14050471 67062674 99943326"),
        (1_234_567_890, "89005924 91819424 93441116"),
        (2_000_000_000, "69279037 90698825 38618901"),
        (20_000_000_000, "65353130 77737706 47863826"),
    ])
func totpVectors(time: Int, expected: String) throws {
    let codes = try [(Algorithm.sha1, 20), (.sha256, 32), (.sha512, 64)].map { algorithm, length in
        try Account(credential: Credential(key: key(length), algorithm: algorithm, digits: 8)).code(at: time)
    }
    #expect(codes.joined(separator: " ") == expected)
}

@Test(
    "HMAC gives the tags of RFC 4231, test case 2",
    arguments: [
        (Algorithm.sha224, "a30e01098bc6dbbf45690f3a7e9e6d0f"), (.sha384, "af45d2e376484031617f78d2b58a6b1b"),
    ])
func hmacVectors(algorithm: Algorithm, prefix: String) throws {
    let tag = try HMAC(algorithm, key: Secret("Jefe".utf8)).tag(
        of: Array("what do ya want for nothing?".utf8))
    #expect(tag.map { $0.padded(to: 2, radix: 16) }.joined().hasPrefix(prefix))
}

// RFC 4226 lists the truncated value of counter 2 as 137359152.
@Test(
    "Every length is cut from the same value",
    arguments: [(5, "59152"), (9, "137359152"), (10, "0137359152")])
func lengths(digits: Int, expected: String) throws {
    #expect(try Credential(key: key(20), digits: digits).code(step: 2) == expected)
}

@Test("Impossible parameters are refused", arguments: [(4, 30), (11, 30), (6, 0), (6, -1), (6, Int.max)])
func impossibleParameters(digits: Int, period: Int) {
    #expect(throws: Failure.self) { try Credential(key: key(20), digits: digits, period: period) }
}

@Test("A key prints as nothing")
func redaction() throws {
    var dumped = ""
    dump(try Credential(key: key(20)), to: &dumped)
    #expect(dumped.contains("<secret>"))
    #expect(!dumped.contains("storage"))
}
