"""The search, beside its peers. Each must find what `checkem next` finds, or the run fails."""

import base64
import json
import os
import statistics
import subprocess
from pathlib import Path
from typing import Iterator

from rig import Command, Result, at_least, at_most, processor_time, race, run, set_accounts, uris

KEY = "12345678901234567890"
BASE32 = base64.b32encode(KEY.encode()).decode()
# `next` looks 100 years ahead, which at this period is 53 million codes.
PERIOD = 60
CODES = 36525 * 86400 // PERIOD
ONE_CORE = ["taskset", "-c", str(max(os.sched_getaffinity(0)))]
ALL_OF_PI = ["checkem", "next", "--from", "@0", "--kind", "pi", "--count", "1000000"]
OURS = "checkem "
UNFORCED = OURS + "next"
NARROW_MANAGERS = ["ipsec-sse", "ipsec-avx", "ipsec-avx2"]
MANAGERS = [*NARROW_MANAGERS, "ipsec-avx512"]


def build_peers(folder: Path) -> None:
    here = Path(__file__).parent
    run(["cc", "-O2", str(here / "peers.c"), "-lIPSec_MB", "-lcrypto", "-o", str(folder / "peers")])
    (folder / "hmac.h").write_text("#include <openssl/hmac.h>\n")
    header = ["-import-objc-header", str(folder / "hmac.h")]
    run(["swiftc", "-O", *header, str(here / "strings.swift"), "-lcrypto", "-o", str(folder / "strings")])


def can_run(command: Command) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def nanoseconds(folder: Path, algorithm: str, kernels: list[str], peers: list[str]) -> dict[str, float]:
    """Times `checkem next` as it comes and on each kernel, ipsec-mb's fastest managers, and `peers`."""
    set_accounts(f"otpauth://totp/x?secret={BASE32}&period={PERIOD}&algorithm={algorithm}")
    commands: dict[str, Command] = {UNFORCED: [*ONE_CORE, *ALL_OF_PI]}
    for kernel in kernels:
        forced = ["env", f"CHECKEM_KERNEL={kernel}"]
        if can_run([*forced, "checkem", "status"]):
            commands[OURS + kernel] = [*ONE_CORE, *forced, *ALL_OF_PI]

    def peer(name: str, codes: int) -> Command:
        return [*ONE_CORE, str(folder / "peers"), name, algorithm, KEY, str(codes)]

    heat = {name: peer(name, 1_000_000) for name in MANAGERS if can_run(peer(name, 1))}
    heat_seconds, _ = race(heat, rounds=3, clock=processor_time)
    finalists = [fastest(heat_seconds, MANAGERS), fastest(heat_seconds, NARROW_MANAGERS)]
    commands |= {name: peer(name, CODES) for name in [*finalists, *peers]}
    seconds, outputs = race(commands, rounds=3, clock=processor_time)
    hits = {out.count("ultra-rare") if name.startswith(OURS) else int(out) for name, out in outputs.items()}
    assert len(hits) == 1 and 0 not in hits, f"the searches disagree: {hits}"
    return {name: time / CODES * 1e9 for name, time in seconds.items()}


def fastest(times: dict[str, float], names: list[str]) -> str:
    return min((name for name in names if name in times), key=times.__getitem__)


def against(what: str, times: dict[str, float], ours: list[str], peers: list[str], target: float) -> Result:
    kernel, peer = fastest(times, ours), fastest(times, peers)
    detail = f"{kernel} {times[kernel]:.1f} ns a code; {peer} {times[peer]:.1f} ns"
    return at_least(what, times[peer] / times[kernel], target, detail)


def against_ipsec(name: str, times: dict[str, float], wide_target: float, narrow_target: float) -> Iterator[Result]:
    if can_run(["env", "CHECKEM_KERNEL=avx512", "checkem", "status"]):
        yield against(f"{name}, one core, against ipsec-mb at its fastest", times, [UNFORCED], MANAGERS, wide_target)
    narrow = [OURS + kernel for kernel in ("sha-ni", "avx2", "portable")]
    yield against(f"{name}, one core, both without AVX-512", times, narrow, NARROW_MANAGERS, narrow_target)


def kernels(folder: Path, chart: dict[str, float]) -> Iterator[Result]:
    sha1 = nanoseconds(folder, "sha1", ["avx512", "sha-ni", "avx2", "portable", "gcrypt"], ["openssl"])
    piped = f"oathtool --hotp -w 1999999 {KEY.encode().hex()} | grep -c 314159"
    sha1["oathtool"] = race({"": [*ONE_CORE, "sh", "-c", piped]}, rounds=3, clock=processor_time)[0][""] / 2e6 * 1e9
    chart.update({name: time for name, time in sha1.items() if name != UNFORCED})
    yield from against_ipsec("SHA-1", sha1, 4, 1.5)
    yield against("SHA-1, one core, against `oathtool -w` and grep", sha1, [UNFORCED], ["oathtool"], 18)
    yield against("The portable kernel against OpenSSL with midstates", sha1, [OURS + "portable"], ["openssl"], 0.9)
    yield from against_ipsec("SHA-256", nanoseconds(folder, "sha256", ["sha-ni", "avx2"], []), 2, 1.35)
    yield from against_ipsec("SHA-512", nanoseconds(folder, "sha512", ["avx2"], []), 1.3, 1)

    set_accounts(f"otpauth://totp/x?secret={BASE32}&period={PERIOD}")
    seconds, _ = race({workers: [*ALL_OF_PI, "--workers", workers] for workers in "12"}, rounds=7)
    detail = f"{seconds['2']:.2f} s and {seconds['1']:.2f} s"
    yield at_least("Two workers against one", seconds["1"] / seconds["2"], 1.8, detail)


def ultra_rare(folder: Path) -> Iterator[Result]:
    set_accounts(f"otpauth://totp/x?secret={BASE32}")
    search = ["checkem", "next", "--from", "@0", "--reveal", "--json"]
    kinds: dict[str, set[str]] = {}
    for get in json.loads(run([*search, "--kind", "ultra-rare", "--count", "2000"])):
        # The peer knows only lists of codes, and these kinds depend on the moment.
        if get["kind"] not in ("today", "echo"):
            kinds.setdefault(get["kind"], set()).add(get["code"])
    command = [*search, *(f"--kind={kind}" for kind in kinds), "--count"]
    peer = [str(folder / "strings"), KEY, "64", *(",".join(codes) for codes in kinds.values())]
    theirs, their_output = race({"": [*ONE_CORE, *peer]}, rounds=2, clock=processor_time)
    ours, our_output = race({"": [*ONE_CORE, *command, "64"]}, rounds=15, clock=processor_time)
    assert [get["code"] for get in json.loads(our_output[""])] == their_output[""].split()
    what = "The next 64 ultra-rare GETs, one core, against the iOS app's method"
    yield at_least(what, theirs[""] / ours[""], 100, f"{ours[''] * 1e3:.0f} ms and {theirs['']:.1f} s")

    def peak(count: int) -> int:
        search = ["checkem", "next", "--kind", "palindrome", "--json", "--count", str(count)]
        child = subprocess.Popen(search, stdout=subprocess.DEVNULL)
        return os.wait4(child.pid, 0)[2].ru_maxrss

    near, far = peak(1000), peak(100_000)
    yield at_most("`next`'s memory over 100 times the distance", far / near, 1.1, "×", f"{far / 1024:.1f} MB")


def everyday(folder: Path) -> Iterator[Result]:
    set_accounts(uris(range(50)))
    for count in (1000, 10_000):
        (folder / str(count)).write_text(uris(range(count)))
    seconds, _ = race({n: ["checkem", "import", "--dry-run", str(folder / n)] for n in ("1000", "10000")}, rounds=7)
    detail = f"{seconds['10000'] * 1e3:.0f} ms"
    yield at_most("Reading 10,000 entries to import against 1,000", seconds["10000"] / seconds["1000"], 11, "×", detail)
