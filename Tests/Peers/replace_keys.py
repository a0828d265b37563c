#!/usr/bin/python3 -B
"""Replaces an account's key again and again, and asks for its code straight after each.

    replace_keys.py ID PROGRAM TRIES      PROGRAM has a code only if the daemon answers
"""

import base64
import random
import subprocess
import sys
import time
from pathlib import Path

from gi.repository import Gio, GLib

SERVICE = "org.freedesktop.secrets"
PERIOD = 1_000_000_000
CENSUS = Path.home() / ".local/state/checkem/census.json"


def main():
    account, program, tries = sys.argv[1], sys.argv[2], int(sys.argv[3])
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)

    def call(path, interface, method, signature, *values):
        arguments = GLib.Variant(signature, values)
        return bus.call_sync(SERVICE, path, f"org.freedesktop.Secret.{interface}", method, arguments, None, 0, -1)

    def ask():
        # A key that has gone counts as a loss, and the daemon leaves every warning to the command.
        CENSUS.unlink(missing_ok=True)
        return subprocess.run([program, "code", "amazon"], capture_output=True, text=True, check=False).stdout

    root = "/org/freedesktop/secrets"
    session = call(root, "Service", "OpenSession", "(sv)", "plain", GLib.Variant("s", ""))[1]
    (item,) = call(root, "Service", "SearchItems", "(a{ss})", {"application": "checkem", "id": account})[0]
    stale = 0
    for number in range(tries):
        # A daemon that is not answering could not be stale.
        deadline = time.monotonic() + 30
        while not ask():
            assert time.monotonic() < deadline, "the daemon does not answer"
            time.sleep(0.002)
        key = base64.b32encode(random.Random(number).randbytes(20)).decode()
        wanted = subprocess.check_output(["oathtool", "--totp", "-b", f"-s{PERIOD}", key], text=True)
        # GNOME Keyring sends no signal for a new value.
        uri = f"otpauth://totp/Amazon:ada?secret={key}&period={PERIOD}"
        call(item, "Item", "SetSecret", "((oayays))", (session, b"", uri.encode(), "text/plain"))
        stale += ask() not in ("", wanted)
    print(f"{stale} of {tries} were stale")


main()
