import Context
import Support
import Testing

private let full = Failure("cannot write 2.json")
private let fullBefore = Failure("cannot write 1.json")
private let keyless = Failure("there is no key", remedy: .setUpBackups)

@Test(
    "A trouble is new unless one like it is on record, or was the last run's",
    arguments: [
        (full, nil, nil, full), (full, fullBefore, nil, nil), (full, nil, fullBefore, nil),
        (keyless, full, full, keyless), (full, keyless, nil, full), (nil, keyless, keyless, nil),
    ] as [(Failure?, Failure?, Failure?, Failure?)])
func newTroubles(trouble: Failure?, recorded: Failure?, previous: Failure?, new: Failure?) {
    var report = Errand.Report(trouble: trouble)
    report.recordedTrouble = recorded
    #expect(report.newTrouble(after: previous) == new)
}
