import Identity
import Platform
import Support

/// The file that tells GNOME's overview of our search. GNOME looks for it in the system's folders only.
package enum OverviewSearch {
    private static let file = "gnome-shell/search-providers/\(Product.id).ini"

    /// Whether this is GNOME, and it cannot see the search.
    package static var isUnseen: Bool {
        currentDesktops.contains("GNOME")
            && !Paths.dataDirectories.dropFirst().contains { Files.exists("\($0)/\(file)") }
    }

    /// The command that root must run to install the file. GNOME notices at the next login.
    package static func installCommand() throws(Failure) -> [String] {
        let own = Paths.ownProgram("checkem").map {
            Files.directory(of: Files.directory(of: $0)) + "/share/\(file)"
        }
        guard let own, Files.exists(own) else { throw Failure(.notInstalled) }
        return ["install", "-Dm644", own, "/usr/local/share/\(file)"]
    }

    /// Installs the file. The desktop asks for an administrator's password.
    package static func install() throws(Failure) { try Administrator.run(installCommand()) }
}
