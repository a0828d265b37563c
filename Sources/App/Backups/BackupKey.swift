import Formats

/// The keyring item with which backups are written (docs/storage.md).
struct BackupKey: Codable {
    private enum CodingKeys: CodingKey { case folder }

    let key: AegisKey
    /// Where they go. With the lock on it is sealed, and outranks gets.toml. Earlier releases did not store it.
    let folder: String?

    init(_ key: AegisKey, folder: String) {
        self.key = key
        self.folder = folder
    }

    init(from decoder: any Decoder) throws {
        key = try AegisKey(from: decoder)
        folder = try decoder.container(keyedBy: CodingKeys.self).decodeIfPresent(String.self, forKey: .folder)
    }

    func encode(to encoder: any Encoder) throws {
        try key.encode(to: encoder)
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(folder, forKey: .folder)
    }
}
