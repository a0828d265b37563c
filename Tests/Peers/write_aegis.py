#!/usr/bin/python3
"""Prints an encrypted vault as a phone's Aegis would write it, of the entries on standard input.

    write_aegis.py PASSWORD [VAULT]

Each entry is a line "UUID ISSUER SECRET [NOTE]". The same VAULT, which is any word, has the same master key.
"""

import base64
import hashlib
import json
import os
import sys

from cryptography.hazmat.primitives.ciphers.aead import AESGCM


def encrypt(key, plaintext):
    nonce = os.urandom(12)
    sealed = AESGCM(key).encrypt(nonce, plaintext, None)
    return sealed[:-16], {"nonce": nonce.hex(), "tag": sealed[-16:].hex()}


def entry(uuid, issuer, secret, note=""):
    info = {"secret": secret, "algo": "SHA1", "digits": 6, "period": 30}
    return {"type": "totp", "uuid": uuid, "name": "ada", "issuer": issuer, "note": note, "info": info}


password, vault = [*sys.argv[1:], "phone"][:2]
master = hashlib.sha256(vault.encode()).digest()
salt = os.urandom(32)
derived = hashlib.scrypt(password.encode(), salt=salt, n=1024, r=8, p=1, dklen=32)
wrapped, key_parameters = encrypt(derived, master)
slot = {"type": 1, "uuid": vault, "key": wrapped.hex(), "key_params": key_parameters, "salt": salt.hex()}
entries = [entry(*line.split(maxsplit=3)) for line in sys.stdin.read().splitlines()]
database, parameters = encrypt(master, json.dumps({"version": 3, "entries": entries, "groups": []}).encode())
header = {"slots": [slot | {"n": 1024, "r": 8, "p": 1}], "params": parameters}
print(json.dumps({"version": 1, "header": header, "db": base64.b64encode(database).decode()}))
