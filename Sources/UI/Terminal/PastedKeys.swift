// Keeps keys out of messages. A message may quote an argument, and somebody may have pasted a URI there.
extension StringProtocol {
    package var holdsKey: Bool { keyStart != nil }

    var withoutKey: String {
        guard let keyStart else { return String(self) }
        return self[..<keyStart] + "…" + self[keyStart...].drop { $0 != "\"" && $0 != ";" }
    }

    private var keyStart: Index? {
        indices.first { index in
            ["secret=", "data=", "steam://"].contains { self[index...].prefix($0.count).lowercased() == $0 }
        }
    }
}
