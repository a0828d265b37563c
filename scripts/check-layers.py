#!/usr/bin/env python3
"""Holds the manifest to what the sources import, and the imports to the layers of docs/architecture.md.

It also checks that no front end can reach a key or a note. A front end sees only the members of the modules that it
imports, it imports none that defines those secrets, and no App module that it imports gives one out.

    scripts/check-layers.py [PACKAGE]
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

LAYERS = ["C", "Core", "System", "App", "UI", "Programs", "Tests"]
# What a layer or a program may not reach, even through other modules.
OUT_OF_REACH = {
    "Core": {"CGLib", "CLinux"},
    "UI": {"Crypto", "Accounts"},
    "checkem": {"Support"},
    "checkemd": {"Formats"},
    "checkem-qr": {"Formats", "Crypto"},
    "checkem-clipboard": {"Formats", "Crypto"},
    "checkem-audience": {"Formats", "Crypto"},
    "checkem-unzip": {"Formats", "Crypto"},
    "checkem-picker": {"Formats", "Keyring"},
    "checkem-icon": {"Formats", "Crypto"},
}
# These do their work by being linked, and have nothing to import.
LINKED_ONLY = {"CArguments"}
FRONT_ENDS = {"checkem", "checkem-full", "checkemd", "checkem-gtk", "checkem-picker", "checkem-browser"}
SECRET_MODULES = {"Accounts", "Vault", "Keyring", "Sealing", "Crypto", "CSecret"}
# A nested type, such as Get.Rank, is not the type around it.
SECRET_TYPE = re.compile(r"\b(?:Account|Credential|Details|Secret|SealingKey|Get|GetJudge)\b(?!\.\w)")
# These types hold only what the user has just typed or brought.
USER_INPUT = {"Findings", "AccountEdit.KeyChange"}
FEATURE = "enableUpcomingFeature"
MEMBER_VISIBILITY = "MemberImportVisibility"

ATTRIBUTES = r"(?:@\w+(?:\([^)]*\))?\s+)*"
IMPORT = re.compile(
    rf"(?:^|;)[ \t]*{ATTRIBUTES}(?:(?:public|package|internal|fileprivate|private) +)?import +"
    r"(?:(?:struct|class|enum|protocol|typealias|func|let|var) +)?`?(\w+)",
    re.M,
)
WIDENED_IMPORT = re.compile(r"@(?:testable|_exported)\b")
COMMENT_OR_STRING = re.compile(r'""".*?"""|"(?:\\.|[^"\\\n])*"|//[^\n]*', re.S)
DECLARATION = re.compile(
    rf"^(?P<indent> *){ATTRIBUTES}(?P<modifiers>(?:[a-z]+(?:\(\w+\))? )*?)"
    r"(?P<kind>struct|class(?! func| var)|enum|actor|protocol|extension|func|init|subscript|let|var|case|typealias)\b"
    r" ?(?P<name>[\w.]*)",
    re.M,
)
SCOPES = {"struct", "class", "enum", "actor", "protocol", "extension"}
# The words with which the formatter begins a line that goes on with a signature.
CONTINUATION = re.compile(r"\s*(?:async|throws|rethrows|where|->)")


@dataclass(frozen=True)
class Target:
    name: str
    layer: str
    declared: frozenset[str]
    imported: frozenset[str]
    features: frozenset[str]
    # Its files, without comments and strings.
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Scope:
    """A type or an extension whose body is being read."""

    indent: int
    name: str
    # The kinds of member that other modules see without a modifier of their own.
    exposes: frozenset[str]


def read_targets(package: Path) -> dict[str, Target]:
    environment = os.environ | {"CHECKEM_DECLARED_IMPORTS": "1", "CHECKEM_GTK": "1", "CHECKEM_FUZZ": "1"}
    command = ["swift", "package", "--package-path", str(package), "dump-package"]
    entries = json.loads(subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout)["targets"]
    names = {entry["name"].replace("-", "_"): entry["name"] for entry in entries}
    targets = {}
    for entry in entries:
        folder = Path(entry.get("path") or f"Tests/{entry['name']}")
        files = sorted((package / folder).rglob("*.swift"))
        sources = tuple(COMMENT_OR_STRING.sub("", file.read_text()) for file in files)
        modules = {name for source in sources for name in IMPORT.findall(source)}
        # A setting with a condition does not hold in every build.
        settings = [setting["kind"] for setting in entry["settings"] if not setting.get("condition")]
        targets[entry["name"]] = Target(
            name=entry["name"],
            layer=folder.parts[1] if folder.parts[0] == "Sources" else "Tests",
            declared=frozenset(dependency["byName"][0] for dependency in entry["dependencies"]),
            imported=frozenset(names[module] for module in modules if module in names),
            features=frozenset(kind[FEATURE]["_0"] for kind in settings if FEATURE in kind),
            sources=sources,
        )
    return targets


def reach(target: Target, targets: dict[str, Target]) -> set[str]:
    found: set[str] = set()
    pending = set(target.imported)
    while pending:
        name = pending.pop()
        found.add(name)
        pending |= targets[name].imported - found
    return found


def signature(source: str, start: int) -> str:
    """The rest of the declaration that goes on at `start`, up to its body."""
    depth = 0
    for index in range(start, len(source)):
        character = source[index]
        depth += (character in "([") - (character in ")]")
        ends_line = character == "\n" and not source[start:index].endswith((":", ",", "=", "->"))
        if depth <= 0 and (character in "{}" or ends_line and not CONTINUATION.match(source, index)):
            return source[start:index]
    return source[start:]


def split_parameters(text: str) -> tuple[list[str], str]:
    """The parameters in a function's signature, and what follows them."""
    parameters = [""]
    depth = 0
    for index in range(text.find("("), len(text)):
        character = text[index]
        depth += (character in "([") - (character in ")]")
        if depth == 0:
            return parameters, text[index + 1 :]
        if depth == 1 and character == ",":
            parameters.append("")
        parameters[-1] += character
    return parameters, ""


def given_out(kind: str, text: str) -> str:
    """The parts of a signature through which a caller receives values."""
    if kind not in {"func", "init", "subscript"}:
        return text
    parameters, result = split_parameters(text)
    callbacks = [parameter.rpartition("->")[0] for parameter in parameters]
    return " ".join([result, *callbacks, *(parameter for parameter in parameters if "inout " in parameter)])


def exposed_members(source: str) -> Iterator[tuple[str, str, str, str]]:
    """The owner, name, kind and signature of all that other modules see. Nesting is read from the indentation."""
    scopes: list[Scope] = []
    for match in DECLARATION.finditer(source):
        indent, kind, modifiers = len(match["indent"]), match["kind"], set(match["modifiers"].split())
        scopes = [scope for scope in scopes if scope.indent < indent]
        is_member = bool(scopes) and scopes[-1].indent + 4 == indent
        inherits = is_member and kind in scopes[-1].exposes and not modifiers & {"private", "fileprivate", "internal"}
        is_exposed = inherits or bool(modifiers & {"package", "public", "open"})
        if kind in SCOPES:
            everything = SCOPES | {"func", "init", "subscript", "let", "var", "typealias"}
            exposes = {"enum": {"case"}, "protocol": everything, "extension": everything}.get(kind, set())
            scopes.append(Scope(indent, match["name"], frozenset(exposes if is_exposed else ())))
        elif is_exposed:
            owner = ".".join(scope.name for scope in scopes)
            yield owner, match["name"] or kind, kind, signature(source, match.end())


def leaks(target: Target) -> Iterator[str]:
    for source in target.sources:
        for owner, name, kind, text in exposed_members(source):
            if owner in USER_INPUT:
                continue
            member = f"{owner}.{name}".lstrip(".")
            if kind in {"let", "var"} and not text.startswith(":"):
                yield f"must write out the type of {member}, which a front end sees"
            for secret in sorted(set(SECRET_TYPE.findall(given_out(kind, text)))):
                yield f"gives {secret} to a front end through {member}"


def front_end_faults(target: Target) -> Iterator[str]:
    for name in sorted(target.imported & SECRET_MODULES):
        yield f"is a front end and may not import {name}"
    if MEMBER_VISIBILITY not in target.features:
        yield f"is a front end and needs the upcoming feature {MEMBER_VISIBILITY}"


def faults(target: Target, targets: dict[str, Target]) -> Iterator[str]:
    for name in sorted(target.imported - target.declared):
        yield f"imports {name} without declaring it"
    for name in sorted(target.declared - target.imported - LINKED_ONLY):
        yield f"declares {name} without importing it"
    for name in sorted(target.imported):
        layer = targets[name].layer
        if LAYERS.index(layer) > LAYERS.index(target.layer) or layer == target.layer == "Programs":
            yield f"is in {target.layer} and may not import {name}, which is in {layer}"
    forbidden = OUT_OF_REACH.get(target.layer, set()) | OUT_OF_REACH.get(target.name, set())
    for name in sorted(reach(target, targets) & forbidden):
        yield f"must not link {name}"
    if target.layer != "Tests":
        # In any module, @_exported would hand its import on to the front ends.
        for attribute in sorted({found for source in target.sources for found in WIDENED_IMPORT.findall(source)}):
            yield f"may not use {attribute}"
    if target.name in FRONT_ENDS:
        yield from front_end_faults(target)
    if target.layer == "App" and any(target.name in targets[name].imported for name in FRONT_ENDS & targets.keys()):
        yield from leaks(target)


def main() -> int:
    targets = read_targets(Path(sys.argv[1] if len(sys.argv) > 1 else "."))
    lines = [f"{target.name} {fault}" for target in targets.values() for fault in faults(target, targets)]
    for line in lines:
        print(f"check-layers: {line}", file=sys.stderr)
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main())
