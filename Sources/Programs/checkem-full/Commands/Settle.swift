import Arguments
import Context
import Names
import OpenVault
import Support
import Terminal

enum Settle {
    private static let usePhone = Option("use-phone", "use the phone's key")
    private static let keep = Option("keep", "keep the key that is in use here")

    static let command = Command(
        "settle", "choose between an account's key and the phone's",
        details:
            "\"list\" marks each account for which the phone has another key. The key that is not chosen stays among the removed.",
        operands: [.query], options: [usePhone, keep], examples: ["checkem settle github --use-phone"]
    ) { invocation, context in
        try invocation.refuseTogether(usePhone, keep)
        guard invocation.has(usePhone) || invocation.has(keep) else {
            throw Misuse("say which key to use, with --use-phone or --keep")
        }
        let account = try context.account(matching: invocation.query)
        try context.run { try $0.settle(account, usingPhonesKey: invocation.has(usePhone)) }
        try Console.print(
            invocation.has(usePhone)
                ? "\(account.title) now uses the phone's key" : "\(account.title) keeps its key")
    }
}
