import Accounts
import Crypto
import Support
import TestSupport
import Testing
import Wording

@Test(
    "Base32 agrees with RFC 4648",
    arguments: [("f", "MY"), ("fo", "MZXQ"), ("foo", "MZXW6"), ("foob", "MZXW6YQ"), ("foobar", "MZXW6YTBOI")])
func base32Vectors(plain: String, encoded: String) throws {
    #expect(Secret(plain.utf8).base32 == encoded)
    #expect(try Secret(base32: encoded.utf8) == Secret(plain.utf8))
}

@Test(
    "A key may be typed in any way",
    arguments: ["mzxw 6ytb oi", "MZXW-6YTB-OI======", "\u{FEFF}MZXW\u{A0}6YTB\u{2011}OI\r\n", "MZXW6YTBOJ"])
func typedKeys(typed: String) throws {
    #expect(try Secret(base32: typed.utf8) == Secret("foobar".utf8))
}

@Test("A bad character is named by its position alone", arguments: [("MZXW 0YTB", 6), ("\u{A0}é", 2)])
func badCharacter(typed: String, position: Int) {
    let failure = #expect(throws: Failure.self) { try Secret(base32: typed.utf8) }
    #expect(failure?.message == "character \(position) of the key is not a letter or a digit from 2 to 7")
}

@Test("Keys of every length survive base32")
func base32RoundTrip() throws {
    var random = SeededRandom(seed: 32)
    for length in Array(1...200) + [20_000] {
        let key = Secret(random.bytes(length))
        #expect(try Secret(base32: key.base32.utf8) == key)
    }
}
