import Access
import Config
import Gets
import Schedule
import Support
import Testing

extension Scene {
    /// What can be claimed, as "ISSUER SECONDS". One from behind the lock has a question mark.
    fileprivate var missed: [String] {
        rig.missed.joining([], at: rig.now.time).map { get in
            "\(accounts.first { $0.id == get.account }?.issuer ?? "?") \(get.time - midnight)"
        }
    }
}

private let codes = [("A", 60, "555555"), ("B", 120, "255555")]

@Test("A GET that popped up can be claimed once it has expired, and not before")
func missedAtExpiry() throws {
    var scene = try Scene(codes)
    scene.run(until: 61)
    scene.rig.dismiss { _ in true }
    scene.run(until: 89)
    #expect(scene.rig.missed == [])
    scene.run(until: 90)
    #expect(scene.missed == ["A 60"])
    scene.run(until: 121)
    scene.rig.send(
        .collectionRead(
            CaughtCodes([Catch(time: midnight + 120, code: "255555", kind: "", of: scene.accounts[1])])))
    scene.run(until: day + 59)
    #expect(scene.missed == ["A 60"])
    scene.run(until: day + 60)
    #expect(scene.missed == [])
}

@Test(
    "Of the GETs that were withheld, the ultra-rare can be claimed",
    arguments: ["shared", "paused", "asleep", "off", "locked"])
func missedUnseen(reason: String) throws {
    var scene = try Scene(notify: "heads-up = 'off'\npopups = \(reason != "off")", codes)
    if reason == "shared" || reason == "locked" { scene.rig.send(.audienceChanged(.shared)) }
    if reason == "locked" { scene.rig.send(.lockClosed) }
    if reason == "paused" { scene.rig.send(.pauseChanged(until: midnight + hour)) }
    if reason == "asleep" { scene.rig.sleep(600) } else { scene.run(until: 600) }
    scene.load()
    #expect(scene.missed == ["A 60"])
    #expect(scene.rig.shown.compactMap(\.popup.catchable) == [])
}

@Test("A restart or a closing of the lock loses no claim")
func missedAcross() throws {
    var scene = try Scene(codes + [("C", 180, "255555"), ("D", 240, "255555")])
    scene.run(until: 121)
    scene.rig.restart()
    scene.load()
    scene.run(until: 181)
    scene.rig.send(.lockClosed)
    scene.run(until: 600)
    #expect(scene.missed == ["A 60", "B 120", "C 180", "? 240"])
}

@Test(
    "With popups off nothing is shown and nobody is watched, and a count of missed GETs needs no watching either"
)
func quietNeedsNoAudience() throws {
    var off = try Scene(notify: "popups = false", codes)
    #expect(off.rig.planner.audienceNeededFrom == nil)
    off.rig.sleep(600)
    #expect(off.log == [])

    var scene = try Scene([])
    scene.rig.send(.statusPosted(StatusPopup(.missed, title: "1 GET is waiting", body: [])))
    #expect(scene.screen == ["1 GET is waiting"])
    #expect(scene.rig.planner.audienceNeededFrom == nil)
}

@Test("Only an ultra-rare GET that its owner can read is an event")
func events() throws {
    var scene = try Scene(codes + [("C", 180, "314159")])
    scene.run(until: 170)
    scene.rig.send(.audienceChanged(.locked))
    scene.run(until: 181)
    #expect(scene.rig.shown.map(\.popup.isEvent) == [true, false, false])
}

@Test(
    "An ultra-rare GET that loses to a better one gets no popup, and can be claimed",
    arguments: ["awake", "asleep", "locked"])
func missedBeaten(state: String) throws {
    var scene = try Scene(
        notify: "heads-up = 'off'\ndaily-best = 5",
        [("A", 60, "555555"), ("B", 90, "255555"), ("C", 900, "314159")])
    if state == "locked" { scene.rig.send(.lockClosed) }
    if state == "asleep" { scene.rig.sleep(600) } else { scene.run(until: 600) }
    #expect(scene.rig.shown.filter { $0.popup.catchable != nil || $0.time < midnight + 600 }.isEmpty)
    scene.load()
    #expect(scene.missed == ["A 60"])
}

@Test("A GET from behind the lock that is caught in time is not missed")
func caughtBehindTheLock() throws {
    var scene = try Scene([("B", 120, "255555")])
    scene.rig.send(.lockClosed)
    scene.run(until: 125)
    let caught = CaughtCodes([Catch(time: midnight + 120, code: "255555", kind: "", of: scene.accounts[1])])
    scene.rig.send(.collectionRead(caught))
    scene.load()
    scene.run(until: 600)
    #expect(scene.missed == [])
}

@Test("The count of missed GETs waits out a pause, and a lower one does not undo its dismissal")
func missedNotice() throws {
    func notice(_ title: Message) -> StatusPopup { StatusPopup(.missed, title: title, body: []) }
    var scene = try Scene([])
    scene.rig.send(.pauseChanged(until: midnight + hour))
    scene.rig.send(.statusPosted(notice("three")))
    #expect(scene.screen == [])
    scene.run(until: hour)
    #expect(scene.screen == ["three"])
    scene.rig.send(.statusRevised(notice("two")))
    #expect(scene.screen == ["two"])
    scene.rig.dismiss { _ in true }
    scene.rig.send(.statusRevised(notice("one")))
    #expect(scene.screen == [])
}
