import Gets
import Support

extension Config {
    /// Reads the text of a gets.toml, all or nothing. `ConfigReading` is for one that may have mistakes.
    package init(toml: String) throws(ConfigError) {
        try self.init(tables: Self.tables(in: toml), knowsCustomKinds: true)
    }

    /// Reads parsed tables. Unless `knowsCustomKinds`, a switch for an unknown kind is allowed.
    init(tables: [Table: [TOMLNode]], knowsCustomKinds: Bool) throws(ConfigError) {
        self.init()
        catalogue = Catalogue(custom: try Self.customKinds(tables[.custom, default: []].flatMap(\.items)))
        let known = Set(catalogue.names)
        for entry in try Self.entries(of: tables[.gets, default: []]) {
            if !known.contains(entry.name) {
                if let misplaced = Self.misplaced(entry) { throw misplaced }
                if knowsCustomKinds { throw entry.error(catalogue.complaint(aboutUnknown: entry.key)) }
            }
            switches[entry.name] = try entry.boolean()
        }
        for node in tables[.follow, default: []].flatMap(\.items) { try read(follow: node) }
        for table in Table.allCases where !table.settings.isEmpty {
            try read(table, from: Self.entries(of: tables[table, default: []]))
        }
    }

    static func tables(in toml: String) throws(ConfigError) -> [Table: [TOMLNode]] {
        var tables: [Table: [TOMLNode]] = [:]
        for node in try TOMLNode.parse(toml).entries() {
            guard let table = Table(rawValue: node.name) else { throw unknown(node, in: nil) }
            tables[table, default: []].append(node)
        }
        return tables
    }

    private mutating func read(_ table: Table, from entries: [TOMLNode]) throws(ConfigError) {
        for entry in entries {
            if let setting = table.settings.first(where: { $0.key == entry.name }) {
                try setting.read(entry, into: &self)
            } else if table == .notify, entry.name == Migrations.dailyLimitKey {
                if !entry.isOff, notify.dailyBest == nil { try Settings.dailyBest.read(entry, into: &self) }
            } else {
                throw Self.unknown(entry, in: table)
            }
        }
    }

    private mutating func read(follow node: TOMLNode) throws(ConfigError) {
        let entries = try Self.entries(of: [node])
        guard !entries.isEmpty else { throw node.error("this [[follow]] needs a \"folder\"") }
        for entry in entries {
            guard entry.name == "folder" else { throw Self.unknown(entry, in: .follow) }
            if let folder = try entry.folder(), !followedFolders.contains(folder) {
                followedFolders.append(folder)
            }
        }
    }

    /// Returns the tables' entries, refusing a key that is set twice in different spellings, as `Sound` and `sound`.
    private static func entries(of tables: [TOMLNode]) throws(ConfigError) -> [TOMLNode] {
        var entries = [TOMLNode]()
        var lines = [String: Int]()
        for table in tables { entries += try table.entries() }
        for entry in entries {
            if let earlier = lines.updateValue(entry.line, forKey: entry.name) {
                throw entry.error("{key} is already set on line {line}", ["line": String(earlier)])
            }
        }
        return entries
    }

    private static func customKinds(_ tables: [TOMLNode]) throws(ConfigError) -> [Kind] {
        var kinds = [Kind]()
        var names = Set<String>()
        var spelledCodes = 0
        for table in tables {
            var name = String?.none
            var title = String?.none
            var masks = [Mask]()
            for entry in try entries(of: [table]) {
                switch entry.name {
                case "name": name = try customName(entry, taken: &names)
                case "title": title = try entry.text("some text")
                case "codes": for item in entry.items { masks.append(try mask(item)) }
                default: throw unknown(entry, in: .custom)
                }
            }
            guard let name else { throw table.error("this [[custom]] needs a \"name\"") }
            guard !masks.isEmpty else {
                throw table.error("the custom kind {name} needs \"codes\"", ["name": name.quoted])
            }
            spelledCodes += masks.reduce(0) { $0 + $1.count }
            guard spelledCodes <= Limits.customCodes else {
                throw table.error(
                    "custom masks spell out more than the limit of {limit} codes",
                    ["limit": Limits.customCodes])
            }
            kinds.append(Kind(custom: name, title: title, masks: masks))
        }
        return kinds
    }

    private static func customName(_ entry: TOMLNode, taken: inout Set<String>) throws(ConfigError) -> String
    {
        let name = Catalogue.normalised(try entry.text("a name"))
        // A released version allowed a custom kind called "moments", so that name stays allowed.
        guard !Catalogue.groupNames.contains(name) || name == Family.moments.rawValue else {
            throw entry.error("{name} is the name of a tier or a type; choose another", ["name": name.quoted])
        }
        guard taken.insert(name).inserted else {
            throw entry.error("there is already a custom kind {name}", ["name": name.quoted])
        }
        return name
    }

    private static func mask(_ item: TOMLNode) throws(ConfigError) -> Mask {
        if case .integer = item.value { throw item.error(ConfigError.unquotedCode) }
        // Authenticators show a code as "140 389".
        return try item.text("masks of six digits, letters or ?") { Mask($0.filter { !$0.isWhitespace }) }
    }

    private static func unknown(_ entry: TOMLNode, in section: Table?) -> ConfigError {
        if let misplaced = misplaced(entry) { return misplaced }
        let known = section?.keys ?? Table.allCases.map(\.rawValue)
        if let nearest = entry.name.nearest(in: known) {
            return entry.error(
                section == nil
                    ? "unknown table {key}; did you mean {nearest}?"
                    : "unknown key {key}; did you mean {nearest}?", ["nearest": nearest.quoted])
        }
        return entry.error(
            section == nil
                ? "unknown table {key}; there are {known}" : "unknown key {key}; there are {known}",
            ["known": known.joined(separator: ", ")])
    }

    /// Returns the error for a valid key under the wrong heading, or nil if the key belongs nowhere.
    private static func misplaced(_ entry: TOMLNode) -> ConfigError? {
        let home =
            Table.allCases.first { $0.keys.contains(entry.name) }
            ?? (Catalogue().names.contains(entry.name) ? .gets : nil)
        return home.map { entry.error("{key} belongs under {table}", ["table": $0.heading]) }
    }
}
