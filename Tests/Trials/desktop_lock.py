"""The lock, where the desktop has a part in it."""

import json
import signal
import time

from trial import EVERY_CODE, Account, attempt, run, wait, wait_for_status
from wayland import DESKTOP, DesktopTrial, Terminal, click_popup, is_running, shoot, shows_a_dialog

PASSWORD = "correct horse battery"


class Lock(DesktopTrial):
    def setUp(self):
        super().setUp()
        self.addCleanup(attempt, "checkem lock")
        run("checkem lock --on --password-stdin", PASSWORD)

    def start_daemon(self, config=EVERY_CODE):
        # A daemon that was running takes the open lock with it.
        super().start_daemon(config)
        run("checkem unlock --password-stdin", PASSWORD)

    def answer(self, terminal, picture):
        wait("it asks", lambda: is_running("checkem-picker") and not terminal.has_focus)
        wait("its dialog is drawn", shows_a_dialog)
        shoot(picture)
        run(f"ui type '{PASSWORD}'; ui key Return")

    def test_a_click_on_a_knock_asks_and_catches(self):
        terminal = Terminal(self)
        popups = self.watch_popups()
        account = Account.new("Acme", period=int(time.time()) + 10).add()
        code = account.code(account.period)
        self.start_daemon(EVERY_CODE.replace("??????", code) + "[gets]\nultra-rare = false\nrare = false\n")
        wait_for_status(scheduled=1)
        run("checkem lock")
        self.assertNotIn(code, popups.wait("Click to unlock, and"))
        click_popup("default", until=lambda: is_running("checkem-picker"))
        self.answer(terminal, "lock-click")
        popups.wait(code)
        catches = wait("it is caught", lambda: json.loads(run("checkem collection --json"))["catches"])
        self.assertEqual([entry["code"] for entry in catches], [code])

    def test_the_picker_asks_and_carries_on(self):
        account = Account.new("Acme").add()
        terminal = Terminal(self)
        run("checkem lock")
        self.start("checkem pick acme")
        self.answer(terminal, "lock-pick")
        wait("it has copied", lambda: is_running("checkem-clipboard copy"))
        terminal.wait_for_clipboard(account.code())

    def test_typing_without_a_pause_reaches_no_other_window(self):
        names = ["Amazon%20Web%20Services", "Amazon"] + [f"Site{number}" for number in range(43)]
        accounts = [Account.new(name) for name in names]
        run("checkem import -", "\n".join(account.uri for account in accounts))
        self.start_daemon()
        terminal = Terminal(self)
        run("checkem lock")
        pick = self.start("checkem pick")
        wait("it asks", lambda: not terminal.has_focus)
        wait("its dialog is drawn", shows_a_dialog)
        shoot("picker-password")
        before = terminal.input
        run("; ".join(f"ui type '{line}'; ui key Return" for line in ("correct hrose", PASSWORD, "aws ada")))
        self.assertEqual(pick.wait(60), 0)
        wait("the focus is back", lambda: terminal.has_focus)
        self.assertEqual(terminal.input, before + Terminal.GAINED_FOCUS)
        self.assertIn(terminal.paste(), [accounts[0].code(time.time() - ago) for ago in (0, 30)])

    def test_locking_the_screen_closes_it(self):
        self.start_daemon()
        wait_for_status(lock="open")
        if DESKTOP == "sway":
            locker = self.start("swaylock")
            self.addCleanup(locker.wait, 60)
            self.addCleanup(locker.send_signal, signal.SIGUSR1)
        else:
            self.addCleanup(run, "sudo loginctl unlock-sessions")
            run("sudo loginctl lock-sessions")
        wait_for_status(lock="closed")
