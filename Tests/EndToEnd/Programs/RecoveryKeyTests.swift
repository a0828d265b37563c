import Foundation
import TestSupport
import Testing

@Suite struct RecoveryKeyTests {
    @Test("The sheet's key opens the lock, and the backups on a new machine, and Aegis's password still does")
    func sheet() throws {
        let desktop = try TestDesktop()
        let folder = desktop.home + "/Sauvegardes <b>été"
        try desktop.store("otpauth://totp/Acme:ada?secret=\(rfcKey)", id: "a")
        try desktop.givePassword(to: "lock --on")
        try desktop.must("checkem", "backup", "--to", folder, "--password-stdin", input: "for backups")
        try desktop.shell("checkem recovery-key --sheet ~/sheet.pdf")
        let key = try desktop.shell(
            "pdftoppm -png ~/sheet.pdf ~/page && zbarimg -q --raw ~/page-1.png 2>/dev/null")
        let text = try desktop.shell("pdftotext ~/sheet.pdf -")
        for words in [key, "Sauvegardes <b>été", "checkem recover FOLDER"] { #expect(text.contains(words)) }
        #expect(try desktop.shell("stat -c %a ~/sheet.pdf") == "600")
        #expect(try desktop.checkem("recovery-key").err.contains("--replace"))
        #expect(try desktop.must(Checkout.root + "/Tests/Peers/read_lock.py", input: key).contains(rfcKey))

        try desktop.must("checkem", "lock")
        let typed = key.lowercased().replacing("-", with: " ")
        try desktop.must(
            "checkem", "lock", "--change-password", "--password-stdin", input: typed + "\nthe new password\n")
        try desktop.must("checkem", "unlock", "--password-stdin", input: "the new password")
        let newest = try #require(FileManager.default.contentsOfDirectory(atPath: folder).max())
        #expect(
            try desktop.must(
                Checkout.root + "/Tests/Peers/read_aegis.py", "\(folder)/\(newest)", input: "for backups"
            ).contains(rfcKey))

        let other = try TestDesktop()
        try other.must(
            "checkem", "recover", folder, "--password-stdin", input: typed + "\nfor the new machine\n")
        for password in ["for the new machine", key] {
            try other.must("checkem", "lock")
            try other.must("checkem", "unlock", "--password-stdin", input: password)
            #expect(try other.must("checkem", "code", "acme", "--at", "@59") == "287082")
            try other.must("checkem", "backup", "--verify", "--password-stdin", input: password)
        }
    }
}
