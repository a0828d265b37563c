#!/usr/bin/python3
"""Writes the invented exports in this folder, from the formats' descriptions and with none of our code.

Needs Debian's python3-cryptography, python3-argon2 and python3-nacl. The password is "pässword".
Key derivation is cheap wherever the file can say so.
"""

import base64
import csv
import hashlib
import hmac
import io
import json
import random
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlencode

from argon2.low_level import Type, hash_secret_raw
from cryptography.hazmat.primitives import hashes, padding
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDFExpand
from nacl import bindings as sodium

PASSWORD = "pässword".encode()
noise = random.Random(6238).randbytes


class Account(NamedTuple):
    type: str
    issuer: str
    name: str
    key: bytes
    algorithm: str = "SHA1"
    digits: int = 6
    period: int = 30
    counter: int = 0

    @property
    def last_shown(self) -> int:
        """The counter as most apps store it."""
        return max(self.counter - 1, 0)

    @property
    def secret(self) -> str:
        return base64.b32encode(self.key).decode()

    @property
    def uri(self) -> str:
        step = {"counter": self.counter} if self.type == "hotp" else {"period": self.period}
        query = {"secret": self.secret, "issuer": self.issuer, "algorithm": self.algorithm, "digits": self.digits}
        return f"otpauth://{self.type}/{quote(self.issuer)}:{quote(self.name)}?{urlencode(query | step)}"


ACME = Account("totp", "Acme", "ada@example.com", b"checkem-test-0000001")
CAFE = Account("totp", "Café R&D", "zoë", b"\xff\x80 another key", "SHA256", 8, 60)
DOOR = Account("hotp", "Door", "bob", b"12345678901234567890", counter=7)
GAME = Account("steam", "Steam", "gabe", b"steam-test-000000003", digits=5)
ALL = [ACME, CAFE, DOOR, GAME]


def write(name: str, contents: object) -> None:
    if not isinstance(contents, (str, bytes)):
        contents = json.dumps(contents, ensure_ascii=False) + "\n"
    Path(__file__).with_name(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)


def dump(value: object) -> bytes:
    return json.dumps(value).encode()


def b64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def gcm(key: bytes, plaintext: bytes, associated: bytes | None = None) -> bytes:
    """The nonce, the ciphertext and the tag."""
    nonce = noise(12)
    return nonce + AESGCM(key).encrypt(nonce, plaintext, associated)


def cbc(key: bytes, plaintext: bytes) -> tuple[bytes, bytes]:
    iv, padder = noise(16), padding.PKCS7(128).padder()
    encryptor = Cipher(algorithms.AES(key), modes.CBC(iv)).encryptor()
    return iv, encryptor.update(padder.update(plaintext) + padder.finalize()) + encryptor.finalize()


def argon2(salt: bytes, kibibytes: int, passes: int, lanes: int) -> bytes:
    return hash_secret_raw(PASSWORD, salt, passes, kibibytes, lanes, 32, Type.ID)


def table(rows: list[list[str]], quoting: int) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=quoting, lineterminator="\n").writerows(rows)
    return text.getvalue()


def aegis() -> None:
    def entry(a: Account) -> dict[str, object]:
        step = {"counter": a.last_shown} if a.type == "hotp" else {"period": a.period}
        info = {"secret": a.secret, "algo": a.algorithm, "digits": a.digits} | step
        return {"type": a.type, "name": a.name, "issuer": a.issuer, "info": info}

    def parameters(box: bytes) -> dict[str, str]:
        return {"nonce": box[:12].hex(), "tag": box[-16:].hex()}

    def slot(password: bytes) -> dict[str, object]:
        salt = noise(32)
        box = gcm(hashlib.scrypt(password, salt=salt, n=256, r=4, p=2, dklen=32), master)
        costs = {"n": 256, "r": 4, "p": 2, "salt": salt.hex()}
        return {"type": 1, "key": box[12:-16].hex(), "key_params": parameters(box)} | costs

    database, master = {"version": 3, "entries": [entry(a) for a in ALL], "groups": []}, noise(32)
    write("aegis.json", {"version": 1, "header": {"slots": None, "params": None}, "db": database})
    box = gcm(master, dump(database))
    header = {"slots": [{"type": 2}, slot(b"another password"), slot(PASSWORD)], "params": parameters(box)}
    write("aegis-encrypted.json", {"version": 1, "header": header, "db": b64(box[12:-16])})


def two_fas() -> None:
    def service(a: Account) -> dict[str, object]:
        otp = {"account": a.name, "tokenType": a.type.upper(), "algorithm": a.algorithm, "digits": a.digits}
        otp |= {"period": a.period, "counter": a.last_shown, "link": ACME.uri}
        return {"name": a.issuer, "secret": a.secret.lower(), "otp": otp}

    def seal(plaintext: bytes) -> str:
        box = gcm(hashlib.pbkdf2_hmac("sha256", PASSWORD, salt, 10_000), plaintext)
        return ":".join(map(b64, [box[12:], salt, box[:12]]))

    services, salt = [service(a) for a in ALL], noise(256)
    write("2fas.2fas", {"schemaVersion": 4, "services": services})
    sealed = {"reference": seal(b"reference"), "servicesEncrypted": seal(dump(services))}
    write("2fas-encrypted.2fas", {"schemaVersion": 4, "services": []} | sealed)


def andotp_and_cotp() -> None:
    entries = [
        {"secret": a.secret, "issuer": a.issuer, "label": a.name, "type": a.type.upper()}
        | {"algorithm": a.algorithm, "digits": a.digits, "period": a.period, "counter": a.last_shown}
        for a in ALL
    ]
    write("andotp.json", entries)
    write("cotp.json", {"version": 2, "elements": entries})
    salt = noise(12)
    key = hashlib.pbkdf2_hmac("sha1", PASSWORD, salt, 1500, 32)
    write("andotp-encrypted.aes", (1500).to_bytes(4, "big") + salt + gcm(key, dump(entries)))
    for entry in entries:
        entry["label"] = f"{entry.pop('issuer')} - {entry['label']}"
    write("andotp-old-encrypted.aes", gcm(hashlib.sha256(PASSWORD).digest(), dump(entries)))


def stratum() -> None:
    entries = [
        {"Type": {"hotp": 1, "totp": 2, "steam": 4}[a.type], "Issuer": a.issuer, "Username": a.name}
        | {"Secret": a.secret, "Algorithm": ["SHA1", "SHA256"].index(a.algorithm), "Digits": a.digits}
        | {"Period": a.period, "Counter": a.last_shown, "Ranking": 0}
        for a in ALL
    ]
    backup, salt, old_salt = {"Authenticators": entries}, noise(16), noise(20)
    write("stratum.json", backup)
    write("stratum-encrypted.stratum", b"AUTHENTICATORPRO" + salt + gcm(argon2(salt, 65536, 3, 4), dump(backup)))
    sealed = cbc(hashlib.pbkdf2_hmac("sha1", PASSWORD, old_salt, 64_000, 32), dump(backup))
    write("stratum-old-encrypted.authpro", b"AuthenticatorPro" + old_salt + b"".join(sealed))


def ente() -> None:
    text = "".join(f"{a.uri}&codeDisplay={quote(json.dumps({'trashed': False}))}\n" for a in ALL)
    text = text.replace(f"counter={DOOR.counter}", f"counter={DOOR.last_shown}")
    salt, state = noise(16), sodium.crypto_secretstream_xchacha20poly1305_state()
    header = sodium.crypto_secretstream_xchacha20poly1305_init_push(state, argon2(salt, 64, 2, 1))
    message = sodium.crypto_secretstream_xchacha20poly1305_push(state, text.encode(), tag=3)
    costs = {"memLimit": 65536, "opsLimit": 2, "salt": b64(salt)}
    write("ente-encrypted.json", {"kdfParams": costs, "encryptionNonce": b64(header), "encryptedData": b64(message)})


def bitwarden() -> None:
    def seal(key: bytes, plaintext: bytes) -> str:
        enc, mac = (HKDFExpand(hashes.SHA256(), 32, info).derive(key) for info in (b"enc", b"mac"))
        iv, ciphertext = cbc(enc, plaintext)
        return "2." + "|".join(map(b64, [iv, ciphertext, hmac.digest(mac, iv + ciphertext, "sha256")]))

    totps = [ACME.secret, CAFE.uri, DOOR.uri, f"steam://{GAME.secret}"]
    logins = [(a.issuer, a.name, totp) for a, totp in zip(ALL, totps)] + [("No second factor", "eve", None)]
    items = [{"name": title, "login": {"username": name, "totp": totp}} for title, name, totp in logins]
    vault = {"encrypted": False, "items": items + [{"name": "A note", "type": 2}]}
    write("bitwarden.json", vault)
    rows = [["login", title, name, "hunter2", totp or ""] for title, name, totp in logins]
    header = ["type", "name", "login_username", "login_password", "login_totp"]
    write("bitwarden.csv", table([header] + rows, csv.QUOTE_MINIMAL))
    salt = b64(noise(16))
    variants = {
        "pbkdf2": ({"kdfType": 0, "kdfIterations": 900}, hashlib.pbkdf2_hmac("sha256", PASSWORD, salt.encode(), 900)),
        "argon2": (
            {"kdfType": 1, "kdfIterations": 2, "kdfMemory": 1, "kdfParallelism": 3},
            argon2(hashlib.sha256(salt.encode()).digest(), 1024, 2, 3),
        ),
    }
    for name, (costs, key) in variants.items():
        sealed = {"encKeyValidation_DO_NOT_EDIT": seal(key, b"check"), "data": seal(key, dump(vault))}
        head = {"encrypted": True, "passwordProtected": True, "salt": salt}
        write(f"bitwarden-{name}-encrypted.json", head | costs | sealed)


def proton() -> None:
    uris = [ACME.uri, CAFE.uri, f"steam://{GAME.secret}"]
    entries = [{"content": {"uri": uri, "name": a.name}} for a, uri in zip([ACME, CAFE, GAME], uris)]
    export, salt = {"version": 1, "entries": entries}, noise(16)
    write("proton.json", export)
    box = gcm(argon2(salt, 19 * 1024, 2, 1), dump(export), b"proton.authenticator.export.v1")
    write("proton-encrypted.json", {"version": 1, "salt": b64(salt), "content": b64(box)})


def google() -> None:
    """Two parts of one transfer. Every length and number here fits in one byte."""

    def field(number: int, value: int | bytes) -> bytes:
        return bytes([number * 8, value]) if isinstance(value, int) else bytes([number * 8 + 2, len(value)]) + value

    lines = []
    for index, a in enumerate([ACME, DOOR]):
        values = [a.key, f"{a.issuer}:{a.name}".encode(), a.issuer.encode(), 1, 1, 2 - index, a.last_shown, b"id"]
        entry = b"".join(field(number, value) for number, value in enumerate(values, 1))
        payload = b"".join(field(number, value) for number, value in enumerate([entry, 2, 2, index, 0], 1))
        lines.append(f"otpauth-migration://offline?data={quote(b64(payload), safe='')}\n")
    write("google.txt", "".join(lines))


def plain_formats() -> None:
    write("uris.txt", "".join(a.uri + "\n" for a in ALL))
    tokens = [
        {"type": "HOTP" if a is DOOR else "TOTP", "issuerExt": a.issuer, "label": a.name, "algo": a.algorithm}
        | {"digits": a.digits, "period": a.period, "counter": a.last_shown}
        | {"secret": [byte - 256 * (byte > 127) for byte in a.key]}
        for a in ALL
    ]
    write("freeotp-plus.json", {"tokens": tokens})
    accounts = [
        {"issuerName": a.issuer, "userName": a.name, "secret": a.secret}
        | {"algorithm": a.algorithm, "digits": a.digits, "timeStep": a.period}
        for a in [ACME, CAFE]
    ]
    write("lastpass.json", {"version": 3, "accounts": accounts})
    write("steam.maFile", {"account_name": GAME.name, "shared_secret": b64(GAME.key)})
    uris = [ACME.uri, CAFE.uri, GAME.uri.replace("//steam/", "//totp/") + "&encoder=steam"]
    rows = [["Root", a.issuer, a.name, "hunter2", 'a "note",\nand more', u] for a, u in zip([ACME, CAFE, GAME], uris)]
    write("keepassxc.csv", table([["Group", "Title", "Username", "Password", "Notes", "TOTP"]] + rows, csv.QUOTE_ALL))


if __name__ == "__main__":
    for make in (aegis, two_fas, andotp_and_cotp, stratum, ente, bitwarden, proton, google, plain_formats):
        make()
