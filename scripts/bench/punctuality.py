"""How late a popup reaches the bus, beside a bare program that sleeps and calls Notify."""

import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from daemon import EVERY_CODE, popups, running
from rig import Result, at_most, run, set_accounts, uris

ROUNDS = 3
POPUPS_PER_ROUND = 12


def delays() -> list[float]:
    """In milliseconds after the nearest whole second, so that an early popup is negative."""
    with popups() as times:
        # The first may be for a code that was live already.
        stamps = [next(times) for _ in range(POPUPS_PER_ROUND + 1)][1:]
    return [(stamp - round(stamp)) * 1e3 for stamp in stamps]


def lateness(folder: Path) -> Iterator[Result]:
    bare = folder / "bare_popup"
    flags = run(["pkg-config", "--cflags", "--libs", "gio-2.0"]).split()
    run(["cc", "-O2", "-o", str(bare), str(Path(__file__).with_name("bare_popup.c")), *flags])
    set_accounts(uris(range(1), period=1))
    ours: list[float] = []
    theirs: list[float] = []
    for _ in range(ROUNDS):
        with running(EVERY_CODE + "[horizon]\ndays = 2"):
            ours += delays()
        with subprocess.Popen([bare]) as program:
            theirs += delays()
            program.terminate()
    median = statistics.median(ours)
    peer = statistics.median(theirs)
    detail = f"median {median:.2f} ms, worst {max(ours):.1f} ms; bare {peer:.2f} ms"
    yield at_most("A GET's instant to its popup on the bus, against a bare program", median / peer, 2, "×", detail)
    yield at_most(f"Popups that came early, of {len(ours)}", sum(delay < 0 for delay in ours), 0, "")
