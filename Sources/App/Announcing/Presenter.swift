import Platform
import Schedule

/// Shows popups. A method never calls back before it has returned.
@MainActor
package protocol Presenter: AnyObject {
    /// Asks whether the server is listening, and gets ready to show something if it is.
    func probe(_ answered: @escaping @MainActor (_ isListening: Bool) -> Void)
    func show(_ popup: Popup, refused: @escaping MainLoop.Handler)
    func revise(_ popup: Popup)
    func withdraw(id: UInt64)
}
