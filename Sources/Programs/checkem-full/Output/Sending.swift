import Access
import Arguments
import Backups
import Context
import Folders
import Names
import OpenVault
import Support
import Terminal
import Wording

/// `qr --all`: many accounts on their way to a phone.
@MainActor
struct Sending {
    private let context: Context
    private let group: String?
    private let isOnlyMissing: Bool

    init(_ context: Context, group: String?, isOnlyMissing: Bool) {
        self.context = context
        self.group = group
        self.isOnlyMissing = isOnlyMissing
    }

    /// Draws the codes one after another. On a terminal it waits after each, and asks at the end whether all arrived.
    func show() throws {
        guard let transfer = try context.run({ try transfer(in: $0.open(), to: .screen) }) else { return }
        let isPaced = Console.isInteractive && Console.tableWidth != nil
        if transfer.parts[0].isTransfer { Console.note(PhoneTransfer.instruction.text) }
        for (index, part) in transfer.parts.enumerated() {
            let matrix = try context.run { try transfer.qrCode(at: index, from: $0.open(quietly: true)) }
            try QRCommand.show(
                matrix, saying: "Code \(index + 1) of \(transfer.parts.count): \(caption(of: part))")
            guard isPaced else { continue }
            let answer = try Prompt.line("Press Enter once it is scanned")
            // Clear the screen and its history, where the keys would stay.
            try Console.write(Array("\u{1B}[H\u{1B}[2J\u{1B}[3J".utf8))
            guard answer != nil else { return }
        }
        guard isPaced,
            try Prompt.confirm(
                "Does your phone now have \(transfer.accounts.count.counted("account")) from here?")
        else { return }
        try context.recordSentToPhone(transfer.accounts)
    }

    /// Writes `transfer-01.png` and so on.
    func write(to folder: String, force: Bool) throws {
        guard !["", "-"].contains(folder) else { throw Misuse("with --all, --output needs a folder") }
        let made = try context.run { context in
            let vault = try context.open()
            return try transfer(in: vault, to: .elsewhere).map { ($0.parts, try $0.pictures(from: vault)) }
        }
        guard let (parts, pictures) = made else { return }
        try context.folders.make(folder)
        let destinations = try parts.indices.map {
            try Destination("\(folder)/transfer-\(($0 + 1).padded(to: 2)).png", force: force)
        }
        for (index, destination) in destinations.enumerated() {
            try destination.write(pictures[index])
            Console.note("Wrote \(destination.name): \(caption(of: parts[index]))")
        }
        Console.hint("the pictures hold your keys, so delete them once they are scanned")
    }

    /// Nil if the phone has everything already.
    private func transfer(in vault: OpenVault, to outlet: Outlet) throws -> PhoneTransfer? {
        let members = try group.map(vault.accounts.members) ?? vault.accounts
        let protection = isOnlyMissing ? Protection(context) : nil
        let accounts = members.filter { protection?.isOnPhone($0) != true }
        guard !accounts.isEmpty || members.isEmpty else {
            Console.note("Your phone has them all")
            return nil
        }
        return try PhoneTransfer(of: accounts, in: vault, to: outlet)
    }

    private func caption(of part: PhoneTransfer.Part) -> String {
        guard !part.isTransfer else { return part.accounts.count.counted("account") }
        let name = context.dependencies.isSeenByOthers() ? "1 account" : part.accounts[0].title
        return "\(name). \(PhoneTransfer.singleInstruction)"
    }
}
