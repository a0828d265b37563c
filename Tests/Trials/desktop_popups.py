"""Popups, as each desktop's own server shows them."""

import time
import unittest
from pathlib import Path

from trial import EVERY_CODE, Account, attempt, configure, run, succeeds, wait
from wayland import DESKTOP, DesktopTrial, log_in_again

CLOSED_BY_ITS_SENDER = 3
MAKO = "org.freedesktop.Notifications /fr/emersion/Mako fr.emersion.Mako"
PLAYER = "/usr/local/bin/canberra-gtk-play"
on_sway = unittest.skipUnless(DESKTOP == "sway", "the others start their server, and play its sounds")


class Popups(DesktopTrial):
    @on_sway
    def test_a_get_that_is_valid_at_login_is_shown(self):
        code = Account.new("Acme").add().code()
        configure(EVERY_CODE)
        run("systemctl --user enable checkemd")
        self.addCleanup(run, "systemctl --user disable checkemd")
        log_in_again()
        # Asking would start mako, which the daemon has to do.
        wait("mako is running", lambda: succeeds("busctl --user status org.freedesktop.Notifications"))
        wait("it shows the code", lambda: code in run(f"busctl --user call {MAKO} ListNotifications"))

    def test_an_expired_one_is_closed_before_the_server_files_it(self):
        popups = self.watch_popups()
        self.start_daemon()
        Account.new("Brief", period=4).add()
        wait("three have expired", lambda: len(popups.arguments("NotificationClosed")) >= 3)
        self.assertEqual({reason for _, reason in popups.arguments("NotificationClosed")}, {CLOSED_BY_ITS_SENDER})

    def check_sound(self, question, hush, allow):
        # There is no sound card here, so the player only notes that it was run.
        played = Path(self.scratch_file())
        run(f"sudo install /dev/stdin {PLAYER}", f"#!/bin/sh\necho once >>{played}\n")
        self.addCleanup(run, f"sudo rm {PLAYER}")
        popups = self.watch_popups()
        self.start_daemon()
        run(hush)
        Account.new("Hushed").add()
        # The audience helper asks too, and may do so before the popup.
        wait("the daemon has asked", lambda: popups.senders(question) & popups.senders("Notify"))
        run(allow)
        second = int(time.time())
        wait("a new second, since each has one sound at most", lambda: time.time() >= second + 1)
        popups.wait(Account.new("Heard").add().code())
        wait("the sound is played", played.read_text)
        self.assertEqual(played.read_text(), "once\n")

    @on_sway
    def test_our_sound_respects_do_not_disturb_on_mako(self):
        self.check_sound("ListModes", "makoctl mode -a do-not-disturb", "makoctl mode -r do-not-disturb")

    @on_sway
    def test_our_sound_respects_do_not_disturb_on_swaync(self):
        run("makoctl reload; kill $(busctl --user status org.freedesktop.Notifications | sed -n s/^PID=//p)")
        wait("mako has gone", lambda: not succeeds("busctl --user status org.freedesktop.Notifications"))
        self.start("swaync &>/dev/null")
        wait("swaync is up", lambda: "swaync" in attempt("busctl --user status org.freedesktop.Notifications").stdout)
        self.check_sound("GetDnd", "swaync-client --dnd-on", "swaync-client --dnd-off")
