import Accounts
import TestSupport
import Testing

@Test("A lock is heeded although the system bus came after the daemon")
func lateSystemBus() throws {
    let desktop = try TestDesktop()
    let monitor = try PopupMonitor(desktop)
    let daemon = try desktop.startDaemon()
    try waitUntil("it has found no system bus") { daemon.err.contains("going on without logind") }
    let logind = "busctl call org.freedesktop.login1 /org/freedesktop/login1"
    let setLocked = "\(logind)/session/c1 org.freedesktop.login1.Session SetLockedHint b"
    try desktop.control("start logind")
    try desktop.shell("\(logind) org.freedesktop.DBus.Mock AddSession ssusb c1 seat0 $UID me true")
    try desktop.shell("\(setLocked) true")

    let account = try Account.lasting()
    try desktop.store(account)
    #expect(try monitor.wait(for: "GET!").body == "Unlock to check &apos;em")
    try desktop.shell("\(setLocked) false")
    try monitor.wait(for: account.lastingCode)
}
