import Crypto
import Support

/// A URI taken apart, before any meaning is given to it. Real ones hold raw spaces and `#`, which a
/// strict URL parser refuses. It works on bytes so that the key never passes through a string.
package struct URIParts {
    /// What is left of an escaped `&` when a URI is copied out of a web page's source.
    private static let entityTails = ["amp;", "#38;", "#038;", "#x26;"]
    private static let known: Set<String> = [
        "issuer", "algorithm", "digits", "period", "counter", "encoder", "order",
    ]

    package var type: String = ""
    package var label: String = ""
    /// The key as the URI spells it, with percent escapes decoded.
    package var keyText: Secret?
    /// The parameters that we know, except the key, by their names in lower case.
    package var values: [String: String] = [:]
    package var others: [Account.Parameter] = []
    /// The names of the parameters that the URI gives twice with different values. The last value is kept.
    package private(set) var contradicted: Set<String> = []
    private(set) var details: [Account.Parameter] = []

    /// Reads `otpauth://TYPE/LABEL?QUERY`, `motp://LABEL?QUERY` or `steam://KEY`.
    package init(_ uri: ArraySlice<UInt8>) throws(Failure) {
        let (scheme, afterScheme) = uri.cut(at: ":")
        // gopass prints a space before the slashes.
        let rest = afterScheme.drop { $0 == UInt8(ascii: "/") || $0 == UInt8(ascii: " ") }
        let mark = Self.queryMark(in: rest)
        switch String(decoding: scheme, as: UTF8.self).trimmed.lowercased() {
        case "otpauth":
            let (type, label) = rest[..<mark].cut(at: "/")
            self.type = type.decodedText
            self.label = label.decodedText
            try read(query: rest[mark...].dropFirst())
        case "motp":
            type = "motp"
            label = rest[..<mark].decodedText
            try read(query: rest[mark...].dropFirst())
        case "steam":
            type = "steam"
            values["issuer"] = "Steam"
            // A key in base64 can begin with a slash.
            keyText = Secret(
                percentEncoded: afterScheme.starts(with: "//".utf8) ? afterScheme.dropFirst(2) : rest)
        case "phonefactor", "ms-msa", "msauth":
            throw Failure(.pushEnrolment)
        default:
            throw Failure(.notOTPAuth)
        }
    }

    init(query: ArraySlice<UInt8>) throws(Failure) { try read(query: query) }

    package func number<Number: FixedWidthInteger>(_ name: String) throws(Failure) -> Number? {
        guard let text = values[name] else { return nil }
        guard let number = Number(text) else { throw Failure(.badNumber, ["parameter": name]) }
        return number
    }

    /// Removes another app's parameter, and returns its value.
    package mutating func take(_ name: String) -> String? {
        others.firstIndex { $0.name == name }.map { others.remove(at: $0).value }
    }

    /// Finds the `?` that starts the query. A name may hold a raw `?` too, so it looks for one before a
    /// parameter.
    private static func queryMark(in uri: ArraySlice<UInt8>) -> Int {
        let longestName = 40
        var beforeForeignName: Int?
        var index = uri.startIndex
        while index < uri.endIndex && !uri[index...].starts(withAnyCase: "&secret=") {
            defer { index += 1 }
            guard uri[index] == UInt8(ascii: "?") else { continue }
            let after = uri[(index + 1)...].prefix(longestName)
            guard let end = after.firstIndex(where: "=?&".utf8.contains), after[end] == UInt8(ascii: "=")
            else {
                continue
            }
            let name = after[..<end].decodedText.lowercased()
            if name == "secret" || known.contains(name) { return index }
            if beforeForeignName == nil { beforeForeignName = index }
        }
        return beforeForeignName ?? uri.firstIndex(of: UInt8(ascii: "?")) ?? uri.endIndex
    }

    private mutating func read(query: ArraySlice<UInt8>) throws(Failure) {
        for piece in query.split(separator: UInt8(ascii: "&")) {
            let (rawName, rawValue) = piece.cut(at: "=")
            if rawName.starts(with: Details.parameterPrefix.utf8) {
                // A note keeps the white space at its ends.
                details.append(Account.Parameter(name: rawName.exactText, value: rawValue.exactText))
                continue
            }
            let name = Self.withoutEntityTails(rawName).decodedText
            switch name.lowercased() {
            case "secret":
                guard !rawValue.isEmpty, !rawValue.elementsEqual("null".utf8) else { continue }
                let found = Secret(percentEncoded: rawValue)
                guard keyText == nil || keyText == found else { throw Failure(.twoSecrets) }
                keyText = found
            case let known where Self.known.contains(known):
                let plusMeansSpace = known == "issuer"
                let value = rawValue.map { plusMeansSpace && $0 == UInt8(ascii: "+") ? 0x20 : $0 }.decodedText
                // Some apps write "null" for a value that they lack. If it has a percent escape, the word
                // itself is meant.
                let isAbsent = value.isEmpty || value == "null" && !rawValue.contains(UInt8(ascii: "%"))
                guard !isAbsent else { continue }
                if let earlier = values.updateValue(value, forKey: known),
                    earlier.lowercased() != value.lowercased()
                {
                    contradicted.insert(known)
                }
            case "": continue
            case _ where name.utf8.starts(with: Details.parameterPrefix.utf8):
                details.append(Account.Parameter(name: name, value: rawValue.exactText))
            default: others.append(Account.Parameter(name: name, value: rawValue.decodedText))
            }
        }
    }

    private static func withoutEntityTails(_ name: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        var name = name.drop { $0 == UInt8(ascii: " ") }
        while let tail = entityTails.first(where: { name.starts(withAnyCase: $0) }) {
            name = name.dropFirst(tail.utf8.count)
        }
        return name
    }
}

extension Secret {
    fileprivate convenience init(percentEncoded bytes: ArraySlice<UInt8>) {
        var text = bytes.percentDecoded
        defer { text.wipe() }
        self.init(text)
    }
}

extension Collection<UInt8> {
    /// Whether it begins with the lower-case ASCII `prefix`, in either case.
    @inlinable
    package func starts(withAnyCase prefix: String) -> Bool {
        starts(with: prefix.utf8) { ((0x41...0x5A).contains($0) ? $0 | 0x20 : $0) == $1 }
    }

    fileprivate var exactText: String {
        contains(UInt8(ascii: "%"))
            ? String(decoding: percentDecoded, as: UTF8.self) : String(decoding: self, as: UTF8.self)
    }

    fileprivate var decodedText: String { exactText.trimmed }

    /// What stands before and after the first `separator`.
    fileprivate func cut(at separator: Unicode.Scalar) -> (SubSequence, SubSequence) {
        let index = firstIndex(of: UInt8(ascii: separator)) ?? endIndex
        return (self[..<index], self[index...].dropFirst())
    }
}
