#!/usr/bin/python3 -B
"""Works checkem-gtk as a person would, inside scripts/desktop.

    driver.py session         runs a window manager and the accessibility registry until it is ended
    driver.py names           prints the role and accessible name of all that is on screen
    driver.py see NAME        waits until NAME is on screen, and prints it in full
    driver.py miss NAME       waits until it is not
    driver.py click NAME
    driver.py drag NAME ONTO

Things are found by accessible name, so whatever lacks one cannot be tested. NAME is a regular expression
for the start of "role: name". Clicks are the X server's own, through xdotool. The window must run with
GTK_A11Y=atspi and with AT_SPI_BUS_ADDRESS set to the session bus.
"""

import contextlib
import itertools
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from gi.repository import Gio, GLib

Found = TypeVar("Found")
Address = tuple[str, str]
Box = tuple[int, int, int, int]  # Left, top, width and height, in its window.
PATIENCE = int(os.environ.get("PATIENCE", 40))
REGISTRY: Address = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
WINDOW_COORDINATES = 1


@dataclass(frozen=True)
class Thing:
    description: str
    address: Address
    box: Box


def xdotool(*words: object) -> str:
    return subprocess.run(["xdotool", *map(str, words)], check=True, capture_output=True, text=True).stdout.strip()


def call(address: Address, interface: str, method: str, arguments: GLib.Variant | None = None) -> Any:
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    return bus.call_sync(*address, interface, method, arguments, None, 0, PATIENCE * 1000).unpack()[0]


def children(address: Address) -> list[Address]:
    return call(address, "org.a11y.atspi.Accessible", "GetChildren")


def extents(address: Address) -> Box:
    return call(address, "org.a11y.atspi.Component", "GetExtents", GLib.Variant("(u)", [WINDOW_COORDINATES]))


def walk(address: Address) -> Iterator[Thing]:
    query = GLib.Variant("(ss)", ["org.a11y.atspi.Accessible", "Name"])
    name = call(address, "org.freedesktop.DBus.Properties", "Get", query)
    # GTK names a widget after its class for want of anything better.
    if not re.fullmatch("((Gtk|Adw)[A-Za-z]+)?", name):
        role = call(address, "org.a11y.atspi.Accessible", "GetRoleName")
        box = extents(address)
        if min(box[2:]) > 0:
            yield Thing(f"{role}: {name}", address, box)
    for child in children(address):
        yield from walk(child)


def on_screen() -> Iterator[Thing]:
    """All that has a name in the newest window, which is the one that takes input."""
    windows = [window for application in children(REGISTRY) for window in children(application)]
    return walk(windows[-1]) if windows else iter([])


def wait(what: str, find: Callable[[], Found | None]) -> Found:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        # A widget or a window can go while it is being asked about.
        with contextlib.suppress(GLib.Error, subprocess.CalledProcessError):
            if found := find():
                return found
        time.sleep(0.05)
    sys.exit(f"driver: gave up waiting for {what}; on screen:\n{names()}")


def names() -> str:
    return "\n".join(thing.description for thing in on_screen())


def find(name: str) -> Thing | None:
    return next((t for t in on_screen() if re.match(name, t.description)), None)


def has_focus() -> bool:
    title = xdotool("getwindowfocus", "getwindowname")
    return any(window.description.endswith(f": {title}") for window in itertools.islice(on_screen(), 1))


def see(name: str) -> Thing:
    """Also waits until keys would reach its window."""
    return wait(name, lambda: thing if (thing := find(name)) and has_focus() else None)


def miss(name: str) -> None:
    wait(f"the end of {name}", lambda: find(name) is None)


def settled(name: str) -> Thing | None:
    """The thing, unless it is still sliding into place."""
    thing = find(name)
    time.sleep(0.15)
    return thing if thing and thing.box == extents(thing.address) and has_focus() else None


def aim(start: int, length: int) -> int:
    """GTK 4.18 starts its window at minus the frame's width, and leaves every ancestor's padding out of a position."""
    frame = -next(on_screen()).box[0]
    if frame <= 0:
        return start + length // 2
    return start + 2 * frame + min(length // 2 + 16, length - 6)


def point_at(name: str) -> None:
    left, top, width, height = wait(name, lambda: settled(name)).box
    # With a taller font, the middle of a row can lie below the window's edge.
    if 0 < (room := next(on_screen()).box[3] - top) < height:
        height = room
    xdotool("mousemove", "--window", xdotool("getactivewindow"), aim(left, width), aim(top, height))


def click(name: str) -> None:
    point_at(name)
    xdotool("click", 1)


def drag(name: str, onto: str) -> None:
    point_at(name)
    xdotool("mousedown", 1, "sleep", 0.2, "mousemove_relative", 0, 12, "sleep", 0.2, "mousemove_relative", 0, 12)
    point_at(onto)
    xdotool("sleep", 0.2, "mousemove_relative", 2, 0, "sleep", 0.2, "mouseup", 1)


@contextlib.contextmanager
def session() -> Iterator[None]:
    os.environ.update(GTK_A11Y="atspi", AT_SPI_BUS_ADDRESS=os.environ["DBUS_SESSION_BUS_ADDRESS"])
    commands = [["openbox"], ["/usr/libexec/at-spi2-registryd"]]
    services = [subprocess.Popen(c, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for c in commands]
    try:
        wait("the window manager", lambda: xdotool("get_num_desktops"))
        wait("the accessibility registry", lambda: children(REGISTRY) is not None)
        yield
    finally:
        for service in services:
            service.terminate()


def main() -> None:
    match sys.argv[1:]:
        case ["session"]:
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())
            with session():
                print("ready", flush=True)
                signal.pause()
        case ["names"]:
            print(wait("a window", names))
        case ["see", name]:
            print(see(name).description)
        case ["miss", name]:
            miss(name)
        case ["click", name]:
            click(name)
        case ["drag", name, onto]:
            drag(name, onto)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
