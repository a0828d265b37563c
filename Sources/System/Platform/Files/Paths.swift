import CGLib
import Glibc
import Support

/// The XDG base directories, our programs, and ways to spell a path.
package enum Paths {
    package static var configHome: String { String(cString: g_get_user_config_dir()) }
    package static var stateHome: String { String(cString: g_get_user_state_dir()) }
    package static var cacheHome: String { String(cString: g_get_user_cache_dir()) }
    package static var dataHome: String { String(cString: g_get_user_data_dir()) }
    package static var runtimeHome: String { String(cString: g_get_user_runtime_dir()) }

    /// One of our own programs: beside this one, across between `bin` and `libexec/checkem`, or else on the PATH.
    package static func ownProgram(_ name: String) -> String? {
        beside(["", "/../libexec/checkem", "/../../bin"], name).first { access($0, X_OK) == 0 }
            ?? program(name)
    }

    /// The folder of our translations: beside the programs in a build, and under the prefix once they are installed.
    static var catalogues: String? {
        beside(["", "/../share", "/../../share"], "locale").first(where: Files.exists)
    }

    /// Where `name` would be at the end of each way from the running program's folder.
    package static func beside(_ ways: [String], _ name: String) -> [String] {
        guard let here = Files.linkTarget("/proc/self/exe").map(Files.directory) else { return [] }
        return ways.map { expanded("\(here)\($0)/\(name)") }
    }

    /// The path of `checkem`, for another of our programs to run.
    package static var command: String { ownProgram("checkem") ?? "checkem" }

    package static func program(_ name: String) -> String? { String(taking: g_find_program_in_path(name)) }

    package static var home: String { String(cString: g_get_home_dir()) }

    package static var hostName: String { String(cString: g_get_host_name()) }

    /// Where every program's data is looked for, the user's own directory first.
    package static var dataDirectories: [String] {
        var directories = [dataHome]
        var system = g_get_system_data_dirs()
        while let directory = system?.pointee {
            directories.append(String(cString: directory))
            system = system?.successor()
        }
        return directories
    }

    package static func sharedData(_ relativePath: String) -> String? {
        dataDirectories.map { "\($0)/\(relativePath)" }.first(where: Files.exists)
    }

    /// The printable path with `~` for the home directory, for messages.
    package static func abbreviated(_ path: String) -> String { portable(path).printable }

    /// The path with `~` for the home directory, for a file that may be copied to another machine.
    package static func portable(_ path: String) -> String {
        let short = path.hasPrefix(home + "/") ? "~" + path.dropFirst(home.count) : path
        // A reader of settings trims their ends, so a slash protects a space at the end of the name.
        return short.unicodeScalars.last?.isBlank == true ? short + "/" : short
    }

    /// The absolute path, without `~`, `..` or a slash at its end.
    package static func expanded(_ path: String) -> String {
        let whole = path.hasPrefix("~/") ? home + path.dropFirst() : path
        return String(taking: g_canonicalize_filename(whole, nil)) ?? whole
    }

    /// The path with symlinks resolved, as far as it exists.
    package static func resolved(_ path: String) -> String {
        if let real = String(taking: realpath(path, nil)) { return real }
        let parent = Files.directory(of: path)
        return parent == path ? path : "\(resolved(parent))/\(Files.name(of: path))"
    }

}
