#!/usr/bin/python3
"""Writes an encrypted backup as Ente Auth or Stratum would, of the entries on standard input.

    write_phone_backup.py ente|stratum PASSWORD FILE

Each entry is a line "ISSUER SECRET [GROUP]". Every backup has a new salt, as the apps' own do.
"""

import base64
import hashlib
import json
import os
import sys
from pathlib import Path
from urllib.parse import quote

from cryptography.hazmat.primitives import padding
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from nacl import bindings as sodium
from nacl.pwhash import argon2id


def ente(entries: list[list[str]], password: bytes) -> bytes:
    lines = [
        f"otpauth://totp/{issuer}:ada?secret={secret}&issuer={issuer}&codeDisplay={quote(json.dumps({'tags': tags}))}"
        for issuer, secret, *tags in entries
    ]
    salt = os.urandom(16)
    state = sodium.crypto_secretstream_xchacha20poly1305_state()
    key = argon2id.kdf(32, password, salt, opslimit=2, memlimit=65536)
    header = sodium.crypto_secretstream_xchacha20poly1305_init_push(state, key)
    message = sodium.crypto_secretstream_xchacha20poly1305_push(
        state, "\n".join(lines).encode(), tag=3
    )
    salt64, header64, message64 = (
        base64.b64encode(part).decode() for part in (salt, header, message)
    )
    costs = {"memLimit": 65536, "opsLimit": 2, "salt": salt64}
    return json.dumps(
        {
            "version": 1,
            "kdfParams": costs,
            "encryptionNonce": header64,
            "encryptedData": message64,
        }
    ).encode()


def stratum(entries: list[list[str]], password: bytes) -> bytes:
    backup = {
        "Authenticators": [
            {"Type": 2, "Issuer": issuer, "Username": "ada", "Secret": secret}
            for issuer, secret, *_ in entries
        ],
        "Categories": [
            {"Id": group, "Name": group} for entry in entries for group in entry[2:]
        ],
        "AuthenticatorCategories": [
            {"CategoryId": group, "AuthenticatorSecret": entry[1]}
            for entry in entries
            for group in entry[2:]
        ],
    }
    salt, iv = os.urandom(20), os.urandom(16)
    padder = padding.PKCS7(128).padder()
    cipher = Cipher(
        algorithms.AES(hashlib.pbkdf2_hmac("sha1", password, salt, 64_000, 32)),
        modes.CBC(iv),
    ).encryptor()
    padded = padder.update(json.dumps(backup).encode()) + padder.finalize()
    return b"AuthenticatorPro" + salt + iv + cipher.update(padded) + cipher.finalize()


app, typed, path = sys.argv[1:]
Path(path).parent.mkdir(parents=True, exist_ok=True)
rows = [line.split() for line in sys.stdin.read().splitlines()]
Path(path).write_bytes({"ente": ente, "stratum": stratum}[app](rows, typed.encode()))
