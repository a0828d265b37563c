import Config
import Import
import Support
import Testing

@Test("A GET pops up at its instant, says why it is special, and goes when its code does")
func instant() throws {
    var scene = try Scene([("A", 600, "661034")])
    #expect(scene.rig.alarm == midnight + 600)
    scene.run(until: 629)
    #expect(
        scene.screen == [
            "661034 Planck constant GET!!!|A (ada): new kind! Click to catch it.|h = 6.6 × 10⁻³⁴ J s, so 66 10 34.|1 in 500,000, good for 30 s."
        ])
    scene.run(until: 630)
    #expect(scene.screen == [])
    #expect(scene.log == ["600 Planck constant GET!!!"])
    #expect(scene.rig.alarm == midnight + day)
}

@Test("A GET that is live at start-up is announced, and no reload or restart repeats it")
func once() throws {
    var scene = try Scene(at: 610, [("A", 600, "255555")])
    scene.rig.send(.configLoaded(Config()))
    scene.rig.restart()
    scene.load()
    #expect(scene.log == ["610 Quints GET!!"])
}

@Test("A late result of a replaced search is ignored")
func lateResult() throws {
    var scene = try Scene([("A", 600, "255555")])
    scene.rig.holdsSearches = true
    scene.rig.send(.configLoaded(Config()))
    scene.rig.send(.configLoaded(try Config(toml: "gets.rare = false")))
    for search in scene.rig.searches {
        for event in scene.rig.results(of: search.request, generation: search.generation) {
            scene.rig.send(event)
        }
    }
    #expect(scene.rig.searches.count == 2)
    #expect(!scene.rig.planner.isSearching)
    #expect(scene.rig.planner.scheduled == 0)
}

@Test("The horizon rolls on at midnight, and a full one refills early, without a recompute")
func rolling() throws {
    let times = Array(stride(from: 600, to: 20 * day, by: 2 * hour))
    var scene = try Scene(capacity: 12, times.map { ("A", $0, "255555") })
    #expect((6...12).contains(scene.rig.planner.scheduled))
    scene.run(until: 21 * day)
    #expect(scene.log == times.map { "\($0) Quints GET!!" })
    #expect(scene.rig.planner.recomputes == 1)
}

@Test("A heads-up names no account and no time, leaves soon, and its GET is a new popup")
func headsUp() throws {
    var scene = try Scene(notify: "", [("A", 600, "314159"), ("B", 900, "255555")])
    scene.run(until: 300)
    #expect(scene.screen == ["A GET is coming|Time to find a login page."])
    scene.run(until: 320)
    #expect(scene.screen == [])
    scene.run(until: 600)
    #expect(scene.screen.count == 1)
    #expect(scene.log == ["300 A GET is coming", "600 Pi GET!!!"])
    #expect(Set(scene.rig.shown.map(\.popup.id)).count == 2)
}

@Test(
    "A heads-up is taken down when its GET will no longer pop up, and only then",
    arguments: [
        ("notify.mute = 'a ('", 0), ("gets.pi = false", 0), ("notify.heads-up = 'off'", 0),
        ("gets.sexts = false", 1),
    ])
func staleHeadsUp(setting: String, left: Int) throws {
    var scene = try Scene(notify: "", [("A", 600, "314159")])
    scene.run(until: 310)
    scene.rig.send(.keyringClosed)
    #expect(scene.screen.count == 1)
    scene.load()
    #expect(scene.screen.count == 1)
    scene.rig.send(.configLoaded(try Config(toml: setting)))
    #expect(scene.screen.count == left)
    #expect(scene.log == ["300 A GET is coming"])
}

@Test("The limit comes after mute and quiet hours")
func limitOrder() throws {
    let notify = "heads-up = 'off'\ndaily-best = 1\nmute = ['b (']\nquiet-hours = '23:00-07:00'"
    let codes = [
        ("A", hour, "314159"), ("B", 8 * hour, "314159"), ("C", 9 * hour, "255555"),
        ("A", 32 * hour, "555555"), ("C", 33 * hour, "666666"),
    ]
    var scene = try Scene(notify: notify, codes)
    scene.run(until: 2 * day)
    #expect(scene.log == ["32400 Quints GET!!", "115200 Sextuples GET!!!"])
}

@Test("More than three at one instant become the rarest three and a summary")
func crowd() throws {
    var scene = try Scene(
        zip(["A", "B", "C", "D", "E"], ["255555", "555555", "355555", "314159", "121212"]).map {
            ($0, 60, $1)
        })
    scene.run(until: 60)
    #expect(
        scene.log == ["60 And 2 more GETs!", "60 Pi GET!!!", "60 Sextuples GET!!!", "60 Repeated twos GET!!"])
    #expect(scene.rig.shown.map(\.popup.isMinor) == [true, false, true, true])
    #expect(scene.rig.shown.map(\.popup.playsSound) == [false, true, false, false])
}

@Test(
    "A locked screen shows no digits, kind or account, and nor does a popup without its code",
    arguments: ["show-code = false", "[privacy]\nhide-codes = true"])
func discretion(setting: String) throws {
    var scene = try Scene(notify: "heads-up = 'off'\n" + setting, [("A", 60, "314159")])
    scene.run(until: 60)
    #expect(scene.screen == ["GET!|Check 'em! Click to catch it.|This code is good for 30 s."])
    #expect(scene.rig.onScreen.values.first?.badge == nil)
    scene.rig.send(.audienceChanged(.locked))
    #expect(scene.screen == ["GET!|Unlock to check 'em"])
    #expect(scene.rig.onScreen.values.first?.catchable == nil)
}

@Test("A GET waits for the server only while its code is valid", arguments: [Rig.Server.absent, .frozen])
func serverOutage(outage: Rig.Server) throws {
    var scene = try Scene([("A", 60, "314159"), ("B", 90, "555555")])
    scene.rig.setServer(outage)
    scene.run(until: 100)
    scene.rig.setServer(.listening)
    #expect(scene.log == ["100 Sextuples GET!!!"])
    #expect(scene.screen[0].hasSuffix("good for 20 s."))
}

@Test("Sleep, even past the horizon and with the keyring locked, gives one popup for the ultra-rare GETs")
func sleep() throws {
    var scene = try Scene([("A", hour, "555555"), ("B", 2 * hour, "255555"), ("C", 20 * day, "314159")])
    scene.rig.send(.keyringClosed)
    scene.rig.sleep(30 * day)
    scene.load()
    #expect(
        scene.screen == [
            "While you were away|You missed 2 ultra-rare GETs.|314159 Pi: C (ada), Thu 00:00.|555555 Sextuples: A (ada), Fri 01:00."
        ])
}

@Test("A clock step repeats nothing, announces nothing stale, and once put right silences nothing")
func clockSteps() throws {
    var scene = try Scene([("A", 600, "314159"), ("B", 1200, "555555"), ("C", 3650 * day, "255555")])
    scene.run(until: 700)
    scene.rig.setClock(to: midnight + 300)
    scene.run(until: 800)
    scene.rig.setClock(to: midnight + 3650 * day)
    scene.rig.setClock(to: midnight + 900)
    scene.run(until: day)
    #expect(scene.log == ["600 Pi GET!!!", "315360000 Quints GET!!", "1200 Sextuples GET!!!"])
}

@Test("Quiet hours follow the time zone")
func timeZone() throws {
    var scene = try Scene(
        notify: "heads-up = 'off'\nquiet-hours = '0-7'", [("A", hour, "314159"), ("A", 2 * hour, "555555")])
    scene.run(until: hour + 60)
    scene.rig.send(.timeZoneChanged(LocalCalendar { _ in 9 * 3600 }))
    scene.run(until: day)
    #expect(scene.log == ["7200 Sextuples GET!!!"])
}
