import Arguments
import Context
import Import
import Names
import OpenVault
import Support
import Terminal
import Wording

// What "add", "import" and "edit" may have to ask about a key.

extension Option {
    static let replace = Option(
        "replace", "let a new key under an old name replace the old key, without asking")
}

extension Prompt {
    /// Reads a key or a URI: hidden on a terminal, and else from all of standard input.
    static func keyOrURI() throws(Failure) -> String {
        let text =
            if Console.isInteractive {
                try hidden("Key or otpauth:// URI (hidden):", wholePaste: true) ?? ""
            } else {
                try String(text: input(limit: Limits.importBytes))
            }
        guard !text.trimmed.isEmpty else {
            throw Failure("there was no key or URI to add", hint: "paste one, or give it on standard input")
        }
        return text
    }
}

extension Findings {
    /// Asks on the terminal, whatever standard input is. An account that gets no PIN stays skipped.
    @MainActor
    func withPINs() throws(Failure) -> Findings {
        var findings = self
        for account in lackingPINs {
            let pin: String?
            do {
                pin = try Prompt.hidden("PIN of \(account.title) (hidden; Enter skips it):")
            } catch {
                Console.warn("no PIN was asked for: \(error.message)")
                break
            }
            if let pin, !pin.trimmed.isEmpty { try findings.give(pin: pin, to: account) }
        }
        return findings
    }
}

extension Replacement {
    /// Returns the replacements that the user agrees to. Without a terminal none is made, and each is pointed out.
    @MainActor
    static func agreed(among findings: Findings, in context: Context, withoutAsking: Bool) throws
        -> [Replacement]
    {
        guard !findings.accounts.isEmpty else { return [] }
        try context.prepareKeyring()
        let preview = try context.run { try AddReport(previewing: findings, in: $0.open(quietly: true)) }
        return try preview.replacements.filter { replacement in
            if withoutAsking { return true }
            guard Console.isInteractive else {
                Console.warn("\(replacement.finding), so both are kept")
                Console.hint(
                    "once the new one's codes work, run \"checkem remove \(replacement.old.id.printable)\"; "
                        + "another time, --replace puts a new key in the old one's place")
                return false
            }
            Console.note(replacement.finding)
            return try Prompt.confirm("Replace the old one, which stays among the removed?")
        }
    }

    var finding: String {
        guard isSameKey else { return "\(old.title) is already there with another key" }
        return "\(old.title) is already there with this key, but as \(old.settingsSummary.text)"
            + " where this source has \(new.settingsSummary.text)"
    }
}

extension Context {
    /// Asks about new keys under old names, and shows its progress.
    @MainActor
    func add(_ findings: Findings, replacesUnasked: Bool, pasted: [UInt8]? = nil) throws -> AddReport {
        let replacements = try Replacement.agreed(
            among: findings, in: self, withoutAsking: replacesUnasked)
        let progress = ProgressBar("Storing \(findings.accounts.count.counted("account"))")
        defer { progress.hide() }
        return try run {
            try $0.add(findings, replacing: replacements, pasted: pasted) { progress.advance(to: $0) }
        }
    }
}
