"""Sets up, in the virtual machine, as much of a desktop as the daemon needs."""

import functools
import os
import subprocess

from trial import SECRETS, Account, Trial, attempt, succeeds, wait

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
# A table of every code would take an emulated machine minutes to compile.
MARKED = '[notify]\nsound = false\n[[custom]]\nname = "marked"\ncodes = ["777???"]\n'


def add_get(issuer):
    """Adds an account whose code is a GET under `MARKED`, and returns that code."""
    while not (account := Account.new(issuer)).code().startswith("777"):
        pass
    return account.add().code()


@functools.cache
def start_desktop():
    """It lasts until the machine stops."""
    attempt("systemctl --user stop gnome-keyring-daemon.socket gnome-keyring-daemon.service")
    subprocess.run("printf ada | setsid -f gnome-keyring-daemon --foreground --unlock", shell=True, **QUIET)
    read_alias = f"busctl --user --auto-start=no call {SECRETS} org.freedesktop.Secret.Service ReadAlias s default"
    wait("the keyring is open", lambda: "collection/login" in attempt(read_alias).stdout)
    os.environ["DISPLAY"] = ":7"
    subprocess.run("setsid -f Xvfb :7 -screen 0 1024x768x24 -nolisten tcp -noreset", shell=True, **QUIET)
    wait("the display is up", lambda: succeeds("xdotool getmouselocation"))
    subprocess.run("setsid -f dunst", shell=True, **QUIET)
    wait("dunst is up", lambda: succeeds("busctl --user status org.freedesktop.Notifications"))


class MachineTrial(Trial):
    def setUp(self):
        start_desktop()
        super().setUp()
