import Access
import Context
import Formats
import Helpers
import Names
import OpenVault
import Support
import Vault

/// The QR codes that move accounts to a phone. It holds no key, so each code is put to the access policy when it is
/// drawn.
package struct PhoneTransfer: Sendable {
    package struct Part: Sendable {
        package let accounts: [AccountInfo]
        /// Whether it is one of Google Authenticator's transfer codes, and no account's own code.
        package let isTransfer: Bool
    }

    package static let instruction: Message =
        "On the phone, choose to import from Google Authenticator, and scan each code. Aegis, Ente, 2FAS and Stratum read them too."
    package static let singleInstruction: Message =
        "A transfer cannot hold this account. Scan it as you would a site’s own code."

    package let parts: [Part]
    package let accounts: [AccountInfo]
    private let id = UInt32.random(in: 1 ... .max)

    package init(of accounts: [AccountInfo], in vault: OpenVault, to outlet: Outlet) throws {
        guard !accounts.isEmpty else { throw Failure(.nothingToSend) }
        self.accounts = accounts
        parts = try Self.codes(of: accounts, id: id, in: vault, to: outlet).map {
            Part(accounts: $0.accounts.map(\.info), isTransfer: $0.isTransfer)
        }
    }

    package func qrCode(at index: Int, from vault: OpenVault) throws -> QRMatrix {
        let codes = try Self.codes(of: accounts, id: id, in: vault, to: .screen)
        // An account that was renamed meanwhile can shift the others between the codes.
        guard codes.map(\.accounts.count) == parts.map(\.accounts.count) else {
            throw Failure(.transferChanged)
        }
        return try QRMatrix(encoding: codes[index].uri)
    }

    /// A PNG for each part.
    package func pictures(from vault: OpenVault) throws -> [[UInt8]] {
        try Self.codes(of: accounts, id: id, in: vault, to: .elsewhere).map {
            try QRMatrix.png(encoding: $0.uri)
        }
    }

    private static func codes(of accounts: [AccountInfo], id: UInt32, in vault: OpenVault, to outlet: Outlet)
        throws -> [TransferCode]
    {
        TransferCode.all(for: try accounts.map(vault.contents(for: .secret, to: outlet).account), id: id)
    }
}
