import Platform
import Support

/// The steps of the first run, which are the same in the window and in a terminal.
package enum SetupStep: String, CaseIterable, Codable, Sendable {
    case accounts, password, recovery, popups, hotkey, browser, practice

    package var title: Message {
        switch self {
        case .accounts: "Bring Your Accounts"
        case .password: "Keep Them Safe"
        case .recovery: "A Way Back In"
        case .popups: "Hear of Your GETs"
        case .hotkey: "A Key for Codes"
        case .browser: "Fill Codes in the Browser"
        case .practice: "Catch a GET"
        }
    }
}

/// How far the first run has come, so that it goes on where it was left.
package struct SetupProgress: Sendable {
    /// A first run that has not moved for this long counts as abandoned.
    private static let timeoutSeconds = 3600

    private let file: StateFile<[SetupStep]>

    package init(_ locations: Locations) { file = locations.file(.setup) }

    /// The steps that are left, or nil if the first run has never begun. An unreadable record counts as finished.
    package var remaining: [SetupStep]? {
        do { return try file.read() } catch { return [] }
    }

    /// Whether a first run is under way, and has yet to come to this step.
    package func isAboutToAsk(_ step: SetupStep, now: Int) -> Bool {
        guard remaining?.contains(step) == true, let facts = Files.facts(of: file.path) else { return false }
        return abs(now - facts.modified / 1000) < Self.timeoutSeconds
    }

    package func record(remaining steps: [SetupStep]) throws(Failure) { try file.set(steps) }
}
