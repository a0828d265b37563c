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

@Test("The daily best is a hard cap, and favours what the collection lacked when the day began")
func dailyBest() throws {
    let codes = [
        ("A", hour, "255555"), ("A", 2 * hour, "314159"), ("B", 3 * hour, "555555"),
        ("C", 4 * hour, "666666"), ("D", 5 * hour, "777777"),
    ]
    var scene = try Scene(notify: "daily-best = 2", codes)
    scene.own((0, -60, "314159"))
    scene.run(until: 3 * hour + 60)
    scene.own((0, -60, "314159"), (1, 3 * hour, "555555"))
    scene.run(until: day)
    #expect(
        scene.log == [
            "10500 A GET is coming", "10800 Sextuples GET!!!", "14100 A GET is coming",
            "14400 Sextuples GET!!!",
        ])
}

@Test("A popup says what is new, and goes once its GET is collected in another way")
func collectedElsewhere() throws {
    var scene = try Scene([("A", 60, "555555")])
    scene.own((1, -60, "111111"))
    scene.run(until: 60)
    #expect(scene.rig.shown.map(\.popup.lines[0]) == ["A (ada): new code!"])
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
    scene.rig.send(.screenLockChanged(isLocked: true))
    scene.run(until: 190)
    scene.rig.send(.screenLockChanged(isLocked: false))
    #expect(
        scene.screen.sorted().map { $0.prefix(49) } == [
            "314159 Pi GET!!!|C (ada): new kind!|π = 3.14159…|",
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
    scene.rig.send(.statusPosted(StatusPopup(.backup, "No backup was made", ["~/Bank is missing."])))
    #expect(scene.screen == ["No backup was made|~/Bank is missing."])
    scene.rig.send(.screenLockChanged(isLocked: true))
    #expect(scene.screen == ["No backup was made|Unlock to check 'em"])
    scene.rig.send(.statusWithdrawn(.backup))
    #expect(scene.screen == [])
}
