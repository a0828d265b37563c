"""What the daemon costs, seen from outside: its log, /proc and the bus."""

import glob
import json
import os
import re
import shutil
import signal
import statistics
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from typing import Iterator

from rig import CONFIG, Result, at_most, run, save_config, set_accounts, uris

BUS_NAME = "org.checkem.Daemon"
# The daemon first says that it has no GETs, before its search has ended.
ARMED = r"[1-9][\d,]* GETs? scheduled"
EVERY_CODE = "[[custom]]\nname = 'any'\ncodes = ['??????']\n[notify]\nheads-up = 'off'\nsound = false\ndaily-best = 0\n"


class Daemon:
    def __init__(self, environment: dict[str, str]) -> None:
        self.process = subprocess.Popen(["checkemd"], env=os.environ | environment, stderr=subprocess.PIPE, text=True)
        self.proc = Path(f"/proc/{self.process.pid}")

    def wait_for(self, pattern: str) -> None:
        lines = self.process.stderr
        assert lines and any(re.search(pattern, line) for line in lines), "the daemon has ended"

    def reload(self) -> None:
        self.process.send_signal(signal.SIGHUP)
        self.wait_for("read the config")

    def megabytes(self) -> float:
        return int(re.findall(r"VmRSS:\s+(\d+)", (self.proc / "status").read_text())[0]) * 1024 / 1e6

    def descriptors(self) -> int:
        return len(list((self.proc / "fd").iterdir()))

    def switches(self) -> int:
        statuses = "".join(path.read_text() for path in self.proc.glob("task/*/status"))
        return sum(map(int, re.findall(r"ctxt_switches:\s+(\d+)", statuses)))


@contextmanager
def running(config: str, **environment: str) -> Iterator[Daemon]:
    save_config(config)
    daemon = Daemon(environment)
    try:
        daemon.wait_for(ARMED)
        yield daemon
    finally:
        daemon.process.terminate()
        daemon.process.communicate()


@contextmanager
def popups() -> Iterator[Iterator[float]]:
    """The Unix times at which popups cross the bus."""
    command = ["busctl", "--user", "monitor", "--json=short", "--match=member=Notify"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as monitor:
        assert monitor.stdout and monitor.stderr
        monitor.stderr.readline()
        try:
            calls = map(json.loads, monitor.stdout)
            yield (call["timestamp-realtime"] / 1e6 for call in calls if is_a_get(call["payload"]["data"]))
        finally:
            monitor.terminate()


def is_a_get(arguments: list[Any]) -> bool:
    """A call without a body only blanks a popup that is being withdrawn, and a resident one counts missed GETs."""
    return bool(arguments[4]) and "resident" not in arguments[6]


def time_to_rearm(days: int) -> float:
    """From saving the config to the log line that follows the arming of the new schedule."""
    samples = []
    with running(f"horizon.days = {days}") as daemon:
        for turn in range(9):
            start = time.perf_counter()
            save_config(f"horizon.days = {days}\ngets.quints = {str(turn % 2 == 1).lower()}")
            daemon.wait_for(ARMED)
            samples.append(time.perf_counter() - start)
    return statistics.median(samples)


def growth(what: str, daemon: Daemon, steps: Iterator[int]) -> Result:
    """Compares the state after 1,000 of something, when caches are warm, with that after 10,000 more."""
    states = []
    for goal in (1000, 11_000):
        next(done for done in steps if done >= goal)
        time.sleep(2)
        states.append((daemon.megabytes(), daemon.descriptors()))
    memory, descriptors = (after - before for before, after in zip(*states))
    measured = f"{memory:+.2f} MB, {descriptors:+} descriptors"
    return Result(f"Growth over 10,000 {what}", measured, "none (0.25 MB is noise)", memory <= 0.25 and descriptors <= 0)


def reloads(daemon: Daemon) -> Iterator[int]:
    for done in range(1, 1 << 30):
        save_config(f"gets.rare = false\nhorizon.days = {2 + done % 2}")
        if done % 10:
            daemon.reload()
        else:
            # As systemctl does it, which reads the keyring again too.
            run(["busctl", "--user", "call", BUS_NAME, "/org/checkem/Daemon", BUS_NAME, "Reload"])
            daemon.wait_for("read the config")
        yield done


def hurried_popups(daemon: Daemon, clock: Path, times: Iterator[float]) -> Iterator[int]:
    """Steps the daemon's faked clocks by an hour at a time. Each hour brings three popups and a summary."""
    for hour in range(1, 1 << 30):
        clock.with_suffix(".new").write_text(f"+{hour}h")
        clock.with_suffix(".new").replace(clock)
        daemon.reload()
        for _ in range(4):
            next(times)
        # Summaries stay until they are closed, and hundreds of them bring dunst to a crawl.
        run(["dunstctl", "close-all"])
        yield hour * 4


def forget_cached_program() -> None:
    """As after a boot. Linux keeps a file that was just written in large pieces, and maps more of it."""
    with open(shutil.which("checkemd") or "checkemd", "rb") as program:
        os.fsync(program.fileno())
        os.posix_fadvise(program.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def costs(folder: Path) -> Iterator[Result]:
    forget_cached_program()
    set_accounts(uris(range(50)))
    base, longer = time_to_rearm(days=7), time_to_rearm(days=70)
    yield at_most("Config saved to schedule armed: 50 accounts, 7 days", base * 1e3, 250, " ms")
    yield at_most("The same with 70 days", longer / base, 11, "×", f"{longer * 1e3:.0f} ms")
    # Quiet for the hours around now, so that no popup falls into the count.
    hour = time.localtime().tm_hour
    with running(f"notify.quiet-hours = '{(hour + 23) % 24}-{(hour + 2) % 24}'") as daemon:
        time.sleep(20)
        before = daemon.switches()
        time.sleep(30)
        yield at_most("Wake-ups in 30 idle seconds", daemon.switches() - before, 0, "")
        yield at_most("Resident memory with 50 accounts", daemon.megabytes(), 22, " MB")
        yield growth("reloads", daemon, reloads(daemon))

    run(["checkem", "add"], uris(range(50, 500)))
    larger = time_to_rearm(days=7)
    yield at_most("Config saved to schedule armed, 500 accounts against 50", larger / base, 11, "×", f"{larger * 1e3:.0f} ms")
    start = time.perf_counter()
    with running(""):
        yield at_most("Start to schedule armed with 500 accounts", time.perf_counter() - start, 2, " s")

    set_accounts(uris(range(50), period=3600))
    clock = folder / "clock"
    clock.write_text("+0")
    # To fake a file's times it takes a semaphore, which a helper that is ended would keep for good.
    faked = {"FAKETIME_TIMESTAMP_FILE": str(clock), "FAKETIME_NO_CACHE": "1", "NO_FAKE_STAT": "1"}
    library = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")[0]
    with popups() as times, running(EVERY_CODE + "[horizon]\ndays = 2", LD_PRELOAD=library, **faked) as daemon:
        for _ in range(4):
            next(times)
        yield growth("popups", daemon, hurried_popups(daemon, clock, times))
        # A kind with every code takes 8 MB by itself.
        save_config("")
        daemon.reload()
        time.sleep(5)
        yield at_most("Resident memory after those, with the default config again", daemon.megabytes(), 22, " MB")
    CONFIG.unlink()
