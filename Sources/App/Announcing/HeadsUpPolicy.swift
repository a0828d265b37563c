import Access
import Config
import Gets

extension Config {
    /// The config for popups. A heads-up comes unasked and tells a GET's time, so behind the lock there is none
    /// where that would give the code away.
    package func forPopups(isLockOn: Bool) -> Config {
        guard isLockOn else { return self }
        let request = AccessRequest.getTime(
            candidates: GetTable(enabledKinds.filter(notify.givesHeadsUp)).count)
        let verdict = AccessPolicy(lock: .open, isPasswordFresh: false).verdict(
            on: request, isSeenByOthers: false)
        var config = self
        if verdict != .allowed { config.notify.headsUp = 0 }
        return config
    }
}
