import Formats
import Import
import Names
import Platform
import Support
import Toolkit
import Wording

/// A form for a key as a site prints it, or for a link. It shows the first code as soon as there is one.
@MainActor
final class KeySheet {
    private let key: EntryRow
    private let issuer = EntryRow("Issuer, such as GitHub")
    private let name = EntryRow("Name, such as your e-mail address")
    private let scheme = ChoiceRow("Type", Scheme.allCases) {
        switch $0 {
        case .totp: "Time-based"
        case .hotp: "Counter-based"
        case .steam: .verbatim("Steam")
        case .yandex: .verbatim("Yandex")
        case .motp: .verbatim("mOTP")
        }
    }
    private let algorithm = ChoiceRow("Algorithm", KeyForm.algorithms, label: Message.verbatim)
    private let digits = ChoiceRow("Digits", [6, 7, 8, 9, 10, 5]) { .verbatim(String($0)) }
    private let period = EntryRow("Period in Seconds", text: "30")
    private let counter = EntryRow("Counter", text: "0")
    private let details: RowList
    private let model: Model
    private let verdict = Label("", .wrap).limited(toCharacters: 30).styled("section-heading")
    private let sheet: Sheet
    private var button: Button?
    private var isSchemeChosen = false
    private var ticker: Subscription?

    /// `entered` also gets the key as it stands in the form.
    init(key typed: String, _ ui: WindowContext, entered: @escaping @MainActor (Findings, String) -> Void) {
        model = ui.model
        key = EntryRow("Key or otpauth Link", text: typed, isSecret: true)
        let advanced = ExpanderRow("Advanced", rows: [scheme, algorithm, digits, period, counter])
        details = RowList([issuer, name, advanced])
        let content = column(Line.down(spacing: 12, RowList([key]), verdict, details))
        sheet = Sheet("Add an Account", over: ui.window, height: 440, content: content)
        button = sheet.confirm(with: "_Add") { [weak self] in
            guard let self, let findings = try? read() else { return }
            let text = key.text
            sheet.close()
            entered(findings, text)
        }
        let check: MainLoop.Handler = { [weak self] in self?.check() }
        // The guessed type is shown in the form, where the user can change it.
        issuer.onChange { [weak self] in
            guard let self, !isSchemeChosen else { return }
            scheme.value = KeyForm.scheme(guessedFrom: issuer.text)
        }
        scheme.onChange { [weak self] in self?.isSchemeChosen = true }
        for row in [key, issuer, name, period, counter] {
            row.onChange(check)
            row.onEnter { [weak self] in self?.submit() }
        }
        scheme.onChange(check)
        algorithm.onChange(check)
        digits.onChange(check)
        model.observe([.sharing], for: self, check)
        check()
    }

    func present() {
        sheet.present(keeping: self)
        (key.text.isEmpty ? key : issuer).focus()
    }

    private var isLink: Bool { AddedText.isLink(key.text) }

    private var isNamed: Bool { isLink || !(issuer.text + name.text).trimmed.isEmpty }

    private func submit() { if isNamed { button?.press() } else { issuer.focus() } }

    private func check() {
        details.isSensitive = !isLink
        period.isVisible = scheme.value == .totp
        counter.isVisible = scheme.value == .hotp
        for row in [algorithm, digits] { row.isVisible = [.totp, .hotp].contains(scheme.value) }
        button?.isSensitive = false
        ticker = nil
        verdict.setStyle("error", false)
        guard !key.text.trimmed.isEmpty else {
            verdict.text = "Sites show the key beside their QR code."
            return
        }
        do {
            let findings = try read()
            let accounts = findings.accounts
            button?.isSensitive = isNamed
            guard accounts.count == 1 else {
                verdict.text =
                    accounts.isEmpty
                    ? "Its PIN is asked for next."
                    : Message("{count} account", plural: "{count} accounts", ["count": accounts.count])
                return
            }
            let warning =
                isLink ? nil : try KeyForm(key: key.text, for: scheme.value).key.warning?.sentence
            guard accounts[0].scheme != .hotp, !model.isWatched else {
                verdict.text = warning ?? "The key is good."
                return
            }
            let now = WallClock.now
            let code = try findings.firstCode(at: now) ?? "?"
            let sentences = [Message("Its code right now is {code}.", ["code": code]), warning].present
                .paragraph
            verdict.setMarkup(
                sentences.localized.markupEscaped.replacing(code, with: "<b>\(code)</b>", maxReplacements: 1))
            let left = accounts[0].window(at: now).upperBound * 1000 - WallClock.milliseconds
            ticker = MainLoop.after(milliseconds: left) { [weak self] in self?.check() }
        } catch {
            verdict.text = error.sentences
            verdict.setStyle("error", true)
        }
    }

    private func read() throws(Failure) -> Findings {
        guard !isLink else { return Findings(try ImportedAccounts(text: key.text)) }
        var form = try KeyForm(key: key.text, for: scheme.value)
        form.issuer = issuer.text
        form.name = name.text
        form.scheme = scheme.value
        form.algorithm = algorithm.value
        form.digits = digits.value
        if scheme.value == .totp {
            form.period = try number(in: period, or: "the period must be a number of seconds")
        }
        if scheme.value == .hotp {
            form.counter = try number(in: counter, or: "the counter must be a whole number")
        }
        return try form.findings()
    }

    private func number<Number: FixedWidthInteger>(in row: EntryRow, or complaint: Message) throws(Failure)
        -> Number
    {
        guard let number = Number(row.text.trimmed) else { throw Failure(saying: complaint) }
        return number
    }
}
