import Accounts
import TestSupport
import Testing

extension WindowTests {
    @Test(
        "Escape ends the wait for a fresh code, and going to another window ends it only for a code that would be typed",
        arguments: [false, true], [false, true])
    func leavingTheWait(types: Bool, escapes: Bool) throws {
        try TestWindow.run { window, desktop in
            let end = unixNow + 100_000
            let account = try Account(uri: "otpauth://totp/Brief?secret=GEZDGNBVGY3TQOJQ&period=\(end)")
            try desktop.store(account)
            try window.open(showing: "list item: Brief")
            let other = try desktop.must("xdotool", "getactivewindow")
            // The command's clock stands still at the time in this file.
            let clock = desktop.home + "/clock"
            try writeFile(clock, "\(end - 1)")
            let pick = try desktop.start(
                [
                    "faketime", "-m", "--exclude-monotonic", "-f", "+0", "env", "-u", "FAKETIME",
                    "FAKETIME_TIMESTAMP_FILE=\(clock)", "FAKETIME_FMT=%s", "FAKETIME_NO_CACHE=1",
                    "XDG_CURRENT_DESKTOP=GNOME", "checkem", "pick",
                ] + (types ? ["--autotype"] : []))
            try waitUntil("the picker has the focus: \(pick.err)") {
                try desktop.run(["xdotool", "getactivewindow", "getwindowname"]).out.hasPrefix("Pick")
            }
            try window.press("Return")
            try window.see("label: Waiting for a fresh code")
            if escapes {
                try window.press("Escape")
            } else {
                try desktop.must("xdotool", "windowactivate", other)
            }
            if types || escapes {
                #expect(try pick.wait().status == 1)
            } else {
                try window.miss("label: Waiting for a fresh code")
                try desktop.shell("echo \(end) >\(clock).new; mv \(clock).new \(clock)")
                try waitUntil("the fresh code is copied") {
                    try window.clipboard == desktop.oathtool(account, at: end)
                }
            }
        }
    }
}
