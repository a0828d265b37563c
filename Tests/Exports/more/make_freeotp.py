#!/usr/bin/python3
"""Writes an invented FreeOTP 2 backup, whose password is "test", to standard output."""

import base64
import hashlib
import json
import struct
import sys

from cryptography.hazmat.primitives.ciphers.aead import AESGCM


def signed(data: bytes) -> list[int]:
    return list(struct.unpack(f"{len(data)}b", data))


def sealed(key: bytes, plain: bytes, token: str) -> dict[str, object]:
    nonce = hashlib.sha256(plain).digest()[:12]
    return {
        "mCipherText": signed(AESGCM(key).encrypt(nonce, plain, token.encode())),
        "mParameters": signed(b"\x30\x11\x04\x0c" + nonce + b"\x02\x01\x10"),
        "mToken": token,
    }


def java_text(text: str) -> bytes:
    wide = text.encode("utf-16-be")
    units = struct.unpack(f">{len(wide) // 2}H", wide)
    data = "".join(map(chr, units)).encode("utf-8", "surrogatepass")
    return struct.pack(">H", len(data)) + data


master = bytes(range(32))
salt = bytes(range(100, 132))
derived = hashlib.pbkdf2_hmac("sha512", b"test", salt, 100, 32)
secret = base64.b32decode("MNUGKY3LMVWS25DFON2C2MBQGAYDAMBR")
values = {
    "1": {"key": json.dumps(sealed(master, secret, "HmacSHA1"))},
    "1-token": {"issuerExt": "Café 🔑", "label": "ada", "type": "TOTP"},
    "masterKey": {
        "mAlgorithm": "PBKDF2withHmacSHA512",
        "mEncryptedKey": sealed(derived, master, "AES"),
        "mIterations": 100,
        "mSalt": signed(salt),
    },
}
stream = b"\xac\xed\x00\x05sr" + java_text("java.util.HashMap") + bytes.fromhex("0507dac1c31660d1030002")
stream += b"F" + java_text("loadFactor") + b"I" + java_text("threshold") + b"xp" + struct.pack(">fi", 0.75, 6)
stream += b"w\x08" + struct.pack(">ii", 8, len(values))
for name, value in values.items():
    stream += b"t" + java_text(name) + b"t" + java_text(json.dumps(value, ensure_ascii=False))
sys.stdout.buffer.write(stream + b"x")
