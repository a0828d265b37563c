import Foundation
import TestSupport
import Testing

/// The clipboard under X11. Tests/Trials has it on the Wayland desktops.
struct ClipboardTests {
    private let desktop: TestDesktop

    init() throws { desktop = try TestDesktop() }

    /// The helper itself, which unlike the commands takes a time that is only a moment away.
    private func copy(_ code: String, seconds: Int) throws -> Child {
        let helper = try desktop.start(["checkem-clipboard", "copy", "\(unixNow + seconds)"], input: code)
        try waitUntil("it has copied: \(helper.out)") { helper.out.contains("copied") }
        return helper
    }

    private func copyAsAnotherProgram(_ text: String) throws -> Child {
        let owner = try desktop.start(["xclip", "-quiet", "-selection", "clipboard"], input: text)
        try waitUntil("xclip has the clipboard") {
            let types = try desktop.run(["xclip", "-selection", "clipboard", "-out", "-target", "TARGETS"])
                .out
            return !types.isEmpty && !types.contains("checkem")
        }
        return owner
    }

    private func end(_ helper: Child) throws {
        helper.signal(SIGTERM)
        #expect(try helper.wait().status == 0)
    }

    @Test func aSecondSignalDoesNotCutTheClearingShort() throws {
        let helper = try copy("123456", seconds: 300)
        helper.signal(SIGTERM)
        try waitUntil("it is clearing") { try desktop.clipboard != "123456" }
        try end(helper)
    }

    @Test func aCodeIsMarkedAsASecret() throws {
        _ = try copy("123456", seconds: 300)
        #expect(try desktop.clipboard == "123456")
        #expect(
            try desktop.shell("xclip -selection clipboard -out -target x-kde-passwordManagerHint") == "secret"
        )
    }

    @Test func aCodeThatAManagerTookOverIsClearedToo() throws {
        let helper = try copy("123456", seconds: 300)
        _ = try copyAsAnotherProgram("123456")
        try end(helper)
        #expect(try desktop.clipboard == "")
    }

    @Test func aSecondCopyOfTheSameCodeHasItsOwnTime() throws {
        let first = try copy("123456", seconds: 300)
        _ = try copy("123456", seconds: 300)
        try end(first)
        #expect(try desktop.clipboard == "123456")
    }

    @Test func aFrozenOwnerIsGivenUpOn() throws {
        try copyAsAnotherProgram("words").signal(SIGSTOP)
        let result = try desktop.checkem("add", "--clipboard")
        #expect(result.status == 1)
        #expect(result.err.contains("the program that was copied from does not answer"))
    }

    @Test func withoutADisplayThePopupsCommandFails() throws {
        desktop.environment["DISPLAY"] = nil
        let result = try desktop.checkem("hold-clipboard", input: #"{"digits":"123456","fingerprint":1}"#)
        #expect(result.status == 1)
        #expect(result.err.contains("there is no clipboard without a graphical session"))
    }
}
