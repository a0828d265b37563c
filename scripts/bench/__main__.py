"""Measures the figures of docs/performance.md, each beside its target, and draws the chart. Run it with `make bench`.

It empties the keyring that it finds, so it runs only inside scripts/desktop. Arguments pick among
kernels, ultra-rare, answers, commands, pages, filling, everyday, daemon, punctuality, lock, resealing, safekeeping and size.
"""

import os
import sys
from pathlib import Path

if "DESKTOP_DIR" not in os.environ:
    sys.exit("bench: this needs a throw-away desktop; run make bench")
sys.path.append(str(Path(__file__).parents[1] / "window"))

import answers
import chart
import commands
import daemon
import filling
import lock
import pages
import punctuality
import safekeeping
import search
import size


def main() -> None:
    folder = Path(os.environ["DESKTOP_DIR"])
    times: dict[str, float] = {}
    parts = {
        "kernels": search.kernels(folder, times),
        "ultra-rare": search.ultra_rare(folder),
        "answers": answers.costs(folder),
        "commands": commands.costs(folder),
        "pages": pages.costs(),
        "filling": filling.costs(folder),
        "everyday": search.everyday(folder),
        "daemon": daemon.costs(folder),
        "punctuality": punctuality.lateness(folder),
        "lock": lock.costs(),
        "resealing": lock.changes(),
        "safekeeping": safekeeping.costs(folder),
        "size": size.installed(folder),
    }
    if not sys.argv[1:] or {"kernels", "ultra-rare"} & set(sys.argv):
        search.build_peers(folder)
    print("| What | Measured | Target | |\n|---|---|---|---|")
    for name in sys.argv[1:] or parts:
        for result in parts[name]:
            print(result.row(), flush=True)
    if times:
        (Path(__file__).parents[2] / "docs/images/search-speed.svg").write_text(chart.bars(times))


main()
