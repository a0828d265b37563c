/// HMAC-SHA1 in plain Swift. Every word of the algorithm is a row with one lane for each counter, and
/// every step is a loop over a row, which the compiler turns into whatever vectors the processor has.
enum PortableSHA1 {
    private typealias Row = UnsafeMutablePointer<UInt32>
    private typealias State = (UInt32, UInt32, UInt32, UInt32, UInt32)

    private static var lanes: Int { 128 }

    /// Has the shape of the C kernels.
    static func kernel(
        key: UnsafePointer<UInt8>, first: UInt64, count: Int, values: UnsafeMutablePointer<UInt32>
    ) {
        withUnsafeTemporaryAllocation(of: UInt32.self, capacity: 21 * lanes) { memory in
            guard let block = memory.baseAddress else { return }
            defer { UnsafeMutableRawBufferPointer(memory).wipe() }
            let hash = block + 16 * lanes
            let inner = state(after: key, pad: 0x3636_3636, block, hash)
            let outer = state(after: key, pad: 0x5C5C_5C5C, block, hash)
            for done in stride(from: 0, to: count, by: lanes) {
                let used = min(lanes, count - done)
                for lane in 0..<used {
                    let counter = first &+ UInt64(done &+ lane)
                    block[lane] = UInt32(truncatingIfNeeded: counter >> 32)
                    block[lanes + lane] = UInt32(truncatingIfNeeded: counter)
                }
                pad(block, after: 2)
                compress(inner, block, into: hash, lanes: used)
                block.update(from: hash, count: 5 * lanes)
                pad(block, after: 5)
                compress(outer, block, into: hash, lanes: used)
                for lane in 0..<used { values[done + lane] = truncated(hash + lane) }
            }
        }
    }

    private static func state(after key: UnsafePointer<UInt8>, pad: UInt32, _ block: Row, _ hash: Row)
        -> State
    {
        for word in 0..<16 {
            block[word * lanes] =
                UnsafeRawPointer(key + 4 * word).loadUnaligned(as: UInt32.self).bigEndian ^ pad
        }
        compress(
            (0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476, 0xC3D2_E1F0), block, into: hash, lanes: 1)
        return (hash[0], hash[lanes], hash[2 * lanes], hash[3 * lanes], hash[4 * lanes])
    }

    /// Ends a message of `words` that follows the key's block.
    private static func pad(_ block: Row, after words: Int) {
        (block + words * lanes).update(repeating: 0x8000_0000, count: lanes)
        (block + (words + 1) * lanes).update(repeating: 0, count: (14 - words) * lanes)
        (block + 15 * lanes).update(repeating: UInt32(512 + 32 * words), count: lanes)
    }

    private static func compress(_ start: State, _ block: Row, into hash: Row, lanes used: Int) {
        let start = [start.0, start.1, start.2, start.3, start.4]
        for word in 0..<5 { (hash + word * lanes).update(repeating: start[word], count: used) }
        rounds(0..<20, 0x5A82_7999, block, hash, used) { b, c, d in d ^ (b & (c ^ d)) }
        rounds(20..<40, 0x6ED9_EBA1, block, hash, used) { b, c, d in b ^ c ^ d }
        rounds(40..<60, 0x8F1B_BCDC, block, hash, used) { b, c, d in (b & c) | (d & (b | c)) }
        rounds(60..<80, 0xCA62_C1D6, block, hash, used) { b, c, d in b ^ c ^ d }
        for word in 0..<5 { for lane in 0..<used { hash[word * lanes &+ lane] &+= start[word] } }
    }

    /// The rows trade names after each round, so that no word has to move.
    @inline(__always)
    private static func rounds(
        _ range: Range<Int>, _ constant: UInt32, _ block: Row, _ hash: Row, _ used: Int,
        _ mix: (UInt32, UInt32, UInt32) -> UInt32
    ) {
        var a = hash
        var b = hash + lanes
        var c = hash + 2 * lanes
        var d = hash + 3 * lanes
        var e = hash + 4 * lanes
        for t in range {
            func word(back: Int) -> Row { block + ((t &- back) & 15) * lanes }
            let w = word(back: 0)
            let w3 = word(back: 3)
            let w8 = word(back: 8)
            let w14 = word(back: 14)
            if t >= 16 { for i in 0..<used { w[i] = rotate(w3[i] ^ w8[i] ^ w14[i] ^ w[i], 1) } }
            for i in 0..<used {
                let old = b[i]
                e[i] &+= rotate(a[i], 5) &+ mix(old, c[i], d[i]) &+ constant &+ w[i]
                b[i] = rotate(old, 30)
            }
            (a, b, c, d, e) = (e, a, b, c, d)
        }
    }

    private static func rotate(_ word: UInt32, _ by: UInt32) -> UInt32 { word &<< by | word &>> (32 &- by) }

    /// RFC 4226's dynamic truncation of one lane's digest.
    private static func truncated(_ digest: Row) -> UInt32 {
        let offset = Int(digest[4 * lanes] & 15)
        let pair = UInt64(digest[offset / 4 * lanes]) << 32 | UInt64(digest[(offset / 4 + 1) * lanes])
        return UInt32(truncatingIfNeeded: pair &>> UInt64(32 - 8 * (offset % 4))) & 0x7FFF_FFFF
    }
}
