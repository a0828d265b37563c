import Config
import Gets
import Support

/// What a status bar shows, and until when. It names no coming GET's account, kind or digits.
package struct BarLine: Equatable {
    package let text: String
    package let tooltip: String
    /// For the bar's style sheet.
    package let classes: [String]
    /// Nil if time alone does not change it.
    package let expiry: Int?

    /// `live` are the GETs that are valid now. A shared screen is told neither their codes nor when the next comes.
    package init(live: [Get], next: NextGet?, now: Int, showsCodes: Bool, isShared: Bool) {
        let isHidden = isShared || !showsCodes
        if let get = live.min(by: { $0.kind.tier < $1.kind.tier }) {
            text = isHidden ? "GET!" : "\(get.code) \(get.kind.title)"
            tooltip = isHidden ? "One of your codes is a GET" : get.account.title
            classes = ["get"] + (isHidden ? [] : [get.kind.tier.rawValue])
            expiry = min(get.expiry, next?.time ?? get.expiry)
        } else if let next, isShared {
            text = "GET in …"
            tooltip = "Hidden while the screen is shared"
            classes = ["waiting"]
            expiry = next.time
        } else if let next {
            let wait = next.time - now
            let unit = Self.units.first { wait > 2 * $0.seconds } ?? (60, "min")
            // Rounded up, so that the last minute is "1 min".
            let count = (wait + unit.seconds - 1) / unit.seconds
            text = "GET in \(count) \(unit.name)"
            tooltip = "The next GET is \(next.tier.rawValue)"
            classes = ["waiting"]
            expiry = next.time - (count - 1) * unit.seconds
        } else {
            text = "No GET"
            tooltip = "No GET is coming"
            classes = ["none"]
            expiry = nil
        }
    }

    /// For a keyring that cannot be read.
    package init(fault: Failure) {
        text = "Keyring closed"
        tooltip = fault.message
        classes = ["closed"]
        expiry = nil
    }

    private static let units: [(seconds: Int, name: String)] = [(86_400, "days"), (3600, "h")]
}
