import Identity
import Platform
import Support

/// Shows popups through libnotify. Its calls block, for 25 seconds on a frozen server, so they run on a
/// thread of their own, one at a time.
@MainActor
package final class Notifier {
    package typealias Completion = @MainActor (GLibError?) -> Void

    package enum Event {
        case serverAppeared
        /// The user or the server has closed a popup.
        case closed(id: UInt64)
    }

    package nonisolated static let endpoint: Bus.Endpoint = Bus.Endpoint(
        "org.freedesktop.Notifications", "/org/freedesktop/Notifications")

    /// How long libnotify stays started after its last use.
    private static let lingerMilliseconds = 500

    private struct Open {
        let serverID: UInt32
        let actions: [Notification.Action]
        var activationToken: String?

        /// The call that replaces the popup with a blank one before it closes, since servers keep a history.
        var blanking: Bus.Call {
            Notifier.endpoint.call(
                "Notify", .string(Product.name), .uint32(serverID), .string(Product.id),
                .string(Product.name),
                .string(""), .array(of: "s", []), .dictionary(Notification.blankHints), .int32(1000))
        }

        /// The call that closes the blank popup. If the user has just closed the popup, the blank one has an
        /// id of its own.
        func closing(after blanked: Bus.Reply) -> Bus.Call {
            let id = (try? blanked.get()[0]?.int).flatMap(UInt32.init(exactly:)) ?? serverID
            return Notifier.endpoint.call("CloseNotification", .uint32(id))
        }
    }

    private enum Job {
        case show(Notification, onlyIfOpen: Bool, Completion)
        case withdraw(UInt64)
    }

    private let observer: @MainActor (Event) -> Void

    private let bus: Bus
    private let thread: Threads
    /// The started library. Only `thread` uses it.
    private nonisolated(unsafe) var library: Libnotify?
    private var linger: Subscription?
    private var capabilities: Set<String> = []
    private var subscriptions: [Subscription] = []
    private var open: [UInt64: Open] = [:]
    private var lastSound = 0
    private var jobs: [Job] = []
    private var isSending = false
    /// Signals that came during a send. A click can arrive before the sending thread reports the popup's id.
    private var heldSignals: [Bus.Signal] = []

    package init(bus: Bus, observer: @escaping @MainActor (Event) -> Void = { _ in }) throws(Failure) {
        self.observer = observer
        self.bus = bus
        thread = try Threads(name: "notify")
        subscriptions = [
            bus.watch(name: Self.endpoint.name) { [unowned self] in serverChanged(isThere: $0) },
            bus.subscribe(sender: Self.endpoint.name, interface: Self.endpoint.interface) { [unowned self] in
                received($0)
            },
        ]
    }

    package func isOpen(_ id: UInt64) -> Bool { open[id] != nil }

    /// Checks that the server answers, and then starts libnotify. It calls a real method, because GDBus
    /// answers a ping even for a program whose main loop hangs.
    package func probe(_ answered: @escaping Completion) {
        bus.send(Self.endpoint.call("GetCapabilities").startingService().timeout(seconds: 30)) {
            [self] reply in
            switch reply {
            case .success(let fields):
                capabilities = Set(fields[0]?.children.compactMap(\.string) ?? [])
                // If it will not start, the popup that follows reports it.
                onThread { [self] in _ = try? startedLibrary() }
                stopLibrarySoon()
                answered(nil)
            case .failure(let error): answered(error)
            }
        }
    }

    /// Shows a popup, replacing an open one with the same id.
    package func show(
        _ notification: Notification, onlyIfOpen: Bool = false, then completion: @escaping Completion
    ) {
        jobs.append(.show(notification, onlyIfOpen: onlyIfOpen, completion))
        work()
    }

    package func withdraw(_ id: UInt64) {
        jobs.append(.withdraw(id))
        work()
    }

    /// Closes all popups before the program exits, since their buttons would be dead and a code would stay
    /// up.
    package func withdrawAll() {
        // An error means that the popup or its server has gone already.
        let blanked = bus.call(all: open.values.map { $0.blanking.timeout(seconds: 1) })
        _ = bus.call(all: zip(open.values, blanked).map { $0.closing(after: $1).timeout(seconds: 1) })
        open = [:]
        jobs = []
        // Only its own thread may end libnotify.
        stopLibrary()
    }

    private func work() {
        while !isSending, !jobs.isEmpty {
            switch jobs.removeFirst() {
            case .withdraw(let id):
                guard let popup = open.removeValue(forKey: id) else { continue }
                // The only error is that it has closed already.
                bus.send(popup.blanking) { [bus] in bus.send(popup.closing(after: $0)) { _ in } }
            case .show(let notification, let onlyIfOpen, let completion):
                if onlyIfOpen && !isOpen(notification.id) {
                    MainLoop.post { completion(nil) }
                } else {
                    send(notification, completion)
                }
            }
        }
    }

    private func send(_ notification: Notification, _ completion: @escaping Completion) {
        isSending = true
        thread.run { [self, capabilities, earlier = open[notification.id]?.serverID] () throws(GLibError) in
            do throws(GLibError) {
                return try startedLibrary().show(notification, capabilities: capabilities, replacing: earlier)
            } catch {
                // Restart libnotify, which may still be connected to a server that has gone.
                library = nil
                throw error
            }
        } then: { [self] in
            finishSending(notification, $0, completion)
        }
    }

    private func finishSending(
        _ notification: Notification, _ result: Result<UInt32?, GLibError>, _ completion: Completion
    ) {
        isSending = false
        stopLibrarySoon()
        switch result {
        case .success(let serverID?):
            open[notification.id] = Open(serverID: serverID, actions: notification.actions)
            if notification.playsSound { playSoundIfServerCannot() }
            completion(nil)
        case .success(nil): completion(nil)
        case .failure(let error): completion(error)
        }
        let signals = heldSignals
        heldSignals = []
        signals.forEach(received)
        work()
    }

    private nonisolated func startedLibrary() throws(GLibError) -> Libnotify {
        if let library { return library }
        let started = try Libnotify()
        library = started
        return started
    }

    /// Runs a job on libnotify's thread. The empty completion handler makes the job release `self` on the
    /// main loop, where the subscriptions call back.
    private func onThread(_ job: @escaping @Sendable () -> Void) { thread.run(job, then: { _ in }) }

    private func stopLibrary() { onThread { [self] in library = nil } }

    private func stopLibrarySoon() {
        linger = MainLoop.after(milliseconds: Self.lingerMilliseconds) { [weak self] in self?.stopLibrary() }
    }

    /// Plays the sound if the server cannot, once for all the popups of one second.
    private func playSoundIfServerCannot() {
        guard !capabilities.contains("sound"), lastSound != WallClock.now else { return }
        lastSound = WallClock.now
        SoundPlayer.play(unlessSilencedOn: bus)
    }

    /// Forgets the open popups, since a new server counts its ids from 1 again.
    private func serverChanged(isThere: Bool) {
        let gone = open.keys.sorted()
        open = [:]
        heldSignals = []
        stopLibrary()
        for id in gone { observer(.closed(id: id)) }
        if isThere { observer(.serverAppeared) }
    }

    private func received(_ signal: Bus.Signal) {
        guard let serverID = signal.arguments[0]?.int else { return }
        guard let (id, popup) = open.first(where: { $0.value.serverID == serverID }) else {
            if isSending { heldSignals.append(signal) }
            return
        }
        switch signal.member {
        case "NotificationClosed":
            open[id] = nil
            observer(.closed(id: id))
        case "ActivationToken": open[id]?.activationToken = signal.arguments[1]?.string
        case "ActionInvoked":
            popup.actions.first { $0.key == signal.arguments[1]?.string }?.perform(popup.activationToken)
        default: break
        }
    }
}
