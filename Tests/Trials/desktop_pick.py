"""From a key to a code: the picker, typing, and the desktop's own search."""

import json
import time
import unittest

from trial import Account, attempt, configure, run, succeeds, wait
from wayland import DESKTOP, DesktopTrial, Terminal, allow_typing, is_running, log_in_again, press, repeat, shoot

PROVIDER = "org.checkem.SearchProvider"


class Pick(DesktopTrial):
    def setUp(self):
        super().setUp()
        names = ["Amazon%20Web%20Services", "Amazon"] + [f"Site{number}" for number in range(43)]
        self.accounts = [Account.new(name) for name in names]
        self.amazon = self.accounts[1]
        run("checkem import -", "\n".join(account.uri for account in self.accounts))
        self.terminal = Terminal(self)

    def choose(self, text, picture):
        wait("the menu has the focus", lambda: not self.terminal.has_focus)
        run(f"ui type '{text}'")
        shoot(picture)
        press("Return")

    def test_our_window_copies_the_best_match(self):
        popups = self.watch_popups()
        pick = self.start("env XDG_CURRENT_DESKTOP=GNOME checkem pick")
        self.choose("amazon", "picker")
        self.assertIn("Code copied", popups.wait("Amazon (ada)"))
        self.terminal.wait_for_clipboard(self.amazon.code())
        self.assertEqual(pick.wait(60), 0)

    def test_our_window_stays_until_the_fresh_code_is_copied(self):
        dying = Account.new("Dying", period=int(time.time()) + 10).add()
        pick = self.start("env XDG_CURRENT_DESKTOP=GNOME checkem pick")
        wait("the menu has the focus", lambda: not self.terminal.has_focus)
        run("ui type dying")
        wait("the code is about to end", lambda: time.time() > dying.period - 2.9)
        press("Return")
        shoot("picker-waiting")
        self.assertEqual(self.terminal.paste(), dying.code(dying.period))
        self.assertEqual(pick.wait(60), 0)

    def test_our_window_closes_at_escape(self):
        pick = self.start("env XDG_CURRENT_DESKTOP=GNOME checkem pick")
        wait("the menu has the focus", lambda: not self.terminal.has_focus)
        press("Escape")
        self.assertEqual(pick.wait(60), 1)

    @unittest.skipIf(DESKTOP == "sway", "sway does not ask")
    def test_our_window_makes_way_for_the_desktop_and_a_refusal_is_told(self):
        popups = self.watch_popups()
        self.start("checkem pick --autotype")
        self.choose("amazon", "picker")
        wait("the desktop asks", lambda: not is_running("checkem-picker") and not self.terminal.has_focus)
        repeat("it is refused", lambda: press("Escape"), until=lambda: self.terminal.has_focus)
        popups.wait("No code was taken")

    def test_the_code_is_typed_and_the_desktop_asks_only_once(self):
        first = self.start("checkem code amazon --autotype")
        if DESKTOP != "sway":
            wait("the desktop asks", lambda: not self.terminal.has_focus)
            allow_typing(until=lambda: self.terminal.has_focus)
        wait("it is typed", lambda: self.amazon.code() in self.terminal.input)
        self.assertEqual(first.wait(60), 0)
        for number in (17, 23):
            pick = self.start("checkem pick --autotype")
            self.choose(f"site{number}", "menu")
            code = self.accounts[number + 2].code()
            wait("it is typed", lambda code=code: code in self.terminal.input)
            self.assertEqual(pick.wait(60), 0)

    @unittest.skipIf(DESKTOP == "sway", "sway has no search")
    def test_the_desktops_search_copies_a_code(self):
        if DESKTOP == "gnome":
            run(attempt("checkem doctor").stdout.split("overview, run ")[1].split('"')[1])
            log_in_again()
            self.terminal = Terminal(self)
        press("super" if DESKTOP == "gnome" else "alt+F2")
        wait("the search has the focus", lambda: not self.terminal.has_focus)
        # The pauses are for the search to slide in, and for its results.
        run("sleep 2; ui type 'amazon'")
        wait("the bus has started the provider", lambda: succeeds(f"busctl --user status {PROVIDER}"))
        time.sleep(3)
        shoot("search")
        repeat("it has copied", lambda: press("Return"), until=lambda: is_running("checkem-clipboard copy"))
        self.terminal.wait_for_clipboard(self.amazon.code())

    @unittest.skipUnless(DESKTOP == "sway", "waybar is for wlroots")
    def test_waybar_shows_the_bar(self):
        configure(f'[[custom]]\nname = "mine"\ncodes = ["{self.amazon.code()}"]\n')
        self.addCleanup(configure, "")
        seen = self.scratch_file()
        settings = self.scratch_file()
        module = {"exec": f"checkem bar --json | tee {seen}", "return-type": "json"}
        settings.write_text(json.dumps({"modules-center": ["custom/checkem"], "custom/checkem": module}))
        log = self.scratch_file()
        self.start(f"waybar --config {settings} &>{log}")
        wait("it has the live GET", lambda: self.amazon.code() in seen.read_text())
        wait("it is on the screen", lambda: "Bar configured" in log.read_text())
        self.assertNotIn("custom/checkem", log.read_text())
