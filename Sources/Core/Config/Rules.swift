import Accounts
import Gets
import Support

/// A config, with the kinds that it turns on compiled.
package struct Rules: Sendable {
    package let config: Config
    package let table: GetTable

    package init(_ config: Config) {
        self.config = config
        table = GetTable(config.enabledKinds)
    }

    package func judge(among accounts: [Account], in calendar: LocalCalendar) -> GetJudge {
        GetJudge(table: table, accounts: accounts, calendar: calendar)
    }

}
