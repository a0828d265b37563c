"""What the trials share. They change the machine that they run in, so they run only in a throw-away one."""

import base64
import hmac
import json
import os
import re
import signal
import socket
import struct
import subprocess
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path

assert socket.gethostname() in ("gnome", "plasma", "sway", "vm") and os.path.exists("/etc/wanted-packages"), (
    "run this through scripts/wayland-desktop or scripts/vm"
)

# A shell's background job ignores Ctrl-C, and so would every program that a trial starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# A period of 30 years holds a code still.
LASTING = 946728000
EVERY_CODE = '[notify]\ndaily-best = 0\n[[custom]]\nname = "any"\ncodes = ["??????"]\n'
SECRETS = "org.freedesktop.secrets /org/freedesktop/secrets"


def attempt(command, stdin=""):
    return subprocess.run(["bash", "-c", command], input=stdin, text=True, capture_output=True, timeout=180)


def run(command, stdin=""):
    done = attempt(command, stdin)
    assert done.returncode == 0, f"{command} exited with {done.returncode}: {done.stdout}{done.stderr}"
    return done.stdout.strip()


def succeeds(command):
    return attempt(command).returncode == 0


def wait(what, find, seconds=60):
    """Returns what `find` gives once that is true. The limit only ends a trial that would hang."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.2)
    return found


@dataclass(frozen=True)
class Account:
    issuer: str
    key: bytes
    period: int = LASTING

    @classmethod
    def new(cls, issuer, period=LASTING):
        return cls(issuer, os.urandom(20), period)

    @property
    def secret(self):
        return base64.b32encode(self.key).decode().rstrip("=")

    @property
    def uri(self):
        return f"otpauth://totp/{self.issuer}:ada?secret={self.secret}&period={self.period}"

    def code(self, moment=None):
        counter = int(time.time() if moment is None else moment) // self.period
        mac = hmac.digest(self.key, struct.pack(">Q", counter), "sha1")
        return f"{(int.from_bytes(mac[mac[-1] & 15 :][:4], 'big') & 0x7FFFFFFF) % 10**6:06}"

    def add(self):
        run("checkem add", self.uri)
        return self


def configure(text):
    path = Path.home() / ".config/checkem/gets.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def status():
    return json.loads(attempt("checkem status --json").stdout or "{}")


def wait_for_status(**wanted):
    wait(f"the daemon says {wanted}", lambda: wanted.items() <= status().items())


def issuers():
    return [account["issuer"] for account in json.loads(run("checkem list --json"))]


class Trial(unittest.TestCase):
    """Ends what it has started, and leaves no accounts and no daemon."""

    def setUp(self):
        # The first run has a trial of its own.
        run("mkdir -p ~/.local/state/checkem; echo [] >~/.local/state/checkem/setup.json")
        # Or the next trial would hear that these accounts are missing.
        self.addCleanup(attempt, "rm -f ~/.local/state/checkem/census.json")
        self.addCleanup(attempt, "timeout 20 secret-tool clear application checkem")
        self.addCleanup(attempt, "systemctl --user stop checkemd 'app-org.checkem.*'")

    def start(self, command, **options):
        process = subprocess.Popen(["bash", "-c", f"exec {command}"], **{"stdin": subprocess.DEVNULL, **options})
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def scratch_file(self):
        return Path(self.enterContext(tempfile.NamedTemporaryFile()).name)

    def start_daemon(self, config=EVERY_CODE):
        configure(config)
        run("systemctl --user reset-failed; systemctl --user restart checkemd")

    def watch_popups(self):
        return Popups(self)


class Popups:
    """The calls and signals about popups on the session bus, from now on."""

    def __init__(self, trial):
        self.log = trial.scratch_file()
        members = ["Notify", "NotificationClosed", "ListModes", "GetDnd", "Marker"]
        matches = " ".join(f"--match=member={member}" for member in members)
        trial.start(f"busctl --user monitor --json=short {matches} >{self.log} 2>/dev/null")
        marker = "busctl --user emit / org.example.Trial Marker"
        wait("the bus is watched", lambda: succeeds(marker) and "Marker" in self.log.read_text())

    def messages(self, member):
        messages = map(json.loads, self.log.read_text().split("\n")[:-1])
        return [message for message in messages if message.get("member") == member]

    def arguments(self, member):
        return [message["payload"]["data"] for message in self.messages(member)]

    def senders(self, member):
        return {message["sender"] for message in self.messages(member)}

    @property
    def texts(self):
        texts = [" ".join(call[3:5]) for call in self.arguments("Notify")]
        # A code may be written in two halves.
        return [re.sub(r"(?<=\d{3})\s(?=\d{3})", "", text) for text in texts]

    def wait(self, part, seconds=60):
        """The first popup that has `part` in it."""
        return wait(f'a popup says "{part}"', lambda: next((t for t in self.texts if part in t), None), seconds)
