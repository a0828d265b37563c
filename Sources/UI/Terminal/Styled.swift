import CGLib
import Support

/// A text style. The raw value is its SGR number.
package enum Style: Int, Sendable {
    case bold = 1
    case dim = 2
    case reverse = 7
    case red = 31
    case green = 32
    case yellow = 33
    case magenta = 35
    case cyan = 36
}

/// A line of text with styles. Whatever goes in is made printable, so users' text stays text.
package struct Styled: Equatable, ExpressibleByStringInterpolation, Sendable {
    private struct Run: Equatable {
        var text: String
        var styles: [Style]
    }

    private var runs: [Run]

    package init(_ text: String, _ styles: Style...) { self.init(text, styles) }

    package init(_ text: String, _ styles: [Style]) { runs = [Run(text: text.printable, styles: styles)] }

    package init(stringLiteral text: String) { self.init(text, []) }

    package static func + (left: Styled, right: Styled) -> Styled {
        var joined = left
        joined.runs += right.runs
        return joined
    }

    /// The columns that it takes in a terminal.
    package var width: Int { runs.reduce(0) { $0 + $1.text.reduce(0) { $0 + $1.width } } }

    package func adding(_ style: Style) -> Styled {
        var styled = self
        for index in runs.indices { styled.runs[index].styles.append(style) }
        return styled
    }

    /// The text made exactly `columns` wide: filled with spaces, or cut with an ellipsis.
    package func fitted(to columns: Int, alignRight: Bool = false) -> Styled {
        var fitted = self
        if width > columns {
            var room = columns - 1
            for index in runs.indices {
                fitted.runs[index].text = String(
                    runs[index].text.prefix { character in
                        room -= character.width
                        return room >= 0
                    })
            }
            if columns > 0 { fitted = fitted + "…" }
        }
        let filler = Styled(String(repeating: " ", count: max(0, columns - fitted.width)))
        return alignRight ? filler + fitted : fitted + filler
    }

    package func rendered(colour: Bool = Console.isColourful) -> String {
        runs.map { run in
            guard colour, !run.styles.isEmpty, !run.text.isEmpty else { return run.text }
            return "\u{1B}[\(run.styles.map { "\($0.rawValue)" }.joined(separator: ";"))m\(run.text)\u{1B}[0m"
        }.joined()
    }
}

extension Character {
    /// Its width in a terminal, counted as `wcwidth` does, whatever the locale.
    fileprivate var width: Int {
        unicodeScalars.reduce(0) {
            $0 + (g_unichar_iszerowidth($1.value) != 0 ? 0 : g_unichar_iswide($1.value) != 0 ? 2 : 1)
        }
    }
}

extension Console {
    package static func print(styled line: Styled) throws(Failure) { try print(line.rendered()) }
}
