import Glibc
import Synchronization

/// Allocates small blocks from pages that stay out of swap, where allowed, and out of core dumps.
enum LockedMemory {
    private static let chunkSize = 16 << 10
    /// Addresses of wiped blocks, by size. Pages are never unmapped, only used again.
    private static let freeBlocks = Mutex<[Int: [UInt]]>([:])

    static func allocate(_ count: Int) -> UnsafeMutableRawBufferPointer {
        let size = blockSize(for: count)
        let address = freeBlocks.withLock { free in
            if free[size, default: []].isEmpty { free[size] = mapBlocks(of: size) }
            return free[size, default: []].removeLast()
        }
        return UnsafeMutableRawBufferPointer(
            start: UnsafeMutableRawPointer(bitPattern: address), count: count)
    }

    static func release(_ block: UnsafeMutableRawBufferPointer) {
        block.wipe()
        freeBlocks.withLock {
            $0[blockSize(for: block.count), default: []].append(UInt(bitPattern: block.baseAddress))
        }
    }

    private static func blockSize(for count: Int) -> Int {
        1 << (Int.bitWidth - (max(count, 32) - 1).leadingZeroBitCount)
    }

    private static func mapBlocks(of size: Int) -> [UInt] {
        let length = max(size, chunkSize)
        let chunk = mmap(nil, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
        precondition(chunk != MAP_FAILED, "out of memory")
        // mlock fails past RLIMIT_MEMLOCK. Carry on, since the keys are needed anyway.
        _ = mlock(chunk, length)
        _ = madvise(chunk, length, MADV_DONTDUMP)
        return stride(from: 0, to: length, by: size).map { UInt(bitPattern: chunk) + UInt($0) }
    }
}

extension UnsafeMutableRawBufferPointer {
    /// Zeroes the bytes in a way that the optimiser cannot drop.
    package func wipe() {
        if let baseAddress { explicit_bzero(baseAddress, count) }
    }
}

extension [UInt8] {
    package mutating func wipe() { withUnsafeMutableBytes { $0.wipe() } }
}
