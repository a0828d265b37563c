import Support

/// The collection as `collection --json` prints it, which is also how it is saved and merged back in.
package struct CollectionReport: Encodable {
    private struct KindRow: Encodable {
        let name: String
        let caught: Int
        let codes: Int
    }

    private let catches: [Catch]
    private let kinds: [KindRow]

    package init(catches: [Catch], progress: [CatchCollection.Progress]) {
        self.catches = catches
        kinds = progress.map { KindRow(name: $0.kind.name, caught: $0.caught, codes: $0.kind.count) }
    }

    /// Reads the catches of a saved report, or throws a failure that names the first invalid one.
    package static func catches(in text: String, now: Int) throws(Failure) -> [Catch] {
        struct Saved: Decodable { let catches: [Catch] }
        let catches = try JSON.decode(Saved.self, from: text).catches
        for (index, entry) in catches.enumerated() {
            do { try entry.validate(now: now) } catch {
                throw error.at(saying: Message("catch {number}", ["number": String(index + 1)]))
            }
        }
        return catches
    }
}
