import Formats
import Support

/// A file to import, or standard input.
package struct ImportSource: Sendable {
    let name: String
    let isFile: Bool
    let read: @Sendable () throws(Failure) -> [UInt8]

    package init(name: String, isFile: Bool = true, read: @escaping @Sendable () throws(Failure) -> [UInt8]) {
        self.name = name
        self.isFile = isFile
        self.read = read
    }
}

/// Reads sources one after another, and stops to ask when one needs a password. One that cannot be
/// read never stops the others. Each step blocks while it reads and decrypts.
package struct ImportBatch: Sendable {
    package enum Step: Sendable {
        case needsPassword(PasswordRequest)
        case finished(Findings)
    }

    package struct PasswordRequest: Sendable {
        package let source: String
        /// Why it has not opened.
        package let failure: Failure
        /// How many passwords have been given for this source.
        package let tries: Int
    }

    private var remaining: ArraySlice<ImportSource>
    /// The contents of the first remaining source. They are kept, since a pipe can be read only once.
    private var bytes: [UInt8]?
    /// The last password that was given. It is tried on each source before another is asked for.
    private var password: String?
    private var tries = 0
    private var findings = Findings()

    package init(_ sources: [ImportSource], password: String? = nil) {
        remaining = sources[...]
        self.password = password
    }

    package mutating func start() -> Step { readOn() }

    package mutating func answer(password: String) -> Step {
        self.password = password
        tries += 1
        return readOn()
    }

    /// Goes on without the source that needs a password.
    package mutating func giveUp(because failure: Failure) -> Step {
        if let source = remaining.first { finish(source, with: .failure(failure)) }
        return readOn()
    }

    private mutating func readOn() -> Step {
        while let source = remaining.first {
            do {
                let contents = if let bytes { bytes } else { try source.read() }
                bytes = contents
                finish(
                    source, with: .success(try ImportedAccounts(fileOrPicture: contents, password: password)))
            } catch let error as Unreadable where error.wantsPassword {
                return .needsPassword(
                    PasswordRequest(source: source.name, failure: error.failure, tries: tries))
            } catch {
                finish(source, with: .failure(Failure(error)))
            }
        }
        return .finished(findings)
    }

    private mutating func finish(_ source: ImportSource, with result: Result<ImportedAccounts, Failure>) {
        switch result {
        case .failure(let failure):
            findings.unread.append(
                Findings.Unread(source: source.name, failure: failure, namesSource: bytes == nil))
        case .success(let imported):
            findings.imported.append(imported, from: source.name)
            if imported.accounts.isEmpty && imported.lackingPINs.isEmpty {
                if imported.skipped.isEmpty { findings.empty.append(source.name) }
            } else if imported.isPlainText && source.isFile {
                findings.exposed.append(source.name)
            }
        }
        remaining.removeFirst()
        bytes = nil
        tries = 0
    }
}
