import Arguments
import Support
import Terminal

extension Option {
    static let passwordStdin = Option("password-stdin", "read the password from standard input")
}

extension Prompt {
    /// The first line of standard input. Spaces at its ends are part of it.
    static func pipedPassword() throws(Failure) -> String {
        String(TextFile.decode(try input(limit: 64 << 10)).unicodeScalars.prefix { $0 != "\n" })
    }

    /// Asks on the terminal. Without one, or without an answer, it fails with `need`.
    static func password(_ question: String, need: String) throws(Failure) -> String {
        guard let answer = try? hidden(question) else {
            throw Failure(need, hint: "run this in a terminal, or give the password with --password-stdin")
        }
        return answer
    }
}
