#!/usr/bin/python3
"""Prints the entries of the encrypted Aegis vault in FILE as JSON, given its password on standard input.

It is written from the format's description and shares nothing with checkem, not even the cipher's library.
"""

import base64
import hashlib
import json
import sys
from pathlib import Path

from cryptography.hazmat.primitives.ciphers.aead import AESGCM


def decrypt(key: bytes, ciphertext: bytes, parameters: dict[str, str]) -> bytes:
    nonce, tag = bytes.fromhex(parameters["nonce"]), bytes.fromhex(parameters["tag"])
    return AESGCM(key).decrypt(nonce, ciphertext + tag, None)


vault = json.loads(Path(sys.argv[1]).read_bytes())
(slot,) = vault["header"]["slots"]
assert (vault["version"], slot["type"], slot["n"], slot["r"], slot["p"]) == (1, 1, 32768, 8, 1)
salt = bytes.fromhex(slot["salt"])
derived = hashlib.scrypt(sys.stdin.buffer.read(), salt=salt, n=32768, r=8, p=1, maxmem=64 << 20, dklen=32)
master = decrypt(derived, bytes.fromhex(slot["key"]), slot["key_params"])
database = json.loads(decrypt(master, base64.b64decode(vault["db"], validate=True), vault["header"]["params"]))
print(json.dumps(database["entries"]))
