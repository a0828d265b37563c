#!/usr/bin/env python3
"""Writes keys.json: for each occasion of MomentTests.swift, invented keys that have every moment around it."""

import base64
import hmac
import itertools
import json
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

OCCASIONS = [
    ("UTC", 1798761600),
    ("Europe/Berlin", 1806195600),
    ("Europe/Berlin", 1824944400),
    ("America/Santiago", 1820116800),
    ("Asia/Kathmandu", 1798740900),
]
keys = (b"invented-key-%07d" % number for number in itertools.count())


def code(key, period, time):
    digest = hmac.digest(key, (time // period).to_bytes(8, "big"), "sha1")
    return f"{(int.from_bytes(digest[digest[-1] & 15 :][:4], 'big') & 0x7FFFFFFF) % 10**6:06}"


def showing(codes, period, time):
    return next(key for key in keys if code(key, period, time) in codes), period


def plant(zone, time):
    def stamps(instant, *patterns):
        return {datetime.fromtimestamp(instant, ZoneInfo(zone)).strftime(pattern) for pattern in patterns}

    # The codes of 77 seconds begin before the occasion and end after it.
    start = time // 77 * 77
    dates = ("%y%m%d", "%d%m%y", "%m%d%y")
    clock = showing(set().union(*(stamps(t, "%H%M%S") for t in range(time, start + 77))), 77, time)
    today = showing(stamps(time, *dates), 30, time)
    return [
        clock,
        showing({code(*clock, time)}, 30, time),
        today,
        showing(stamps(start, *dates), 77, time),
        showing(set().union(*(stamps(t, "%H%M%S") for t in range(time - 30, time))), 30, time - 30),
        (next(key for key in keys if code(key, 30, time + 30) == code(key, 30, time)), 30),
        (today[0], 60),
    ]


planted = [
    [{"key": base64.b32encode(key).decode(), "period": period} for key, period in plant(*occasion)]
    for occasion in OCCASIONS
]
Path(__file__).with_name("keys.json").write_text("[\n" + ",\n".join(map(json.dumps, planted)) + "\n]\n")
