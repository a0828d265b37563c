import Foundation
import Icons
import TestSupport
import Testing

@Test(
    "A domain is guessed from the issuer",
    arguments: [
        ("GitHub", "github.com"), ("Proton Mail", "protonmail.com"), ("Acme (work)", "acme.com"),
        ("Login.gov", "login.gov"), ("https://id.example.org:8443/login?x=1", "id.example.org"),
        ("ada@example.org", "example.org"), ("Acme Inc.", "acmeinc.com"), ("../../etc", nil), ("", nil),
        ("銀行", nil), ("a&b=c.example", nil),
    ] as [(String, String?)])
func guessedDomain(issuer: String, domain: String?) {
    #expect(Site(issuer: issuer, name: "ada@private.example").domain == domain)
}

@Test(
    "An initial is the first letter or digit",
    arguments: [("acme", "A"), ("  (élan)", "É"), ("1Password", "1"), ("<&>", "<"), ("", "?"), ("銀行", "銀")])
func initial(text: String, letter: String) {
    #expect(Initial(of: text).letter == letter)
}

@Test("The user's file beats a fetched one, which beats the theme's, which beats an initial")
func precedence() throws {
    let scratch = try Scratch()
    let site = Site(issuer: "Proton Mail", name: "ada")
    func icon() -> AccountIcon {
        let themes = IconThemes(preferring: "Zest", roots: [scratch["themes"]])
        return IconLibrary(ownFolder: scratch["own"], fetchedFolder: scratch["cache"], themes: themes)
            .icon(for: site)
    }
    for theme in ["Apple", "Zest"] {
        try scratch.write(
            "themes/\(theme)/index.theme",
            """
            [Icon Theme]
            Directories=16/apps,64/apps,96/places
            [16/apps]
            Size=16
            Context=Applications
            [64/apps]
            Size=64
            Context=Applications
            [96/places]
            Size=96
            Context=Places
            """)
    }
    try scratch.write("themes/Zest/96/places/protonmail.svg", "")
    try scratch.write("own/proton-mail.txt", "")
    #expect(icon() == .initial(site.initial))
    for winner in [
        "themes/Apple/64/apps/proton-mail.png", "themes/Zest/16/apps/protonmail.png",
        "themes/Zest/64/apps/protonmail.svg", "cache/protonmail.com.png", "own/Proton Mail.PNG",
    ] {
        let path = try scratch.write(winner, "")
        #expect(icon() == .file(path))
    }
}
