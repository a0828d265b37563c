import Accounts
import TestSupport
import Testing

@Suite("Following gets.toml")
struct ReloadTests {
    @Test("Every way of saving takes effect")
    func saves() throws {
        let desktop = try TestDesktop()
        try desktop.startDaemon()
        let saves = [
            "mkdir -p checkem; echo $SETTING >checkem/gets.toml",
            "echo $SETTING >checkem/gets.toml",
            "echo $SETTING >checkem/new; mv checkem/new checkem/gets.toml",
            "mkdir ../dots; echo $SETTING >../dots/a.toml; ln -sf ../../dots/a.toml checkem/gets.toml",
            "echo $SETTING >../dots/a.toml",
            "echo $SETTING >../dots/new; mv ../dots/new ../dots/a.toml",
            "mkdir ../v1; echo $SETTING >../v1/gets.toml; rm -r checkem; ln -s ../v1 checkem",
            "mkdir ../v2; echo $SETTING >../v2/gets.toml; ln -sfn ../v2 checkem",
            "mv ../v2 ../old; mkdir ../v2; echo $SETTING >../v2/gets.toml",
        ]
        for (index, save) in saves.enumerated() {
            try desktop.shell("cd ~/.config; SETTING=horizon.days=\(10 + index); \(save)")
            try waitUntil("this is followed: \(save)") {
                try desktop.checkem("status").out.contains("over \(10 + index) days")
            }
        }
        try desktop.shell("rm ~/v2/gets.toml")
        try waitUntil("the defaults are back") { try desktop.checkem("status").out.contains("over 7 days") }
        try desktop.shell("ln -s gone.toml ~/v2/gets.toml")
        try waitUntil("a lost link is a mistake") {
            try desktop.checkem("status").out.contains("link to nothing")
        }
    }

    @Test("A broken file raises one popup, and its table keeps its last good values")
    func broken() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        let account = try Account.lasting()
        try desktop.writeConfig("[gets]\nquint = true")
        try desktop.startDaemon()
        #expect(
            try monitor.wait(for: "mistake").body.contains(
                "gets.toml:2: unknown kind &quot;quint&quot;; did you mean &quot;quints&quot;?"))

        try desktop.writeConfig(
            "[[custom]]\nname = 'mine'\ntitle = 'Mine <3'\ncodes = ['\(account.lastingCode)']")
        try desktop.reloadDaemon()
        try desktop.store(account)
        #expect(try monitor.wait(for: account.lastingCode).summary.hasSuffix("Mine <3"))
        try desktop.writeConfig("[gets\n")
        #expect(try monitor.wait(for: "gets.toml:1:").timeout == 0)
        #expect((try desktop.status["config_error"] as? String)?.contains("gets.toml:1:") == true)
        try desktop.passMarker(monitor)
        #expect(monitor.banners.count == 4)
    }

    @Test("Reloads that outrun the search do not pile searches up")
    func outrunning() throws {
        let desktop = try TestDesktop()
        try desktop.store("otpauth://totp/x?secret=\(rfcKey)&period=1&algorithm=SHA512", id: "x")
        try desktop.writeConfig("")
        let daemon = try desktop.startDaemon()
        try desktop.waitForStatus("accounts", 1)
        // A thread is called "pool" until its first job.
        let countThreads =
            "{ cat /proc/\(daemon.id)/task/*/comm 2>/dev/null || :; } | grep -cE 'search|pool' || :"
        var counts = try desktop.shell(
            """
            for days in {327..366}; do
                echo "horizon = { days = $days, workers = 8 }" >\(desktop.configPath); kill -HUP \(daemon.id)
                \(countThreads)
            done
            """
        ).split(separator: "\n").compactMap { Int($0) }
        try waitUntil("a search has been seen: \(counts)") {
            counts.append(try Int(desktop.shell(countThreads)) ?? 0)
            return counts.contains { $0 >= 8 }
        }
        // The threads of one search may still be leaving while the next one's start.
        #expect(counts.allSatisfy { $0 <= 24 }, "\(counts)")
    }

    @Test("A storm of saves or of keyring signals is one recompute, and repeats no popup")
    func storms() throws {
        let desktop = try TestDesktop()
        let monitor = try PopupMonitor(desktop)
        try desktop.writeConfig("")
        // A zone in which it is noon. A daemon that stands still over midnight rightly recomputes once more.
        desktop.environment["TZ"] = "NOON\(unixNow / 3600 % 24 - 12)"
        let daemon = try desktop.startDaemon()
        try desktop.passMarker(monitor)
        // Held still during each storm, so that how fast this machine can raise one does not matter.
        for (storm, accounts) in [
            ("for days in {2..99}; do echo horizon.days=$days >\(desktop.configPath); done", 1),
            (
                "for id in {1..20}; do echo -n 'otpauth://totp/x?secret=\(rfcKey)&period=2000000000' | secret-tool store --label=x application checkem type account id $id; done",
                21
            ),
        ] {
            let before = try #require(desktop.status["recomputes"] as? Int)
            try desktop.shell("kill -STOP \(daemon.id); \(storm); kill -CONT \(daemon.id)")
            try desktop.waitForStatus("recomputes", before + 1)
            #expect(try desktop.checkem("status").out.contains("over 99 days"))
            #expect(try desktop.status["accounts"] as? Int == accounts)
        }
        try desktop.passMarker(monitor)
        #expect(monitor.banners.count == 2)
    }
}
