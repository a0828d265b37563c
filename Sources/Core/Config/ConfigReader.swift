import Gets
import Support

extension Config {
    /// Reads the text of a gets.toml, as `TextFile` decodes it.
    package init(toml: String) throws(ConfigError) {
        self.init()
        var sections: [String: [TOMLNode]] = [:]
        for section in try TOMLNode.parse(toml).entries() {
            guard Self.sections.contains(section.name) else { throw Self.unknown(section, in: nil) }
            sections[section.name, default: []].append(section)
        }
        catalogue = Catalogue(custom: try Self.customKinds(sections["custom", default: []].flatMap(\.items)))
        let known = Set(catalogue.names)
        for entry in try Self.entries(of: sections["gets", default: []]) {
            guard known.contains(entry.name) else {
                throw Self.misplaced(entry) ?? entry.error(catalogue.unknown(entry.key).message)
            }
            switches[entry.name] = try entry.boolean()
        }
        for table in sections["follow", default: []].flatMap(\.items) {
            let entries = try Self.entries(of: [table])
            guard !entries.isEmpty else { throw table.error("this [[follow]] needs a \"folder\"") }
            for entry in entries { try read(entry, in: "follow") }
        }
        for section in ["notify", "privacy", "backup", "horizon", "icons"] {
            for entry in try Self.entries(of: sections[section, default: []]) { try read(entry, in: section) }
        }
    }

    private static let sections = [
        "gets", "custom", "notify", "privacy", "horizon", "icons", "backup", "follow",
    ]
    private static let keys = [
        "custom": ["name", "title", "codes"],
        "notify": [
            "sound", "show-code", "heads-up", "heads-up-from", "daily-limit", "daily-best", "quiet-hours",
            "mute", "mute-groups",
        ],
        "privacy": ["hide-codes", "search"],
        "horizon": ["days", "workers"],
        "icons": ["url"],
        "backup": ["folder", "keep"],
        "follow": ["folder"],
    ]

    private mutating func read(_ entry: TOMLNode, in section: String) throws(ConfigError) {
        switch (section, entry.name) {
        case ("notify", "sound"): notify.sound = try entry.boolean()
        case ("notify", "show-code"): notify.showCode = try entry.boolean()
        case ("notify", "heads-up"):
            let expected =
                "a time such as \"5m\" or \"90s\" (up to \(Span.text(seconds: Notify.longestHeadsUp))) or \"off\""
            notify.headsUp =
                entry.isOff
                ? 0
                : try entry.text(expected) {
                    Span.seconds(in: $0).flatMap { $0 <= Notify.longestHeadsUp ? $0 : nil }
                }
        case ("notify", "heads-up-from"):
            notify.headsUpFrom = try entry.text("ultra-rare, rare or common") {
                Tier(rawValue: Catalogue.normalised($0))
            }
        case ("notify", "daily-limit"):
            notify.dailyLimit = entry.isOff ? 0 : try entry.integer(in: 0...Limits.horizonGets)
        case ("notify", "daily-best"):
            notify.dailyBest = entry.isOff ? 0 : try entry.integer(in: 0...Limits.horizonGets)
        case ("notify", "quiet-hours"):
            let expected =
                "two different times such as \"23:00-07:00\", or days such as \"mon-fri 09:00-12:00\""
            for item in entry.items where !item.isOff {
                notify.quietHours.append(try item.text(expected, read: QuietHours.init))
            }
        case ("notify", "mute"):
            for item in entry.items { notify.mute.append(try item.text("a list of account names")) }
        case ("notify", "mute-groups"):
            for item in entry.items { notify.muteGroups.append(try item.text("a list of groups")) }
        case ("privacy", "hide-codes"): privacy.hidesCodes = try entry.boolean()
        case ("privacy", "search"): privacy.allowsSearch = try entry.boolean()
        case ("horizon", "days"): horizonDays = try entry.integer(in: Self.dayRange)
        case ("horizon", "workers"): workers = try entry.integer(in: Self.workerRange)
        case ("icons", "url"):
            iconURL = try entry.text("an http or https address with {domain} in it") { url in
                let isWeb = ["http://", "https://"].contains(where: url.lowercased().hasPrefix)
                return isWeb && url.firstRange(of: "{domain}") != nil ? url : nil
            }
        case ("backup", "folder"): backupFolder = try entry.folder()
        case ("backup", "keep"): backupsKept = try entry.integer(in: 1...10_000)
        case ("follow", "folder"):
            if let folder = try entry.folder(), !followedFolders.contains(folder) {
                followedFolders.append(folder)
            }
        default: throw Self.unknown(entry, in: section)
        }
    }

    /// To TOML, `Sound` and `sound` are two keys; here they would be one key set twice.
    private static func entries(of tables: [TOMLNode]) throws(ConfigError) -> [TOMLNode] {
        var entries = [TOMLNode]()
        var lines = [String: Int]()
        for table in tables { entries += try table.entries() }
        for entry in entries {
            if let earlier = lines.updateValue(entry.line, forKey: entry.name) {
                throw entry.error("\(entry.key.quoted) is already set on line \(earlier)")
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
                default: throw unknown(entry, in: "custom")
                }
            }
            guard let name else { throw table.error("this [[custom]] needs a \"name\"") }
            guard !masks.isEmpty else { throw table.error("the custom kind \(name.quoted) needs \"codes\"") }
            spelledCodes += masks.reduce(0) { $0 + $1.count }
            guard spelledCodes <= Limits.customCodes else {
                throw table.error(
                    "custom masks spell out more than the limit of \(Limits.customCodes.grouped) codes")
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
            throw entry.error("\(name.quoted) is the name of a tier or a type; choose another")
        }
        guard taken.insert(name).inserted else {
            throw entry.error("there is already a custom kind \(name.quoted)")
        }
        return name
    }

    private static func mask(_ item: TOMLNode) throws(ConfigError) -> Mask {
        if case .integer = item.value { throw .unquotedCode(line: item.line) }
        // Authenticators show a code as "140 389".
        return try item.text("masks of six digits, letters or ?") { Mask($0.filter { !$0.isWhitespace }) }
    }

    private static func unknown(_ entry: TOMLNode, in section: String?) -> ConfigError {
        let known = section.flatMap { keys[$0] } ?? sections
        let advice =
            entry.name.nearest(in: known).map { "did you mean \($0.quoted)?" }
            ?? "there are \(known.joined(separator: ", "))"
        return misplaced(entry)
            ?? entry.error("unknown \(section == nil ? "table" : "key") \(entry.key.quoted); \(advice)")
    }

    /// For a good key under the wrong heading.
    private static func misplaced(_ entry: TOMLNode) -> ConfigError? {
        let home =
            sections.first { keys[$0]?.contains(entry.name) == true }
            ?? (Catalogue().names.contains(entry.name) ? "gets" : nil)
        return home.map {
            entry.error("\(entry.key.quoted) belongs under \($0 == "custom" ? "[[custom]]" : "[\($0)]")")
        }
    }
}
