import Platform

/// Keeps popups in the session's language. This service starts before the desktop has told systemd what that is.
@MainActor
final class SessionLanguage {
    private let variables = SessionEnvironment(UserLanguage.variables)
    private var isKnown = false

    /// Make it before any thread starts.
    init() { variables.reserve() }

    /// A new notification server means a new session, which may speak another language.
    func serverAppeared() { isKnown = false }

    /// Calls `finish` once popups would be worded rightly. Only the first popup of a session waits for systemd.
    func whenKnown(over bus: Bus, _ finish: @escaping MainLoop.Handler) {
        guard !isKnown else { return finish() }
        variables.adopt(over: bus) { [self] in
            isKnown = true
            UserLanguage.reload()
            finish()
        }
    }
}
