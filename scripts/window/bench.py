#!/usr/bin/python3 -B
"""Measures the window on a throw-away desktop, and prints the table of docs/window.md.

    bench.py PROGRAMS       the folder of the release build

It looks at the X server's pixels, as a person would, and at the kernel's counters.
"""

import ctypes
import os
import statistics
import sys
import time
from pathlib import Path

import driver
import stage
from driver import xdotool

ALL_PLANES, Z_PIXMAP = 0xFFFFFFFF, 2


class Screen:
    """Reads a column of pixels through the account icons of a window in the middle of the screen."""

    def __init__(self) -> None:
        self.xlib = ctypes.CDLL("libX11.so.6")
        self.xlib.XOpenDisplay.restype = self.xlib.XGetImage.restype = ctypes.c_void_p
        self.xlib.XDefaultRootWindow.restype = ctypes.c_ulong
        self.display = ctypes.c_void_p(self.xlib.XOpenDisplay(None))
        self.root = ctypes.c_ulong(self.xlib.XDefaultRootWindow(self.display))

    def column(self, height: int = 300, left: int = 446) -> bytes:
        image = self.xlib.XGetImage(self.display, self.root, left, 250, 1, height, ctypes.c_ulong(ALL_PLANES), Z_PIXMAP)
        # An XImage starts with four ints and the address of its data.
        pixels = ctypes.string_at(ctypes.c_void_p.from_address(image + 16).value, 4 * height)
        self.xlib.XDestroyImage(ctypes.c_void_p(image))
        return pixels

    def has_accounts(self) -> bool:
        """Their icons are the only colourful thing there."""
        pixels = self.column()
        return any(max(pixels[i : i + 3]) - min(pixels[i : i + 3]) > 80 for i in range(0, len(pixels), 4))

    def await_accounts(self, shown: bool = True) -> None:
        deadline = time.monotonic() + 60
        while self.has_accounts() != shown:
            if time.monotonic() > deadline:
                sys.exit("bench: the accounts did not come or go")
            time.sleep(0.005)


def counters(process: int) -> tuple[float, int]:
    """Seconds on a core and times put on one, over all its threads."""
    threads = [path.read_text().split() for path in Path(f"/proc/{process}/task").glob("*/schedstat")]
    return sum(int(fields[0]) for fields in threads) / 1e9, sum(int(fields[2]) for fields in threads)


def add_accounts(numbers: range) -> None:
    stage.add([stage.uri(f"Site {number}", "ada", stage.key_for(str(number))) for number in numbers])


def start_up(screen: Screen) -> float:
    seconds = []
    for _ in range(7):
        start = time.perf_counter()
        with stage.running("checkem-gtk"):
            screen.await_accounts()
            seconds.append(time.perf_counter() - start)
        screen.await_accounts(shown=False)
    return statistics.median(seconds)


def scrolling(screen: Screen, process: int) -> str:
    """Turns the wheel one notch every 16 ms."""
    xdotool("mousemove", 640, 400)
    before, frames, last = counters(process)[0], [time.perf_counter()], screen.column()
    with stage.running("xdotool", "click", "--repeat", "300", "--delay", "16", "5") as wheel:
        while wheel.poll() is None:
            if (now := screen.column()) != last:
                frames.append(time.perf_counter())
                last = now
            time.sleep(0.002)
    cost = (counters(process)[0] - before) / (len(frames) - 1)
    return f"{(len(frames) - 1) / (frames[-1] - frames[0]):.0f} frames a second, {cost * 1000:.1f} ms of CPU each"


def idling(process: int, seconds: int = 10) -> str:
    # GLib's spare threads end after 15 seconds.
    time.sleep(17)
    before = counters(process)
    time.sleep(seconds)
    spent, wakings = (after - earlier for after, earlier in zip(counters(process), before))
    return f"{spent / seconds:.1%} of a core, {wakings} wake-ups in {seconds} s"


def main() -> None:
    stage.enter_desktop()

    def report(what: str, measured: str) -> None:
        print(f"| {what} | {measured} |", flush=True)

    print("| What | Measured |\n|---|---|")
    with driver.session():
        os.environ["GTK_A11Y"] = "none"
        screen = Screen()
        add_accounts(range(20))
        few = start_up(screen)
        report("From launch to codes on screen, 20 accounts", f"{few:.2f} s")
        add_accounts(range(20, 500))
        many = start_up(screen)
        report("The same with 500", f"{many:.2f} s, which is {many / few:.2f} times as long; the target is 2")
        with stage.running("checkem-gtk") as window:
            screen.await_accounts()
            report("Showing 500", idling(window.pid))
            report("Scrolling through 500", scrolling(screen, window.pid))
            # GTK keeps a timer for a scroll bar that has not faded yet.
            xdotool("mousemove", 0, 0, "sleep", 4, "getactivewindow", "windowminimize")
            report("Minimised", idling(window.pid))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main()
