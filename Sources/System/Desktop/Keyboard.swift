import Glibc
import Platform
import Support

/// Types into whatever has the focus.
@MainActor
package enum Keyboard {
    /// A command that types the text on its standard input.
    case program([String])
    case portal(PortalKeyboard)

    /// Finds a way to type. The desktop may first ask the user's permission, which can take longer than a
    /// code lasts.
    package init(_ locations: Locations) throws(Failure) {
        if environment("WAYLAND_DISPLAY") != nil {
            if let portal = try PortalKeyboard.openIfOffered(token: locations.file(.typingPermission)) {
                self = .portal(portal)
            } else {
                self = try .installed(["wtype", "-"])
            }
        } else if environment("DISPLAY") != nil {
            self = try .installed(["xdotool", "type", "--clearmodifiers", "--file", "-"])
        } else {
            throw Failure(.nowhereToType)
        }
    }

    package func type(_ text: String) throws(Failure) {
        // A menu or a question has just closed, and the focus is on its way back.
        usleep(300_000)
        switch self {
        case .portal(let portal): try portal.type(text)
        case .program(let command):
            // Leave the program's error output out of the failure, since it could quote the text.
            guard try Subprocess.run(command, input: Array(text.utf8), seconds: 20).succeeded else {
                throw Failure(.typingProgramFailed, ["program": command[0]])
            }
        }
    }

    private static func installed(_ command: [String]) throws(Failure) -> Keyboard {
        guard Paths.program(command[0]) != nil else {
            throw Failure(.typingProgramMissing, ["program": command[0]])
        }
        return .program(command)
    }
}
