import Access
import Gets
import Names
import OpenVault
import Support
import Wording

/// How one account's code looks at one moment.
struct CodeFace: Equatable {
    /// The next code comes into view this long before its turn.
    static let warning = 7

    /// The digits. For a HOTP account, or with hidden codes, they are nil until the user copies them.
    let code: String?
    let kind: Kind?
    let next: String?
    /// Nil where codes do not expire.
    let secondsLeft: Int?
    let period: Int
    private let digits: Int

    /// Without a `vault` it has no code. `taken` is the code that was just copied, which is shown even with `hidesCodes`.
    init(
        _ account: AccountInfo, at time: Int, from vault: OpenVault?, kind: Kind?, taken: String?,
        hidesCodes: Bool
    )
        throws
    {
        period = account.period
        digits = account.digits
        guard account.scheme != .hotp else {
            code = taken != nil && vault?.allows(.code) == true ? taken : nil
            self.kind = nil
            next = nil
            secondsLeft = nil
            return
        }
        let expiry = account.window(at: time).upperBound
        let current = try vault?.code(of: account, at: time)
        code = !hidesCodes || taken == current ? current : nil
        self.kind = code == nil ? nil : kind
        secondsLeft = expiry - time
        next = expiry - time <= Self.warning && !hidesCodes ? try vault?.code(of: account, at: expiry) : nil
    }

    var isEnding: Bool { secondsLeft.map { $0 <= Self.warning } ?? false }

    var fractionLeft: Double { Double(secondsLeft ?? 0) / Double(period) }

    /// The time left, short enough for the inside of the ring: "27", "4m", "12h".
    var countdown: Message {
        guard let seconds = secondsLeft else { return "" }
        // Translators: these three fit into a small ring, so each unit needs a single letter.
        let units: [(Int, Message)] = [
            (1, "{number}"), (60, "{number}m"), (3600, "{number}h"), (86400, "{number}d"),
        ]
        return units.first { seconds / $0.0 < 100 }.map { $0.1.with(["number": .number(seconds / $0.0)]) }
            ?? .verbatim("∞")
    }

    /// Pango markup, with trips underlined. A GET keeps its digits together, as its popup does.
    var markup: String {
        guard let code else { return Self.halved(Array(repeating: "•", count: digits)) }
        guard kind == nil else { return code }
        let trips = Kind.trips.contains(code) ? Self.runs(in: code) : []
        return Self.halved(code.enumerated().map { trips.contains($0) ? "<u>\($1)</u>" : "\($1)" })
    }

    /// The text beside the code: the next code, or else the GET's title.
    var aside: Message {
        next.map { Message("next {code}", ["code": Self.halved($0.map(String.init))]) } ?? kind?.headline
            ?? ""
    }

    var timeLeft: Message {
        secondsLeft.map { Message("{duration} left", ["duration": Message.duration(seconds: Double($0))]) }
            ?? ""
    }

    /// The code digit by digit, since a screen reader would read six digits as one large number.
    var speech: Message {
        let digits =
            code.map { Message.verbatim($0.map(String.init).joined(separator: " ")) } ?? "activate for a code"
        return [digits, kind?.headline].present.list
    }

    private static func halved(_ digits: [String]) -> String {
        guard digits.count >= 6 else { return digits.joined() }
        return digits[..<(digits.count / 2)].joined() + " " + digits[(digits.count / 2)...].joined()
    }

    /// The places of the digits that stand in a run of three, among the last six.
    private static func runs(in code: String) -> Set<Int> {
        let digits = Array(code.utf8)
        let starts = digits.indices.suffix(6).dropLast(2).filter { Set(digits[$0...$0 + 2]).count == 1 }
        return Set(starts.flatMap { $0...$0 + 2 })
    }
}
