import Arguments
import Formats
import Glibc
import Support
import Terminal
import Wording

extension Option {
    static let passwordStdin = Option("password-stdin", "read the password from standard input")
}

extension Prompt {
    /// The next line of standard input, without its line end or an editor's byte order mark. Spaces at its
    /// ends are part of it.
    static func pipedPassword() throws(Failure) -> String {
        var line = try readLine(from: STDIN_FILENO) ?? []
        if line.last == UInt8(ascii: "\r") { line.removeLast() }
        line.trimPrefix("\u{FEFF}".utf8)
        guard !line.contains(0), let password = String(validating: line, as: UTF8.self) else {
            throw Failure("the password on standard input is not UTF-8")
        }
        return password
    }

    static let passwordHint = "run this in a terminal, or give the password with --password-stdin"

    /// Reads a new password: piped in, or typed twice.
    static func newPassword(for subject: String, need: String, isPiped: Bool) throws(Failure) -> String {
        let password = try isPiped ? pipedPassword() : password("Password for \(subject):", need: need)
        // An empty one is refused further on, and is not worth typing twice.
        guard !password.isEmpty else { return password }
        if let warning = AegisKey.warning(about: password) { Console.warn(warning.text) }
        if !isPiped, try Self.password("The same again:", need: need) != password {
            throw Failure("the two passwords differ; nothing was written")
        }
        return password
    }

    /// Asks on the terminal. Without one, or without an answer, it fails with `need`.
    static func password(_ question: String, need: String) throws(Failure) -> String {
        guard let answer = try? hidden(question) else {
            throw Failure(need, hint: passwordHint)
        }
        return answer
    }
}

extension Invocation {
    /// Reads an existing password: piped in, or typed once.
    @MainActor
    func password(of subject: String) throws(Failure) -> String {
        try has(.passwordStdin)
            ? Prompt.pipedPassword()
            : Prompt.password("Password of \(subject):", need: "the password of \(subject) is needed")
    }

    @MainActor
    func newPassword(for subject: String, need: String) throws(Failure) -> String {
        try Prompt.newPassword(for: subject, need: need, isPiped: has(.passwordStdin))
    }
}
