"""How long each command takes with few and with many accounts, a large collection, and the daemon running."""

import base64
import json
import random
import statistics
import string
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

import daemon
from rig import Result, at_most, race, run, set_accounts

COMMANDS = [
    "list", "list --json", "show target", "code target --json", "edit target --favourite", "rename target --name ada",
    "move target 1", "next", "gets", "collection", "collection palindrome", "collection --json", "collect",
    "status", "doctor", "check", "qr target", "export --plain --format uris",
]  # fmt: skip
# People take a response within this time for immediate.
IMMEDIATE_MILLISECONDS = 200


def untidy_accounts(count: int) -> str:
    """Names of every length and several scripts, with namesakes and groups."""
    chance = random.Random(count)

    def word() -> str:
        return "".join(chance.choices(string.ascii_letters + "éßøıЖ銀行", k=chance.randint(3, 14)))

    issuers = ["Target"] + [f"{word()} {word()}" for _ in range(count)]
    lines = []
    for number in range(count):
        issuer = chance.choice(issuers[1:]) if number else issuers[0]
        key = base64.b32encode(chance.randbytes(20)).decode()
        lines.append(f"otpauth://totp/{quote(issuer)}:{quote(word())}?secret={key}&checkem-group=g{number % 7}\n")
    return "".join(lines)


def add_catches(count: int) -> None:
    chance = random.Random(count)
    halves = [f"{chance.randrange(1000):03}" for _ in range(count)]
    catches = [
        {"time": int(time.time()) - 3000 * (number + 1), "code": half + half[::-1], "kind": "palindrome"}
        | {"issuer": f"Site {number % 45}", "name": "ada"}
        for number, half in enumerate(halves)
    ]
    run(["checkem", "collection", "--merge", "-"], json.dumps({"catches": catches}))


def costs(folder: Path) -> Iterator[Result]:
    seconds: dict[int, dict[str, float]] = {}
    for count in (5, 50, 500):
        set_accounts(untidy_accounts(count))
        add_catches(5000)
        # Some exit with 1 by design, such as `doctor` for a clock that is not synchronised.
        scripts = {name: ["sh", "-c", f"cd {folder}; checkem {name} || [ $? = 1 ]"] for name in COMMANDS}
        with daemon.running(""):
            seconds[count], _ = race(scripts, 5, statistics.median)
    for name in COMMANDS:
        few, usual, many = (seconds[count][name] * 1e3 for count in (5, 50, 500))
        detail = f"{few:.0f} ms with 5, {many:.0f} ms with 500"
        yield at_most(f"`checkem {name}` with 50 accounts", usual, IMMEDIATE_MILLISECONDS, " ms", detail)
