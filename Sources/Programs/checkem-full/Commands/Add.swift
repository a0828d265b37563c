import Arguments
import Backups
import Context
import Formats
import Helpers
import Import
import Names
import OpenVault
import Platform
import Support
import Terminal

enum Add {
    private static let issuer = Option("issuer", value: "TEXT", "the site or service")
    private static let name = Option("name", value: "TEXT", "your user name there")
    private static let type = Option(
        "type", value: "TYPE", .oneOf(Scheme.allCases.map(\.rawValue)), "a bare key's type (totp)")
    private static let algorithm = Option(
        "algorithm", value: "NAME", .oneOf(KeyForm.algorithms), "a bare key's hash (SHA1)")
    private static let digits = Option("digits", value: "N", "a bare key's code length (6)")
    private static let period = Option("period", value: "SECONDS", "a bare key's period (30)")
    private static let counter = Option("counter", value: "N", "makes a bare key HOTP, at this counter")
    private static let image = Option("image", value: "FILE", .file, "read the QR codes in a picture")
    private static let clipboard = Option("clipboard", "read a copied picture, URI or key")
    private static let screen = Option("screen", "read the QR codes on the screen")
    private static let camera = Option("camera", "read QR codes from a camera")
    private static let device = Option(
        "device", value: "PATH", .file, "the camera (the first that works), or a pipe of PGM frames")

    static let command = Command(
        "add", "add an account",
        details: """
            Reads an otpauth:// URI or a bare key from standard input, or asks for one without showing it.
            It takes no key as an argument, which other users can see and shells remember.
            """,
        options: [
            image, clipboard, screen, camera, device, issuer, name, type, algorithm, digits, period, counter,
            .replace,
        ],
        examples: ["checkem add", "checkem add --screen", "checkem add --issuer Acme --name ada < key.txt"],
        action: run)

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        try invocation.refuseTogether(image, clipboard, screen, camera)
        guard invocation.has(camera) || !invocation.has(device) else {
            throw Misuse("--device is for --camera")
        }
        let pasted = invocation.has(clipboard) ? try located(at: "the clipboard", Clipboard.paste) : nil
        let found: Findings
        switch try pasted.map(input(pasted:)) ?? input(invocation) {
        case .bareKey(let text): found = try findings(bareKey: text, invocation)
        case .links(let links):
            guard ![type, algorithm, digits, period, counter].contains(where: invocation.has) else {
                throw Misuse(
                    "a URI has its own type, algorithm, digits, period and counter; those options are for a bare key"
                )
            }
            found = Findings(links)
        }
        var findings = try found.withPINs()
        findings.warnOfRest()
        if invocation.has(issuer) || invocation.has(name), !findings.accounts.isEmpty {
            guard findings.accounts.count == 1 else {
                throw Misuse(
                    "--issuer and --name are for one account, and there are \(findings.accounts.count)")
            }
            findings.rename(issuer: invocation.value(issuer), name: invocation.value(name))
        }
        let report = try context.add(findings, replacesUnasked: invocation.has(.replace), pasted: pasted)
        try report.welcome(in: context)
        try offerToPhone(report.added, in: context)
        report.advise(in: context)
        if !report.isComplete { throw AlreadyReported() }
    }

    @MainActor
    private static func input(_ invocation: Invocation) throws -> AddedText {
        if let file = invocation.value(image).map(InputFile.init) {
            let picture = try file.read()
            return try .links(located(at: file.name) { try ImportedAccounts(picture: picture) })
        }
        if invocation.has(screen) {
            return try .links(located(at: "the screen") { try ImportedAccounts.onScreen() })
        }
        if invocation.has(camera) {
            return try .links(filmed(by: invocation.value(device)))
        }
        return try AddedText(typed: Prompt.keyOrURI())
    }

    @MainActor
    private static func offerToPhone(_ added: [AccountInfo], in context: Context) throws {
        guard added.count == 1, PhoneKeys(context)?.contains(added[0]) == false else { return }
        guard Console.isInteractive else {
            return Console.hint(
                "your phone does not have it; \"checkem qr \(added[0].id.printable)\" shows a code to scan")
        }
        if try Prompt.confirm("Your phone does not have it. Show its QR code, to scan there?") {
            try context.run { try QRCommand.show(added[0], from: $0.open(quietly: true)) }
        }
    }

    private static func located<Value>(at place: String, _ read: () throws -> Value) throws(Failure) -> Value
    {
        do {
            return try read()
        } catch {
            throw Failure(error).at(place)
        }
    }

    private static func input(pasted bytes: [UInt8]) throws -> AddedText {
        try located(at: "the clipboard") {
            bytes.isPicture
                ? .links(try ImportedAccounts(picture: bytes))
                : try AddedText(pasted: String(text: bytes))
        }
    }

    private static func filmed(by device: String?) throws(Failure) -> ImportedAccounts {
        var said: String?
        return try ImportedAccounts.fromCamera(device) { progress in
            let news =
                progress.found?.transferGaps.map(\.text).first
                ?? "Show the QR code to the camera; Ctrl-C gives up"
            if news != said { Console.note(news) }
            said = news
            return true
        }
    }

    @MainActor
    private static func findings(bareKey text: String, _ invocation: Invocation) throws -> Findings {
        let scheme = invocation.value(type).flatMap(Scheme.init)
        var form = try KeyForm(
            key: text, for: scheme ?? KeyForm.scheme(guessedFrom: invocation.value(issuer)))
        if let warning = form.key.warning { Console.warn(warning.text) }
        if !invocation.has(issuer) && !invocation.has(name) && Console.isInteractive {
            form.issuer = try Prompt.line("Site or service:") ?? ""
            form.name = try Prompt.line("Your user name there:") ?? ""
        } else {
            form.issuer = invocation.value(issuer) ?? ""
            form.name = invocation.value(name) ?? ""
        }
        guard form.isNamed else {
            throw Misuse("a bare key needs a site or a user name, as --issuer or --name")
        }
        form.scheme = scheme
        form.algorithm = invocation.value(algorithm)
        form.digits = try invocation.integer(digits, in: 5...10)
        form.period = try invocation.integer(period, in: 1...Int(Int32.max))
        form.counter = try invocation.integer(counter, in: 0...Int.max).map(UInt64.init)
        return try form.findings()
    }

}
