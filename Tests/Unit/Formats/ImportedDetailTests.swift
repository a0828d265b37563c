import Accounts
import Crypto
import Formats
import Foundation
import Testing

private let picture = Data([0xFF, 0xD8, 0xFF, 1]).base64EncodedString()
private let enteDisplay = #"{"pinned": true, "tags": ["Work"], "note": "n"}"#.percentEncoded

@Test(
    "Each app's details arrive, and from a password manager only the folder and the favourite",
    arguments: [
        ("\(uri)&codeDisplay=\(enteDisplay)", "Work favourite n"),
        (
            #"{"schemaVersion": 4, "groups": [{"id": "g", "name": "Work"}], "services": [{"secret": "KEY", "groupId": "g"}]}"#,
            "Work"
        ),
        (#"[{"label": "a", "secret": "KEY", "tags": ["Work", "Home"]}]"#, "Work Home"),
        (
            #"{"Authenticators": [{"Secret": "KEY", "Icon": "@i"}], "Categories": [{"Id": "c", "Name": "Work"}], "AuthenticatorCategories": [{"CategoryId": "c", "AuthenticatorSecret": "KEY"}], "CustomIcons": [{"Id": "i", "Data": "\#(picture)"}]}"#,
            "Work icon"
        ),
        (#"{"entries": [{"content": {"uri": "\#(uri)"}, "note": "n"}]}"#, "n"),
        (
            #"{"folders": [{"id": 2, "name": "Work"}], "accounts": [{"issuerName": "A", "secret": "KEY", "isFavorite": true, "folderData": {"folderId": 2}}]}"#,
            "Work favourite"
        ),
        (#"[{"kind": "TOTP", "secret": "KEY", "pinned": "true"}]"#, "favourite"),
        (#"{"app": "2fauth_v5", "data": [{"secret": "KEY", "icon_file": "\#(picture)"}]}"#, "icon"),
        (#"{"1": {"secret": "KEY", "index": 0, "pinned": true}}"#, "favourite"),
        (
            #"{"shared_secret": "Y2hlY2tlbS10ZXN0LTAwMDAwMDE=", "revocation_code": "R1"}"#,
            "Revocation code: R1"
        ),
        (
            #"{"encrypted": false, "folders": [{"id": "f", "name": "Work"}], "items": [{"folderId": "f", "favorite": true, "notes": "n", "login": {"totp": "KEY"}}]}"#,
            "Work favourite"
        ),
        (
            #"{"accounts": [{"vaults": [{"attrs": {"name": "Work"}, "items": [{"favIndex": 1, "details": {"notesPlain": "n", "sections": [{"fields": [{"value": {"totp": "KEY"}}]}]}}]}]}]}"#,
            "Work favourite"
        ),
        (
            #"{"vaults": {"v": {"name": "Work", "items": [{"pinned": true, "data": {"extraFields": [{"type": "totp", "data": {"totpUri": "KEY"}}]}}, {"state": 2, "data": {"content": {"totpUri": "KEY"}}}]}}}"#,
            "Work favourite"
        ),
        ("name,totp,extra,grouping,fav\nAcme,KEY,n,Work,1", "Work favourite"),
        ("Group,Title,Notes,TOTP\nRoot/Work/Cloud,Acme,n,KEY", "Work/Cloud"),
    ] as [(String, String)])
func details(text: String, expected: String) throws {
    let backup = try ImportedAccounts(file: text.replacing("KEY", with: key))
    let words = backup.accounts.map(\.details).map { details in
        let icon = details.icon.flatMap { backup.pictures[$0] } == nil ? "" : "icon"
        return details.groups
            + [details.isFavourite ? "favourite" : "", details.note, icon].filter { !$0.isEmpty }
    }
    #expect(words.map { $0.joined(separator: " ") } == [expected])
    #expect(backup.accounts.allSatisfy { $0.otherParameters.isEmpty })
}

@Test("Steam's identity secret is counted as left behind")
func steamSecrets() throws {
    let backup = try ImportedAccounts(file: #"{"shared_secret": "AAAA", "identity_secret": "BBBB"}"#)
    #expect(backup.leftBehind.amounts.map(\.text) == ["1 Steam identity secret"])
}

@Test(
    "A login's address suggests a site, and pairs none",
    arguments: [
        #"{"encrypted": false, "folders": [], "items": [{"login": {"totp": "KEY", "uris": [{"uri": "androidapp://a"}, {"uri": "https://a.example/in"}]}}]}"#,
        #"{"accounts": [{"vaults": [{"items": [{"overview": {"url": "a.example"}, "details": {"sections": [{"fields": [{"value": {"totp": "KEY"}}]}]}}]}]}]}"#,
        #"{"vaults": {"v": {"items": [{"data": {"content": {"totpUri": "KEY", "urls": ["https://a.example"]}}}]}}}"#,
        "Title,URL,TOTP\nAcme,https://a.example/?token=1,KEY", "hunter2\nurl: a.example\ntotp: KEY",
    ])
func suggestedSites(text: String) throws {
    let details = try ImportedAccounts(file: text.replacing("KEY", with: key)).accounts.map(\.details)
    #expect(details.map(\.suggestedSites.names) == ["a.example"])
    #expect(details.map(\.sites) == [[]])
}
