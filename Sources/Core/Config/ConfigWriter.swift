extension Config {
    /// The commented default, config/gets.toml, from which the first edit starts.
    package static var template: String {
        let preface = """
            # Check 'em: which codes are GETs, and how you hear of them.
            # Save this file and checkemd follows at once. Every key is optional; these are the defaults.
            """
        return ([preface] + Table.allCases.map(\.template)).joined(separator: "\n\n") + "\n"
    }

    /// The config in its own shape, with every default filled in and every kind's switch worked out.
    package var document: [String: TOMLValue] {
        var understood = self
        understood.notify.dailyBest = notify.dailyBest ?? 0
        return Dictionary(
            uniqueKeysWithValues: Table.allCases.map { ($0.rawValue, understood.value(of: $0)) })
    }

    func value(of table: Table) -> TOMLValue {
        switch table {
        case .gets:
            .table(Dictionary(catalogue.kinds.map { ($0.name, .boolean($0.isOn(under: switches))) }) { $1 })
        case .follow: .array(followedFolders.map { .table(["folder": .string($0)]) })
        case .custom:
            .array(
                catalogue.kinds.filter { $0.family == .custom }.map {
                    .table([
                        "name": .string($0.name), "title": .string($0.headline.text),
                        "codes": .array($0.masks.map { .string($0.text) }),
                    ])
                })
        default: .table(table.settings.reduce(into: [:]) { $0[$1.key] = $1.value(in: self) })
        }
    }
}

extension Table {
    fileprivate var template: String {
        switch self {
        case .gets:
            """
            # A kind's own line beats its type's, and its type's beats its tier's.
            # "checkem gets" lists them all.
            [gets]
            ultra-rare = true
            rare = true
            common = false
            # physics = false
            # palindrome = true
            """
        case .custom:
            """
            # Your own kinds. In a mask, ? is any digit, and a letter is the same digit wherever it appears.
            # [[custom]]
            # name = "birthday"
            # title = "Birthday GET"
            # codes = ["140389", "??1337"]
            """
        case .follow:
            """
            # A folder that a phone's backups arrive in; "checkem follow FOLDER" adds one.
            # [[follow]]
            # folder = "~/Sync/Aegis"
            """
        default: ([heading] + settings.map(\.templateLine)).joined(separator: "\n")
        }
    }
}

extension AnySetting {
    fileprivate var templateLine: String {
        let commentColumn = 30
        let line = example.map { "# \(key) = \($0)" } ?? "\(key) = \(value(in: Config())?.literal ?? "")"
        return line + String(repeating: " ", count: max(2, commentColumn - line.count)) + "# \(comment)"
    }
}
