"""How a backup and a catch-up with the phone grow with the accounts, each of which has an icon of its own."""

import base64
import itertools
import json
import resource
import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path

from rig import Command, Result, at_most, race, run, save_config, set_accounts, uris

PASSWORD = "a password for a benchmark"


def vault(count: int) -> str:
    def entry(number: int) -> dict[str, object]:
        icon = f'<svg xmlns="http://www.w3.org/2000/svg"><!--{f"{number:08}" * 500}--></svg>'
        return {
            "type": "totp",
            "issuer": f"Site{number:05}",
            "name": "ada",
            "note": "recovery codes " * 10,
            "icon": base64.b64encode(icon.encode()).decode(),
            "info": {"secret": base64.b32encode(f"{number:020}".encode()).decode()},
        }

    return json.dumps({"header": {}, "db": {"entries": [entry(number) for number in range(count)]}})


def own_seconds(command: Command) -> float:
    """Processor time, which leaves out the keyring's."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def code_seconds() -> float:
    return race({"code": ["checkem", "code", "Site00007"]}, rounds=41, pick=statistics.median)[0]["code"]


def crowded_folder(folder: Path) -> Result:
    """The old backups each hold a note of their own, or they would be pruned."""
    save_config("")
    set_accounts(uris(range(45)))
    backups = folder / "crowded"
    run(["checkem", "backup", "--to", str(backups), "--password-stdin"], PASSWORD)
    seconds = {}
    numbers = itertools.count()
    for count in (10, 1000):
        while len(list(backups.iterdir())) < count:
            run(["checkem", "edit", "Site00000", "--note-stdin"], f"note {next(numbers)}.")
            run(["checkem", "backup"])
        seconds[count] = race({"backup": ["checkem", "backup"]}, rounds=21, pick=statistics.median)[0]["backup"]
    detail = f"{seconds[1000] * 1e3:.0f} ms and {seconds[10] * 1e3:.0f} ms"
    return at_most("A backup into a folder of 1,000 against one of 10", seconds[1000] / seconds[10], 2, "×", detail)


def year_of_logins(folder: Path) -> Result:
    set_accounts(uris(range(1)).replace("totp", "hotp"))
    backups = folder / "year"
    run(["checkem", "backup", "--to", str(backups), "--password-stdin"], PASSWORD)
    for day in range(365):
        run(["checkem", "code", "Site00000"])
        run(["faketime", "-f", f"+{day}d", "checkem", "backup"])
    return at_most("The backups that a year of daily HOTP logins leaves", len(list(backups.iterdir())), 25, " files")


def costs(folder: Path) -> Iterator[Result]:
    yield crowded_folder(folder)
    yield year_of_logins(folder)
    set_accounts(uris(range(50)))
    plain = code_seconds()
    medians = {}
    for count in (50, 500):
        save_config("")
        set_accounts(uris(range(1)))
        run(["checkem", "import", "-"], vault(count - 1).replace("Site00000", "First"))
        if count == 50:
            detailed = code_seconds()
            detail = f"{detailed * 1e3:.0f} ms and {plain * 1e3:.0f} ms"
            yield at_most("`checkem code` with 50 notes and icons against none", detailed / plain, 1.1, "×", detail)
        backups, phone = folder / f"backups{count}", folder / f"phone{count}"
        phone.mkdir()
        run(["checkem", "backup", "--to", str(backups), "--password-stdin"], PASSWORD)
        shutil.copy(max(backups.iterdir()), phone / "vault.json")
        run(["checkem", "follow", str(phone), "--password-stdin"], PASSWORD)
        samples = []
        for _ in range(7):
            backup = own_seconds(["checkem", "backup"])
            shutil.copy(max(backups.iterdir()), phone / "vault.json")
            samples.append((backup, own_seconds(["checkem", "follow"])))
        medians[count] = [statistics.median(column) for column in zip(*samples, strict=True)]
    for name, few, many in zip(["A backup", "A catch-up with the phone"], medians[50], medians[500], strict=True):
        detail = f"{many * 1e3:.0f} ms and {few * 1e3:.0f} ms"
        yield at_most(f"{name}, 500 accounts with icons against 50", many / few, 11, "×", detail)
