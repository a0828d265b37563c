import Backups
import Context
import Icons
import Names
import Platform
import Support
import Toolkit

extension WindowContext {
    /// Lists the accounts that exist only on this disk, with both cures.
    func showAccountsOnlyHere() {
        let accounts = model.accountsOnlyHere
        let content = Line.down(spacing: 18).styled("column")
        let sheet = Sheet("Only on This Disk", over: window, content: content)
        let text: Message =
            "If this computer is lost or its disk dies, these accounts go with it. Either of these keeps them."
        let phoneRow = ActionRow(
            "Send Them to Your Phone", subtitle: "A few QR codes move them all",
            icon: "phone-symbolic",
            action: sheet.leaving { [self] in sendToPhone(accounts) })
        let areBackupsOn = model.backupStatus.folder != nil
        let otherFolder = ActionRow(
            "Back Up to Another Folder",
            subtitle: "One that is synced, or on another drive",
            icon: "folder-remote-symbolic",
            action: sheet.leaving { [self] in areBackupsOn ? moveBackups() : showSetup(.password) })
        content.replaceChildren(with: [
            Label(text, .wrap).limited(toCharacters: 30), RowList([otherFolder, phoneRow]),
        ])
        if !model.isWatched {
            let rows = accounts.prefix(200).map {
                ActionRow($0.headingLabel, subtitle: .verbatim($0.caption), start: Avatar(of: $0.site))
            }
            content.append(Scroller(RowList(rows).styled("findings"), fitting: 220))
            closeWhenShared(sheet)
        }
        sheet.present()
    }
}
