#!/usr/bin/python3 -B
"""Measures the quick ways to a code against the plain ones, with 50 accounts, for docs/performance.md.

    quickness.py PROGRAMS       the folder of the release build
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import bench
import driver
import stage
from gi.repository import Gio, GLib

PROVIDER = "org.checkem.SearchProvider"


def median_milliseconds(measure: Callable[[], float], runs: int) -> str:
    return f"{statistics.median(measure() for _ in range(runs)) * 1000:.1f} ms (median of {runs})"


def seconds_for(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def search() -> None:
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    query = GLib.Variant("(s)", ["site 17"])
    reply = bus.call_sync(PROVIDER, "/org/checkem/SearchProvider", "org.kde.krunner1", "Match", query, None, 0, 5000)
    if not reply.unpack()[0]:
        sys.exit("quickness: the provider found nothing")


def take_code() -> None:
    subprocess.run(["checkem", "code", "site 17"], check=True, capture_output=True)


def has_selected_row(screen: bench.Screen) -> bool:
    """The picker's first row is grey, and its second is not."""
    pixels = screen.column()
    first, second = pixels[4 * 40], pixels[4 * 80]
    return 0 < first < second - 10


def build_empty_window() -> str:
    program = os.environ["DESKTOP_DIR"] + "/empty_window"
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "libadwaita-1"], text=True).split()
    subprocess.run(["clang", "-O2", Path(__file__).with_name("empty_window.c"), "-o", program, *flags], check=True)
    return program


def picker_against_empty_window(screen: bench.Screen) -> str:
    empty_window = build_empty_window()
    ours, empty = [], []
    with stage.running("checkemd"):
        subprocess.run(["gdbus", "wait", "--session", "--timeout=30", "org.checkem.Daemon"], check=True)
        for _ in range(9):
            ours.append(seconds_to_list(lambda: has_selected_row(screen), "checkem", "pick"))
            empty.append(seconds_to_list(lambda: screen.column()[4 * 60] > 200, empty_window))
    picker, peer = statistics.median(ours), statistics.median(empty)
    return f"{picker / peer:.2f}× ({picker * 1000:.0f} ms and {peer * 1000:.0f} ms); the target is 1.2×"


def seconds_to_list(shows_list: Callable[[], bool], *command: str) -> float:
    start = time.perf_counter()
    with stage.running(*command) as program:
        while not shows_list():
            if program.poll() is not None or time.perf_counter() > start + 60:
                sys.exit(f"quickness: {command[0]} showed no list")
            time.sleep(0.005)
        seconds = time.perf_counter() - start
        driver.xdotool("sleep", 0.5, "key", "Escape")
    driver.wait("an empty screen", lambda: not shows_list())
    return seconds


def main() -> None:
    stage.enter_desktop()
    bench.add_accounts(range(50))
    print("| What | Measured |\n|---|---|")
    with stage.running("checkem", "search-provider"):
        subprocess.run(["gdbus", "wait", "--session", "--timeout=30", PROVIDER], check=True)
        search()
        print(f"| A running provider answers a search | {median_milliseconds(lambda: seconds_for(search), 21)} |")
    print(f"| `checkem code` | {median_milliseconds(lambda: seconds_for(take_code), 21)} |")
    with driver.session():
        os.environ.update(GTK_A11Y="none", XDG_CURRENT_DESKTOP="GNOME")
        screen = bench.Screen()
        print(f"| `checkem pick` shows its list, against an empty window | {picker_against_empty_window(screen)} |")
        window = median_milliseconds(lambda: seconds_to_list(screen.has_accounts, "checkem-gtk"), 7)
        print(f"| The window shows its list | {window} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main()
