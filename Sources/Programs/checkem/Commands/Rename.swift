import Arguments
import Context
import Terminal
import Vault

enum Rename {
    private static let issuer = Option("issuer", value: "TEXT", "the new issuer")
    private static let name = Option("name", value: "TEXT", "the new name")

    static let command = Command(
        "rename", "change an account's issuer or name", details: "Its codes stay the same.",
        operands: [.query],
        options: [issuer, name], examples: ["checkem rename acme --issuer \"Acme Cloud\" --name ada"]
    ) { invocation in
        guard invocation.has(issuer) || invocation.has(name) else {
            throw Misuse("give --issuer, --name or both")
        }
        let vault = Vault(.interactive)
        let old = try vault.accounts().reported().chosen(by: invocation.query)
        let new = try vault.rename(old, issuer: invocation.value(issuer), name: invocation.value(name))
        try Console.print("Renamed \(old.title) to \(new.title)")
    }
}
