import Accounts
import Names
import Support
import TestSupport
import Testing
import Wording

private func accounts() throws -> [Account] {
    var random = SeededRandom(seed: 16)
    let table: [(issuer: String, name: String, group: String, alias: String)] = [
        ("Amazon Web Services", "root", "Work", ""), ("Amazon", "ada", "Home", ""),
        ("Google", "ada@home.example", "Home", ""), ("Google", "ada@corp.example", "Work", "g"),
        ("GitHub", "ada", "", ""), ("GitHub", "bot", "", ""), ("Framework", "ada", "", ""),
        ("Hubspot", "sales", "", ""),
    ]
    return try table.enumerated().map { index, row in
        var account = try random.account(row.issuer)
        account.id = "id\(index)"
        account.name = row.name
        account.details.join(groups: [row.group])
        account.details.alias = row.alias
        account.details.isFavourite = row.name == "bot"
        return account
    }
}

@Test(
    "One ranking picks for the command and orders every list",
    arguments: [
        ("amazon", [1, 0]), ("google work", [3]), ("work google", [3]), ("web amaz", [0]), ("id2", [2]),
        ("g", [3, 5, 2, 4]), ("hub", [7, 5, 4]), ("aws", [0]),
        // Scripts rely on a query picking the only account with it in its issuer or name, whatever the groups
        // are.
        ("work", [6, 0, 3]),
    ])
func ranking(query: String, order: [Int]) throws {
    let accounts = try accounts()
    #expect(accounts.ranked(by: query).map(\.id) == order.map { "id\($0)" })
    #expect(try accounts.picked(by: query).id == "id\(order[0])")
}

@Test("Equal matches list a favourite first, and are never chosen between")
func equalMatches() throws {
    let accounts = try accounts()
    #expect(accounts.ranked(by: "github").map(\.id) == ["id5", "id4"])
    #expect(throws: Failure.self) { try accounts.picked(by: "github") }
}

@Test("Initials come below every other match, and what was used lately first among equals")
func initialsAndRecency() throws {
    var accounts = try accounts()
    accounts[7].issuer = "Laws"
    #expect(accounts.ranked(by: "aws").map(\.id) == ["id7", "id0"])
    var names = accounts.map(\.info)
    names[4].recency = 0
    #expect(names.ranked(by: "gh").map(\.id) == ["id4", "id5"])
    #expect(throws: Failure.self) { try names.picked(by: "github") }
}

@Test("A query that matches nothing suggests only what is near")
func suggestions() throws {
    let accounts = try accounts()
    #expect(
        #expect(throws: Failure.self) { try accounts.picked(by: "framewrok") }?.message
            == "no account matches \"framewrok\"; the nearest are:\n  id6  Framework (ada)")
    #expect(
        #expect(throws: Failure.self) { try accounts.picked(by: "zzz") }?.message
            == "no account matches \"zzz\"")
}

@Test("A menu's lines tell namesakes apart")
func menuLines() throws {
    var twins = try Array(accounts()[4...5])
    twins[1].name = "ada"
    let menu = MenuLines(twins.map(\.info))
    #expect(menu.lines == ["GitHub · ada · id4", "GitHub · ada · id5"])
    #expect(menu.headings == menu.lines)
    #expect(menu.query(for: menu.lines[1]) == "id5")
}

@Test("A narrow column drops the long start that namesakes share")
func namesakes() throws {
    var accounts = try accounts()
    accounts[2].name = "ada.lovelace@home.example"
    accounts[3].name = "ada.lovelace@hq.example"
    let names = accounts.map(\.info).namesAmongNamesakes
    #expect(["id2", "id3", "id4"].map { names[$0] } == ["…home.example", "…hq.example", "ada"])
}
