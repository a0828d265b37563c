import Accounts
import TestSupport
import Testing

@Test("Hidden codes stay hidden when gets.toml has a mistake, and when a copy fails")
func codesStayHidden() throws {
    let desktop = try TestDesktop()
    let account = try Account(uri: "otpauth://totp/Acme:ada?secret=\(rfcKey)&period=\(1 << 30)")
    let code = try account.code(at: unixNow)
    try desktop.store(account.storedURI, id: "a")
    try desktop.writeConfig("[privacy]\nhide-codes = true\n[gets]\ncomon = true\n")

    let list = try TestTerminal(desktop, "checkem list")
    #expect(try !list.wait(for: "Acme").contains(code))

    let watch = try TestTerminal(desktop, "env -u DISPLAY -u WAYLAND_DISPLAY -u TMUX checkem watch")
    try watch.wait(for: "Acme")
    try watch.press("Enter")
    #expect(try !watch.wait(for: "there is no clipboard").contains(code))
}
