import Formats
import Import
import Platform
import Support
import Terminal
import Wording

/// A file that the user names, where "-" is standard input.
struct InputFile {
    let path: String

    var isStandardInput: Bool { path == "-" }

    /// Somebody may have pasted a key where the file's name goes, and no report may repeat that.
    var name: String { isStandardInput ? "standard input" : isKey ? "the argument" : path.printable }

    private var isKey: Bool { (path.holdsKey || path.looksLikeBareKey) && !Files.exists(path) }

    var source: ImportSource {
        ImportSource(name: name, isFile: !isStandardInput) { () throws(Failure) in try read() }
    }

    func read(limit: Int = Limits.importBytes) throws(Failure) -> [UInt8] {
        if isStandardInput { return try Prompt.input(limit: limit) }
        guard !isKey else {
            throw Failure(
                "that is no file, and looks like a key or a URI; checkem takes no key as an argument",
                hint: "run \"checkem add\" and paste it, then remove it from your shell's history")
        }
        return try Files.readSaved(path, limit: limit)
    }
}
