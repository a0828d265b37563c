"""The daemon keeps time while the kernel's clock is stepped, and while the machine sleeps."""

import itertools
import struct
import time

from machine import MachineTrial
from trial import Account, run, wait, wait_for_status

ONLY_ULTRA_RARE = '[gets]\nrare = false\n[notify]\nsound = false\nheads-up = "off"\n[horizon]\ndays = 2\n'
SEXTS = {digit * 6 for digit in "0123456789"}
YEAR = 365 * 86400


def set_clock(moment):
    run(f"sudo date --set @{moment}")


def seconds_asleep():
    return time.clock_gettime(time.CLOCK_BOOTTIME) - time.monotonic()


class Clock(MachineTrial):
    def setUp(self):
        super().setUp()
        self.popups = self.watch_popups()
        self.start_daemon(ONLY_ULTRA_RARE + '[[custom]]\nname = "marked"\ncodes = ["777???"]\n')
        self.start_time = (int(time.time()) // 3600 + 2) * 3600
        self.accounts = 0

    def add_get(self, issuer, moment, period=30, is_ultra_rare=False):
        """Adds an account that has a GET at that moment, and returns its code."""
        keys = (issuer.encode() + struct.pack(">QQ", moment, number) for number in itertools.count())
        for account in (Account(issuer, key, period) for key in keys):
            code = account.code(moment)
            if code in SEXTS if is_ultra_rare else code.startswith("777"):
                break
        account.add()
        self.accounts += 1
        wait_for_status(accounts=self.accounts, searching=False)
        return code

    def times_shown(self, code):
        return sum(code in text for text in self.popups.texts)

    def test_a_get_comes_after_each_step_of_the_clock(self):
        self.addCleanup(set_clock, self.start_time)
        steps = {"Soon": 0, "Ahead": YEAR, "Back": -YEAR, "Flat": 86400 - self.start_time, "Late": 2**31 // 30 * 30}
        for issuer, offset in steps.items():
            with self.subTest(issuer):
                moment = self.start_time + offset
                code = self.add_get(issuer, moment)
                set_clock(moment - 4)
                self.popups.wait(code)
                self.assertIn(int(time.time()), range(moment, moment + 30))

    def test_stepping_back_repeats_nothing(self):
        first = self.add_get("First", self.start_time, period=10)
        second = self.add_get("Second", self.start_time + 20, period=10)
        set_clock(self.start_time - 2)
        self.popups.wait(first)
        set_clock(self.start_time - 2)
        self.popups.wait(second)
        self.assertEqual(self.times_shown(first), 1)

    def test_waking_tells_what_was_missed_and_shows_what_is_valid(self):
        missed = self.add_get("Missed", self.start_time + 10, period=5, is_ultra_rare=True)
        valid = self.add_get("Valid", self.start_time + 20, period=20)
        slept = seconds_asleep()
        set_clock(self.start_time)
        run("sudo rtcwake --mode mem --seconds 22")
        wait("the machine has slept", lambda: seconds_asleep() - slept > 10)
        self.popups.wait(valid)
        self.assertIn("Missed", self.popups.wait("away"))
        self.assertEqual([text for text in self.popups.texts if missed in text and "away" not in text], [])
        self.assertEqual(self.times_shown(valid), 1)
