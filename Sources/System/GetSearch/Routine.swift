import Crypto
import Support
import Synchronization

/// One kernel's compiled code for one algorithm. CKernels.h describes `fill` and `width`.
package final class Routine: Sendable {
    package typealias Fill =
        @convention(c) (UnsafePointer<UInt8>, UInt64, Int, UnsafeMutablePointer<UInt32>) -> Void

    private static let trialKey = Secret(Array(1...32))
    /// The steps of the self-test. They fill several groups at any width, and carry into the counter's upper
    /// half.
    private static let trialSteps: Range<UInt64> = (1 << 32) - 77..<(1 << 32) + 83
    private static let laps = 8

    private let kernel: Kernel
    private let algorithm: Algorithm
    private let width: Int
    /// The C function. It keeps no state, so any thread may call it.
    private nonisolated(unsafe) let fill: Fill
    private let hasPassedCheck = Atomic(false)

    package init(of kernel: Kernel, for algorithm: Algorithm, width: Int, fill: Fill) {
        self.kernel = kernel
        self.algorithm = algorithm
        self.width = width
        self.fill = fill
    }

    package func scan(key: Secret, steps: Range<UInt64>, body: Blocks.Body) throws(Failure) {
        if !hasPassedCheck.load(ordering: .relaxed) { try check() }
        compute(key: key, steps: steps, body: body)
    }

    /// Times both routines. They alternate and the best time counts, so that neither a cold start nor an
    /// interruption decides.
    func isFaster(than rival: Routine) -> Bool {
        var ownBest = lap()
        var rivalsBest = rival.lap()
        for _ in 1..<Self.laps {
            ownBest = min(ownBest, lap())
            rivalsBest = min(rivalsBest, rival.lap())
        }
        return ownBest < rivalsBest
    }

    private func lap() -> Duration {
        SuspendingClock().measure { compute(key: Self.trialKey, steps: Self.trialSteps) { _, _ in } }
    }

    /// Tests the routine against libgcrypt. libgcrypt confirms every hit, but nothing else would notice a
    /// kernel that misses them.
    private func check() throws(Failure) {
        let hmac = try HMAC(algorithm, key: Self.trialKey)
        var expected: [UInt32] = []
        for step in Self.trialSteps { expected.append(hmac.truncated(counter: step)) }
        var found: [UInt32] = []
        compute(key: Self.trialKey, steps: Self.trialSteps) { found += $1 }
        guard found == expected else {
            throw Failure(
                .kernelComputesWrongly, ["kernel": kernel.rawValue, "algorithm": algorithm.rawValue])
        }
        hasPassedCheck.store(true, ordering: .relaxed)
    }

    private func compute(key: Secret, steps: Range<UInt64>, body: Blocks.Body) {
        var block = keyBlock(of: key)
        defer { block.wipe() }
        Blocks(steps: steps, width: width).forEach(body: body) { fill(block, $0, $1, $2) }
    }

    /// RFC 2104's key block: the key, or the hash of one that is too long, and then zeros.
    private func keyBlock(of key: Secret) -> [UInt8] {
        let length = algorithm == .sha512 ? 128 : 64
        return key.withBytes { key in
            var short = key.count > length ? algorithm.digest(of: key) : Array(key)
            defer { short.wipe() }
            return (0..<length).map { $0 < short.count ? short[$0] : 0 }
        }
    }
}
