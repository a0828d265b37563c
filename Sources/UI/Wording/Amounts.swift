import Support

extension BinaryInteger {
    /// The number with its noun: "1 account", "1,200 accounts".
    package func counted(_ noun: String, plural: String? = nil) -> String {
        "\(grouped) \(magnitude == 1 ? noun : plural ?? noun + "s")"
    }
}

/// A length of time in words: "45 seconds", "2 years".
package func spoken(seconds: Double) -> String { Message.duration(seconds: seconds).text }
