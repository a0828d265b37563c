import CKernels
import Crypto
import OTP
import Platform
import Support

/// A way to compute many codes quickly. Kernels only search: libgcrypt confirms whatever they find.
package enum Kernel: String, CaseIterable, Sendable {
    // Fastest first.
    case shaExtensions = "sha-ni"
    case avx2, portable, gcrypt

    private typealias Function = (UnsafePointer<UInt8>, UInt64, Int, UnsafeMutablePointer<UInt32>) -> Void

    /// Enough to make a kernel's set-up negligible, and a multiple of every kernel's width.
    private static let blockLength = 2000
    /// A C kernel finishes the group of counters that it has begun.
    private static let overrun = 15

    /// Those that this processor can run.
    package static let available: [Kernel] = allCases.filter {
        $0 == .gcrypt || $0.function(for: .sha1) != nil
    }

    /// Those that it computes itself on this processor.
    package var algorithms: [Algorithm] { Algorithm.allCases.filter { function(for: $0) != nil } }

    /// The fastest, unless `$CHECKEM_KERNEL` names another.
    package static func chosen() throws(Failure) -> Kernel {
        guard let name = environment("CHECKEM_KERNEL") else { return available[0] }
        guard let forced = Kernel(rawValue: name.lowercased()), available.contains(forced) else {
            throw Failure(
                "CHECKEM_KERNEL is \(name.quoted), which is no kernel that this processor can run",
                hint: "it can run \(available.map(\.rawValue).joined(separator: ", "))")
        }
        return forced
    }

    /// Passes the truncated HMAC values of `steps` to `body`, a block at a time. An algorithm that this
    /// kernel does not know goes through libgcrypt.
    package func scan(
        _ credential: Credential, steps: Range<UInt64>,
        body: (_ firstStep: UInt64, _ values: UnsafeMutableBufferPointer<UInt32>) -> Void
    ) throws(Failure) {
        let values = UnsafeMutablePointer<UInt32>.allocate(capacity: Self.blockLength + Self.overrun)
        defer {
            UnsafeMutableRawBufferPointer(
                start: values, count: 4 * (min(steps.count, Self.blockLength) + Self.overrun)
            )
            .wipe()
            values.deallocate()
        }
        func eachBlock(fill: (_ first: UInt64, _ count: Int) -> Void) {
            for first in stride(from: steps.lowerBound, to: steps.upperBound, by: Self.blockLength) {
                let count = min(Self.blockLength, Int(steps.upperBound - first))
                fill(first, count)
                body(first, UnsafeMutableBufferPointer(start: values, count: count))
            }
        }
        if let function = function(for: credential.algorithm) {
            var key = Self.paddedKey(of: credential)
            defer { key.wipe() }
            eachBlock { function(key, $0, $1, values) }
        } else {
            let hmac = try HMAC(credential.algorithm, key: credential.key)
            eachBlock { first, count in
                for index in 0..<count { values[index] = hmac.truncated(counter: first + UInt64(index)) }
            }
        }
    }

    private func function(for algorithm: Algorithm) -> Function? {
        switch (self, algorithm) {
        case (.shaExtensions, .sha1): Self.sha1NI
        case (.shaExtensions, .sha256): Self.sha256NI
        case (.avx2, .sha1): Self.sha1AVX2
        case (.portable, .sha1): PortableSHA1.kernel
        default: nil
        }
    }

    // Asked once: under a hypervisor, CPUID takes as long as hundreds of codes.
    private static let sha1NI = checkem_sha1_ni()
    private static let sha256NI = checkem_sha256_ni()
    private static let sha1AVX2 = checkem_sha1_avx2()

    /// RFC 2104's key block: the key, or the hash of one that is too long, and then zeros.
    private static func paddedKey(of credential: Credential) -> [UInt8] {
        credential.key.withBytes { key in
            var short = key.count > 64 ? credential.algorithm.digest(of: key) : Array(key)
            defer { short.wipe() }
            return (0..<64).map { $0 < short.count ? short[$0] : 0 }
        }
    }
}
