import Context
import TestSupport
import Testing

@Test(
    "A file with a mistake still hides the codes that it was told to hide",
    arguments: [
        ("[privacy]\r\nhide-codes = true # for calls", true, true),
        ("privacy = { 'hide-codes'=true }", true, true),
        ("[privacy]\n# hide-codes = true", false, true), ("hide-codes = false # true", false, true),
        ("notify.show-code = false", false, false),
    ])
func configFallback(text: String, hidesCodes: Bool, showsCode: Bool) throws {
    let folder = try Scratch()
    let config = ConfigFile(path: try folder.write("gets.toml", "oops\n" + text)).fallback()
    #expect(config.privacy.hidesCodes == hidesCodes)
    #expect(config.notify.showCode == showsCode)
}
