/// The names by which the desktop and its user know us.
package enum Product {
    package static let name: String = "Check 'em"
    package static let version: String = "3.0.0"
    /// The application id, which also names the desktop entry and the icon.
    package static let id: String = "org.checkem.Checkem"
}
