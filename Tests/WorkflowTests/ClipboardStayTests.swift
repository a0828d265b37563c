import Codes
import Testing

@Test(
    "A code stays until it expires, but for 15 whole seconds at least and five minutes at most",
    arguments: [(1025, 1025), (1001, 1016), (990, 1016), (0, 1016), (1300, 1300), (90_000, 1300)])
func clipboardStay(expiry: Int, clearingTime: Int) {
    #expect(ClipboardStay.clearingTime(expiry: expiry, copiedAt: 1000) == clearingTime)
}
