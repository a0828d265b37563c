#!/usr/bin/python3 -B
"""Retakes the window's pictures, with invented accounts on a throw-away desktop. The window is told that
it is Pi Day, by libfaketime, and that the clock is synchronised, by strace.

    screenshots.py PROGRAMS                 docs/images/window-*.png, from the programs in that folder
    screenshots.py PROGRAMS FOLDER [LOOK…]  every page and state in every look, for review
"""

import contextlib
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import driver
import stage
from driver import click, see, xdotool

NOW = 1805036940  # 15:09 on Pi Day, 2027.
# The window asks adjtimex(2) how far off the clock may be. Skipping that call leaves the answer at zero.
SYNCHRONISED = ["strace", "-D", "-o", "/dev/null", "-e", "inject=adjtimex,clock_adjtime:retval=0"]
ACCOUNTS = [
    ("Acme Cloud", "ada@example.org", r"4"),
    ("Octopod", "ada", r"777777"),
    ("Harbour Bank", "Current account", r"\d(\d)\1\1(?!\1)"),
    ("Pigeon Post", "ada@example.org", r"8"),
    ("Nimbus", "admin", r"[1-9](\d)\1{4}"),
    ("Tinker Forge", "ada", r"30"),
    ("Lantern VPN", "office", r"61"),
]
CATCHES = [
    ("123321", "palindrome"), ("255555", "quints"), ("000042", "tens"), ("474747", "repeated-twos"),
    ("555555", "sexts"), ("314159", "pi"), ("123456", "counting"), ("812345", "near-counting"),
    ("299792", "light-speed"), ("000007", "units"), ("161803", "phi"), ("111111", "sexts"), ("999994", "quints"),
]  # fmt: skip


@dataclass(frozen=True)
class Look:
    is_dark: bool = False
    width: int = 460
    text_scale: float = 1


LOOKS = {
    "light": Look(),
    "dark": Look(is_dark=True),
    "narrow": Look(width=360),
    "largest": Look(width=360, text_scale=2),
    "larger": Look(text_scale=1.5),
    "wide": Look(width=900),
}
Shoot = Callable[[str], None]


@contextlib.contextmanager
def window(look: Look, *arguments: str, second: int = 0, speaking: Sequence[str] = ()) -> Iterator[None]:
    settings = "gtk-font-name=Cantarell 11\ngtk-decoration-layout=:close"
    stage.write(".config/gtk-4.0/settings.ini", f"[Settings]\n{settings}\ngtk-hint-font-metrics=1\n")
    resources = ["-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", f"Xft.dpi: {96 * look.text_scale:.0f}"]
    subprocess.run(["xprop", "-root", *resources], check=True)
    # Without a compositor GTK draws a thick frame in place of a shadow.
    stage.write(".config/gtk-4.0/gtk.css", "window.solid-csd { padding: 0; border: none; box-shadow: none; }")
    variables = [
        f"ADW_DEBUG_COLOR_SCHEME={'prefer-dark' if look.is_dark else 'default'}",
        # Not through the wrapper, which would stand between us and the process.
        "LD_PRELOAD=" + subprocess.check_output(["faketime", "-m", "now", "printenv", "LD_PRELOAD"], text=True).strip(),
        f"FAKETIME=@2027-03-14 15:09:{second:02}",
        "FAKETIME_DONT_FAKE_MONOTONIC=1",
    ]
    with stage.running(*SYNCHRONISED, *speaking, "env", *variables, "checkem-gtk", *arguments):
        see("window")
        main = xdotool("search", "--sync", "--onlyvisible", "--name", "^Check 'em$")
        xdotool("windowsize", main, look.width, 720, "windowmove", main, 100, 30, "mousemove", 0, 0)
        yield


def fill_keyring() -> None:
    stage.add([stage.uri(issuer, name, stage.key_for(issuer, NOW, code)) for issuer, name, code in ACCOUNTS])
    stage.add([stage.uri("Quarry", "hardware token", stage.key_for("Quarry"), "hotp")])
    catches = [
        {"time": NOW - (len(CATCHES) - index) * 190_110, "code": code, "kind": kind}
        | dict(zip(["issuer", "name"], ACCOUNTS[index % len(ACCOUNTS)]))
        for index, (code, kind) in enumerate(CATCHES)
    ]
    merge = ["faketime", f"@{NOW}", "checkem", "collection", "--merge", "-"]
    subprocess.run(merge, input=json.dumps({"catches": catches}), text=True, check=True, capture_output=True)


def capture(path: Path) -> None:
    """The active window, with the round corners and the shadow that a compositor would give it."""
    xdotool("mousemove", 0, 0, "sleep", 0.8)
    subprocess.run(["import", "-screen", "-window", xdotool("getactivewindow"), path], check=True)
    size = subprocess.check_output(["identify", "-format", "%[fx:w-1],%[fx:h-1]", path], text=True)
    corners = ["(", "+clone", "-alpha", "transparent", "-draw", f"roundrectangle 0,0 {size} 12,12", ")"]
    shadow = ["(", "+clone", "-background", "black", "-shadow", "35x8+0+4", ")", "+swap", "-background", "none"]
    subprocess.run(
        ["convert", path, "+repage", "-alpha", "set", *corners, "-compose", "DstIn", "-composite", "-compose", "Over",
         *shadow, "-layers", "merge", "+repage", "-strip", path],
        check=True,
    )  # fmt: skip


def pages(look: Look, shoot: Shoot) -> None:
    with window(look):
        see("label: Live now")
        shoot("codes")
        # The focus ring fades a while after the last key.
        xdotool("key", "alt+2", "sleep", 5)
        shoot("gets")
        xdotool("key", "alt+3", "sleep", 5)
        shoot("collection")


def details(look: Look, shoot: Shoot) -> None:
    with window(look, second=21):
        see("label: next")
        shoot("expiring")
        for state, keys in [
            ("menu", "shift+F10"), ("qr", "shift+F10 q"), ("rename", "F2"), ("key", "ctrl+n"),
            ("shortcuts", "ctrl+question"), ("search", "o p"), ("no-match", "z z"),
        ]:  # fmt: skip
            xdotool("key", "--delay", 600, *keys.split())
            shoot(state)
            xdotool("key", "Escape", "sleep", 0.5)
        xdotool("key", "alt+2")
        click("list item: Popups")
        shoot("popups")
        xdotool("key", "alt+3")
        click(".*: Pi, 1 of 1")
        shoot("kind")
    with window(look):
        for state, keys in [
            ("details", "ctrl+e"), ("problems", "alt+v"), ("phone", "F10 h"), ("removed", "F10 m"),
            ("preferences", "ctrl+comma"),
        ]:  # fmt: skip
            xdotool("key", "--delay", 600, *keys.split())
            shoot(state)
            xdotool("key", "Escape", "sleep", 0.5)
        subprocess.run(["desktopctl", "lock"], check=True)
        see("label: Keyring Locked")
        shoot("locked")
        subprocess.run(["desktopctl", "unlock"], check=True)
        see("list item: Acme")
        xdotool("key", "--delay", 600, "F10", "b")
        shoot("backups")


def main() -> None:
    stage.enter_desktop()
    os.environ["TZ"] = "UTC"
    icon = "org.checkem.Checkem.svg"
    stage.write(f".local/share/icons/hicolor/scalable/apps/{icon}", (stage.ROOT / "packaging" / icon).read_text())
    is_review = len(sys.argv) > 2
    folder = Path(sys.argv[2]) if is_review else stage.ROOT / "docs/images"
    folder.mkdir(parents=True, exist_ok=True)
    looks = sys.argv[3:] or (list(LOOKS) if is_review else ["light", "dark"])

    def camera(look: str) -> Shoot:
        suffix = "" if look == "light" else f"-{look}"
        return lambda state: capture(folder / f"window-{state}{suffix}.png")

    with driver.session():
        for look in looks if is_review else []:
            with window(LOOKS[look]):
                see("label: Bring Your Accounts")
                camera(look)("welcome")
        fill_keyring()
        stage.write(".local/state/checkem/setup.json", "[]")
        if not is_review:
            # The banner would ask for fewer popups, and for backups in a folder that is synced.
            stage.write(".config/checkem/gets.toml", "[notify]\ndaily-best = 5\n")
            stage.write("Backups/.stfolder", "")
            backup = ["checkem", "backup", "--to", Path.home() / "Backups", "--password-stdin"]
            subprocess.run(backup, input="correct horse battery", text=True, check=True, capture_output=True)
        # The review shows the notice that the service is off.
        with contextlib.nullcontext() if is_review else stage.running("checkemd"):
            for look in looks:
                pages(LOOKS[look], camera(look))
                if is_review:
                    details(LOOKS[look], camera(look))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main()
