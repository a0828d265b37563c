import Access
import Context
import Helpers
import Names
import OpenVault
import Picking
import Support
import Wording

/// One key press in the browser, from the site to the filled field.
@MainActor
final class Filling {
    private let request: FillRequest
    private let context: Context
    private let picker = Picker()
    private var remarks: [Message] = []

    init(_ request: FillRequest, in context: Context) {
        self.request = request
        self.context = context
    }

    /// Returns what is left to tell the user. A field that was filled speaks for itself.
    func run() throws -> BriefPopup? {
        defer { picker.close() }
        do {
            // A frame without an origin, such as a sandboxed one, goes by "null", which is no host's name.
            guard request.origin != "null" else { throw Failure(.pageIsNoSite) }
            let site = try Origin(request.origin)
            guard let account = try picker.account(for: site, another: request.wantsAnother, in: context)
            else {
                return nil
            }
            return try request.hasField ? fill(account) : copy(account)
        } catch let broken as Channel.Broken {
            throw broken
        } catch {
            guard !picker.isCancelled else { return nil }
            // A page of the browser's own has no address that would mean anything to the user.
            let failure = Failure(error).code == .notSite ? Failure(.pageIsNoSite) : Failure(error)
            return try picker.report(failure, saying: failure.statement, advice: failure.nextStep)
        }
    }

    private func fill(_ account: AccountInfo) throws -> BriefPopup? {
        var isFilled = false
        try picker.run(in: context) { context in
            if account.scheme == .hotp, case let state = try Channel.ask(.look(length: account.digits)),
                state != .there
            {
                throw Failure(state == .gone ? .fieldGone : .noFieldForCounter)
            }
            do {
                try context.takeCode(of: .account(account), CodeRequest(copies: false, freshness: .toLogIn)) {
                    _, event in
                    guard case .made(let code) = event else { return note(event) }
                    isFilled = try deliver(code, of: account)
                }
            } catch Question.wait(let time) where !picker.isShown && time > context.now + 1 {
                BriefPopup("Waiting for a fresh code…", [], seconds: time - context.now - 1).show(
                    warn: context.warn)
                throw Question.wait(until: time)
            }
        }
        guard isFilled else { return copied(account, because: "The field did not take it, so paste it.") }
        return remarks.isEmpty ? nil : BriefPopup("Code filled", [account.label] + remarks, seconds: 4)
    }

    /// Returns false if the code had to go to the clipboard instead.
    private func deliver(_ code: ShownCode, of account: AccountInfo) throws -> Bool {
        // The page gets the focus back first.
        picker.close()
        let state = Result { try Channel.ask(.fill(code: code.digits)) }
        if case .success(.filled) = state { return true }
        // A HOTP code is spent by now, and must reach the user whatever has become of the page or the browser.
        guard try account.scheme == .hotp || state.get() == .refused else { throw Failure(.fieldGone) }
        _ = try context.handOver(code, copying: true)
        _ = try state.get()
        return false
    }

    private func copy(_ account: AccountInfo) throws -> BriefPopup {
        guard account.scheme != .hotp else { throw Failure(.noFieldForCounter) }
        try picker.copyCode(of: account, in: context, tell: note)
        return copied(account, because: "No field for it was found, so paste it.")
    }

    private func copied(_ account: AccountInfo, because reason: Message) -> BriefPopup {
        BriefPopup("Code copied", [reason, account.label] + remarks, seconds: 5)
    }

    private func note(_ event: CodeEvent) {
        if let remark = event.remark(in: context) { remarks.append(remark) }
    }
}
