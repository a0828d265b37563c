import Accounts
import Config
import Context
import Formats
import Gets
import Helpers
import Support
import Vault

/// What became of an import or an addition, and what to tell or ask the user next.
package struct AddReport: Sendable {
    package let findings: Findings
    package let additions: [Addition]
    /// Every account that there is now, if any was added.
    package internal(set) var accounts: [Account] = []
    package internal(set) var limitOffer: PopupLimitOffer?
    package internal(set) var suggestsBackups: Bool = false
    /// Whether the key was on the clipboard, and has been taken off it.
    package internal(set) var clearedClipboard: Bool = false

    package init(_ findings: Findings, _ additions: [Addition]) {
        self.findings = findings
        self.additions = additions
    }

    /// Whether every account of every source is now in the keyring.
    package var isComplete: Bool { findings.isComplete && additions.failures.isEmpty }

    package var leftBehind: LeftBehind { findings.leftBehind(after: additions) }

    /// Whether deleting the sources would lose nothing.
    package var isAllKept: Bool { isComplete && leftBehind.isEmpty && !findings.isSelection }
}

extension Context {
    /// Stores all that was found. `pasted` is what the clipboard holds if it came from there.
    package func add(
        _ findings: Findings, replacing replacements: [Replacement] = [], pasted: [UInt8]? = nil,
        progress: (_ fraction: Double) -> Void = { _ in }
    ) throws -> AddReport {
        guard !findings.accounts.isEmpty else { return AddReport(findings, []) }
        var report = AddReport(
            findings,
            try vault.add(
                findings.accounts, replacing: replacements, pictures: findings.imported.pictures, now: now,
                progress: progress))
        if report.additions.failures.isEmpty { try restoreCatches(of: findings) }
        if !report.additions.added.isEmpty {
            let config = configFile.read()
            report.accounts = try vault.accounts().value
            report.limitOffer = config.limitOffer(for: report.accounts)
            report.suggestsBackups = backupStatus.folder == nil
        }
        // What could not be added may be nowhere but on the clipboard, so it stays there.
        if let pasted, report.isComplete, !findings.isSelection {
            report.clearedClipboard = takeOffClipboard(pasted)
        }
        return report
    }

    /// Clears the clipboard of a key that has been stored, and says whether it was there.
    package func takeOffClipboard(_ pasted: [UInt8]) -> Bool {
        do { return try Clipboard.clear(ifHolding: pasted) } catch {
            warn(error.at("the key may still be on the clipboard"))
            return false
        }
    }

    /// Our own backups and exports hold the collection too.
    private func restoreCatches(of findings: Findings) throws(Failure) {
        do {
            let catches = try findings.imported.savedCatches.flatMap { try StoredCatches.decode($0) }
            if !catches.isEmpty { try vault.restoreCatches(catches) }
        } catch {
            throw Failure(error).at("the accounts were stored, but not the collection")
        }
    }
}
