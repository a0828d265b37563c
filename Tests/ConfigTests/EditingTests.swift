import Config
import Testing

@Test(
    "An edit changes its own key and nothing else",
    arguments: [
        ("", "[gets]\npi = false\n"),
        ("# mine", "# mine\n\n[gets]\npi = false\n"),
        ("[Gets] # é\n  PI   =  True  # keep\n", "[Gets] # é\n  PI   =  false  # keep\n"),
        ("[gets] # none yet\n\n[notify]\n", "[gets] # none yet\npi = false\n\n[notify]\n"),
        (
            "[gets]\ne = true # last\n# pi = true\n[notify]",
            "[gets]\ne = true # last\npi = false\n# pi = true\n[notify]"
        ),
        ("gets = { e = true }", "gets = { pi = false, e = true }"),
        ("gets = {}", "gets = { pi = false }"),
        ("gets = { 'é' = true, pi = true }", "gets = { 'é' = true, pi = false }"),
        ("gets.e = true\n[notify]\n", "gets.e = true\ngets.pi = false\n[notify]\n"),
    ])
func edits(before: String, after: String) throws {
    #expect(try ConfigEdit.kind("Pi", on: false).applied(to: before) == after)
}

@Test("Every setting survives being written")
func settings() throws {
    var notify = Notify()
    notify.sound = false
    notify.showCode = false
    notify.headsUp = 90
    notify.headsUpFrom = .rare
    notify.dailyLimit = 4
    notify.quietHours = ["22:30-6:05", "sat,sun"].compactMap(QuietHours.init)
    notify.mute = ["\"R&D\" \\ é\u{7}x", "Bank"]
    let changed = try ConfigEdit.changing(Notify(), to: notify).reduce(Config.template) {
        try $1.applied(to: $0)
    }
    #expect(try Config(toml: changed).notify == notify)
    let undone = try ConfigEdit.changing(notify, to: Notify()).reduce(changed) { try $1.applied(to: $0) }
    #expect(try Config(toml: undone) == Config())
    #expect(undone.count { $0 == "#" } == Config.template.count { $0 == "#" })
}
