import Access
import Config
import Context
import DaemonSocket
import Icons
import Names
import Support

/// What a program asks of the daemon's vault.
enum VaultRequest: Codable {
    case code(AccountChoice, CodeRequest)
    case search(String)
    /// The one account that a query picks.
    case account(String)
    /// Every account, in the order for a menu.
    case accounts
    case paired(Origin)
    case pictures(ids: [String])
}

enum VaultAnswer: Codable {
    case code(ShownCode, AccountInfo)
    case wait(until: Int)
    case accounts([AccountInfo])
    /// In base64, by the accounts' ids.
    case pictures([String: String])
}

extension Context {
    /// Nil if the daemon declines, for whatever reason. The caller then does the same by itself, and meets any failure there.
    func askDaemon(_ request: VaultRequest) -> VaultAnswer? {
        guard dependencies.asksDaemon, let text = try? JSON.encode(request, style: .line),
            let reply = DaemonSocket.ask(.json, text)
        else { return nil }
        return try? JSON.decode(VaultAnswer.self, from: String(decoding: reply, as: UTF8.self))
    }
}

/// Answers other programs from the daemon's vault, by the workflows that they would run themselves. Any thread may use it.
///
/// It declines wherever the caller would have more to say or do than the answer holds: a question, a warning, a failure
/// or a write to the keyring.
package struct Answerer: Sendable {
    private let read: VaultRead
    private let rules: Rules
    private let configText: String?

    /// Nil if the config has a mistake, of which every caller has to warn.
    package init?(_ read: VaultRead, config: ConfigFile.Loaded, rules: Rules) {
        guard config.fault == nil else { return nil }
        self.read = read
        self.rules = rules
        configText = config.text
    }

    /// `stale` is called if the keyring has changed without a signal.
    package func answer(_ kind: DaemonSocket.Kind, _ text: String, stale: () -> Void) -> [UInt8]? {
        guard let vault = read.vaultIfCurrent(stale: stale) else { return nil }
        let context = Context(vault.dependencies, prompting: .silent)
        guard context.warnings(of: vault.loaded).isEmpty, context.configFile.hasText(configText) else {
            return nil
        }
        switch kind {
        case .code:
            guard
                case .code(let code, _) = try? answer(
                    .code(.matching(text), CodeRequest(copies: false)), from: vault, in: context)
            else { return nil }
            return Array(code.digits.utf8)
        case .json:
            let reply = try? answer(JSON.decode(VaultRequest.self, from: text), from: vault, in: context)
            return reply.flatMap { try? Array(JSON.encode($0, style: .line).utf8) }
        }
    }

    private func answer(_ request: VaultRequest, from vault: OpenVault, in context: Context) throws
        -> VaultAnswer?
    {
        guard vault.allows(.searchedNames) else { return nil }
        switch request {
        case .code(let choice, let request):
            let account = try choice.account(in: vault)
            do {
                return try context.takePlainCode(of: account, from: vault, request, under: rules).map {
                    .code($0, account)
                }
            } catch Question.wait(let time) {
                return .wait(until: time)
            }
        case .search(let query): return .accounts(try context.search(query, in: vault))
        case .account(let query): return .accounts([try vault.account(matching: query)])
        case .paired(let site): return .accounts(vault.accounts(pairedWith: site))
        case .accounts: return .accounts(context.orderedByUse(vault.accounts))
        case .pictures(let ids):
            let wanted = Set(ids)
            let entries = vault.entries(for: vault.accounts.filter { wanted.contains($0.id) })
            return .pictures(
                Dictionary(entries.compactMap { entry in entry.base64.map { (entry.info.id, $0) } }) {
                    first, _ in first
                })
        }
    }
}
