#!/usr/bin/python3 -B
# ruff: noqa: E501
"""Serves login pages with the habits of real ones, on loopback, and prints its port.

    login_pages.py FOLDER

An open page goes to the address in FOLDER/wanted whenever that changes. FOLDER/state.json says which address it is at,
how often it has reported, and what each of its frames would submit.
"""

import http.server
import json
import sys
import threading
import urllib.parse
from pathlib import Path

FOLDER = Path(sys.argv[1])
REPORT = """<script>
const all = () => [...document.querySelectorAll("input")].map(i => i.id == "yes" ? i.value : i.value && "wrong field").join("")
setInterval(async () => {
    const query = {frame: location.href, isTop: window == top, value: (window.entered || all)()}
    const wanted = await (await fetch("/report?" + new URLSearchParams(query))).text()
    if (window == top && wanted != location.href && !window.isLeaving) [window.isLeaving, location.href] = [true, wanted]
}, 50)
</script>"""
BOXES = "<script>const boxes = [...document.querySelectorAll('input')]; entered = () => boxes.map(b => b.value).join('');"
PAGES = {
    "plain": "<input type=search autofocus><input id=yes autocomplete=one-time-code>",
    "boxes": "<input maxlength=1 size=1>" * 6 + BOXES + "boxes.forEach((b, n) => b.oninput = () => boxes[n + 1]?.focus())</script>",
    "boxes-enabled-in-turn": "<input size=1>" + "<input size=1 disabled>" * 5 + BOXES
    + "boxes.forEach((b, n) => b.oninput = () => { if (boxes[n + 1]) boxes[n + 1].disabled = false })</script>",
    "boxes-by-key": "<input maxlength=1 size=1>" * 6 + BOXES
    + "boxes.forEach(b => b.onkeydown = e => { e.preventDefault(); b.value = e.key })</script>",
    "boxes-with-an-old-code": "<input maxlength=1 size=1 value=x>" * 6 + BOXES
    + """const sent = [], typed = entered; entered = () => sent.join()
        oninput = () => { if (typed().length == 6) sent.push(typed()) }</script>""",
    "halves": "<input maxlength=3 size=3> - <input maxlength=3 size=3>" + BOXES + "</script>",
    "controlled": """<label>Authentication code <input value=99></label>
        <script>let state = ""; oninput = e => state = e.target.value; entered = () => state.replace(/^99$/, "")</script>""",
    "spaced": r"""<input id=f name=mfaCode maxlength=7><script>entered = () => f.value.replace(" ", "")
        f.oninput = () => f.value = f.value.replace(/^(\d{3})(\d)/, "$1 $2")</script>""",
    "shadow": """<div id=host></div><script>const root = host.attachShadow({mode: "open"})
        root.innerHTML = "<input inputmode=numeric maxlength=6>"; entered = () => root.firstChild.value</script>""",
    "among-others": """<input name=username autofocus><input type=password><input name=postal_code maxlength=6>
        <input name=otp style='opacity:0'><input name=recovery_code><input id=yes type=number name=token>""",
    "unnamed": "<p>Tunnusluku</p><input id=yes autofocus>",
    "wide-boxes": "<input style='width:90px'>" * 6 + BOXES + "</script>",
    "enrolment": "<label>Authenticator name <input></label><input id=yes name=code maxlength=6 autofocus>",
    "no-autofill": "<label>Code from your password manager <input id=yes name=otp_or_backup_code autocomplete=new-password></label>",
    "in-a-dialog": "<div style='height:0; overflow-x:hidden'><p style='position:fixed'><input id=yes name=otp></div>",
    "subject": "<label>Subject <input autofocus></label>",
    "own-frame": "<iframe src=/plain></iframe>",
    "foreign-frame": "<iframe src=http://127.0.0.1:@PORT@/plain></iframe>",
    "sandboxed-frame": "<iframe sandbox=allow-scripts src=/plain></iframe>",
    "too-short": "<input name=otp maxlength=4>",
    "hidden": """<input name=otp hidden><input name=otp style='opacity:0'><input name=otp style='visibility:hidden'>
        <input name=otp style='position:absolute; left:-9999px'><div style='height:0; overflow:hidden'><input name=otp></div>
        <input name=otp style='position:absolute; clip:rect(0,0,0,0)'><input type=hidden name=otp><input name=otp disabled>
        <iframe src=/plain style='opacity:0'></iframe>""",
    "search": "<form role=search><input name=code autofocus></form><input placeholder='Search code'>",
    "password": "<input type=password autocomplete=one-time-code autofocus><input name=password maxlength=8>",
}  # fmt: skip
state = {"address": "", "reports": 0, "values": {}}
lock = threading.Lock()


def note(report):
    if report["isTop"] == "true":
        if report["frame"] != state["address"]:
            state.update(address=report["frame"], reports=0, values={})
        state["reports"] += 1
    state["values"][report["frame"]] = report.get("value", "")
    (FOLDER / "new").write_text(json.dumps(state))
    (FOLDER / "new").rename(FOLDER / "state.json")


class Site(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        url = urllib.parse.urlparse(self.path)
        if url.path == "/report":
            with lock:
                note(dict(urllib.parse.parse_qsl(url.query)))
            body = (FOLDER / "wanted").read_text()
        else:
            page = PAGES.get(url.path[1:], "").replace("@PORT@", str(self.server.server_port))
            visit = self.path.partition("?")[2] or 0
            body = f"<!doctype html><title>Log in, visit {visit}.</title>{page}{REPORT}"
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Site)
print(server.server_port, flush=True)
server.serve_forever()
