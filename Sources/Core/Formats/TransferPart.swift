import Support

/// Which QR code of a Google Authenticator transfer something came from.
struct TransferPart: Hashable {
    /// The transfer's id. Newer versions of the app always write 0, so two transfers of equal length look like one.
    var transfer: UInt64 = 0
    var count = 1
    var index = 0

    /// A warning for each transfer that `parts` do not complete.
    static func gaps(in parts: Set<TransferPart>) -> [Message] {
        let transfers = Dictionary(grouping: parts) { TransferPart(transfer: $0.transfer, count: $0.count) }
        return transfers.filter { $1.count < $0.count }.map { whole, parts in
            let present = Set(parts.map { $0.index + 1 })
            let missing = (1...whole.count).lazy.filter { !present.contains($0) }
            return Message(
                "Google Authenticator transfer: {present} of {total}; {missing} missing",
                [
                    "present": list(present.sorted(), count: present.count), "total": String(whole.count),
                    "missing": list(missing, count: whole.count - present.count),
                ])
        }.sorted { $0.text < $1.text }
    }

    /// Names the parts with these numbers: "part 1", "parts 1, 2 and 4", "parts 1, 2, … and 9 more".
    private static func list(_ numbers: some Sequence<Int>, count: Int) -> Message {
        var named = numbers.prefix(30).map(String.init)
        guard count == named.count else {
            return Message(
                "parts {list} and {rest} more",
                ["list": named.joined(separator: ", "), "rest": String(count - named.count)])
        }
        let last = named.popLast() ?? ""
        return Message(
            named.isEmpty ? "part {last}" : "parts {list} and {last}",
            ["list": named.joined(separator: ", "), "last": last])
    }
}
