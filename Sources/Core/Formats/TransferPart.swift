/// Which QR code of a Google Authenticator transfer something came from.
struct TransferPart: Hashable {
    /// Newer versions of the app always write 0, so two transfers with as many parts look like one.
    var transfer: UInt64 = 0
    var count = 1
    var index = 0

    /// A line for each transfer that `parts` do not complete.
    static func gaps(in parts: Set<TransferPart>) -> [String] {
        let transfers = Dictionary(grouping: parts) { TransferPart(transfer: $0.transfer, count: $0.count) }
        return transfers.filter { $1.count < $0.count }.map { whole, parts in
            let present = Set(parts.map { $0.index + 1 })
            let missing = (1...whole.count).lazy.filter { !present.contains($0) }
            return
                "Google Authenticator transfer: \(list(present.sorted(), count: present.count)) of \(whole.count); "
                + "\(list(missing, count: whole.count - present.count)) missing"
        }.sorted()
    }

    /// "part 1", "parts 1, 2 and 4", "parts 1, 2, … and 9 more".
    private static func list(_ numbers: some Sequence<Int>, count: Int) -> String {
        var words = numbers.prefix(30).map(String.init)
        if count > words.count { words.append("\(count - words.count) more") }
        let last = words.popLast() ?? ""
        return words.isEmpty ? "part \(last)" : "parts \(words.joined(separator: ", ")) and \(last)"
    }
}
