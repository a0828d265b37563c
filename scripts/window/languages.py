#!/usr/bin/python3 -B
"""Goes through the window's pages in other languages, at its narrowest, and takes a picture of each.

    languages.py PROGRAMS FOLDER [LOCALE…]    such as de_DE or ar_EG; "pseudo" is English made long and bracketed

It fails if a page makes its window too wide. In the pseudo-locale it lists the words that no catalogue gave.
"""

import contextlib
import gettext
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import driver
import polib
import screenshots
import stage
from driver import xdotool

NARROWEST = 360
LOCALES = ["pseudo", "de_DE", "zh_CN", "ar_EG"]
PASSWORD = "correct horse battery"


def pseudo(text: str) -> str:
    """Two fifths longer, as German is. A pattern for dates and a mere joint stay as they are."""
    letters = len(re.findall("[A-Za-z]", re.sub(r"\{\w+\}|%-?\w", "", text)))
    return f"⟦{text}{' ~~~' * (letters // 10)}{'~' * (letters % 10 * 2 // 5)}⟧" if letters and text != "LTR" else text


@contextlib.contextmanager
def pseudo_catalogue(folder: Path) -> Iterator[None]:
    catalogue = polib.pofile(str(stage.ROOT / "po/checkem.pot"))
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: pseudo(entry.msgid), 1: pseudo(entry.msgid_plural)}
        else:
            entry.msgstr = pseudo(entry.msgid)
    (folder / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
    catalogue.save_as_mofile(str(folder / "LC_MESSAGES/checkem.mo"))
    try:
        yield
    finally:
        shutil.rmtree(folder)


class Tour:
    def __init__(self, locale: str, programs: Path, folder: Path) -> None:
        self.locale = locale
        self.folder = folder
        self.catalogue = gettext.translation("checkem", programs / "locale", [locale])
        self.faults: list[str] = []
        self.unmarked: set[str] = set()
        self.shots = 0
        real = "de_DE" if locale == "pseudo" else locale
        subprocess.run(["localedef", "-i", real, "-f", "UTF-8", Path.home() / f"{real}.UTF-8"], check=True)
        self.speaking = ["env", f"LOCPATH={Path.home()}", f"LC_ALL={real}.UTF-8", f"LANGUAGE={locale}"]

    def name(self, role: str, english: str) -> str:
        return f"{role}: \u200f*" + "_?".join(map(re.escape, self.catalogue.gettext(english).replace("_", "")))

    def click(self, role: str, english: str) -> None:
        driver.click(self.name(role, english))

    def shoot(self, page: str) -> None:
        self.shots += 1
        path = self.folder / f"{self.locale}-{self.shots:02}-{page}.png"
        screenshots.capture(path)
        geometry = xdotool("getactivewindow", "getwindowgeometry", "--shell")
        width = int(re.findall(r"WIDTH=(\d+)", geometry)[0])
        # The picker has one size, and libadwaita gives an alert a little more room than its parent has.
        if width > NARROWEST + 12 and not page.startswith("picker"):
            self.faults.append(f"{path.name} is {width} pixels wide")
        self.unmarked.update(line for line in driver.names().splitlines() if "⟦" not in line)

    def glance(self, page: str, *keys: str) -> None:
        """Takes a picture of the dialog that the keys, or a click before them, have opened. Then closes it."""
        xdotool("key", "--delay", 400, *keys or ["Shift_L"])
        self.shoot(page)
        xdotool("key", "Escape", "sleep", 0.6)

    def scroll(self, notches: int) -> None:
        xdotool("getactivewindow", "mousemove", "--window", "%1", 8, 400, "click", "--repeat", notches, 5)

    @contextlib.contextmanager
    def window(self) -> Iterator[None]:
        with screenshots.window(screenshots.Look(width=NARROWEST), speaking=self.speaking):
            yield

    def first_run(self) -> None:
        stage.write(".local/state/checkem/setup.json", '["accounts"]')
        with self.window():
            for step in ["accounts", "password", "recovery", "popups", "hotkey", "browser", "practice"]:
                self.shoot(f"setup-{step}")
                self.click("button", "S_kip")

    def pages(self) -> None:
        with self.window():
            driver.see("list item: .*Acme")
            self.shoot("codes")
            for page, keys in [
                ("account-menu", "shift+F10"), ("rename", "F2"), ("details", "ctrl+e"), ("key", "ctrl+n"),
                ("shortcuts", "ctrl+question"), ("preferences", "ctrl+comma"), ("menu", "F10"), ("new-lock", "ctrl+l"),
            ]:  # fmt: skip
                self.glance(page, keys)
            self.click("button", "Re_view")
            self.glance("problems")
            for place, page in enumerate(["backups", "phone", "send", "removed", "recover", "export"]):
                self.glance(page, "F10", *["Down"] * place, "Return")
            subprocess.run(["xclip", "-selection", "clipboard"], input=self.new_links(), text=True, check=True)
            self.glance("review", "ctrl+v")
            self.game()

    def new_links(self) -> str:
        return "\n".join([stage.uri(name, "ada", stage.key_for(name)) for name in ["Pier", "Dune"]] + ["otpauth://x"])

    def game(self) -> None:
        xdotool("key", "alt+2")
        self.shoot("gets")
        self.click("list item", "Popups")
        self.shoot("popups")
        self.scroll(7)
        self.shoot("more-popups")
        xdotool("key", "alt+3")
        self.shoot("collection")
        self.click(".*button", "_Wall")
        self.shoot("wall")
        self.click(".*button", "_Kinds")
        self.scroll(40)
        self.shoot("catches")

    def locked(self) -> None:
        subprocess.run(["checkem", "lock"], check=True, capture_output=True)
        with self.window():
            driver.see(self.name("button", "_Unlock"))
            enter("wrong")
            driver.see(self.name("button", "_Unlock"))
            self.shoot("locked")
            self.click("button", "_Forgot the Password?")
            self.glance("forgotten")
        with stage.running(*self.speaking, "XDG_CURRENT_DESKTOP=GNOME", "checkem", "pick"):
            driver.see(self.name("button", "_Unlock"))
            self.shoot("picker-password")
            enter(PASSWORD)
            driver.see("list item: .*Acme")
            self.glance("picker")


def enter(text: str) -> None:
    xdotool("type", text)
    xdotool("key", "Return")


def checkem(*words: str) -> None:
    subprocess.run(["checkem", *words, "--password-stdin"], input=PASSWORD, text=True, check=True, capture_output=True)


def main() -> int:
    stage.enter_desktop()
    os.environ["TZ"] = "UTC"
    programs, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    with driver.session(), pseudo_catalogue(programs / "locale/pseudo"):
        tours = [Tour(locale, programs, folder) for locale in sys.argv[3:] or LOCALES]
        screenshots.fill_keyring()
        subprocess.run(["checkem", "remove", "--yes", "Lantern VPN"], check=True, capture_output=True)
        for tour in tours:
            tour.first_run()
        checkem("backup", "--to", str(Path.home() / "Backups"))
        for tour in tours:
            tour.pages()
        with stage.running("checkemd"):
            checkem("lock", "--on")
            for tour in tours:
                tour.locked()
    for tour in tours:
        if tour.locale == "pseudo":
            print("From no catalogue:", *sorted(tour.unmarked), sep="\n  ")
    faults = [fault for tour in tours for fault in tour.faults]
    print(*faults, sep="\n", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main() if len(sys.argv) > 2 else __doc__)
