import Support

/// One small value, as a JSON file that need not be there.
package struct StateFile<Value: Codable>: Sendable {
    package let path: String

    package init(_ path: String) { self.path = path }

    /// A damaged file is set aside as it is reported, so that it stands in the way only once.
    package func read() throws(Failure) -> Value? {
        guard let bytes = try Files.readIfPresent(path, limit: Limits.configBytes) else { return nil }
        do {
            return try JSON.decode(Value.self, from: String(decoding: bytes, as: UTF8.self))
        } catch {
            try Files.writeAtomically(bytes, to: path + ".damaged")
            try remove()
            throw error.at("moved \(path.printable) to \(path.printable).damaged")
        }
    }

    package func write(_ value: Value) throws(Failure) {
        let text: String
        do { text = try JSON.encode(value, style: .line) } catch { throw Failure(error).at(path.printable) }
        try Files.save(Array(text.utf8), to: path)
    }

    /// Nil removes the file. A value that is there already is not written again.
    package func set(_ value: Value?) throws(Failure) where Value: Equatable {
        guard let value else { return try remove() }
        if (try? read()) != value { try write(value) }
    }

    package func remove() throws(Failure) { if Files.exists(path) { try Files.remove(path) } }
}
