"""What the lock costs a command and an idle daemon, and how long a change to it takes."""

import statistics
import time
from collections.abc import Iterator

import daemon
from rig import Result, at_most, race, run, save_config, set_accounts, uris

PASSWORD = "a password for a benchmark"


def code_seconds() -> float:
    return race({"code": ["checkem", "code", "Site00007"]}, rounds=21, pick=statistics.median)[0]["code"]


def wake_ups(running: daemon.Daemon) -> int:
    time.sleep(20)
    before = running.switches()
    time.sleep(30)
    return running.switches() - before


def change_seconds(accounts: int) -> dict[str, float]:
    set_accounts(uris(range(accounts)))
    seconds = {}
    for switch in ("--on", "--change-password", "--off"):
        start = time.perf_counter()
        run(["checkem", "lock", switch, "--password-stdin"], f"{PASSWORD}\n{PASSWORD}\n")
        seconds[switch] = time.perf_counter() - start
    return seconds


def changes() -> Iterator[Result]:
    save_config("")
    few, many = change_seconds(50), change_seconds(500)
    for switch in few:
        detail = f"{many[switch]:.1f} s and {few[switch]:.1f} s"
        yield at_most(f"`checkem lock {switch}`, 500 accounts against 50", many[switch] / few[switch], 11, "×", detail)


def costs() -> Iterator[Result]:
    save_config("")
    set_accounts(uris(range(50)))
    # They take turns, so that a busy spell hits both.
    seconds: dict[str, list[float]] = {"--on": [], "--off": []}
    for _ in range(4):
        for switch, samples in seconds.items():
            run(["checkem", "lock", switch, "--password-stdin"], PASSWORD)
            samples.append(code_seconds())
    sealed, plain = map(statistics.median, seconds.values())
    detail = f"{sealed * 1e3:.1f} ms and {plain * 1e3:.1f} ms"
    yield at_most("`checkem code` with the lock open against none", sealed / plain, 1.1, "×", detail)

    run(["checkem", "lock", "--on", "--password-stdin"], PASSWORD)
    hour = time.localtime().tm_hour
    with daemon.running(f"notify.quiet-hours = '{(hour + 23) % 24}-{(hour + 2) % 24}'") as running:
        yield at_most("Wake-ups in 30 idle seconds with the lock open", wake_ups(running), 0, "")
        run(["checkem", "lock"])
        yield at_most("The same with the lock closed", wake_ups(running), 0, "")
    run(["checkem", "lock", "--off", "--password-stdin"], PASSWORD)
