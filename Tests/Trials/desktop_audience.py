"""Sharing and idleness, as each desktop tells of them."""

import json
import time

from gi.repository import Gio, GLib
from onscreen import Screen, driver
from trial import EVERY_CODE, Account, attempt, configure, run, wait
from wayland import DESKTOP, DesktopTrial, Terminal, is_running, press, repeat, shoot

# A share, like Do Not Disturb, lasts as long as the connection that asked for it.
BUS = Gio.bus_get_sync(Gio.BusType.SESSION)
NODE = "{ factory.name=support.node.driver node.name=screencast media.class=%s }"


def mutter(path, interface, method, *arguments):
    name = "org.gnome.Mutter.ScreenCast"
    parameters = GLib.Variant(*arguments) if arguments else None
    return BUS.call_sync(name, path, name + interface, method, parameters, None, 0, 9000).unpack()


def reading():
    return json.loads(run("~/.local/libexec/checkem/checkem-audience 300"))["reply"]["_0"]


class Audience(DesktopTrial):
    def share(self):
        """Starts sharing the screen, and returns the way to stop."""
        if DESKTOP != "gnome":
            # Without a graphics card these compositors share nothing, so the stream is made by hand.
            kind = "Video/Source" if DESKTOP == "sway" else "Stream/Output/Video"
            return self.start(f"pw-cli --monitor create-node spa-node-factory '{NODE % kind}' >/dev/null").terminate
        # This is what the portal does once the user has pressed Share.
        (session,) = mutter("/org/gnome/Mutter/ScreenCast", "", "CreateSession", "(a{sv})", ({},))
        mutter(session, ".Session", "RecordMonitor", "(sa{sv})", ("", {}))
        mutter(session, ".Session", "Start")
        return lambda: mutter(session, ".Session", "Stop")

    def test_a_shared_screen_shows_no_code(self):
        popups = self.watch_popups()
        self.start_daemon()
        popups.wait(Account.new("Before").add().code())
        self.start("checkem-gtk")
        stop = self.share()
        wait("the popup is down", lambda: popups.arguments("NotificationClosed"))
        Account.new("During").add()
        Account.new("Brief", period=2).add()
        start = time.time()
        wait("two of its codes have passed", lambda: time.time() > start + 4)
        shoot("shared")
        self.assertEqual([text for text in popups.texts if "During" in text or "Brief" in text], [])
        stop()
        popups.wait("During")

    def test_the_picker_names_none_of_45_accounts_on_a_shared_screen(self):
        run("checkem import -", "\n".join(Account.new(f"Site{number}", period=30).uri for number in range(45)))
        configure("")
        popups = self.watch_popups()
        self.start("checkem-gtk")
        self.addCleanup(self.share())
        wait("the share has begun", lambda: reading().get("isShared"))
        # The pauses are for the picture, which a person looks at.
        run("sleep 3")
        self.start("checkem pick Site44")
        popups.wait("The rest is hidden")
        self.assertEqual([text for text in popups.texts if "Site" in text], [])
        run("sleep 1")
        shoot("shared-picker")

    def search_on_a_shared_screen(self, command, notice):
        """Starts the window or the picker among 45 accounts, and takes the code of one by searching for it."""
        accounts = [Account.new(f"Site{number}") for number in range(44)] + [Account.new("Wanted")]
        run("checkem import -", "\n".join(account.uri for account in accounts))
        configure("")
        terminal = Terminal(self)
        if DESKTOP == "gnome":
            # Screen centres new windows, which later trials do not expect.
            self.addCleanup(run, "gsettings reset org.gnome.mutter center-new-windows")
        screen = Screen(self, f"shared-{command.split()[-1]}")
        self.addCleanup(self.share())
        wait("the share has begun", lambda: reading().get("isShared"))
        program = self.start(command, env=screen.environment)
        wait("it has the focus", lambda: not terminal.has_focus)
        screen.see(notice, "empty")
        self.assertNotRegex(driver.wait("a window", driver.names), "Site|Wanted")
        run("ui type wanted")
        screen.see("list item: Wanted", "searched")
        self.assertNotIn("Site", driver.wait("a window", driver.names))
        press("Return")
        wait("it has copied", lambda: is_running("checkem-clipboard copy"))
        return program, terminal, accounts[-1].code()

    def test_the_window_lists_only_what_is_searched_for_on_a_shared_screen(self):
        _, terminal, code = self.search_on_a_shared_screen("checkem-gtk", "label: Accounts and codes are hidden")
        self.assertNotIn(code, driver.wait("a window", driver.names).replace(" ", ""))
        repeat("it has closed", lambda: press("ctrl+q"), until=lambda: terminal.has_focus)
        terminal.wait_for_clipboard(code)

    def test_the_picker_lists_only_what_is_searched_for_on_a_shared_screen(self):
        command = "env XDG_CURRENT_DESKTOP=GNOME checkem pick"
        pick, terminal, code = self.search_on_a_shared_screen(command, "label: Type to search")
        terminal.wait_for_clipboard(code)
        self.assertEqual(pick.wait(60), 0)

    def test_the_daily_best_waits_while_the_user_is_idle(self):
        run("systemctl --user set-environment CHECKEM_IDLE_SECONDS=2")
        self.addCleanup(run, "systemctl --user unset-environment CHECKEM_IDLE_SECONDS")
        self.addCleanup(run, "rm ~/.local/state/checkem/daily-tally")
        popups = self.watch_popups()
        # One code is a GET, and it comes long after the last touch.
        account = Account.new("Acme", period=int(time.time()) + 15).add()
        code = account.code(account.period)
        config = EVERY_CODE.replace("??????", code).replace("= 0", "= 1")
        self.start_daemon(config + "[gets]\nultra-rare = false\nrare = false\n")
        wait("it has come", lambda: time.time() > account.period + 2)
        self.assertEqual([text for text in popups.texts if code in text], [])
        press("shift")
        popups.wait(code)

    def test_doctor_says_that_every_sense_works(self):
        run("notify-send --expire-time=1 Hello")
        self.assertRegex(
            attempt("checkem doctor").stdout,
            "✓ +audience +notices a locked screen, a shared screen, idleness, Do Not Disturb\n",
        )

    def test_a_locker_or_do_not_disturb_is_noticed(self):
        if DESKTOP == "sway":
            locker = self.start("swaylock")
            wait("the locker is found", lambda: reading()["hasLocker"])
            locker.send_signal(10)
        elif DESKTOP == "gnome":
            run("gsettings set org.gnome.desktop.notifications show-banners false")
            self.addCleanup(run, "gsettings reset org.gnome.desktop.notifications show-banners")
            wait("it is on", lambda: reading()["isUndisturbed"])
        else:
            name = "org.freedesktop.Notifications"
            request = GLib.Variant("(ssa{sv})", ("trial", "A meeting", {}))
            cookie = BUS.call_sync(name, "/org/freedesktop/Notifications", name, "Inhibit", request, None, 0, 9000)
            wait("it is on", lambda: reading()["isUndisturbed"])
            BUS.call_sync(name, "/org/freedesktop/Notifications", name, "UnInhibit", cookie, None, 0, 9000)
