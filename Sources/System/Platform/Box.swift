/// Carries a Swift value through a C callback's `void *`.
package final class Box<Value> {
    private let value: Value

    private init(_ value: Value) { self.value = value }

    /// Boxes a value. The pointer keeps it alive until `releaseBox`.
    package static func retain(_ value: Value) -> UnsafeMutableRawPointer {
        Unmanaged.passRetained(Box(value)).toOpaque()
    }

    package static func value(at pointer: UnsafeMutableRawPointer?) -> Value? {
        pointer.map { Unmanaged<Box>.fromOpaque($0).takeUnretainedValue().value }
    }
}

/// Releases a box. It can be passed as a `GDestroyNotify`.
package func releaseBox(_ pointer: UnsafeMutableRawPointer?) {
    if let pointer { Unmanaged<AnyObject>.fromOpaque(pointer).release() }
}
