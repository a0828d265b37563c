"""Invented accounts in the session's keyring, for screenshots and measurements."""

import base64
import contextlib
import hashlib
import hmac
import itertools
import os
import re
import subprocess
import sys
import urllib.parse
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def code(key: bytes, time: int) -> str:
    tag = hmac.digest(key, (time // 30).to_bytes(8, "big"), "sha1")
    offset = tag[-1] & 15
    return f"{(int.from_bytes(tag[offset : offset + 4], 'big') & 0x7FFFFFFF) % 10**6:06}"


def key_for(seed: str, time: int = 0, pattern: str = "") -> bytes:
    """The same key on every run, whose code at `time` matches the regular expression."""
    matches = re.compile(pattern).match
    keys = (hashlib.sha1(f"{seed} {attempt}".encode()).digest() for attempt in itertools.count())
    return next(key for key in keys if matches(code(key, time)))


def uri(issuer: str, name: str, key: bytes, kind: str = "totp") -> str:
    label = urllib.parse.quote(f"{issuer}:{name}")
    return f"otpauth://{kind}/{label}?secret={base64.b32encode(key).decode()}&counter=0"


def add(uris: list[str]) -> None:
    subprocess.run(["checkem", "add"], input="\n".join(uris), text=True, check=True, capture_output=True)


def write(relative: str, text: str) -> None:
    path = Path(os.environ["HOME"], relative)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def enter_desktop() -> None:
    """Runs this script again inside scripts/desktop, with the programs in its first argument on the PATH."""
    if os.environ.get("CHECKEM_STAGED") == os.environ.get("DESKTOP_DIR", "none"):
        return
    programs = Path(sys.argv[1]).resolve()
    os.environ["PATH"] = f"{programs}:{os.environ['PATH']}"
    again = 'CHECKEM_STAGED=$DESKTOP_DIR exec "$@"'
    os.execv(ROOT / "scripts/desktop", ["desktop", "sh", "-c", again, "sh", sys.executable, "-B", *sys.argv])


@contextlib.contextmanager
def running(*command: str) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command) as program:
        try:
            yield program
        finally:
            program.terminate()
