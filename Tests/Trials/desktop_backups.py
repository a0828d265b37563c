"""Backups and the phone, in the window and with 45 accounts: what is offered, what goes wrong, and a wiped machine."""

import base64
import json
import os
import unittest
from pathlib import Path

from onscreen import Screen
from trial import Account, attempt, issuers, run, status, wait, wait_for_status
from wayland import DESKTOP, DesktopTrial, press, repeat

PASSWORD = "correct horse battery"
ISSUERS = ["Acme", "Harbour_Bank", "Initech"] + [f"Site{n}" for n in range(42)]
OURS = "~/.local/state/checkem ~/.config/checkem ~/.local/share/checkem/pictures"


@unittest.skipIf(DESKTOP == "sway", "its windows are not where the clicks expect them")
class Backups(DesktopTrial):
    def setUp(self):
        super().setUp()
        self.addCleanup(
            attempt,
            f"systemctl --user disable checkemd; rm -rf {OURS} ~/Sync ~/Backups ~/Empty",
        )
        run("mkdir -p ~/Sync/.stfolder ~/Sync/Aegis ~/Empty")
        self.phone = [Account.new(issuer, period=30) for issuer in ISSUERS]
        self.deliveries = 0
        self.screen = Screen(self, self._testMethodName.split("_")[1])
        self.see, self.click = self.screen.see, self.screen.click

    def deliver(self):
        self.deliveries += 1
        path = f"~/Sync/Aegis/aegis-backup-20260101-10000{self.deliveries}.json"
        entries = "\n".join(
            f"uuid-{n} {account.issuer} {account.secret}"
            for n, account in enumerate(self.phone)
        )
        run(f"/checkout/Tests/Peers/write_aegis.py '{PASSWORD}' >{path}", entries)
        return path

    def open_window(self, showing):
        # The desktop's own file chooser cannot be read, so GTK's stands in.
        self.window = self.start(
            "checkem-gtk 2>/dev/null",
            env=self.screen.environment | {"GDK_DEBUG": "no-portals"},
        )
        self.see(showing)

    def close_window(self):
        repeat(
            "it has quit",
            lambda: press("Escape", "ctrl+q"),
            until=lambda: self.window.poll() == 0,
        )

    def menu(self, letter):
        press("F10")
        self.see("menu item")
        press(letter)

    def enter(self, text, times=1):
        for _ in range(times):
            run(f"ui type '{text}'; ui key Return")

    def choose(self, folder):
        self.see(".*: Choose (a|the) Folder")
        # The chooser would complete the path with whatever the names in the folder have in common.
        run(f"touch {folder}/1.txt {folder}/2.txt")
        run("wl-copy &>/dev/null", os.path.expanduser(folder))
        press("ctrl+l", "ctrl+v")
        self.see(".*: Open$")
        press("Return")

    def keys(self):
        links = run("checkem export --format uris").splitlines()
        return {link.split("secret=")[1].split("&")[0] for link in links}

    def follow_in_window(self):
        self.see(".*: Back up on the phone", "phone")
        press("alt+f")
        self.choose("~/Empty")
        self.see("label: Not This Folder", "wrong-folder")
        press("alt+a")
        self.choose("~/Sync/Aegis")
        self.see("label: Type the password of its backups")
        self.enter(PASSWORD)

    def test_defaults_outlive_the_machine(self):
        self.deliver()
        run("rm ~/.local/state/checkem/setup.json")
        self.open_window("label: Bring Your Accounts")
        self.click("list item: Follow Your Phone")
        self.follow_in_window()
        self.see("label: 45 accounts will come", "preview")
        self.click("list item: Harbour_Bank")
        self.see("label: 44 accounts will come")
        press("alt+f")
        self.see(".*Continue with 44 Accounts")
        press("alt+c")
        self.see("label: ~/Sync/checkem", "folder")
        self.enter(PASSWORD, times=2)
        for title in [
            "A Way Back In",
            "Hear of Your GETs",
            "A Key for Codes",
            "Fill Codes in the Browser",
            "Catch a GET",
        ]:
            self.see(f"label: {title}")
            press("alt+k")
        self.see("list item: Acme")
        wait_for_status(running=True, accounts=44)
        self.assertEqual(run("systemctl --user is-enabled checkemd"), "enabled")

        own = Account.new("Laptop").add()
        run("checkem edit acme --note-stdin", "recovery 4711")
        catch = {
            "time": 1700000000,
            "code": "314159",
            "kind": "pi",
            "issuer": "Acme",
            "name": "ada",
            "account": "0" * 16,
        }
        run(
            "checkem collection --merge /dev/stdin",
            json.dumps({"version": 1, "catches": [catch]}),
        )
        keys = self.keys()
        self.assertIn(own.secret, keys)
        newest = f'echo "{PASSWORD}" | checkem import --dry-run --password-stdin "$(ls ~/Sync/checkem/* | tail -1)"'
        wait("a backup has it", lambda: "45 already there" in attempt(newest).stdout)
        record = Path.home() / ".local/state/checkem/backup.json"
        wait(
            "a backup has the catch",
            lambda: json.loads(record.read_text())["digest"]["catches"] == 1,
        )
        self.close_window()

        run(
            f"systemctl --user disable --now checkemd; secret-tool clear application checkem; rm -rf {OURS}"
        )
        self.open_window("label: Bring Your Accounts")
        self.click("list item: Recover from Backups")
        self.choose("~/Sync/Aegis")
        self.see(".*button: _?Follow It", "phones-folder")
        press("alt+a")
        self.choose("~/Sync/checkem")
        self.see("label: Type the password of your backups")
        self.enter(PASSWORD)
        self.see("label: Recovered 45 accounts, 1 catch", "recovered")
        self.assertEqual(self.keys(), keys)
        self.assertIn("recovery 4711", run("checkem show acme"))
        wait_for_status(running=True)
        self.phone.append(Account.new("Newer"))
        self.deliver()
        wait("it follows again", lambda: "Newer" in issuers())
        self.assertNotIn("Harbour_Bank", issuers())

    def test_keys_and_notes(self):
        run(f"checkem import --password-stdin {self.deliver()}", PASSWORD)
        run("checkem edit initech --key", base64.b32encode(os.urandom(20)).decode())
        run("checkem edit acme --note-stdin", "recovery 4711")
        self.phone[:3] = [Account.new(issuer, period=30) for issuer in ISSUERS[:3]]
        self.deliver()
        self.open_window("list item: Acme")
        self.menu("h")
        self.follow_in_window()
        self.see("label: .*will come")
        press("alt+f")
        self.see("label: Your phone has another key", "dispute")
        self.click(".*button: Use the Phone")
        wait(
            "every key is the phone's",
            lambda: self.keys() == {account.secret for account in self.phone},
        )
        self.menu("m")
        self.see("label: (?s:.*)no longer in use · today", "removed")
        press("Escape")

        self.see("list item: Acme")
        run("ui type acme; sleep 1; ui key Down ctrl+e")
        self.see("window: Account Details")
        press("alt+n")
        self.see(".*: Note$")
        press("ctrl+a")
        run("ui type oops; ui key alt+s")
        self.see("label: The note is changed", "undo")
        self.click(".*button: _?Undo")
        wait("it is undone", lambda: "recovery 4711" in run("checkem show acme"))
        press("ctrl+e")
        self.see("window: Account Details")
        press("alt+e")
        self.see(".*button: Use This Note", "earlier")

    def test_local_backups_are_no_protection(self):
        run(f"checkem import --password-stdin {self.deliver()}", PASSWORD)
        run("checkem backup --to ~/Backups --password-stdin", PASSWORD)
        self.open_window("list item: Acme")
        self.menu("b")
        self.see("label: Not known to be synced", "backups")
        press("alt+h")
        self.see("label: Type the password")
        self.enter("wrong")
        self.see(".*button: Set a _?New Password", "check")
        press("Escape")

        self.click(".*button: Re_?view")
        self.see("label: 45 accounts exist only on this disk", "problem")
        press("alt+k")
        self.see("window: Only on This Disk", "only-here")
        self.click("list item: Send Them to Your Phone")
        self.see(".*: QR code 1 of 5", "send")
        press("Escape")
        self.see("list item: Acme")
        self.menu("b")
        self.see("window: Backups")
        press("alt+c")
        run("mkdir ~/Sync/Laptop")
        self.choose("~/Sync/Laptop")
        self.see("label: Backups go to ~/Sync/Laptop", "moved")
        self.assertTrue(status()["backup_folder"].endswith("/Sync/Laptop"))
        self.assertIn(
            "no account exists only on this disk", attempt("checkem doctor").stdout
        )
        run("checkem backup --verify --password-stdin", PASSWORD)
