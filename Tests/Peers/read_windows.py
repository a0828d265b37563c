#!/usr/bin/python3 -B
"""read_windows.py ANSWER - reads all our windows, many times over, for Tests/EndToEnd/Window.

It stays running, since starting Python takes longer than a reading. Each line of standard input is "read", or
"click NAME" as for scripts/window/driver.py. Each is answered by the file ANSWER, in JSON: `windows` has the lines of
every window, the newest last, and `hasFocus` says whether keys would reach that one. A line is "role: name", or
"holds: text" for what is in a field.
"""

import contextlib
import json
import re
import subprocess
import sys
from pathlib import Path

import dbus

sys.path.append(str(Path(__file__).parents[2] / "scripts/window"))
import driver  # noqa: E402

ACCESSIBLE = "org.a11y.atspi.Accessible"
BUS = dbus.SessionBus()


def ask(addresses, interface, method, *arguments):
    """Makes one call on many objects at once. One that has gone meanwhile is left out of the answers."""
    answers = {}
    calls = []
    for address in addresses:

        def note(reply, address=address):
            if isinstance(reply, dbus.lowlevel.MethodReturnMessage):
                answers[address] = reply.get_args_list()[0]

        message = dbus.lowlevel.MethodCallMessage(*address, interface, method)
        if arguments:
            message.append(*arguments)
        calls.append(BUS.send_message_with_reply(message, note, driver.PATIENCE, require_main_loop=False))
    for call in calls:
        call.block()
    return answers


def walk(window):
    """What driver.walk gives, in a fraction of its time."""
    children = {}
    level = [window]
    while level:
        found = ask(level, ACCESSIBLE, "GetChildren")
        children |= {parent: [tuple(map(str, child)) for child in found[parent]] for parent in found}
        level = [child for parent in found for child in children[parent]]
    names = ask(children, "org.freedesktop.DBus.Properties", "Get", ACCESSIBLE, "Name")
    # GTK names a widget after its class for want of anything better.
    named = [address for address, name in names.items() if not re.fullmatch("((Gtk|Adw)[A-Za-z]+)?", name)]
    roles = ask(named, ACCESSIBLE, "GetRoleName")
    boxes = ask(roles, "org.a11y.atspi.Component", "GetExtents", dbus.UInt32(driver.WINDOW_COORDINATES))
    waiting = [window]
    while waiting:
        address = waiting.pop()
        if address in boxes and min(boxes[address][2:]) > 0:
            yield driver.Thing(f"{roles[address]}: {names[address]}", address, tuple(map(int, boxes[address])))
        waiting += reversed(children.get(address, []))


def lines_of(window):
    things = list(walk(window))
    fields = [thing.address for thing in things if thing.description.startswith(("text", "entry", "search"))]
    texts = ask(fields, "org.a11y.atspi.Text", "GetText", 0, 1 << 20)
    for thing in things:
        yield thing.description
        if thing.address in texts:
            yield f"holds: {texts[thing.address]}"


def focused_title():
    with contextlib.suppress(subprocess.CalledProcessError):
        return driver.xdotool("getwindowfocus", "getwindowname")


def read():
    title = focused_title()
    programs = driver.children(driver.REGISTRY)
    windows = [list(lines_of(window)) for program in programs for window in driver.children(program)]
    has_focus = bool(windows and windows[-1] and windows[-1][0].endswith(f": {title}"))
    return {"windows": windows, "hasFocus": has_focus}


def main():
    driver.walk = walk
    answer = Path(sys.argv[1])
    draft = answer.with_suffix(".part")
    for request in sys.stdin:
        verb, _, name = request.rstrip("\n").partition(" ")
        if verb == "click":
            driver.click(name)
        draft.write_text(json.dumps(driver.wait("a reading", read)))
        draft.rename(answer)


if __name__ == "__main__":
    main()
