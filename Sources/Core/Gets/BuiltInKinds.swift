import Support

extension Kind {
    /// The built-in kinds. Among those with equally many codes, the earlier one wins.
    package static let builtIn: [Kind] = [
        pattern(
            "sexts", "×6", .repetitions, "Sextuples", "Check those sextuples", "six equal digits", "AAAAAA"),
        pattern(
            "units", "001", .roundNumbers, "Units", "Check that lonely unit", "starts with 00000", "00000?"),
        pattern(
            "hundred-thousands", "100k", .roundNumbers, "Hundred thousands", "Check those zeros",
            "ends with 00000", "?00000"),
        pattern(
            "counting", "123", .sequences, "Counting", "Check that count", "six digits counting up or down",
            "012345 123456 234567 345678 456789 567890 543210 654321 765432 876543 987654 098765"),
        constant(
            "fibonacci", "Fib", .sequences, "Fibonacci", "Check those rabbits",
            [112358: "1, 1, 2, 3, 5, 8", 011235: "0, 1, 1, 2, 3, 5"]),
        constant("pi", "π", .maths, "Pi", "Check that slice of pi", [314159: "π = 3.14159…"]),
        constant(
            "tau", "τ", .maths, "Tau", "Check that full turn",
            [628318: "τ = 6.28318…", 628319: "τ ≈ 6.28319"]),
        constant("e", "e", .maths, "Euler's number", "Check that natural growth", [271828: "e = 2.71828…"]),
        constant("phi", "φ", .maths, "Golden ratio", "Check those proportions", [161803: "φ = 1.61803…"]),
        constant("root-two", "√2", .maths, "Root two", "Check that diagonal", [141421: "√2 = 1.41421…"]),
        constant(
            "apery", "ζ", .maths, "Apéry's constant", "Check that zeta",
            [120205: "ζ(3) = 1.20205…", 120206: "ζ(3) ≈ 1.20206"]),
        constant(
            "euler-gamma", "γ", .maths, "Euler's gamma", "Check that harmony",
            [057721: "γ = 0.57721…", 057722: "γ ≈ 0.57722"]),
        // A physical constant counts by its leading digits, and by the digits of its scientific notation.
        constant(
            "light-speed", "c", .physics, "Light speed", "Check that speed",
            [299792: "c = 299,792 km/s", 299108: "c = 2.99 × 10⁸ m/s, so 299 10 8"]),
        constant(
            "planck", "h", .physics, "Planck constant", "Check that quantum",
            [662607: "h = 6.62607 × 10⁻³⁴ J s", 661034: "h = 6.6 × 10⁻³⁴ J s, so 66 10 34"]),
        constant(
            "avogadro", "mol", .physics, "Avogadro constant", "Check that mole",
            [602214: "6.02214 × 10²³ per mole", 601023: "6.0 × 10²³ per mole, so 60 10 23"]),
        constant(
            "gravitation", "G", .physics, "Gravitation", "Check that pull",
            [667430: "G = 6.67430 × 10⁻¹¹", 671011: "G = 6.7 × 10⁻¹¹, so 67 10 11"]),
        constant(
            "elementary-charge", "e⁻", .physics, "Elementary charge", "Check that spark",
            [160218: "e = 1.60218 × 10⁻¹⁹ C", 161019: "e = 1.6 × 10⁻¹⁹ C, so 16 10 19"]),
        constant(
            "boltzmann", "k", .physics, "Boltzmann constant", "Check that entropy",
            [138065: "k = 1.38065 × 10⁻²³ J/K", 141023: "k = 1.4 × 10⁻²³ J/K, so 14 10 23"]),
        constant(
            "fine-structure", "α", .physics, "Fine structure", "Check that coupling",
            [137036: "α = 1/137.036", 000730: "α = 0.00730"]),
        constant(
            "permittivity", "ε₀", .physics, "Permittivity", "Check that vacuum",
            [885419: "ε₀ = 8.85419 × 10⁻¹² F/m", 891012: "ε₀ = 8.9 × 10⁻¹² F/m, so 89 10 12"]),
        pattern(
            "repeated-twos", "ABAB", .repetitions, "Repeated twos", "Check those pairs", "ABABAB", "ABABAB"),
        pattern("tens", "010", .roundNumbers, "Tens", "Check those zeros", "starts with 0000", "0000??"),
        pattern(
            "near-counting", "12?", .sequences, "Near counting", "Check that near count",
            "the first or last five count up",
            "01234? 12345? 23456? 34567? 45678? 56789? 67890? ?01234 ?12345 ?23456 ?34567 ?45678 ?56789 ?67890"
        ),
        pattern(
            "quints", "×5", .repetitions, "Quints", "Check those quints", "a run of five equal digits",
            "AAAAA? ?AAAAA"),
        pattern(
            "near-sexts", "5/6", .repetitions, "Near sextuples", "Check those near sextuples",
            "one digit exactly five times",
            "?AAAAA A?AAAA AA?AAA AAA?AA AAAA?A AAAAA?", except: "AAAAAA"),
        pattern("palindrome", "ABA", .sequences, "Palindrome", "Check it both ways", "ABCCBA", "ABCCBA"),
        pattern(
            "repeated-threes", "ABC", .repetitions, "Repeated threes", "Check that repeat", "ABCABC", "ABCABC"
        ),
        pattern(
            "quads", "×4", .repetitions, "Quads", "Check those quads", "a run of four equal digits",
            "AAAA?? ?AAAA? ??AAAA"),
        trips,
        Kind(
            "power-of-two", .maths, symbol: "2ⁿ", label: "Power of two", catchphrase: "Check that doubling",
            criterion: "2¹⁰ to 2¹⁹",
            masks: (10...19).compactMap { Mask((1 << $0).padded(to: 6)) },
            meanings: Dictionary(
                uniqueKeysWithValues: (10...19).map {
                    (1 << $0, Message("2 to the power of {exponent}", ["exponent": $0]))
                })
        ),
        pattern(
            "stairs", "1122", .sequences, "Stairs", "Check those stairs", "AABBCC, rising or falling by one",
            steps { [$0, $0, $1, $1, $2, $2] }),
        pattern(
            "pyramid", "121", .sequences, "Pyramid", "Check that pyramid", "ABCCBA, rising or falling by one",
            steps { [$0, $1, $2, $2, $1, $0] }),
        pattern(
            "binary", "01", .repetitions, "Binary", "Check those bits", "only 0 and 1",
            (0..<64).map { $0.padded(to: 6, radix: 2) }.joined(separator: " ")),
        pattern(
            "double-trips", "3+3", .repetitions, "Double trips", "Check those double trips", "AAABBB",
            "AAABBB", except: "AAAAAA"),
        pattern(
            "rotator", "180°", .sequences, "Rotator", "Check it upside down", "the same upside down", rotators
        ),
        moment(
            "echo", "=", .echo, count: 1, "Echo", "The same code twice running", "the same code twice running"
        ),
        moment(
            "twins", "1=1", .twins, count: 1, "Twins", "Two of your accounts agree",
            "two accounts show the same code"),
        moment(
            "today", "31", .today, count: 3, "Today", "Check the calendar: that's today", "today's date"),
        moment(
            "clock", "9:30", .clock, count: 30, "Clock", "Check the clock: that's the time",
            "the time of day, as HHMMSS"),
    ]

    /// Three equal digits in a row. It is so common that only its own switch turns it on, not its tier's or type's.
    package static let trips: Kind = pattern(
        "trips", "×3", .repetitions, "Trips", "Check those trips", "a run of three equal digits",
        "AAA??? ?AAA?? ??AAA? ???AAA")

    private static func pattern(
        _ name: String, _ symbol: String, _ family: Family, _ label: Message, _ catchphrase: Message,
        _ criterion: Message, _ masks: String, except: String? = nil
    ) -> Kind {
        Kind(
            name, family, symbol: symbol, label: label, catchphrase: catchphrase, criterion: criterion,
            masks: masks.split(separator: " ").compactMap { Mask(String($0)) },
            except: except.flatMap(Mask.init))
    }

    /// A kind of one or two codes, each with its meaning.
    private static func constant(
        _ name: String, _ symbol: String, _ family: Family, _ label: Message, _ catchphrase: Message,
        _ meanings: [Int32: Message]
    ) -> Kind {
        let codes = meanings.keys.sorted().map { $0.padded(to: 6) }
        let criterion = Message(
            codes.count == 1 ? "{first}" : "{first} or {last}",
            ["first": codes[0], "last": codes[codes.count - 1]])
        return Kind(
            name, family, symbol: symbol, label: label, catchphrase: catchphrase, criterion: criterion,
            masks: codes.compactMap(Mask.init), meanings: meanings)
    }

    private static func moment(
        _ name: String, _ symbol: String, _ coincidence: Coincidence, count: Int, _ label: Message,
        _ catchphrase: Message, _ criterion: Message
    ) -> Kind {
        Kind(
            name, .moments, symbol: symbol, label: label, catchphrase: catchphrase, criterion: criterion,
            masks: [], moment: (coincidence, count))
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
