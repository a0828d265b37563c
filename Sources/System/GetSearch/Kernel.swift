import Accounts
import CKernels
import Crypto
import Platform
import Support
import Synchronization

/// A way to compute many codes quickly. Kernels only search: libgcrypt confirms whatever they find.
package enum Kernel: String, CaseIterable, Sendable {
    /// Stands for whichever of the others is fastest on this processor, for each algorithm.
    case fastest
    case avx512
    case shaExtensions = "sha-ni"
    case avx2, portable, gcrypt

    /// The kernels that this processor can run.
    package static let available: [Kernel] = allCases.filter { $0 == .gcrypt || $0.routines[.sha1] != nil }

    /// The kernel to use: the fastest, unless `$CHECKEM_KERNEL` names another.
    package static func chosen() throws(Failure) -> Kernel {
        guard let name = environment("CHECKEM_KERNEL") else { return .fastest }
        guard let forced = Kernel(rawValue: name.lowercased()), available.contains(forced) else {
            let kernels = available.map(\.rawValue).joined(separator: ", ")
            throw Failure(.unknownKernel, ["name": name.quoted, "kernels": kernels])
        }
        return forced
    }

    /// The name of the kernel that searches SHA-1, which nearly every account uses.
    package var name: String { resolved(for: .sha1).rawValue }

    /// The kernel that does the work when this one is asked for `algorithm`.
    package func resolved(for algorithm: Algorithm) -> Kernel {
        guard self == .fastest else { return routines[algorithm] == nil ? .gcrypt : self }
        return Self.winners.withLock { winners in
            let winner = winners[algorithm] ?? Self.race(algorithm)
            winners[algorithm] = winner
            return winner
        }
    }

    /// Passes the truncated HMAC values of `steps` to `body`, a block at a time.
    package func scan(_ credential: Credential, steps: Range<UInt64>, body: Blocks.Body) throws(Failure) {
        if let routine = resolved(for: credential.algorithm).routines[credential.algorithm] {
            return try routine.scan(key: credential.key, steps: steps, body: body)
        }
        let hmac = try HMAC(credential.algorithm, key: credential.key)
        Blocks(steps: steps, width: 1).forEach(body: body) { first, count, values in
            for index in 0..<count { values[index] = hmac.truncated(counter: first + UInt64(index)) }
        }
    }

    private static let winners = Mutex<[Algorithm: Kernel]>([:])

    /// Finds the fastest kernel. Wider vectors always win, but no feature flag says whether the SHA
    /// extensions beat them: against AVX2 they do on AMD's Zen, and take twice as long on Intel's Ice Lake.
    private static func race(_ algorithm: Algorithm) -> Kernel {
        let widest = [Kernel.avx512, .avx2, .portable].first { $0.routines[algorithm] != nil }
        guard let widest else { return .gcrypt }
        guard let vectors = widest.routines[algorithm], let extensions = shaExtensions.routines[algorithm]
        else { return widest }
        return extensions.isFaster(than: vectors) ? .shaExtensions : widest
    }

    /// This kernel's routines that the processor can run.
    private var routines: [Algorithm: Routine] { Self.routines[self, default: [:]] }

    // The processor is asked only once, since under a hypervisor CPUID takes as long as hundreds of codes.
    private static let routines: [Kernel: [Algorithm: Routine]] = [
        .avx512: avx512.routines(of: checkem_avx512()),
        .shaExtensions: shaExtensions.routines(
            of: checkem_routines(sha1: checkem_sha1_ni(), sha256: checkem_sha256_ni(), sha512: .init())),
        .avx2: avx2.routines(of: checkem_avx2()),
        .portable: portable.routines(of: checkem_portable()),
    ]

    private func routines(of compiled: checkem_routines) -> [Algorithm: Routine] {
        var routines: [Algorithm: Routine] = [:]
        for (algorithm, code) in [
            (Algorithm.sha1, compiled.sha1), (.sha256, compiled.sha256), (.sha512, compiled.sha512),
        ] {
            guard let fill = code.fill else { continue }
            routines[algorithm] = Routine(of: self, for: algorithm, width: code.width, fill: fill)
        }
        return routines
    }
}
