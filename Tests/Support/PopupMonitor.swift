import Accounts
import Foundation

/// Watches what is sent to the notification server, from outside both programs.
package final class PopupMonitor {
    package struct Popup {
        /// When it crossed the bus, in Unix seconds.
        package let time: Double
        package let replaces: Int
        package let icon: String
        package let summary: String
        package let body: String
        package let actions: [String]
        package let hints: [String: Any]
        package let timeout: Int
    }

    private let desktop: TestDesktop
    private let monitor: Child

    package init(_ desktop: TestDesktop) throws {
        self.desktop = desktop
        let match = "type=method_call,interface=org.freedesktop.Notifications"
        monitor = try desktop.start(["busctl", "--user", "monitor", "--json=short", "--match=\(match)"])
        try waitUntil("the monitor hears the bus") {
            _ = try desktop.run([
                "dbus-send", "--type=method_call", "--dest=org.freedesktop.DBus", "/",
                "org.freedesktop.Notifications.Hello",
            ])
            return !monitor.out.isEmpty
        }
    }

    /// Without the blank ones that take a popup's place as it is withdrawn.
    package var popups: [Popup] { sent.filter { $0.summary != "Check 'em" || !$0.body.isEmpty } }

    /// The popups without the quiet one that counts missed GETs, which comes whenever a code has expired.
    package var banners: [Popup] { popups.filter { $0.hints["resident"] == nil } }

    private var sent: [Popup] {
        calls(to: "Notify").compactMap { call in
            guard let fields = (call["payload"] as? [String: Any])?["data"] as? [Any], fields.count == 8
            else { return nil }
            return Popup(
                time: (call["timestamp-realtime"] as? Double ?? 0) / 1e6, replaces: fields[1] as? Int ?? 0,
                icon: fields[2] as? String ?? "", summary: fields[3] as? String ?? "",
                body: fields[4] as? String ?? "",
                actions: fields[5] as? [String] ?? [],
                hints: (fields[6] as? [String: [String: Any]] ?? [:]).compactMapValues { $0["data"] },
                timeout: fields[7] as? Int ?? 0)
        }
    }

    package func calls(to method: String) -> [[String: Any]] {
        monitor.out.split(separator: "\n")
            .compactMap { try? JSONSerialization.jsonObject(with: Data($0.utf8)) as? [String: Any] }
            .filter { $0["member"] as? String == method }
    }

    package func popups(with text: String) -> [Popup] {
        popups.filter { ($0.summary + $0.body).contains(text) }
    }

    /// Codes of one kind are few, so a code alone does not tell whose popup it is.
    package func popups(of account: Account, at time: Int) throws -> [Popup] {
        try popups(with: account.code(at: time)).filter { $0.body.contains(account.title) }
    }

    @discardableResult
    package func wait(for text: String) throws -> Popup {
        try wait(until: "a popup says \(text)") { popups(with: text).first }
    }

    @discardableResult
    package func wait(for account: Account, at time: Int) throws -> Popup {
        try wait(until: "\(account.title) has its GET") { try popups(of: account, at: time).first }
    }

    /// Returns once the server has taken the popup, which it has when it answers a later question.
    private func wait(until what: String, _ find: () throws -> Popup?) throws -> Popup {
        let popup = try waitFor("\(what); there were \(popups.map { $0.summary + " " + $0.body })", find)
        let server = "org.freedesktop.Notifications"
        try desktop.must(
            "busctl", "--user", "call", server, "/org/freedesktop/Notifications", server,
            "GetServerInformation")
        return popup
    }
}
