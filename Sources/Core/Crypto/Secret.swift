/// A key. Its bytes live in locked memory, are only ever lent, and are wiped on release.
package final class Secret: @unchecked Sendable {
    private let storage: UnsafeMutableRawBufferPointer

    package init(_ bytes: some Collection<UInt8>) {
        storage = LockedMemory.allocate(bytes.count)
        storage.copyBytes(from: bytes)
    }

    deinit { LockedMemory.release(storage) }

    package var count: Int { storage.count }

    package func withBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result {
        try withExtendedLifetime(self) { try body(UnsafeRawBufferPointer(storage)) }
    }
}

extension Secret: Hashable {
    package static func == (left: Secret, right: Secret) -> Bool { left.storage.elementsEqual(right.storage) }

    package func hash(into hasher: inout Hasher) { withBytes { hasher.combine(bytes: $0) } }
}

extension Secret: CustomStringConvertible, CustomReflectable {
    package var description: String { "<secret>" }
    package var customMirror: Mirror { Mirror(self, children: []) }
}
