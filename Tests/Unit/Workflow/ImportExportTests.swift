import Accounts
import Backups
import Formats
import Gets
import Import
import Support
import TestSupport
import Testing
import Vault
import Wording

private func source(_ name: String, _ text: String) -> ImportSource {
    ImportSource(name: name) { Array(text.utf8) }
}

private func source(_ export: String) throws -> ImportSource {
    source(export, try InventedExport(export).text())
}

extension ImportBatch.Step {
    fileprivate var request: ImportBatch.PasswordRequest? {
        if case .needsPassword(let request) = self { request } else { nil }
    }
    fileprivate var findings: Findings? { if case .finished(let findings) = self { findings } else { nil } }
}

@Test("A password that is not given costs its own file and no other")
func cancelledPassword() throws {
    var batch = ImportBatch([
        source("first", uri("A")), try source("aegis-encrypted.json"), source("last", uri("B")),
    ])
    #expect(batch.start().request?.source == "aegis-encrypted.json")
    #expect(batch.answer(password: "guess").request?.tries == 1)
    let step = batch.giveUp(because: Failure("no"))
    let findings = try #require(step.findings)
    #expect(findings.accounts.map(\.issuer) == ["A", "B"])
    #expect(findings.unread.map(\.located.message) == ["aegis-encrypted.json: no"])
    #expect(findings.exposed == ["first", "last"])
    #expect(!findings.isComplete)
}

@Test("One password is tried on the next file before another is asked for")
func sharedPassword() throws {
    var batch = ImportBatch(try ["aegis-encrypted.json", "2fas-encrypted.2fas"].map(source))
    _ = batch.start()
    #expect(batch.answer(password: InventedExport.password).findings?.accounts.count == 8)
}

@Test("A heading is no loss, and a file that is not UTF-8 costs only itself")
func headingAndEncoding() throws {
    var batch = ImportBatch([
        source("list", "My accounts\n\(hotp(counter: 0))"),
        ImportSource(name: "old") { Array("\(uri("A"))\n# caf".utf8) + [0xE9] },
    ])
    let step = batch.start()
    let findings = try #require(step.findings)
    #expect(findings.imported.isComplete)
    #expect(findings.accounts.map(\.issuer) == ["Door"])
    #expect(findings.unread.map(\.located.message) == ["old: line 2 is not UTF-8"])
}

@Test("A preview says what adding then does")
func preview() throws {
    let keyring = try MemoryKeyring(current: [("a", uri("A"))])
    let accounts = try ["A", "B", "B", "C"].map { try Account(uri: uri($0)) }
    let preview = try Vault.preview(adding: accounts, to: keyring.vault.accounts().value, now: 9)
    for additions in [preview, try keyring.vault.add(accounts, now: 9)] {
        #expect(additions.added.map(\.issuer) == ["B", "C"])
        #expect(additions.duplicates.map(\.issuer) == ["A", "B"])
    }
}

@Test("A bare key's type follows from its issuer or its counter, unless it is given")
func keyForm() throws {
    var form = try KeyForm(key: rfcKey)
    #expect(!form.isNamed)
    form.issuer = " steam "
    #expect(try form.findings().accounts[0].scheme == .steam)
    form.counter = 1
    #expect(try form.findings().firstCode(at: 0) == "287082")
    form.scheme = .totp
    #expect(try form.findings().firstCode(at: 0) == "755224")
    #expect(throws: Failure.self) { try KeyForm(key: rfcKey + "\n" + rfcKey) }
}

extension MemoryKeyring {
    fileprivate func export(as format: Export = .aegis(password: nil), replacesFile: Bool = false) throws
        -> AccountExport
    {
        try AccountExport(
            of: context.open(), as: format, to: .elsewhere, replacesFile: replacesFile, in: context)
    }
}

@Test("An export that lacks something goes into a new file, and never over an old one")
func partialExport() throws {
    let keyring = try MemoryKeyring(current: [("a", uri("A")), ("b", "")])
    #expect(try keyring.export().fault != nil)
    #expect(throws: Failure.self) { try keyring.export(replacesFile: true) }
}

@Test("An export warns of an account that Aegis cannot use")
func exportWarnings() throws {
    let keyring = try MemoryKeyring(current: [("a", uri("A") + "&algorithm=SHA224")])
    #expect(
        try keyring.export().warnings.map(\.message) == ["A (ada) uses SHA224, which the Aegis app lacks"])
    #expect(try keyring.export(as: .uris).warnings.isEmpty)
}

@Test("An export whose accounts are all here is still worth storing for its catches")
func restoredExtras() throws {
    let keyring = try MemoryKeyring(current: [("a", uri("A"))])
    let entry = Catch(time: 1, code: "111111", kind: "sexts", issuer: "A", name: "a", account: nil)
    try keyring.vault.addCatches([entry], now: 9)
    let vault = try keyring.context.open()
    let bytes = try keyring.export().bytes
    var batch = ImportBatch([ImportSource(name: "export") { bytes }])
    let step = batch.start()
    let findings = try #require(step.findings)
    #expect(try findings.restoresExtras(for: vault.accounts, beside: [], in: vault))
    #expect(try !findings.restoresExtras(for: vault.accounts, beside: [entry], in: vault))
}
