import Platform

/// The state of a keyring that saves each change before it acknowledges it. While its files stay as they are and it stays
/// unlocked, it holds the same. Its signals cannot prove that, since GNOME Keyring sends none for a new value.
package struct KeyringRevision: Sendable {
    private let bus: Bus
    private let collections: [Bus.Endpoint]
    private let quirks: any Quirks
    private let files: [String: [Int]]

    /// Nil unless every program of the user's may read this keyring, and its files show every change to our items.
    init?(_ session: Session) throws(GLibError) {
        quirks = session.provider.quirks
        guard quirks.millisecondsToSave == nil, !quirks.asksEachProgram else { return nil }
        files = Self.versions(of: quirks.files)
        var open: [Bus.Endpoint] = []
        for collection in try session.collections() where try !session.isLocked(collection) {
            if Files.name(of: collection) != "session" {
                open.append(session.endpoint("Collection", at: collection))
            } else if try !session.search(collection, for: [["application": "checkem"]])[0].isEmpty {
                // The session's collection has no file.
                return nil
            }
        }
        guard !files.isEmpty, !open.isEmpty else { return nil }
        bus = session.bus
        collections = open
    }

    /// Whether the same run of the provider answers, and has locked nothing.
    package var isUnlocked: Bool {
        collections.allSatisfy { (try? bus.call($0.get("Locked").timeout(seconds: 1)))?[0]?.bool == false }
    }

    /// Whether its files are as they were.
    package var hasSameFiles: Bool { Self.versions(of: quirks.files) == files }

    private static func versions(of paths: [String]) -> [String: [Int]] {
        Dictionary(paths.map { ($0, Files.version(of: $0) ?? []) }) { first, _ in first }
    }
}
