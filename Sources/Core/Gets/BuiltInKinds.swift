import Support

extension Kind {
    /// Among kinds of equal count, the earlier one here wins.
    package static let builtIn: [Kind] = [
        pattern(
            "sexts", "×6", .repetitions, "those sextuples", "six equal digits", "AAAAAA",
            displayName: "Sextuples"),
        pattern("units", "001", .roundNumbers, "that lonely unit", "starts with 00000", "00000?"),
        pattern("hundred-thousands", "100k", .roundNumbers, "those zeros", "ends with 00000", "?00000"),
        pattern(
            "counting", "123", .sequences, "that count", "six digits counting up or down",
            "012345 123456 234567 345678 456789 567890 543210 654321 765432 876543 987654 098765"),
        constant(
            "fibonacci", "Fib", .sequences, "Fibonacci", "those rabbits",
            [112358: "1, 1, 2, 3, 5, 8", 011235: "0, 1, 1, 2, 3, 5"]),
        constant("pi", "π", .maths, "Pi", "that slice of pi", [314159: "π = 3.14159…"]),
        constant(
            "tau", "τ", .maths, "Tau", "that full turn", [628318: "τ = 6.28318…", 628319: "τ ≈ 6.28319"]),
        constant("e", "e", .maths, "Euler's number", "that natural growth", [271828: "e = 2.71828…"]),
        constant("phi", "φ", .maths, "Golden ratio", "those proportions", [161803: "φ = 1.61803…"]),
        constant("root-two", "√2", .maths, "Root two", "that diagonal", [141421: "√2 = 1.41421…"]),
        constant(
            "apery", "ζ", .maths, "Apéry's constant", "that zeta",
            [120205: "ζ(3) = 1.20205…", 120206: "ζ(3) ≈ 1.20206"]),
        constant(
            "euler-gamma", "γ", .maths, "Euler's gamma", "that harmony",
            [057721: "γ = 0.57721…", 057722: "γ ≈ 0.57722"]),
        physics(
            "light-speed", "c", "Light speed", "that speed", (299792, "c = 299,792 km/s"),
            notation: (299108, "c = 2.99 × 10⁸ m/s")),
        physics(
            "planck", "h", "Planck constant", "that quantum", (662607, "h = 6.62607 × 10⁻³⁴ J s"),
            notation: (661034, "h = 6.6 × 10⁻³⁴ J s")),
        physics(
            "avogadro", "mol", "Avogadro constant", "that mole", (602214, "6.02214 × 10²³ per mole"),
            notation: (601023, "6.0 × 10²³ per mole")),
        physics(
            "gravitation", "G", "Gravitation", "that pull", (667430, "G = 6.67430 × 10⁻¹¹"),
            notation: (671011, "G = 6.7 × 10⁻¹¹")),
        physics(
            "elementary-charge", "e⁻", "Elementary charge", "that spark", (160218, "e = 1.60218 × 10⁻¹⁹ C"),
            notation: (161019, "e = 1.6 × 10⁻¹⁹ C")),
        physics(
            "boltzmann", "k", "Boltzmann constant", "that entropy", (138065, "k = 1.38065 × 10⁻²³ J/K"),
            notation: (141023, "k = 1.4 × 10⁻²³ J/K")),
        constant(
            "fine-structure", "α", .physics, "Fine structure", "that coupling",
            [137036: "α = 1/137.036", 000730: "α = 0.00730"]),
        physics(
            "permittivity", "ε₀", "Permittivity", "that vacuum", (885419, "ε₀ = 8.85419 × 10⁻¹² F/m"),
            notation: (891012, "ε₀ = 8.9 × 10⁻¹² F/m")),
        pattern("repeated-twos", "ABAB", .repetitions, "those pairs", "ABABAB", "ABABAB"),
        pattern("tens", "010", .roundNumbers, "those zeros", "starts with 0000", "0000??"),
        pattern(
            "near-counting", "12?", .sequences, "that near count", "the first or last five count up",
            "01234? 12345? 23456? 34567? 45678? 56789? 67890? ?01234 ?12345 ?23456 ?34567 ?45678 ?56789 ?67890"
        ),
        pattern("quints", "×5", .repetitions, "those quints", "a run of five equal digits", "AAAAA? ?AAAAA"),
        pattern(
            "near-sexts", "5/6", .repetitions, "those near sextuples", "one digit exactly five times",
            "?AAAAA A?AAAA AA?AAA AAA?AA AAAA?A AAAAA?", except: "AAAAAA", displayName: "Near sextuples"),
        pattern("palindrome", "ABA", .sequences, "it both ways", "ABCCBA", "ABCCBA"),
        pattern("repeated-threes", "ABC", .repetitions, "that repeat", "ABCABC", "ABCABC"),
        pattern(
            "quads", "×4", .repetitions, "those quads", "a run of four equal digits", "AAAA?? ?AAAA? ??AAAA"),
        trips,
        Kind(
            "power-of-two", .maths, symbol: "2ⁿ", cheer: "Check that doubling", rule: "2¹⁰ to 2¹⁹",
            masks: (10...19).compactMap { Mask((1 << $0).padded(to: 6)) },
            meanings: Dictionary(uniqueKeysWithValues: (10...19).map { (1 << $0, "2 to the power of \($0)") })
        ),
        pattern(
            "stairs", "1122", .sequences, "those stairs", "AABBCC, rising or falling by one",
            steps { [$0, $0, $1, $1, $2, $2] }),
        pattern(
            "pyramid", "121", .sequences, "that pyramid", "ABCCBA, rising or falling by one",
            steps { [$0, $1, $2, $2, $1, $0] }),
        pattern(
            "binary", "01", .repetitions, "those bits", "only 0 and 1",
            (0..<64).map { $0.padded(to: 6, radix: 2) }.joined(separator: " ")),
        pattern(
            "double-trips", "3+3", .repetitions, "those double trips", "AAABBB", "AAABBB", except: "AAAAAA"),
        pattern("rotator", "180°", .sequences, "it upside down", "the same upside down", rotators),
        moment("echo", "=", .echo, count: 1, "The same code twice running", "the same code twice running"),
        moment(
            "twins", "1=1", .twins, count: 1, "Two of your accounts agree", "two accounts show the same code"),
        moment("today", "date", .today, count: 3, "Check the calendar: that's today", "today's date"),
        moment(
            "clock", "time", .clock, count: 30, "Check the clock: that's the time",
            "the time of day, as HHMMSS"),
    ]

    /// So common that no tier or type turns it on: only its own name does.
    package static let trips: Kind = pattern(
        "trips", "×3", .repetitions, "those trips", "a run of three equal digits",
        "AAA??? ?AAA?? ??AAA? ???AAA")

    private static func pattern(
        _ name: String, _ symbol: String, _ family: Family, _ object: String, _ rule: String, _ masks: String,
        except: String? = nil, displayName: String? = nil
    ) -> Kind {
        Kind(
            name, family, symbol: symbol, displayName: displayName, cheer: "Check \(object)", rule: rule,
            masks: masks.split(separator: " ").compactMap { Mask(String($0)) },
            except: except.flatMap(Mask.init))
    }

    private static func constant(
        _ name: String, _ symbol: String, _ family: Family, _ displayName: String, _ object: String,
        _ meanings: [Int32: String]
    ) -> Kind {
        let codes = meanings.keys.sorted().map { $0.padded(to: 6) }
        return Kind(
            name, family, symbol: symbol, displayName: displayName, cheer: "Check \(object)",
            rule: codes.joined(separator: " or "),
            masks: codes.compactMap(Mask.init), meanings: meanings)
    }

    /// A constant by its leading digits, and by the digits of its scientific notation.
    private static func physics(
        _ name: String, _ symbol: String, _ displayName: String, _ object: String, _ leading: (Int32, String),
        notation: (Int32, String)
    ) -> Kind {
        let mantissa = notation.1.prefix { $0 != "×" }.filter { $0.isASCII && $0.isNumber }
        let exponent = String(notation.0).dropFirst(mantissa.count + 2)
        return constant(
            name, symbol, .physics, displayName, object,
            [leading.0: leading.1, notation.0: "\(notation.1), so \(mantissa) 10 \(exponent)"])
    }

    private static func moment(
        _ name: String, _ symbol: String, _ coincidence: Coincidence, count: Int, _ cheer: String,
        _ rule: String
    ) -> Kind {
        Kind(
            name, .moments, symbol: symbol, cheer: cheer, rule: rule, masks: [], moment: (coincidence, count))
    }

    /// The codes that `arrange` makes of three digits in a row, rising and falling.
    private static func steps(_ arrange: (Int, Int, Int) -> [Int]) -> String {
        (0...7).flatMap { [arrange($0, $0 + 1, $0 + 2), arrange($0 + 2, $0 + 1, $0)] }
            .map { $0.map(String.init).joined() }.joined(separator: " ")
    }

    private static var rotators: String {
        let turns = [("0", "0"), ("1", "1"), ("8", "8"), ("6", "9"), ("9", "6")]
        var codes = [""]
        for _ in 0..<3 { codes = codes.flatMap { inner in turns.map { $0 + inner + $1 } } }
        return codes.joined(separator: " ")
    }
}
