import Support

/// What is wrong with a config, and where.
package struct ConfigError: Error, Equatable {
    package let line: Int
    package let problem: Message

    /// The mistake as a failure, with its file and line: "gets.toml:12: …".
    package func failure(in file: String) -> Failure {
        Failure(.configMistake, saying: problem).at("\(file.printable):\(line)")
    }

    static let unquotedCode: Message =
        "a code needs quotes, as in \"007007\", or its leading zeros would be lost"
}
