import CLinux
import Glibc

/// An environment variable, unless it is unset or empty.
package func environment(_ name: String) -> String? {
    getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) }
}

/// The names that the session gives its desktop, such as "GNOME" or "KDE".
package var currentDesktops: Set<String> {
    Set((environment("XDG_CURRENT_DESKTOP") ?? "").split(separator: ":").map(String.init))
}

package func nameProcess(_ name: String) { checkem_name_thread(name) }
