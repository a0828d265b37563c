import Accounts
import Formats
import Foundation

/// One of the invented files that Tests/Exports/make.py writes.
package struct InventedExport: Sendable, CustomStringConvertible {
    package static let password: String = "pässword"

    /// The codes are oathtool's at `ExpectedAccount.time`; Steam's is worked out from the same HMAC.
    private static let accounts = [
        "Acme|ada@example.com|975828", "Café R&D|zoë|81507185", "Door|bob|162583", "Steam|gabe|65D89",
    ]

    package static let all: [InventedExport] = [
        "uris.txt", "aegis.json", "aegis-encrypted.json", "2fas.2fas", "2fas-encrypted.2fas", "andotp.json",
        "andotp-encrypted.aes", "andotp-old-encrypted.aes", "stratum.json", "stratum-encrypted.stratum",
        "stratum-old-encrypted.authpro", "ente-encrypted.json", "bitwarden.json", "bitwarden.csv",
        "bitwarden-pbkdf2-encrypted.json", "bitwarden-argon2-encrypted.json", "proton.json",
        "proton-encrypted.json", "freeotp-plus.json", "lastpass.json", "cotp.json", "steam.maFile",
        "keepassxc.csv", "google.txt",
    ].map(InventedExport.init)

    package let description: String

    package init(_ name: String) { description = name }

    package var path: String { "\(Checkout.root)/Tests/Exports/\(description)" }
    package var isEncrypted: Bool { description.contains("encrypted") }

    /// The `summary` of each account in it. Not every format can hold all four.
    package var summaries: [String] {
        let held = [
            "proton": [0, 1, 3], "keepassxc": [0, 1, 3], "lastpass": [0, 1], "steam": [3], "google": [0, 2],
        ]
        return (held[String(description.prefix(while: \.isLetter))] ?? [0, 1, 2, 3]).map { Self.accounts[$0] }
    }

    package func bytes() throws -> [UInt8] { Array(try Data(contentsOf: URL(filePath: path))) }
    package func text() throws -> String { String(decoding: try bytes(), as: UTF8.self) }
}

/// A public test file of another project, kept beside the checkout, and what a separate decoder read in it.
package struct PublicSample: Sendable, CustomStringConvertible {
    package struct Expected: Decodable, Sendable {
        package let format: String
        package let password: String?
        package let error: String?
        package let accounts: [ExpectedAccount]?
    }

    private static let folder = "\(Checkout.root)/../shared/imports"
    package static let areAvailable: Bool = FileManager.default.fileExists(atPath: folder)

    package static func all() throws -> [PublicSample] {
        try areAvailable ? listed(in: folder) + listed(in: folder + "/more") : []
    }

    /// The samples in Tests/Exports/more, which are ours and are listed in the same way.
    package static func invented() throws -> [PublicSample] {
        try listed(in: Checkout.root + "/Tests/Exports/more")
    }

    private static func listed(in folder: String) throws -> [PublicSample] {
        let index = try Data(contentsOf: URL(filePath: folder + "/expected.json"))
        return try JSONDecoder().decode([String: Expected].self, from: index).sorted { $0.key < $1.key }
            .map { PublicSample(description: $0, expected: $1, path: "\(folder)/\($0)") }
    }

    package let description: String
    package let expected: Expected
    package let path: String

    package var isPicture: Bool { expected.format == "qr-image" }
    package var summaries: [String] { expected.accounts?.compactMap(\.summary) ?? [] }

    package func bytes() throws -> [UInt8] { Array(try Data(contentsOf: URL(filePath: path))) }
}

package struct ExpectedAccount: Decodable, Sendable {
    package static let time: Int = 1_700_000_000

    private let issuer: String
    private let name: String
    private let code: String?

    /// Nil for an account whose codes need a PIN, which the separate decoder does not compute.
    package var summary: String? { code.map { "\(issuer)|\(name)|\($0)" } }
}

extension Account {
    /// "issuer|name|code". The code stands for the key and for every parameter.
    package var summary: String {
        get throws { "\(issuer)|\(name)|\(try code(at: ExpectedAccount.time))" }
    }
}

extension ImportedAccounts {
    package var summaries: [String] {
        get throws { try accounts.map { try $0.summary } }
    }
}
