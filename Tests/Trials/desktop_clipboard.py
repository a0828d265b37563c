"""A code can be pasted, stays out of the history, and goes when its time is up."""

import time
import unittest

from trial import Account, attempt, issuers, run, succeeds, wait
from wayland import DESKTOP, DesktopTrial, Terminal, click_popup, is_running, press, repeat

KLIPPER = "busctl --user call org.kde.klipper /klipper org.kde.klipper.klipper"


def is_holding_code():
    return is_running("checkem-clipboard copy")


def wait_until_cleared():
    wait("the helper has ended", lambda: not is_holding_code(), seconds=90)


def copy_as_another_program(text):
    run("wl-copy &>/dev/null", text)


class Clipboard(DesktopTrial):
    def setUp(self):
        super().setUp()
        self.terminal = Terminal(self)

    def assert_gone(self, code):
        wait_until_cleared()
        self.assertNotIn(code, self.terminal.paste())
        if DESKTOP == "plasma":
            self.assertNotIn(code, run(f"{KLIPPER} getClipboardHistoryMenu"))
            run(f"{KLIPPER} saveClipboardHistory")
            self.assertEqual(attempt(f"grep -rl {code} ~/.local/share/klipper").stdout, "")

    def test_the_command_copies_for_15_seconds_at_least_and_never_takes_the_focus(self):
        Account.new("Brief", period=2).add()
        copy_as_another_program("earlier")
        self.terminal.wait_for_clipboard("earlier")
        start = len(self.terminal.input)
        asked = time.time()
        code = run("checkem code brief --copy")
        self.terminal.wait_for_clipboard(code)
        wait_until_cleared()
        self.assertGreaterEqual(time.time(), asked + 15)
        self.assert_gone(code)
        self.assertNotIn(Terminal.LOST_FOCUS, self.terminal.input[start:])

    def test_what_was_copied_since_stays(self):
        Account.new("Brief", period=2).add()
        self.terminal.wait_for_clipboard(run("checkem code brief --copy"))
        copy_as_another_program("mine")
        wait_until_cleared()
        self.assertEqual(self.terminal.paste(), "mine")

    def test_the_popup_copies_and_the_code_goes_when_its_unit_is_stopped(self):
        popups = self.watch_popups()
        self.start_daemon()
        code = Account.new("Acme").add().code()
        popups.wait(code)
        click_popup("copy", until=is_holding_code)
        self.terminal.click()
        self.terminal.wait_for_clipboard(code)
        run("systemctl --user stop 'app-org.checkem.*'")
        self.assert_gone(code)

    def test_the_popup_says_when_it_cannot_copy(self):
        helper = "~/.local/libexec/checkem/checkem-clipboard"
        run(f"chmod -x {helper}")
        self.addCleanup(run, f"chmod +x {helper}")
        popups = self.watch_popups()
        self.start_daemon()
        popups.wait(Account.new("Acme").add().code())
        click_popup("copy", until=lambda: any("not copied" in text for text in popups.texts))
        self.assertRegex(attempt("checkem doctor").stdout, "✗ +clipboard +the helper program")

    def test_the_window_copies_and_clears_while_another_has_the_focus(self):
        account = Account.new("Brief", period=20).add()
        window = self.start("checkem-gtk")
        wait("the window has the focus", lambda: not self.terminal.has_focus)
        repeat("it has copied", lambda: press("BackSpace", "b", "Return"), until=is_holding_code)
        codes = [account.code(time.time() - ago) for ago in (0, 20)]
        press("ctrl+w")
        code = wait("the code is pasted", self.terminal.paste)
        self.assertIn(code, codes)
        self.assertEqual(window.wait(60), 0)
        self.assert_gone(code)

    def test_a_key_is_taken_off_once_it_is_added(self):
        account = Account.new("Pasted")
        copy_as_another_program(account.uri)
        self.terminal.wait_for_clipboard(account.uri)
        self.assertIn("history", attempt("checkem add --clipboard").stderr)
        self.assertEqual(issuers(), ["Pasted"])
        self.assertEqual(self.terminal.paste().strip(), "")

    def test_a_large_picture_is_pasted(self):
        picture = self.scratch_file()
        run(f"qrencode -o {picture}; head -c 3000000 /dev/zero >>{picture}", Account.new("Drawn").uri)
        run(f"wl-copy --type image/png <{picture} &>/dev/null")
        wait("it is added", lambda: succeeds("checkem add --clipboard"))
        self.assertEqual(issuers(), ["Drawn"])

    @unittest.skipUnless(DESKTOP == "gnome", "only GNOME's clipboard depends on the focus")
    def test_copying_does_not_wait_for_the_overview(self):
        overview = "busctl --user set-property org.gnome.Shell /org/gnome/Shell org.gnome.Shell OverviewActive b"
        Account.new("Brief", period=2).add()
        run(f"{overview} true")
        wait("the overview is up", lambda: not self.terminal.has_focus)
        code = run("checkem code brief --copy")
        run(f"{overview} false")
        self.terminal.wait_for_clipboard(code)
        self.assert_gone(code)

    def test_doctor_names_the_way(self):
        route = "Xwayland" if DESKTOP == "gnome" else "Wayland"
        self.assertRegex(attempt("checkem doctor").stdout, f"✓ +clipboard +.*{route}")
