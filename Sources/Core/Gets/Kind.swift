import Support

/// A named set of six-digit codes, or a moment.
package final class Kind: Sendable {
    /// How many six-digit codes there are.
    package static let allCodes: Int = 1_000_000

    /// The name as the config spells it: "near-sexts".
    package let name: String
    package let family: Family
    /// The name that people read: "Near sextuples".
    package let label: Message
    /// What its badge shows: up to four characters.
    package let symbol: String
    /// Which codes count, in a few words.
    package let criterion: Message
    package let masks: [Mask]
    /// The kind's codes, distinct and ascending. Only a moment has none.
    package let codes: [Int32]
    /// What makes it a moment, if it is one.
    package let coincidence: Coincidence?
    /// How many of the million codes match at one instant, which gives its tier and its rank.
    package let count: Int
    /// What the popup says of it: "Check those quints".
    package let catchphrase: Message
    private let customTitle: String?
    private let meanings: [Int32: Message]

    init(
        _ name: String, _ family: Family, symbol: String, label: Message, customTitle: String? = nil,
        catchphrase: Message, criterion: Message, masks: [Mask], except: Mask? = nil,
        meanings: [Int32: Message] = [:], moment: (coincidence: Coincidence, count: Int)? = nil
    ) {
        let excluded = Set(except?.codes ?? [])
        var codes: [Int32] = []
        for code in masks.flatMap(\.codes).sorted() where code != codes.last && !excluded.contains(code) {
            codes.append(code)
        }
        self.name = name
        self.family = family
        self.label = label
        self.symbol = symbol
        self.criterion = criterion
        self.masks = masks
        self.codes = codes
        coincidence = moment?.coincidence
        count = moment?.count ?? codes.count
        self.customTitle = customTitle
        self.catchphrase = catchphrase
        self.meanings = meanings
    }

    /// Makes one of the user's own kinds, which needs at least one mask.
    package convenience init(custom name: String, title: String? = nil, masks: [Mask]) {
        let label =
            name.printable.prefix(1).uppercased() + name.printable.dropFirst().replacing("-", with: " ")
        let firstMasks = masks.prefix(4).map(\.text).joined(separator: " ") + (masks.count > 4 ? " …" : "")
        self.init(
            name.printable, .custom, symbol: String(name.uppercased().unicodeScalars.prefix(1)).printable,
            label: Message("{name}", ["name": label]), customTitle: title?.printable,
            catchphrase: "Check 'em",
            criterion: Message("{masks}", ["masks": firstMasks]), masks: masks)
    }

    /// The title of its popups: "Quints GET!!".
    package var headline: Message {
        if let customTitle { return Message("{title}", ["title": customTitle]) }
        return Message(
            "{kind} GET{marks}", ["kind": label, "marks": String(repeating: "!", count: tier.bangs)])
    }

    package var tier: Tier { Tier(codes: count) }

    /// A typical member, for showing what the kind looks like. A moment has none.
    package var example: String? { codes.isEmpty ? nil : codes[(codes.count - 1) * 5 / 13].padded(to: 6) }

    /// Whether its codes are few enough to be shown all at once, and to be worth collecting one by one.
    package var isSmall: Bool { coincidence == nil && tier != .common }

    /// Explains why a constant's digits are special, such as "π = 3.14159…".
    package func significance(of code: String) -> Message? { Self.number(of: code).flatMap { meanings[$0] } }

    package func contains(_ code: String) -> Bool {
        Self.number(of: code).map(contains) ?? false
    }

    func contains(_ number: Int32) -> Bool {
        var range = codes.indices
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            if codes[middle] == number { return true }
            range = codes[middle] < number ? middle + 1..<range.upperBound : range.lowerBound..<middle
        }
        return false
    }

    /// Returns a code's last six digits, by which it is judged, or nil for a shorter code or Steam's.
    package static func number(of code: String) -> Int32? {
        let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
        return code.utf8.count >= 6 && code.utf8.allSatisfy(digits.contains) ? Int32(code.suffix(6)) : nil
    }
}

extension Kind: Equatable {
    package static func == (left: Kind, right: Kind) -> Bool {
        left === right
            || (left.name, left.masks, left.headline.text) == (right.name, right.masks, right.headline.text)
    }
}
