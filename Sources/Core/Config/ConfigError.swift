import Support

/// What is wrong with a config, and where.
package struct ConfigError: Error, Equatable {
    package let line: Int
    package let cause: String

    /// "gets.toml:12: cause".
    package func failure(in file: String) -> Failure { Failure("\(file.printable):\(line): \(cause)") }

    static func unquotedCode(line: Int) -> ConfigError {
        ConfigError(
            line: line, cause: "a code needs quotes, as in \"007007\", or its leading zeros would be lost")
    }
}
