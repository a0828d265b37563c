import Accounts
import TestSupport
import Testing

@Test("On KWallet, a wallet opened at login is read without a prompt, and a removal is noticed")
func kwallet() throws {
    let desktop = try TestDesktop()
    let monitor = try PopupMonitor(desktop)
    try desktop.control("stop keyring")
    try desktop.startDaemon()
    try desktop.control("start kwallet")
    try desktop.waitForStatus("keyring", "open")
    let account = try Account.lasting()
    try desktop.must("checkem", "add", input: account.uri)
    try monitor.wait(for: account.lastingCode)
    try desktop.must("checkem", "remove", "acme", "--yes")
    try desktop.waitForStatus("accounts", 0)
    try desktop.must("checkem", "restore")
    try desktop.waitForStatus("accounts", 1)
}
