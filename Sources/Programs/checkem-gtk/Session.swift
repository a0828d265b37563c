import Forecast
import Names
import OpenVault
import Platform
import Support
import Toolkit

/// All that the window has learnt from the open vault. The model drops it whole with the vault.
@MainActor
final class Session {
    let vault: OpenVault
    /// What was copied a moment ago, by account id. It is shown even where the account's codes are not.
    var takenCodes: [String: (code: String, expiry: Int)] = [:]
    var icons: [[String]: Avatar.Content] = [:]
    /// The removals that can be undone, the newest last. A toast goes when its subscription does.
    var removals: [(account: AccountInfo, toast: Subscription)] = []
    /// The account whose heads-up was clicked, and the time by which its GET has come.
    var comingGet: (account: String, latest: Int)?
    var nextGet = NextGetSearch()

    init(_ vault: OpenVault) { self.vault = vault }
}
