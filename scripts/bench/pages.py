"""How long each page of the window takes to open for the first time, with the accounts and catches of commands.py."""

import os
import shutil
import statistics
import sys
import time
from collections.abc import Iterator

import bench
import daemon
import driver
import stage
from commands import IMMEDIATE_MILLISECONDS, add_catches, untidy_accounts
from rig import Result, at_most, set_accounts

# Each page has the keys that lead up to it, the key that opens it, and the keys that leave it.
PAGES = {
    "An account's details": ("", "ctrl+e", "Escape"),
    "A search": ("", "t", "Escape"),
    "GETs": ("", "alt+2", ""),
    "The collection": ("", "alt+3", ""),
    "The wall": ("", "alt+w", ""),
    "Codes, coming back": ("", "alt+1", ""),
    "Add an Account": ("", "ctrl+n", "Escape"),
    "Preferences": ("", "ctrl+comma", "Escape"),
    "Your Phone": ("F10", "h", "Escape"),
    "Send to Phone": ("F10", "s", "Escape"),
    "Removed Accounts": ("F10", "m", "Escape"),
    "Setting up backups": ("F10", "b", ""),
}
STILL_SECONDS = 1.5


def press(keys: str) -> None:
    for key in keys.split():
        driver.xdotool("key", key, "sleep", 0.6)


def seconds_to_open(screen: bench.Screen, key: str) -> float:
    """From the start of xdotool to the last change on the screen."""

    def look() -> list[bytes]:
        return [screen.column(left=left) for left in range(470, 820, 70)]

    seen, start = look(), time.perf_counter()
    driver.xdotool("key", "--delay", 0, key)
    changed = None
    while changed is None or time.perf_counter() < changed + STILL_SECONDS:
        if time.perf_counter() > start + 30:
            sys.exit(f"bench: no page came to rest after {key}")
        if (now := look()) != seen:
            seen, changed = now, time.perf_counter()
        time.sleep(0.004)
    return changed - start


def tour(screen: bench.Screen) -> dict[str, float]:
    seconds = {}
    with stage.running("checkem-gtk"):
        screen.await_accounts()
        time.sleep(2)
        for name, (before, key, after) in PAGES.items():
            press(before)
            seconds[name] = seconds_to_open(screen, key)
            press(after)
    screen.await_accounts(shown=False)
    return seconds


def costs() -> Iterator[Result]:
    if not shutil.which("checkem-gtk"):
        print("bench: this build has no window, so its pages are not timed", file=sys.stderr)
        return
    stage.write(".config/gtk-4.0/settings.ini", "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\n")
    stage.write(".local/state/checkem/setup.json", "[]")
    tours: dict[int, list[dict[str, float]]] = {}
    with driver.session():
        os.environ["GTK_A11Y"] = "none"
        screen = bench.Screen()
        for count in (5, 50, 500):
            # With so long a period, no code changes while a page is watched.
            set_accounts(untidy_accounts(count).replace("\n", "&period=86400\n"))
            add_catches(5000)
            with daemon.running("[notify]\npopups = false\n"):
                tours[count] = [tour(screen) for _ in range(3)]
    for name in PAGES:
        few, usual, many = (statistics.median(each[name] for each in runs) * 1e3 for runs in tours.values())
        detail = f"{few:.0f} ms with 5, {many:.0f} ms with 500"
        yield at_most(f"In the window with 50 accounts: {name}", usual, IMMEDIATE_MILLISECONDS, " ms", detail)
