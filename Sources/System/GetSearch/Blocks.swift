import Crypto

/// Time steps, cut into blocks that are computed one after another in one buffer.
package struct Blocks {
    package typealias Body = (_ firstStep: UInt64, _ values: UnsafeMutableBufferPointer<UInt32>) -> Void

    /// The steps in a block: enough to make a kernel's set-up negligible, and few enough to stay in the
    /// first-level cache.
    private static let usualLength = 4096

    let steps: Range<UInt64>
    /// A kernel writes a multiple of this many values.
    let width: Int

    /// Has `fill` compute each block, and passes it to `body`. The buffer is wiped afterwards.
    func forEach(
        body: Body, fill: (_ first: UInt64, _ count: Int, _ values: UnsafeMutablePointer<UInt32>) -> Void
    ) {
        let length = (min(steps.count, Self.usualLength) / width + 1) * width
        let values = UnsafeMutablePointer<UInt32>.allocate(capacity: length)
        defer {
            UnsafeMutableRawBufferPointer(UnsafeMutableBufferPointer(start: values, count: length)).wipe()
            values.deallocate()
        }
        for first in stride(from: steps.lowerBound, to: steps.upperBound, by: length) {
            let count = min(length, Int(steps.upperBound - first))
            fill(first, count, values)
            body(first, UnsafeMutableBufferPointer(start: values, count: count))
        }
    }
}
