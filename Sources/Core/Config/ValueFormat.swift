import Gets
import Support

/// How one type of value is read from gets.toml and written back.
struct ValueFormat<Value>: Sendable {
    let write: @Sendable (Value) -> TOMLValue?
    let read: @Sendable (TOMLNode) throws(ConfigError) -> Value
}

extension ValueFormat<Bool> {
    static let boolean = Self(write: TOMLValue.boolean) { node throws(ConfigError) in try node.boolean() }
}

extension ValueFormat<Int> {
    static func integer(in range: ClosedRange<Int>) -> Self {
        Self(write: TOMLValue.integer) { node throws(ConfigError) in try node.integer(in: range) }
    }

    static func span(upTo longest: Int) -> Self {
        let expected = Message(
            "a time such as \"5m\" or \"90s\" (up to {longest}) or \"off\"",
            ["longest": Span.text(seconds: longest)])
        return Self(
            write: { .string(Span.text(seconds: $0)) },
            read: { node throws(ConfigError) in
                node.isOff
                    ? 0
                    : try node.text(expected) { Span.seconds(in: $0).flatMap { $0 <= longest ? $0 : nil } }
            })
    }
}

extension ValueFormat<Int?> {
    /// A count, where 0 and "off" mean no limit.
    static let cap = Self(
        write: { $0.map(TOMLValue.integer) },
        read: { node throws(ConfigError) in node.isOff ? 0 : try node.integer(in: 0...Limits.horizonGets) })

    static func optionalInteger(in range: ClosedRange<Int>) -> Self {
        Self(write: cap.write) { node throws(ConfigError) in try node.integer(in: range) }
    }
}

extension ValueFormat<Tier> {
    static let tier = Self(
        write: { .string($0.rawValue) },
        read: { node throws(ConfigError) in
            try node.text("ultra-rare, rare or common") { Tier(rawValue: Catalogue.normalised($0)) }
        })
}

extension ValueFormat<[QuietHours]> {
    static let quietHours = Self(
        write: {
            $0.count > 1
                ? .array($0.map { .string($0.description) }) : .string($0.first?.description ?? "off")
        },
        read: { node throws(ConfigError) in
            let expected: Message =
                "two different times such as \"23:00-07:00\", or days such as \"mon-fri 09:00-12:00\""
            return try node.items.filter { !$0.isOff }.map { item throws(ConfigError) in
                try item.text(expected, read: QuietHours.init)
            }
        })
}

extension ValueFormat<[String]> {
    static func texts(_ expected: Message) -> Self {
        Self(
            write: { .array($0.map(TOMLValue.string)) },
            read: { node throws(ConfigError) in
                try node.items.map { item throws(ConfigError) in try item.text(expected) }
            })
    }
}

extension ValueFormat<String?> {
    static let folder = Self(
        write: { $0.map(TOMLValue.string) }, read: { node throws(ConfigError) in try node.folder() })
}

extension ValueFormat<String> {
    static let iconURL = Self(write: TOMLValue.string) { node throws(ConfigError) in
        try node.text("an http or https address with {domain} in it") { url in
            let isWeb = ["http://", "https://"].contains(where: url.lowercased().hasPrefix)
            return isWeb && url.firstRange(of: "{domain}") != nil ? url : nil
        }
    }
}
