extension Failure {
    /// What went wrong. Only this and a failure's values are compared, stored or sent, so a case keeps its name.
    package enum Code: String, CaseIterable, Codable, Sendable {
        case other, unexpected, place, english
        case unreadableInput, configMistake

        var remedy: Remedy? { nil }
    }
}
