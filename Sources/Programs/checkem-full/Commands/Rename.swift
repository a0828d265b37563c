import Arguments
import Names
import OpenVault
import Terminal

enum Rename {
    private static let issuer = Option("issuer", value: "TEXT", "the new issuer")
    private static let name = Option("name", value: "TEXT", "the new name")

    static let command = Command(
        "rename", "change an account's issuer or name", details: "Its codes stay the same.",
        operands: [.query],
        options: [issuer, name], examples: ["checkem rename acme --issuer \"Acme Cloud\" --name ada"]
    ) { invocation, context in
        guard invocation.has(issuer) || invocation.has(name) else {
            throw Misuse("give --issuer, --name or both")
        }
        let old = try context.account(matching: invocation.query)
        var edit = AccountEdit()
        edit.issuer = invocation.value(issuer)
        edit.name = invocation.value(name)
        let new = try context.run { try $0.edit(old, edit) }
        try Console.print("Renamed \(old.title) to \(new.title)")
    }
}
