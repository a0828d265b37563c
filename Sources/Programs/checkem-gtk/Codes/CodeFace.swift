import Gets
import OTP
import Support

/// How one account's code looks at one moment.
struct CodeFace: Equatable {
    /// The next code comes into view this long before its turn.
    static let warning = 7

    /// Nil for a counter-based account that has not been asked for one.
    let code: String?
    let kind: Kind?
    let next: String?
    /// Nil where codes do not expire.
    let secondsLeft: Int?
    private let credential: Credential

    /// `spent` is the code that a counter-based account last gave.
    init(_ account: Account, at time: Int, kind: Kind?, spent: String? = nil) throws(Failure) {
        credential = account.credential
        guard credential.scheme != .hotp else {
            code = spent
            self.kind = nil
            next = nil
            secondsLeft = nil
            return
        }
        let expiry = credential.window(at: time).upperBound
        code = try account.code(at: time)
        self.kind = kind
        secondsLeft = expiry - time
        next = expiry - time <= Self.warning ? try account.code(at: expiry) : nil
    }

    var fractionLeft: Double { Double(secondsLeft ?? 0) / Double(credential.period) }

    /// Short enough for the inside of the ring: "27", "4m", "12h".
    var countdown: String {
        guard let seconds = secondsLeft else { return "" }
        let units = [(1, ""), (60, "m"), (3600, "h"), (86400, "d")]
        return units.first { seconds / $0.0 < 100 }.map { "\(seconds / $0.0)\($0.1)" } ?? "∞"
    }

    /// Pango markup, with trips in bold. A GET keeps its digits together, as its popup does.
    var markup: String {
        guard let code else { return Self.halved(Array(repeating: "•", count: credential.digits)) }
        guard kind == nil else { return code }
        let bold = Kind.trips.contains(code) ? Self.runs(in: code) : []
        return Self.halved(code.enumerated().map { bold.contains($0) ? "<b>\($1)</b>" : "\($1)" })
    }

    /// Beside the code: what comes next, or else what it is.
    var aside: String {
        next.map { "next \(Self.halved($0.map(String.init)))" } ?? kind?.title ?? ""
    }

    /// For a screen reader, which would read six digits as one large number.
    var speech: String {
        let digits = code?.map(String.init).joined(separator: " ") ?? "activate for a code"
        return [digits, kind?.title].compactMap { $0 }.joined(separator: ", ")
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
