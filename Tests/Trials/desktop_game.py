"""An ultra-rare GET's banner, catching it later, and the wall."""

import json
import random
import re
import time
import unittest
from pathlib import Path

from onscreen import Screen
from trial import Account, configure, run, wait
from wayland import DESKTOP, DesktopTrial, Terminal, press, shoot

CRITICAL = 2


def only(account, moment):
    """A config under which this one code is an ultra-rare GET."""
    custom = f'[[custom]]\nname = "mine"\ncodes = ["{account.code(moment)}"]\n'
    return f"[gets]\nultra-rare = false\nrare = false\n[notify]\nheads-up = 'off'\n{custom}"


def add_catches(count):
    """Lights this many of the wall's tiles. A larger count lights the same ones and more."""
    run("rm -f /tmp/wall.svg; checkem collection --wall /tmp/wall.svg")
    codes = sorted(set(re.findall(r">(\d{6})<", Path("/tmp/wall.svg").read_text())))
    random.Random(1).shuffle(codes)
    catches = [
        {"time": 30 * number, "code": code, "kind": "", "issuer": "Acme", "name": "ada"}
        for number, code in enumerate(codes[:count])
    ]
    run("checkem collection --merge -", json.dumps({"catches": catches}))


@unittest.skipIf(DESKTOP == "sway", "mako has no list, and keeps every banner")
class Game(DesktopTrial):
    def setUp(self):
        super().setUp()
        self.missed = Path.home() / ".local/state/checkem/missed.json"
        self.addCleanup(self.missed.unlink, missing_ok=True)

    def pop_up(self, popups):
        """Returns the urgency of a GET's popup, which is live for 14 seconds."""
        account = Account.new("Acme", period=14).add()
        self.start_daemon(only(account, time.time() + 16))
        popups.wait("Acme")
        hints = next(call[6] for call in popups.arguments("Notify") if "Acme" in call[4])
        return hints.get("urgency", {}).get("data")

    def test_a_banner_stays_while_one_types_and_the_get_is_caught_later(self):
        popups = self.watch_popups()
        Terminal(self)
        self.assertEqual(self.pop_up(popups) == CRITICAL, DESKTOP == "gnome")
        run("ui type 'some seconds of typing, after which a usual banner would long have gone from the screen'")
        shoot("game-banner")
        popups.wait("1 GET is waiting")
        run("sleep 5")
        opens_list, notification = {"gnome": ((640, 16), (450, 125)), "plasma": ((1113, 770), (1241, 465))}[DESKTOP]
        run("ui click {} {}; sleep 2".format(*opens_list))
        shoot("game-waiting")
        run("ui click {} {}".format(*notification))
        popups.wait("New kind", seconds=15)
        wait("nothing waits", lambda: not self.missed.exists())
        run("sleep 2")
        shoot("game-claimed")
        # The open list would take the next trial's keys.
        press("Escape")

    @unittest.skipUnless(DESKTOP == "gnome", "only there does a lasting banner pass it")
    def test_do_not_disturb_is_not_passed(self):
        run("gsettings set org.gnome.desktop.notifications show-banners false")
        self.addCleanup(run, "gsettings reset org.gnome.desktop.notifications show-banners")
        self.assertNotEqual(self.pop_up(self.watch_popups()), CRITICAL)

    @unittest.skipUnless(DESKTOP == "gnome", "only there does a lasting banner pass it")
    def test_a_slide_show_is_not_interrupted(self):
        self.start("gnome-session-inhibit --inhibit idle --inhibit-only")
        wait("it holds", lambda: "idle" in run("gnome-session-inhibit --list"))
        self.assertNotEqual(self.pop_up(self.watch_popups()), CRITICAL)

    @unittest.skipUnless(DESKTOP == "gnome", "only there does a lasting banner pass it")
    def test_our_own_switch_for_banners_is_not_passed(self):
        schema = "org.gnome.desktop.notifications.application"
        ours = f"{schema}:/org/gnome/desktop/notifications/application/org-checkem-checkem/"
        run(f"gsettings set {ours} show-banners false")
        self.addCleanup(run, f"gsettings reset {ours} show-banners")
        self.assertNotEqual(self.pop_up(self.watch_popups()), CRITICAL)

    def test_the_wall(self):
        screen = Screen(self, "game")
        configure("")
        run("checkem import -", "\n".join(Account.new(f"Site{number}", period=30).uri for number in range(45)))
        add_catches(94)
        marked = json.loads(run("checkem list --json"))[2]["id"]
        self.missed.write_text(json.dumps([{"account": marked, "time": int(time.time()) - 600}]))
        self.start("checkem-gtk", env=screen.environment)
        screen.see("label: 1 GET is waiting")
        run("checkem-gtk --account", marked)
        screen.see("label: GET soon", "row")
        press("alt+3")
        screen.see(".*button: _?Wall")
        press("alt+w")
        screen.see("label: 94 of", "month")
        add_catches(600)
        screen.see("label: 600 of", "year")
        if DESKTOP == "gnome":
            run("gsettings set org.gnome.desktop.interface color-scheme prefer-dark")
            self.addCleanup(run, "gsettings reset org.gnome.desktop.interface color-scheme")
            screen.see("label: 600 of", "dark")
