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
    var changed = Config()
    changed.switches["pi"] = false
    #expect(try edited(before, from: Config(), to: changed) == after)
}

@Test("Every setting survives being written")
func settings() throws {
    var notify = Notify()
    notify.sound = false
    notify.showCode = false
    notify.headsUp = 90
    notify.headsUpFrom = .rare
    notify.dailyBest = 4
    notify.quietHours = ["22:30-6:05", "sat,sun"].compactMap(QuietHours.init)
    notify.mute = ["\"R&D\" \\ é\u{7}x", "Bank"]
    var config = Config()
    config.notify = notify
    let changed = try edited(Config.template, from: Config(), to: config)
    #expect(try Config(toml: changed) == config)
    let undone = try edited(changed, from: config, to: Config())
    #expect(try Config(toml: undone).document == Config().document)
    #expect(undone.count { $0 == "#" } == Config.template.count { $0 == "#" })
}

private func edited(_ text: String, from old: Config, to new: Config) throws -> String {
    try ConfigEdit.all(from: old, to: new).reduce(text) { try $1.applied(to: $0, readable: $0) }
}
