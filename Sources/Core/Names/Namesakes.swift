import Support

extension [AccountInfo] {
    /// Names for a narrow column, by id. A long start that an account shares with another of its issuer is cut
    /// off, so that what tells them apart is in view: "ada.lovelace@corp.example" becomes "…corp.example".
    package var namesAmongNamesakes: [String: String] {
        let longestSharedStart = 6
        var names: [String: String] = [:]
        for namesakes in Dictionary(grouping: self, by: { $0.issuer.caseless }).values {
            let sorted = namesakes.sorted { $0.fullName < $1.fullName }
            for (index, account) in sorted.enumerated() {
                let name = account.fullName
                let neighbours = [index - 1, index + 1].filter(sorted.indices.contains)
                let shared =
                    neighbours.map { zip(name, sorted[$0].fullName).prefix(while: ==).count }.max() ?? 0
                // Move the cut back to the start of a word.
                let cut = name.prefix(shared).reversed().drop { $0.isLetter || $0.isNumber }.count
                let isWorthCutting = cut > longestSharedStart && shared < name.count
                names[account.id] = isWorthCutting ? "…" + name.dropFirst(cut) : name
            }
        }
        return names
    }

    /// Each account's caption by its id, for a line of about forty letters, with what tells it from its namesakes in view.
    package var shortCaptions: [String: String] {
        let fitting = 40
        let shortNames = namesAmongNamesakes
        let captions = zip(self, MenuLines(self).captions).map { account, caption in
            let name = account.fullName.printable
            guard caption.count > fitting, caption.hasPrefix(name), let short = shortNames[account.id] else {
                return (account.id, caption)
            }
            return (account.id, short.printable + caption.dropFirst(name.count))
        }
        return Dictionary(captions) { first, _ in first }
    }
}
