#!/usr/bin/python3
"""Prints the sealed accounts in the keyring, from docs/storage.md and with none of our code.

The lock's password or its recovery key comes on standard input. It needs python3-nacl and secret-tool.
"""

import base64
import hashlib
import json
import re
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


def recovered(boxes: dict[str, str], text: str) -> bytes | None:
    letters = re.sub(r"[\s-]", "", text).upper()
    if not re.fullmatch("[A-Z2-7]{32}", letters):
        return None
    public, secret = bindings.crypto_box_seed_keypair(hashlib.sha256(base64.b32decode(letters)).digest())
    box = base64.b64decode(boxes[hashlib.sha256(public).hexdigest()[:16]])
    return bytes(bindings.crypto_box_seal_open(box, public, secret))


def ring(lock_id: str, text: str) -> dict[str, bytes]:
    lock = json.loads(item("lock", lock_id))
    key = recovered(lock.get("recovery", {}), text)
    if key is None:
        password = unicodedata.normalize("NFC", text).encode()
        passes, size = lock["cost"]["passes"], lock["cost"]["mebibytes"] << 20
        wrapping = pwhash.argon2id.kdf(32, password, base64.b64decode(lock["salt"]), opslimit=passes, memlimit=size)
        key = unseal(lock["key"], f"checkem lock 2 {lock_id}", wrapping)
    earlier = {name: unseal(box, f"checkem earlier {name}", key) for name, box in lock["earlier"].items()}
    return earlier | {lock_id: key}


def main() -> None:
    keys = ring(ids("lock")[0], sys.stdin.read())
    for identifier in sorted(ids("sealed-account")):
        key_id, box = item("sealed-account", identifier).removeprefix("checkem-sealed-2:").split(":")
        print(unseal(box, f"checkem account {identifier}", keys[key_id]).decode())


if __name__ == "__main__":
    main()
