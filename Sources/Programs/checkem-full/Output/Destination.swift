import Access
import Arguments
import Folders
import Glibc
import Platform
import Support
import Terminal
import Wording

extension Option {
    static let force = Option("force", "replace the file if it is already there")
}

/// Where something that holds keys is written: standard output, or a file for its owner alone.
enum Destination {
    case standardOutput
    /// A pipe or a device, which must be written to and not replaced.
    case stream(String)
    case file(String, replacing: Bool)

    /// Asks about a file that is in the way now, so that this comes before any password.
    @MainActor
    init(_ path: String?, force: Bool) throws(Failure) {
        guard let path, path != "-" else {
            self = .standardOutput
            return
        }
        // A share that does not answer is found out by a helper, which can be given up on.
        _ = try UserFolders().resolved(Files.directory(of: path))
        var status = stat()
        if stat(path, &status) != 0 {
            self = .file(path, replacing: false)
        } else if status.st_mode & S_IFMT != S_IFREG {
            guard status.st_mode & S_IFMT != S_IFDIR else {
                throw .system(.cannotWrite, path: path, code: EISDIR)
            }
            self = .stream(path)
        } else if force {
            self = .file(path, replacing: true)
        } else if Console.isInteractive, try Prompt.confirm("\(path.printable) is already there. Replace it?")
        {
            self = .file(path, replacing: true)
        } else {
            throw Failure(
                "\(path.printable) is already there", hint: "choose another name, or replace it with --force")
        }
    }

    var replacesFile: Bool { if case .file(_, let replacing) = self { replacing } else { false } }

    var outlet: Outlet { if case .file = self { .elsewhere } else { .screen } }

    var name: String {
        switch self {
        case .standardOutput: "standard output"
        case .stream(let path), .file(let path, _): path.printable
        }
    }

    func write(_ bytes: [UInt8], isEncrypted: Bool = false) throws(Failure) {
        switch self {
        case .standardOutput:
            try Files.makePrivate(descriptor: STDOUT_FILENO, named: name)
            try Console.write(bytes)
        case .stream(let path):
            let stream = try Descriptor(open(path, O_WRONLY | O_CLOEXEC), or: .cannotWrite, path: path)
            try Files.write(bytes, descriptor: stream.number, or: .cannotWrite, path: path)
        case .file(let path, let replacing) where isEncrypted:
            try UserFolders().write(bytes, to: path, replacing: replacing)
        case .file(let path, let replacing):
            try Files.writePrivately(bytes, to: path, replacing: replacing)
            if (Files.mode(of: path) ?? 0) & 0o077 != 0 {
                Console.warn("\(name) cannot be made private on that drive, so others may be able to read it")
            }
        }
    }
}
