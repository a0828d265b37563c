/// Carries a Swift value through a C callback's `void *`.
package final class Box<Value> {
    private let value: Value

    private init(_ value: Value) { self.value = value }

    /// The pointer keeps the value alive until `releaseBox`.
    package static func retain(_ value: Value) -> UnsafeMutableRawPointer {
        Unmanaged.passRetained(Box(value)).toOpaque()
    }

    package static func value(at pointer: UnsafeMutableRawPointer?) -> Value? {
        pointer.map { Unmanaged<Box>.fromOpaque($0).takeUnretainedValue().value }
    }
}

/// Has the shape of a `GDestroyNotify`.
package func releaseBox(_ pointer: UnsafeMutableRawPointer?) {
    if let pointer { Unmanaged<AnyObject>.fromOpaque(pointer).release() }
}
