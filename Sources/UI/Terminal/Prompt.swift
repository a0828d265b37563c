import Glibc
import Platform
import Support

/// Asks questions on the terminal. Each answer is nil at the end of input.
@MainActor
package enum Prompt {
    package static func line(_ question: String) throws(Failure) -> String? {
        Console.aside(question + " ")
        let answer = try readLine(from: STDIN_FILENO).map { String(decoding: $0, as: UTF8.self) }
        if answer == nil || isatty(STDIN_FILENO) != 1 { Console.aside("\n") }
        return answer?.trimmed
    }

    /// Asks a yes-or-no question. Anything but a yes is a no.
    package static func confirm(_ question: String) throws(Failure) -> Bool {
        ["y", "yes"].contains(try line("\(question) [y/N]")?.lowercased())
    }

    /// Asks a yes-or-no question where Enter alone is a yes. Returns nil for no answer, or one that is
    /// neither.
    package static func offer(_ question: String) throws(Failure) -> Bool? {
        try line("\(question) [Y/n]").flatMap {
            ["": true, "y": true, "yes": true, "n": false, "no": false][$0.lowercased()]
        }
    }

    /// Lists the choices by number, and returns the index of one. Enter alone skips.
    package static func choice(among choices: [String]) throws(Failure) -> Int? {
        for (index, choice) in choices.enumerated() { Console.note("  \(index + 1)  \(choice)") }
        while let answer = try line("Which one? [1-\(choices.count), or Enter to skip]"), !answer.isEmpty {
            if let number = Int(answer), (1...choices.count).contains(number) { return number - 1 }
        }
        return nil
    }

    /// Asks on the terminal itself, with echo off, whatever standard input is. With `wholePaste` the answer
    /// is every line that came at once, since the shell would echo, run and remember the rest.
    package static func hidden(_ question: String, wholePaste: Bool = false) throws(Failure) -> String? {
        let terminal = try Descriptor(open("/dev/tty", O_RDWR | O_CLOEXEC), or: .noTerminal)
        let mode = try TerminalMode(descriptor: terminal.number, clearing: ECHO, epilogue: "\n")
        defer { withExtendedLifetime(mode) {} }
        try Files.write(Array((question + " ").utf8), descriptor: terminal.number, or: .cannotWriteTerminal)
        guard let line = try readLine(from: terminal.number).map({ String(decoding: $0, as: UTF8.self) })
        else { return nil }
        guard wholePaste else { return line }
        // A last line without a line feed can be read only outside canonical mode.
        try mode.clear(ICANON)
        var rest = [UInt8]()
        var byte = UInt8(0)
        var waiting = pollfd(fd: terminal.number, events: Int16(POLLIN), revents: 0)
        while poll(&waiting, 1, 50) == 1, read(terminal.number, &byte, 1) == 1 { rest.append(byte) }
        return line + "\n" + String(decoding: rest, as: UTF8.self)
    }

    /// Reads all of standard input.
    package nonisolated static func input(limit: Int) throws(Failure) -> [UInt8] {
        try Files.read(descriptor: STDIN_FILENO, named: "standard input", limit: limit)
    }

    /// Reads a line a byte at a time, which leaves the next line for the next question.
    package static func readLine(from descriptor: CInt) throws(Failure) -> [UInt8]? {
        var bytes = [UInt8]()
        var byte = UInt8(0)
        while bytes.count < 1 << 16 {
            let count = read(descriptor, &byte, 1)
            guard count >= 0 || errno == EINTR else { throw .system(.cannotReadAnswer) }
            if count == 0 && bytes.isEmpty { return nil }
            if count == 0 || (count == 1 && byte == UInt8(ascii: "\n")) { break }
            if count == 1 { bytes.append(byte) }
        }
        return bytes
    }
}
