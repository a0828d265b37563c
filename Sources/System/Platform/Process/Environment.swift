import Glibc

/// An environment variable, unless it is unset or empty.
package func environment(_ name: String) -> String? {
    getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) }
}
