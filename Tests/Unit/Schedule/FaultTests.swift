import Schedule
import Testing

@Test(
    "A server that recovers without a word still gets the GET, and its fault is known meanwhile",
    arguments: [
        (Rig.Server.failing, ServerFault.unreachable), (.droppingCalls, .silent),
        (.refusingPopups, .refusing),
    ])
func silentRecovery(server: Rig.Server, fault: ServerFault) throws {
    var scene = try Scene([("A", 60, "255555")])
    scene.rig.setServer(server)
    scene.run(until: 70)
    #expect(scene.rig.planner.serverFault == fault)
    scene.rig.setServer(.listening)
    scene.run(until: 80)
    #expect(scene.screen.count == 1)
    #expect(scene.rig.planner.serverFault == nil)
    scene.run(until: 90)
    #expect(scene.rig.alarm == midnight + day)
}

@Test("A server that stays away is asked for ever, and ever more seldom")
func endlessRetries() throws {
    var scene = try Scene([("A", 60, "255555")])
    scene.rig.setServer(.failing)
    scene.run(until: 10 * hour)
    let probes = scene.rig.probes
    scene.run(until: 11 * hour)
    #expect(scene.rig.probes - probes == 60)
}

@Test("A clock correction just after waking keeps what was slept through")
func correctionAfterSleep() throws {
    var scene = try Scene([("A", hour, "555555")])
    scene.rig.send(.keyringClosed)
    scene.rig.sleep(8 * hour)
    scene.rig.setClock(to: midnight + 8 * hour - 5)
    scene.load()
    #expect(scene.log == ["28795 While you were away"])
}

@Test("A second absence leaves the first one's popup alone")
func secondAbsence() throws {
    var scene = try Scene([("A", hour, "555555"), ("B", 3 * hour, "314159")])
    for _ in 0..<2 { scene.rig.sleep(2 * hour) }
    #expect(scene.screen.count == 2)
}

@Test(
    "A step back repeats nothing after a thousand popups, with or without a restart",
    arguments: [false, true])
func manyPopups(restarts: Bool) throws {
    var scene = try Scene((1...1000).map { ("A", 30 * $0, "255555") })
    scene.run(until: 30_030)
    if restarts { scene.rig.restart() }
    scene.rig.setClock(to: midnight + 35)
    scene.load()
    #expect(scene.log.count == 1000)
}

@Test("A heads-up is written nowhere, and yet a restart does not repeat it")
func headsUpAndRestart() throws {
    var scene = try Scene(notify: "", [("A", 600, "314159"), ("B", 900, "555555")])
    scene.run(until: 400)
    #expect(scene.rig.savedShownPopups == "")
    scene.rig.restart()
    scene.load()
    scene.run(until: 700)
    #expect(scene.log.filter { $0.hasSuffix("coming") } == ["300 A GET is coming", "600 A GET is coming"])
}

@Test("A GET that has popped up gets no heads-up, even after a restart and a step back")
func headsUpOfShownGet() throws {
    var scene = try Scene(notify: "", [("A", 600, "314159")])
    scene.run(until: 700)
    scene.rig.restart()
    scene.load()
    scene.rig.setClock(to: midnight)
    scene.run(until: 700)
    #expect(scene.log == ["300 A GET is coming", "600 Pi GET!!!"])
}

@Test("A clock that is set forward between two sleeps adds nothing to what was missed")
func stepBetweenSleeps() throws {
    var scene = try Scene([("A", hour, "555555"), ("B", 5 * day, "314159"), ("C", 9 * day + hour, "666666")])
    scene.rig.send(.keyringClosed)
    scene.rig.sleep(2 * hour)
    scene.rig.setClock(to: midnight + 9 * day)
    scene.rig.sleep(2 * hour)
    scene.load()
    #expect(scene.rig.shown.map(\.popup.body[0].text) == ["You missed 2 ultra-rare GETs."])
}

@Test("A sleep under a clock that was decades behind does not make the search start there")
func sleepLongAgo() throws {
    var scene = try Scene([])
    scene.rig.send(.keyringClosed)
    scene.rig.sleep(hour)
    scene.rig.setClock(to: midnight + 10_000 * day)
    scene.rig.holdsSearches = true
    scene.load()
    #expect(scene.rig.searches.map(\.request.times.lowerBound) == [scene.rig.now.time - 29])
}
