import Access
import Desktop
import Glibc
import Helpers
import Platform

/// Gathers what each sensor says into one reading, and reports it.
@MainActor
final class AudienceSensors {
    private enum Sensor { case sharing, idleness, doNotDisturb, banners }

    /// How long a question waits for a slow sensor.
    private static let timeoutMilliseconds = 1500
    /// How many times to poll, once a second, after a question. Some changes send no signal, and a GET may be
    /// on screen for that long.
    private static let looksAfterQuestion = 60

    private var reading = AudienceReading()
    private var reported: AudienceReading?
    /// The sensors that the open question still waits for.
    private var awaited: Set<Sensor> = [.sharing]
    private var timeout: Subscription?
    private var nextLook: Subscription?
    private var input: Subscription?
    private var sharing: ScreenCasts?
    private var idleness: Idleness?
    private var doNotDisturb: DoNotDisturbWatch?
    private var bus: Bus?
    private var lockers: BareLockers?
    private var isListenerGone = false

    var isDone: Bool { isListenerGone || input == nil && timeout == nil }

    init(idleSeconds: Int?) {
        input = MainLoop.whenReadable(STDIN_FILENO) { [unowned self] in readQuestions() }
        sharing = ScreenCasts { [unowned self] in note(\.isShared, $0, from: .sharing) }
        if idleSeconds != nil {
            lockers = BareLockers { [unowned self] in note(\.hasLocker, $0, from: nil) }
        }
        if let idleSeconds, let bus = try? Bus.session() {
            self.bus = bus
            idleness = Idleness(seconds: idleSeconds, bus: bus) { [unowned self] in
                note(\.isIdle, $0, from: .idleness)
            }
            doNotDisturb = DoNotDisturbWatch(bus: bus) { [unowned self] in
                note(\.isUndisturbed, $0, from: .doNotDisturb)
            }
        }
        answer()
    }

    private func readQuestions() {
        var bytes = [UInt8](repeating: 0, count: 64)
        if read(STDIN_FILENO, &bytes, bytes.count) > 0 { answer() } else { input = nil }
    }

    private func answer() {
        reported = nil
        if idleness != nil { awaited.formUnion([.idleness, .doNotDisturb, .banners]) }
        timeout = MainLoop.after(milliseconds: Self.timeoutMilliseconds) { [unowned self] in
            awaited = []
            report()
        }
        look(timesMore: lockers == nil ? 0 : Self.looksAfterQuestion)
        report()
    }

    private func look(timesMore: Int) {
        lockers?.look()
        idleness?.look()
        doNotDisturb?.look()
        if let bus {
            GnomeSession.askIfBannersShow(on: bus) { [self] in note(\.showsBanners, $0, from: .banners) }
        }
        nextLook =
            timesMore == 0
            ? nil : MainLoop.after(milliseconds: 1000) { [unowned self] in look(timesMore: timesMore - 1) }
    }

    private func note<Value>(
        _ field: WritableKeyPath<AudienceReading, Value>, _ value: Value, from sensor: Sensor?
    ) {
        reading[keyPath: field] = value
        if let sensor { awaited.remove(sensor) }
        report()
    }

    private func report() {
        guard awaited.isEmpty, reading != reported else { return }
        reported = reading
        timeout = nil
        do { try HelperMessage.send(reading) } catch { isListenerGone = true }
    }
}
