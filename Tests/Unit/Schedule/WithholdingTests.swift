import Access
import Config
import Gets
import Schedule
import Testing

extension Scene {
    fileprivate mutating func own(_ catches: (account: Int, time: Int, code: String)...) {
        let entries = catches.map {
            Catch(time: midnight + $0.time, code: $0.code, kind: "", of: accounts[$0.account])
        }
        rig.send(.collectionRead(CaughtCodes(entries)))
    }
}

@Test("The daily best is the best of the half hour either side, and what is new comes before the tier")
func dailyBest() throws {
    let codes = [
        ("A", hour, "314159"), ("B", hour + 1800, "255555"), ("C", hour + 3630, "314159"),
        ("A", 5 * hour, "555555"), ("B", 5 * hour + 60, "271828"), ("C", 5 * hour + 120, "161803"),
    ]
    var scene = try Scene(notify: "heads-up = 'off'\ndaily-best = 5", codes)
    scene.own((0, -60, "314159"))
    scene.run(until: day)
    #expect(scene.log == ["5400 Quints GET!!", "7230 Pi GET!!!", "18060 Euler's number GET!!!"])
}

@Test(
    "The daily best is spent only on a user who is there, and holds across logins",
    arguments: [Audience.idle, .locked, .shared])
func dailyBestWhilePresent(away: Audience) throws {
    var scene = try Scene(
        notify: "heads-up = 'off'\ndaily-best = 2", (1...30).map { ("A", $0 * hour, "255555") })
    scene.rig.send(.audienceChanged(away))
    scene.run(until: 9 * hour - 60)
    scene.rig.send(.audienceChanged(.present))
    scene.run(until: 9 * hour + 60)
    scene.rig.logInAgain()
    scene.load()
    scene.run(until: day + 60)
    #expect(scene.rig.shown.map { ($0.time - midnight) / hour } == [9, 10, 24])
}

@Test("No heads-up comes with the day's last GET, since its own could not follow")
func headsUpWithoutRoom() throws {
    var scene = try Scene(
        notify: "heads-up = '1h'\ndaily-best = 1", [("A", 600, "255555"), ("B", 600 + hour, "314159")])
    scene.run(until: day)
    #expect(scene.log == ["600 Quints GET!!"])
}

@Test("A GET that is in the collection gets no heads-up")
func headsUpOfCaughtGet() throws {
    var scene = try Scene(notify: "", [("A", 600, "314159")])
    scene.own((0, 600, "314159"))
    scene.run(until: day)
    #expect(scene.log == [])
}

@Test("A shared screen takes every popup down and gets none, and afterwards hears what it missed")
func sharedScreen() throws {
    var scene = try Scene([("A", 60, "555555"), ("B", 120, "314159"), ("C", 150, "255555")])
    scene.rig.send(.statusPosted(StatusPopup(.backup, title: "No backup was made", body: [])))
    scene.run(until: 61)
    scene.rig.send(.audienceChanged(.shared))
    #expect(scene.screen == [])
    scene.run(until: 300)
    #expect(scene.log.count == 2)
    scene.rig.send(.audienceChanged(.present))
    #expect(
        scene.screen.sorted() == [
            "No backup was made",
            "While you were away|You missed 1 ultra-rare GET.|314159 Pi: B (ada), Fri 00:02.",
        ])
}

@Test(
    "The audience is needed only around a popup, and with the daily best five minutes ahead",
    arguments: [(0, 0), (1, 300)])
func audienceNeeded(dailyBest: Int, lead: Int) throws {
    var scene = try Scene(notify: "heads-up = 'off'\ndaily-best = \(dailyBest)", [("A", hour, "255555")])
    #expect(scene.rig.planner.audienceNeededFrom == midnight + hour - lead)
    scene.run(until: hour + 29)
    #expect(scene.rig.planner.audienceNeededFrom == midnight + hour)
    scene.run(until: hour + 30)
    #expect(scene.rig.planner.audienceNeededFrom == nil)
}

@Test("A popup says what is new, and goes once its GET is collected in another way")
func collectedElsewhere() throws {
    var scene = try Scene([("A", 60, "555555")])
    scene.own((1, -60, "111111"))
    scene.run(until: 60)
    #expect(scene.rig.shown.map(\.popup.body[0].text) == ["A (ada): new code!"])
    scene.own((1, -60, "111111"), (0, 60, "555555"))
    #expect(scene.screen == [])
}

@Test("A pause takes popups down, shows none, and ends by itself")
func pause() throws {
    var scene = try Scene([("A", 60, "555555"), ("B", 120, "314159"), ("C", 180, "255555")])
    scene.run(until: 61)
    scene.rig.send(.pauseChanged(until: midnight + 190))
    #expect(scene.screen == [])
    scene.run(until: 300)
    #expect(scene.log == ["60 Sextuples GET!!!", "190 Quints GET!!"])
    #expect(scene.rig.planner.pausedUntil == nil)
}

@Test("What passed behind the lock screen is told on unlocking")
func behindTheLockScreen() throws {
    var scene = try Scene([("A", 60, "555555"), ("B", 120, "255555"), ("C", 180, "314159")])
    scene.rig.send(.audienceChanged(.locked))
    scene.run(until: 190)
    scene.rig.send(.audienceChanged(.present))
    #expect(
        scene.screen.sorted().map { $0.prefix(49) } == [
            "314159 Pi GET!!!|C (ada): new kind! Click to catc",
            "While you were away|You missed 1 ultra-rare GET.|",
        ])
}

@Test("A moment gets no heads-up")
func momentHeadsUp() throws {
    #expect(try Catalogue().kinds(named: "moments").allSatisfy { !Notify().givesHeadsUp(for: $0) })
    #expect(try Catalogue().kinds(named: "maths").allSatisfy(Notify().givesHeadsUp))
}

@Test("A warning passes a pause, says nothing on a locked screen, and can be taken back")
func statusPopup() throws {
    var scene = try Scene([])
    scene.rig.send(.pauseChanged(until: midnight + hour))
    scene.rig.send(
        .statusPosted(StatusPopup(.backup, title: "No backup was made", body: ["~/Bank is missing."])))
    #expect(scene.screen == ["No backup was made|~/Bank is missing."])
    scene.rig.send(.audienceChanged(.locked))
    #expect(scene.screen == ["No backup was made|Unlock to check 'em"])
    scene.rig.send(.statusWithdrawn(.backup))
    #expect(scene.screen == [])
}

@Test(
    "What was missed before and during a sleep is told in one popup, and each GET once",
    arguments: [3 * hour, 0])
func missedTwice(clockAtSleep: Int) throws {
    var scene = try Scene([("A", hour, "314159"), ("B", 4 * hour, "555555")])
    scene.rig.send(.audienceChanged(.shared))
    scene.run(until: 2 * hour)
    scene.rig.setClock(to: midnight + clockAtSleep)
    scene.rig.sleep(5 * hour)
    scene.rig.send(.audienceChanged(.present))
    #expect(
        scene.screen == [
            "While you were away|You missed 2 ultra-rare GETs.|314159 Pi: A (ada), Fri 01:00.|555555 Sextuples: B (ada), Fri 04:00."
        ])
}
