"""How much room the release takes once it is installed."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from rig import Result, at_most, run


def installed(folder: Path) -> Iterator[Result]:
    prefix = folder / "installed"
    install = Path(__file__).parents[2] / ".build/stage/install"
    subprocess.run(["env", f"DESTDIR={prefix}", install], check=True)
    yield at_most("Installed, with the window", int(run(["du", "-sb", str(prefix)]).split()[0]) / 1e6, 70, " MB")
