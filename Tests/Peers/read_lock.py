#!/usr/bin/python3
"""Prints the sealed accounts in the keyring, from docs/storage.md and with none of our code.

The lock's password comes on standard input. It needs python3-nacl and secret-tool.
"""

import base64
import json
import subprocess
import sys
import unicodedata

from nacl import bindings, pwhash


def item(kind: str, identifier: str) -> str:
    command = ["secret-tool", "lookup", "application", "checkem", "type", kind, "id", identifier]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def ids(kind: str) -> list[str]:
    command = ["secret-tool", "search", "--all", "application", "checkem", "type", kind]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stderr.splitlines()
    return [line.removeprefix("attribute.id = ") for line in lines if line.startswith("attribute.id = ")]


def unseal(text: str, label: str, key: bytes) -> bytes:
    box = base64.b64decode(text)
    padded = bindings.crypto_aead_xchacha20poly1305_ietf_decrypt(box[24:], label.encode(), box[:24], key)
    return bytes(padded.rstrip(b"\0").removesuffix(b"\x80"))


def main() -> None:
    password = unicodedata.normalize("NFC", sys.stdin.read()).encode()
    lock_id = ids("lock")[0]
    lock = json.loads(item("lock", lock_id))
    passes, size = lock["cost"]["passes"], lock["cost"]["mebibytes"] << 20
    wrapping = pwhash.argon2id.kdf(32, password, base64.b64decode(lock["salt"]), opslimit=passes, memlimit=size)
    key = unseal(lock["key"], f"checkem lock {lock_id}", wrapping)
    for identifier in sorted(ids("sealed-account")):
        value = item("sealed-account", identifier).removeprefix("checkem-sealed-1:")
        print(unseal(value, f"checkem account {identifier}", key).decode())


if __name__ == "__main__":
    main()
