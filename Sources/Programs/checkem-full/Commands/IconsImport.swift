import Arguments
import Formats
import Import
import Support
import Terminal
import Wording

enum IconsImport {
    private static let replace = Option("replace", "also for the accounts that have an icon of their own")

    static let command: Command = Command(
        "import", "take icons from an Aegis icon pack",
        details:
            "Each account gets the pack's icon for its issuer. Run it again for accounts that you add later.",
        operands: [Operand("FILE", .one, .file)], options: [replace],
        examples: ["checkem icons import aegis-icons.zip"]
    ) { invocation, context in
        let file = InputFile(path: invocation.operands[0])
        let bytes = try file.read()
        let pack: IconPack
        do { pack = try IconPack(zip: bytes) } catch { throw Failure(error).at(file.name) }
        let outcome = try context.run { try pack.apply(in: $0, replacing: invocation.has(replace)) }
        outcome.faults.forEach(Console.report)
        try Console.print("Gave \(outcome.given.counted("account")) an icon from the pack")
        if !outcome.faults.isEmpty { throw AlreadyReported() }
    }
}
