import Accounts
import Config
import Context
import Formats
import Gets
import Helpers
import Names
import OpenVault
import Support
import Vault

/// What became of an import or an addition, or what would, and what to tell or ask the user next.
package struct AddReport: Sendable {
    /// One account that was offered.
    package struct Entry: Sendable {
        package enum Outcome: Sendable {
            case added(AccountInfo)
            /// The stored account has taken this one's key.
            case replaced(AccountInfo)
            /// With `isUpdate`, the account that was there gains details or a higher counter.
            case duplicate(AccountInfo, isUpdate: Bool)
            case failed(Failure)
        }

        package let offered: AccountInfo
        package let outcome: Outcome
    }

    package let findings: Findings
    package let entries: [Entry]
    /// Those that are new, or have a new key.
    package let added: [AccountInfo]
    package let duplicates: [AccountInfo]
    package let updated: [AccountInfo]
    package let failures: [(account: AccountInfo, failure: Failure)]
    package let leftBehind: LeftBehind
    /// In a preview, the new keys that could take the place of stored ones.
    package internal(set) var replacements: [Replacement] = []
    package internal(set) var limitOffer: PopupLimitOffer?
    package internal(set) var suggestsBackups: Bool = false
    /// Whether the key was on the clipboard, and has been taken off it.
    package internal(set) var clearedClipboard: Bool = false

    init(_ findings: Findings, _ additions: [Addition]) {
        self.findings = findings
        entries = additions.map { addition in
            let outcome: Entry.Outcome =
                switch addition.outcome {
                case .added(let stored):
                    addition.replaced == nil ? .added(stored.info) : .replaced(stored.info)
                case .duplicate(let stored): .duplicate(stored.info, isUpdate: addition.isUpdate)
                case .failed(let failure): .failed(failure)
                }
            return Entry(offered: addition.offered.info, outcome: outcome)
        }
        added = additions.added.map(\.info)
        duplicates = additions.duplicates.map(\.info)
        updated = additions.updated.map(\.info)
        failures = additions.failures.map { ($0.account.info, $0.failure) }
        leftBehind = findings.leftBehind(after: additions)
    }

    /// What storing would do beside a vault's accounts, or without one in an empty keyring.
    package init(previewing findings: Findings, in vault: OpenVault?) throws {
        let stored = try vault?.contents(for: .searchedNames).accounts ?? []
        self.init(
            findings, try Vault.preview(adding: findings.imported.accounts, to: stored, now: vault?.now ?? 0))
        replacements = Replacement.all(among: findings.imported.accounts, for: stored)
    }

    /// Whether every account of every source is now in the keyring.
    package var isComplete: Bool { findings.isComplete && failures.isEmpty }

    /// Whether deleting the sources would lose nothing.
    package var isAllKept: Bool { isComplete && leftBehind.isEmpty && !findings.isSelection }
}

extension Context {
    /// Stores all that was found. `pasted` is what the clipboard holds if it came from there.
    package func add(
        _ findings: Findings, replacing replacements: [Replacement] = [], pasted: [UInt8]? = nil,
        progress: (_ fraction: Double) -> Void = { _ in }
    ) throws -> AddReport {
        let imported = findings.imported
        guard !imported.accounts.isEmpty else { return AddReport(findings, []) }
        var report = AddReport(
            findings,
            try vault.add(
                imported.accounts, replacing: replacements, pictures: imported.pictures, now: now,
                progress: progress))
        if report.failures.isEmpty { try restoreCatches(of: findings) }
        if !report.added.isEmpty {
            report.limitOffer = configFile.read().limitOffer(for: try open(quietly: true).accounts)
            report.suggestsBackups = backupStatus.folder == nil
        }
        // The clipboard is cleared only if everything was added, since it may hold the only copy.
        if let pasted, report.isComplete, !findings.isSelection {
            report.clearedClipboard = takeOffClipboard(pasted)
        }
        return report
    }

    /// Clears the clipboard of a key that has been stored, and says whether it was there.
    package func takeOffClipboard(_ pasted: [UInt8]) -> Bool {
        do { return try Clipboard.clear(ifHolding: pasted) } catch {
            warn(error.at(.keyOnClipboard))
            return false
        }
    }

    /// Stores the catches that our own backups and exports carry.
    private func restoreCatches(of findings: Findings) throws(Failure) {
        do {
            let catches = try findings.imported.savedCatches.flatMap { try StoredCatches.decode($0) }
            if !catches.isEmpty { try vault.restoreCatches(catches) }
        } catch {
            throw Failure(error).at(.collectionNotStored)
        }
    }
}
