import Foundation
import TestSupport
import Testing

/// What scripts/install does with files; InstalledUnitTests runs the result.
struct InstallScriptTests {
    private let desktop: TestDesktop
    private let install = Checkout.root + "/scripts/install"

    init() throws {
        desktop = try TestDesktop()
        // Only checkem is run, for its man page. The others write down how they were started.
        try desktop.shell(
            #"""
            mkdir ~/programs; cd ~/programs
            for name in $(grep -oP ' programs/\Kcheckem\S*' '\#(Checkout.root)/packaging/files'); do
                printf '#!/bin/sh\nprintf "%%s|" "$0" "$@" >~/started\n' >"$name"
            done
            printf '#!/bin/sh\nexec %q "$@"\n' '\#(Checkout.programs)/checkem' >checkem
            chmod +x *
            '\#(Checkout.root)/scripts/catalogues.py' .
            """#)
        desktop.environment["PROGRAMS"] = desktop.home + "/programs"
        for inherited in ["PREFIX", "DESTDIR", "SUDO_USER"] { desktop.environment[inherited] = nil }
    }

    @Test func stagingNamesTheFinalPlaceAndTouchesNothingElse() throws {
        let stage = desktop.home + "/stage"
        try desktop.must("env", "PREFIX=/usr/local/", "DESTDIR=\(stage)", install, "add", "core")
        let unit = try readFile(stage + "/usr/local/lib/systemd/user/checkemd.service")
        #expect(unit.contains("\nExecStart=/usr/local/bin/checkemd\n"))
        let entry = try readFile(stage + "/usr/local/share/applications/org.checkem.Checkem.desktop")
        #expect(entry.contains("\nNoDisplay=true\n"))
        #expect(try desktop.shell("ls ~/stage/usr/local/bin") == "checkem\ncheckemd")
        #expect(try desktop.shell("find ~/stage ! -perm -o=r") == "")

        try desktop.must("env", "PREFIX=/usr/local", "DESTDIR=\(stage)", install, "remove")
        #expect(try desktop.shell("find ~/stage -type f -o -name '*checkem*'") == "")
    }

    @Test(arguments: ["apps", "my 100% apps", #"o'brien's "$HOME" `id` \n %U"#])
    func theDesktopEntryStartsTheWindow(folder: String) throws {
        let prefix = desktop.home + "/" + folder
        desktop.environment["PREFIX"] = prefix
        try writeFile(prefix + "/share/theirs", "")
        try desktop.must(install, "add", "core", "window")
        let launch = """
            import sys
            from gi.repository import Gio
            Gio.DesktopAppInfo.new_from_filename(sys.argv[1]).launch_action("collection")
            """
        try desktop.must(
            "/usr/bin/python3", "-c", launch, prefix + "/share/applications/org.checkem.Checkem.desktop")
        try waitUntil("the window starts") { (try? readFile(desktop.home + "/started"))?.isEmpty == false }
        #expect(try readFile(desktop.home + "/started") == prefix + "/bin/checkem-gtk|--collection|")

        try desktop.must(install, "remove")
        #expect(try FileManager.default.subpathsOfDirectory(atPath: prefix) == ["share", "share/theirs"])
    }

    @Test func theConfigsManPageHasEveryKeyAndAWorkingExample() throws {
        try desktop.must(install, "add", "core")
        let page = try desktop.shell("MANWIDTH=80 man -M ~/.local/share/man 5 gets.toml")
        let template = try readFile(Checkout.root + "/config/gets.toml")
        let keys = template.matches(of: /\n[#\s]*([a-z-]+)\s=/).map(\.1)
        #expect(keys.count > 10)
        #expect(keys.filter { !page.contains($0) } == [])

        try desktop.writeConfig(String(try #require(page.firstMatch(of: /(?s)EXAMPLES.*?:\n(.*)FILES/)).1))
        #expect(try desktop.must("checkem", "check", "--json").contains("birthday"))
    }

    @Test func anUpgradeLeavesNothingOfTheVersionBefore() throws {
        try desktop.shell("mkdir ~/programs/bundled; touch ~/programs/bundled/libold.so")
        try desktop.must(install, "add", "core", "window")
        try desktop.shell("mv ~/programs/bundled/lib{old,new}.so")
        try desktop.must(install, "add", "core")
        #expect(try desktop.shell("ls ~/.local/libexec/checkem/bundled") == "libnew.so")
        #expect(try desktop.shell("ls ~/.local/bin") == "checkem\ncheckemd")
    }

    @Test func theMetainfoHasTheProgramsVersion() throws {
        try desktop.must(install, "add", "core", "window")
        let version = try #require(desktop.must("checkem", "--version").split(separator: " ").last)
        let metainfo = try readFile(desktop.home + "/.local/share/metainfo/org.checkem.Checkem.metainfo.xml")
        #expect(metainfo.contains("<release version=\"\(version)\""))
    }

    @Test func aMissingProgramInstallsNothing() throws {
        try desktop.shell("rm ~/programs/checkem-gtk")
        let output = try desktop.run([install, "add", "core", "window"])
        #expect(output.status == 1)
        #expect(output.err.contains("checkem-gtk has not been built"))
        #expect(!FileManager.default.fileExists(atPath: desktop.home + "/.local/bin"))
    }
}
