"""From the key press to a filled field in Chromium, beside an extension whose host answers with a constant."""

import http.server
import json
import os
import queue
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import daemon
from rig import Result, at_most, run, set_accounts, uris

ROUNDS = 3
PRESSES = 12
# The page keeps the time, from the last key that it hears to the last digit.
PAGE = b"""<!doctype html><input id=field autocomplete=one-time-code><script>
let start
onkeydown = event => { if (event.isTrusted) start = event.timeStamp }
oninput = () => {
    if (field.value.length < 6) return
    fetch("/" + (performance.now() - start))
    field.value = ""
}</script>"""
BROWSER = [
    "chromium", "--no-sandbox", "--no-first-run", "--password-store=basic", "--disable-background-networking",
    "--disable-gpu", "--hide-crash-restore-bubble", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost",
]  # fmt: skip
milliseconds: queue.Queue[float] = queue.Queue()


class Site(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path[1:2].isdigit():
            milliseconds.put(float(self.path[1:]))
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(PAGE)

    def log_message(self, format: str, *arguments: object) -> None:
        pass


def presses(site: str) -> list[float]:
    """The first press that fills also starts the host, and is left out."""
    times: list[float] = []
    deadline = time.monotonic() + 120
    with subprocess.Popen([*BROWSER, site], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
        try:
            while len(times) <= PRESSES:
                assert time.monotonic() < deadline, "nothing was filled"
                # The browser is busy for a while after its start.
                time.sleep(0.2 if times[1:] else 3)
                run(["xdotool", "key", "--delay", "0", "alt+shift+o"])
                try:
                    times.append(milliseconds.get(timeout=2))
                except queue.Empty:
                    continue
        finally:
            browser.terminate()
    return times[1:]


def costs(folder: Path) -> Iterator[Result]:
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Site)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site = f"http://localhost:{server.server_port}"
    # With so long a period, no press waits for a fresh code.
    set_accounts(uris(range(49)) + uris(range(49, 50), period=86400))
    run(["checkem", "edit", "site00049", "--site", site])
    run(["checkem", "setup", "browser"])
    manifest = Path(os.environ["XDG_CONFIG_HOME"], "chromium/NativeMessagingHosts/org.checkem.browser.json")
    fields = json.loads(manifest.read_text())
    run(["clang", "-O2", str(Path(__file__).with_name("constant_host.c")), "-o", str(folder / "constant_host")])
    times: dict[str, list[float]] = {fields["path"]: [], str(folder / "constant_host"): []}
    with daemon.running(""), subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL) as manager:
        try:
            for host in list(times) * ROUNDS:
                manifest.write_text(json.dumps(fields | {"path": host}))
                times[host] += presses(site)
        finally:
            manager.terminate()
    ours, peer = map(statistics.median, times.values())
    detail = f"{ours:.1f} ms and {peer:.1f} ms"
    yield at_most("From the key press to a filled field, against a constant host", ours / peer, 1.5, "×", detail)
