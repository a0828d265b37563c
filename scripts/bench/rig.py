"""What the benchmarks share: the throw-away keyring, a stopwatch and the results."""

import base64
import os
import random
import resource
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Mapping, Sequence

CONFIG = Path(os.environ["XDG_CONFIG_HOME"]) / "checkem/gets.toml"
Command = Sequence[str]


@dataclass
class Result:
    what: str
    measured: str
    target: str
    is_met: bool

    def row(self) -> str:
        return f"| {self.what} | {self.measured} | {self.target} | {'met' if self.is_met else '**missed**'} |"


def at_least(what: str, ratio: float, target: float, detail: str) -> Result:
    return Result(what, f"{ratio:.3g}× ({detail})", f"at least {target:g}×", ratio >= target)


def at_most(what: str, value: float, target: float, unit: str, detail: str = "") -> Result:
    measured = f"{value:.3g}{unit}" + (f" ({detail})" if detail else "")
    return Result(what, measured, f"at most {target:g}{unit}", value <= target)


def run(command: Command, text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def processor_time() -> float:
    """The seconds that finished commands have spent on a core."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def race(
    commands: Mapping[str, Command],
    rounds: int,
    pick: Callable[[list[float]], float] = min,
    clock: Callable[[], float] = time.perf_counter,
) -> tuple[dict[str, float], dict[str, str]]:
    """Seconds and output by name. The commands take turns, so that a busy spell hits them all."""
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    outputs: dict[str, str] = {}
    for _ in range(rounds):
        for name, command in commands.items():
            start = clock()
            outputs[name] = run(command)
            seconds[name].append(clock() - start)
    return {name: pick(times) for name, times in seconds.items()}, outputs


def uris(numbers: range, period: int = 30) -> str:
    keys = {number: base64.b32encode(random.Random(number).randbytes(20)).decode() for number in numbers}
    return "".join(f"otpauth://totp/Site{n:05}:ada?secret={key}&period={period}\n" for n, key in keys.items())


def set_accounts(lines: str) -> None:
    subprocess.run(["secret-tool", "clear", "application", "checkem"], check=False)
    run(["checkem", "doctor", "--forget-lost"])
    run(["checkem", "add"], lines)


def save_config(text: str) -> None:
    CONFIG.parent.mkdir(exist_ok=True)
    CONFIG.write_text(text)
