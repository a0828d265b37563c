import Gets

/// Ultra-rare GETs that passed while their owner could not be shown them. Each counts once, even if a clock
/// that was put back has let it pass twice.
package struct UnseenGets: Equatable, Sendable {
    private var marks: Set<UInt64>
    /// The few that a popup names.
    private(set) var rarest: [KeylessGet]

    init(_ gets: [KeylessGet] = []) {
        marks = Set(gets.map(\.mark))
        rarest = Array(gets.rarestFirst.prefix(Announcement.mostNamed))
    }

    package var count: Int { marks.count }

    mutating func formUnion(_ other: UnseenGets) {
        rarest = UnseenGets(rarest + other.rarest.filter { !marks.contains($0.mark) }).rarest
        marks.formUnion(other.marks)
    }
}
