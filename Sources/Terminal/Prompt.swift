import Basics
import Glibc
import Platform

/// Questions. Each answer is nil at the end of input.
@MainActor
package enum Prompt {
    package static func line(_ question: String) throws(Failure) -> String? {
        Console.aside(question + " ")
        let answer = try readLine(from: STDIN_FILENO)
        if answer == nil || isatty(STDIN_FILENO) != 1 { Console.aside("\n") }
        return answer?.trimmed
    }

    /// Anything but a yes is a no.
    package static func confirm(_ question: String) throws(Failure) -> Bool {
        ["y", "yes"].contains(try line("\(question) [y/N]")?.lowercased())
    }

    /// Asks on the terminal itself, with echo off, whatever standard input is.
    package static func hidden(_ question: String) throws(Failure) -> String? {
        let terminal = try Descriptor(open("/dev/tty", O_RDWR | O_CLOEXEC), to: "ask without a terminal")
        let mode = try TerminalMode(descriptor: terminal.number, clearing: ECHO, epilogue: "\n")
        defer { withExtendedLifetime(mode) {} }
        try Files.write(Array((question + " ").utf8), descriptor: terminal.number, named: "the terminal")
        return try readLine(from: terminal.number)
    }

    /// All of standard input.
    package static func input(limit: Int) throws(Failure) -> [UInt8] {
        try Files.read(descriptor: STDIN_FILENO, named: "standard input", limit: limit)
    }

    /// A byte at a time, which leaves the next line for the next question.
    private static func readLine(from descriptor: CInt) throws(Failure) -> String? {
        var (bytes, byte) = ([UInt8](), UInt8(0))
        while bytes.count < 1 << 16 {
            let count = read(descriptor, &byte, 1)
            guard count >= 0 || errno == EINTR else { throw .system("read the answer") }
            if count == 0 && bytes.isEmpty { return nil }
            if count == 0 || (count == 1 && byte == UInt8(ascii: "\n")) { break }
            if count == 1 { bytes.append(byte) }
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
