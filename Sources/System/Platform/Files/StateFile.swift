import Support

/// One small value in a file that need not be there. A `String` is kept as it is, and any other value as JSON.
package struct StateFile<Value: Codable>: Sendable {
    package let path: String

    init(_ path: String) { self.path = path }

    package var exists: Bool { Files.exists(path) }

    /// Nil if there is no file. It changes nothing, even in a damaged one.
    package func read() throws(Failure) -> Value? { try bytes().map(decode) }

    /// A damaged file is set aside first.
    package func write(_ value: Value) throws(Failure) {
        if let old = try? bytes(), (try? decode(old)) == nil {
            try Files.writeAtomically(old, to: path + ".damaged")
        }
        let text: String
        do { text = try value as? String ?? JSON.encode(value, style: .line) } catch {
            throw Failure(error).at(path.printable)
        }
        try Files.save(Array(text.utf8), to: path)
    }

    /// Nil removes the file. A value that is there already is not written again.
    package func set(_ value: Value?) throws(Failure) where Value: Equatable {
        guard let value else { return try remove() }
        if (try? read()) != value { try write(value) }
    }

    /// Unlike `write`, it does not wait for the disk.
    package func append(_ text: String) throws(Failure) where Value == String {
        do { try Files.append(Array(text.utf8), to: path) } catch {
            // Its folder may be missing. Looking first would hold up every popup.
            if exists { throw error }
            try write(text)
        }
    }

    package func remove() throws(Failure) { if exists { try Files.remove(path) } }

    private func bytes() throws(Failure) -> [UInt8]? {
        try Files.readIfPresent(path, limit: Limits.importBytes)
    }

    private func decode(_ bytes: [UInt8]) throws(Failure) -> Value {
        let text = String(decoding: bytes, as: UTF8.self)
        if let text = text as? Value { return text }
        do { return try JSON.decode(Value.self, from: text) } catch {
            throw error.at(path.printable)
        }
    }
}
