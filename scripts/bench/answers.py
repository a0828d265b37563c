"""How long a code takes, from the daemon and without it, beside the other ways to get one."""

import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import daemon
from lock import PASSWORD
from rig import Result, at_most, race, run, set_accounts, uris

KEY = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"


def set_up_pass(folder: Path) -> None:
    os.environ.update(GNUPGHOME=str(folder), PASSWORD_STORE_DIR=str(folder / "pass"))
    run(["gpg", "--batch", "--passphrase=", "--quick-generate-key", "bench", "future-default", "default"])
    run(["pass", "init", "bench"])
    run(["pass", "otp", "insert", "peer"], f"otpauth://totp/peer?secret={KEY}\n")


def ratio(what: str, ours: float, theirs: float, target: float) -> Result:
    return at_most(what, ours / theirs, target, "×", f"{ours * 1e3:.1f} ms and {theirs * 1e3:.1f} ms")


def from_the_daemon(setting: str) -> Iterator[Result]:
    scripts = {
        "ours": "checkem code site00025",
        "`secret-tool` and `oathtool`": "secret-tool lookup peer key | oathtool --totp -b -",
        "`pass otp`": "pass otp peer",
    }
    with daemon.running(""):
        # The popups for the GETs that are live at its start are over by then.
        time.sleep(2)
        seconds, _ = race({name: ["sh", "-c", text] for name, text in scripts.items()}, 41, statistics.median)
    ours = seconds.pop("ours")
    for peer, theirs in seconds.items():
        yield ratio(f"`checkem code`, {setting}, against {peer}", ours, theirs, 0.5)


def without_the_daemon(count: int, folder: Path) -> Iterator[Result]:
    commands = {name: ["checkem", *name.split()] for name in ("list", "show site00025", "code site00025")}
    peers = {
        "a bare read": [str(folder / "bare_read")],
        "a bare read in clear": [str(folder / "bare_read"), "--in-clear"],
    }
    seconds, _ = race(commands | peers, 15, statistics.median)
    for peer in peers:
        for name in commands:
            what = f"`checkem {name.split()[0]}` without the daemon, {count} accounts, against {peer}"
            yield ratio(what, seconds[name], seconds[peer], 1.3)


def costs(folder: Path) -> Iterator[Result]:
    flags = run(["pkg-config", "--cflags", "--libs", "libsecret-1"]).split()
    run(["clang", "-O2", str(Path(__file__).with_name("bare_read.c")), "-o", str(folder / "bare_read"), *flags])
    set_up_pass(folder)
    run(["secret-tool", "store", "--label=peer", "peer", "key"], KEY)
    try:
        for count in (50, 500):
            set_accounts(uris(range(count)))
            yield from without_the_daemon(count, folder)
            yield from from_the_daemon(f"{count} accounts")
            run(["checkem", "lock", "--on", "--password-stdin"], PASSWORD)
            yield from from_the_daemon(f"{count} accounts with the lock open")
            run(["checkem", "lock", "--off", "--password-stdin"], f"{PASSWORD}\n")
    finally:
        subprocess.run(["gpgconf", "--kill", "gpg-agent"], check=False)
