import Accounts
import Crypto
import Names
import Support

/// A JSON value. Its parts are decoded only when asked for, so a vault's passwords and icons never are.
enum Node: Decodable {
    case object(Fields)
    case list(List)
    case text(String)
    case other

    struct List: Sequence, IteratorProtocol {
        fileprivate var rest: any UnkeyedDecodingContainer

        /// Returns the next element. Decoding a node never fails, so nil always means the end.
        mutating func next() -> Node? { rest.isAtEnd ? nil : try? rest.decode(Node.self) }
    }

    init(from decoder: any Decoder) {
        if let container = try? decoder.container(keyedBy: Fields.Key.self) {
            self = .object(Fields(container: container))
        } else if let container = try? decoder.unkeyedContainer() {
            self = .list(List(rest: container))
        } else {
            self = (try? decoder.singleValueContainer().decode(String.self)).map(Node.text) ?? .other
        }
    }

    /// Parses JSON. Comment lines are blanked, so that the other lines keep their numbers.
    init(parsing text: String) throws {
        let values = text.utf8.count {
            $0 == UInt8(ascii: ",") || $0 == UInt8(ascii: "]") || $0 == UInt8(ascii: "}")
        }
        // Limit the number of values, since the decoder's index is many times larger than a tiny value.
        try ImportBuilder.check(
            count: values,
            saying: "there are more than {most} JSON values, which is past the limit of {limit}")
        var json = ""
        var number = 1
        for line in Lines(text) {
            json += String(repeating: "\n", count: line.number - number) + line.text
            number = line.number
        }
        self = try JSON.decode(Node.self, from: json)
    }

    init(decrypted bytes: [UInt8]) throws { try self.init(parsing: String(decoding: bytes, as: UTF8.self)) }

    func fields() throws(Failure) -> Fields {
        guard case .object(let fields) = self else { throw .badInput("it is not a JSON object") }
        return fields
    }

    func elements() throws(Failure) -> List {
        guard case .list(let list) = self else { throw .badInput("it is not a JSON list") }
        return list
    }
}

/// A JSON object, read as loosely as apps write it: null and empty text mean absent, and numbers and
/// text stand for each other. Failures name the key and never the value.
struct Fields {
    fileprivate struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    fileprivate let container: KeyedDecodingContainer<Key>

    var keys: [String] { container.allKeys.map(\.stringValue).sorted() }

    func has(_ key: String) -> Bool { (try? container.decodeNil(forKey: Key(stringValue: key))) == false }

    /// Returns the value, or nil if the key is absent or holds another type.
    func value<Value: Decodable>(_ key: String, as type: Value.Type = Value.self) -> Value? {
        has(key) ? try? container.decode(type, forKey: Key(stringValue: key)) : nil
    }

    func isTrue(_ key: String) -> Bool {
        if let number: Int = value(key) { return number != 0 }
        return value(key) ?? (value(key, as: String.self)?.lowercased() == "true")
    }

    func text(_ key: String) throws(Failure) -> String? {
        guard has(key) else { return nil }
        guard let text = value(key, as: String.self)?.trimmed ?? value(key, as: Int.self).map(String.init)
        else {
            throw .badInput("{key} is not text", ["key": key.quoted])
        }
        return text.isEmpty ? nil : text
    }

    func number<Number: FixedWidthInteger & Decodable>(_ key: String) throws(Failure) -> Number? {
        guard has(key) else { return nil }
        if let number: Number = value(key) { return number }
        let text = value(key, as: String.self)?.trimmed
        if text == "" || text == "null" { return nil }
        guard let number = text.flatMap({ Number($0) }) else {
            throw .badInput("{key} is not a whole number in range", ["key": key.quoted])
        }
        return number
    }

    func object(_ key: String) throws(Failure) -> Fields? {
        guard let node: Node = value(key) else { return nil }
        guard case .object(let fields) = node else {
            throw .badInput("{key} is not an object", ["key": key.quoted])
        }
        return fields
    }

    func list(_ key: String) throws(Failure) -> Node.List {
        guard case .list(let list) = try required(key, value(key, as: Node.self)) else {
            throw .badInput("{key} is not a list", ["key": key.quoted])
        }
        return list
    }

    /// Reads a list of strings, or a single one. It never throws, since a bad detail must not cost an account.
    func texts(_ key: String) -> [String] {
        value(key) ?? value(key, as: String.self).map { [$0] } ?? []
    }

    /// Returns the objects in an optional list.
    func objects(_ key: String) -> [Fields] {
        guard case .list(let list) = value(key, as: Node.self) else { return [] }
        return list.compactMap { try? $0.fields() }
    }

    /// A list of groups or folders, as their names by their ids.
    func names(in key: String, id: String, name: String) -> [String: String] {
        var names: [String: String] = [:]
        for object in objects(key) {
            if let id = try? object.text(id) { names[id] = try? object.text(name) }
        }
        return names
    }

    func requiredText(_ key: String) throws(Failure) -> String { try required(key, text(key)) }
    func requiredNumber(_ key: String) throws(Failure) -> Int { try required(key, number(key)) }
    func requiredObject(_ key: String) throws(Failure) -> Fields { try required(key, object(key)) }

    func base32(_ key: String) throws(Failure) -> Secret { try Secret(base32: requiredText(key).utf8) }

    func base64(_ key: String) throws(Failure) -> [UInt8] {
        guard let bytes = [UInt8](base64: try requiredText(key).utf8) else {
            throw .badInput("{key} is not base64", ["key": key.quoted])
        }
        return bytes
    }

    func hex(_ key: String) throws(Failure) -> [UInt8] {
        guard let bytes = [UInt8](hex: try requiredText(key)) else {
            throw .badInput("{key} is not hexadecimal", ["key": key.quoted])
        }
        return bytes
    }

    /// Reads a list of Java's bytes, which are signed.
    func javaBytes(_ key: String) throws(Failure) -> [UInt8] {
        guard let bytes: [Int16] = value(key), bytes.allSatisfy({ $0 >= -128 && $0 <= 255 }) else {
            throw .badInput("{key} is not a list of bytes", ["key": key.quoted])
        }
        return bytes.map { UInt8(truncatingIfNeeded: $0) }
    }

    private func required<Value>(_ key: String, _ value: Value?) throws(Failure) -> Value {
        guard let value else { throw .badInput("{key} is missing", ["key": key.quoted]) }
        return value
    }
}

extension Fields {
    /// The entry's type, which is TOTP unless it says otherwise.
    func scheme(_ key: String) throws(Failure) -> Scheme {
        try Scheme(name: text(key) ?? "totp")
    }

    /// A credential from the fields that most apps share, under this app's names for them.
    func credential(
        _ scheme: Scheme, key: Secret, algorithm: String = "algorithm", period: String = "period"
    ) throws(Failure) -> Credential {
        guard !scheme.hasPIN else {
            return try Credential(key: key, scheme: scheme, pin: text("pin").map { Secret($0.utf8) })
        }
        return try Credential(
            key: key, scheme: scheme, algorithm: Algorithm(name: text(algorithm) ?? "SHA1"),
            digits: number("digits") ?? 6, period: number(period).flatMap { $0 == 0 ? nil : $0 } ?? 30)
    }

    /// Reads a HOTP account's counter. Other accounts get 0, since apps leave arbitrary values there.
    func counter(for scheme: Scheme, _ key: String = "counter") throws(Failure) -> UInt64 {
        scheme == .hotp ? try number(key) ?? 0 : 0
    }
}
