#!/usr/bin/python3
"""Decodes Google Authenticator's transfer links on standard input with Google's own protobuf library.

It prints a line "INDEX/SIZE ID" for each link, and under it a line for each account:
"ISSUER|NAME|KEY|ALGORITHM|DIGITS|TYPE|COUNTER".
"""

import base64
import sys
from urllib.parse import parse_qs, urlsplit

from google.protobuf import descriptor_pb2, message_factory

Field = descriptor_pb2.FieldDescriptorProto
ACCOUNT = [
    ("key", Field.TYPE_BYTES),
    ("name", Field.TYPE_STRING),
    ("issuer", Field.TYPE_STRING),
] + [(name, Field.TYPE_INT64) for name in ("algorithm", "digits", "type", "counter")]

schema = descriptor_pb2.FileDescriptorProto(name="transfer.proto", syntax="proto3")
record = schema.message_type.add(name="Account")
for number, (name, kind) in enumerate(ACCOUNT, 1):
    record.field.add(name=name, number=number, type=kind, label=Field.LABEL_OPTIONAL)
payload = schema.message_type.add(name="Payload")
payload.field.add(
    name="accounts",
    number=1,
    type=Field.TYPE_MESSAGE,
    type_name=".Account",
    label=Field.LABEL_REPEATED,
)
for number, name in enumerate(["version", "size", "index", "id"], 2):
    payload.field.add(
        name=name, number=number, type=Field.TYPE_INT32, label=Field.LABEL_OPTIONAL
    )
Payload = message_factory.GetMessages([schema])["Payload"]

for link in sys.stdin.read().split():
    part = Payload.FromString(
        base64.b64decode(parse_qs(urlsplit(link).query)["data"][0], validate=True)
    )
    print(f"{part.index}/{part.size} {part.id}")
    for account in part.accounts:
        key = base64.b32encode(account.key).decode().rstrip("=")
        algorithm = {1: "SHA1", 2: "SHA256", 3: "SHA512"}[account.algorithm]
        settings = [
            algorithm,
            {1: 6, 2: 8}[account.digits],
            {1: "hotp", 2: "totp"}[account.type],
            account.counter,
        ]
        print(account.issuer, account.name, key, *settings, sep="|")
