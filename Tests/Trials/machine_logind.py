"""A popup hides its digits while a real logind session of the user's is locked, and no longer."""

import json
import os

from machine import MARKED, MachineTrial, add_get
from trial import attempt, run, wait, wait_for_status

OWN_SESSION = os.environ["XDG_SESSION_ID"]
LOGIND = "org.freedesktop.login1"


def set_locked(session, is_locked):
    path = run(f"busctl call {LOGIND} /org/freedesktop/login1 {LOGIND}.Manager GetSession s {session}").split('"')[1]
    run(f"sudo busctl call {LOGIND} {path} {LOGIND}.Session SetLockedHint b {int(is_locked)}")


def sessions():
    return {entry["session"] for entry in json.loads(run("loginctl list-sessions --output=json"))}


class Logind(MachineTrial):
    def setUp(self):
        super().setUp()
        self.addCleanup(set_locked, OWN_SESSION, False)
        self.popups = self.watch_popups()
        self.start_daemon(MARKED)
        wait_for_status(keyring="open")

    def log_in(self, user, terminal, command="sleep infinity"):
        before = sessions()
        seat = f"-E XDG_SEAT=seat0 -E XDG_VTNR={terminal} -E XDG_SESSION_TYPE=x11"
        run(f"sudo systemd-run --uid={user} -p PAMName=login {seat} {command}")
        (session,) = wait("there is a new session", lambda: sessions() - before)
        self.addCleanup(attempt, f"sudo loginctl kill-session --signal=KILL {session}")
        return session

    def hidden_get(self):
        code = add_get("Acme")
        self.popups.wait("Unlock")
        self.assertNotIn(code, " ".join(self.popups.texts))
        return code

    def test_unlocking_fills_in_the_digits(self):
        set_locked(OWN_SESSION, True)
        code = self.hidden_get()
        set_locked(OWN_SESSION, False)
        self.popups.wait(code)

    def test_another_users_lock_hides_nothing(self):
        run("sudo useradd --create-home bob")
        set_locked(self.log_in("bob", 8), True)
        self.popups.wait(add_get("Acme"))

    def test_a_session_that_died_while_locked_hides_nothing(self):
        session = self.log_in("ada", 9, "sh -c 'setsid nohup sleep 1000 & exec sleep 2000'")
        set_locked(session, True)
        code = self.hidden_get()
        run(f"sudo kill $(loginctl show-session {session} -p Leader --value)")
        self.popups.wait(code)
        left = run(f"loginctl show-session {session} -p State -p LockedHint").split()
        self.assertCountEqual(left, ["State=closing", "LockedHint=yes"])
        self.start_daemon(MARKED)
        self.popups.wait(add_get("Later"))

    def test_a_restart_of_logind_does_not_hide_the_digits_for_good(self):
        set_locked(OWN_SESSION, True)
        code = self.hidden_get()
        run("sudo systemctl restart systemd-logind")
        set_locked(OWN_SESSION, False)
        self.popups.wait(code)
        self.popups = self.watch_popups()
        run("dunstctl close-all")
        set_locked(OWN_SESSION, True)
        self.hidden_get()
