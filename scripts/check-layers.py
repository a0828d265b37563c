#!/usr/bin/env python3
"""Holds the manifest to what the sources import, and the imports to the layers of docs/architecture.md.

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
    "checkemd": {"Formats"},
    "checkem-qr": {"Formats", "Crypto"},
    "checkem-clipboard": {"Formats", "Crypto"},
    "checkem-audience": {"Formats", "Crypto"},
    "checkem-unzip": {"Formats", "Crypto"},
    "checkem-picker": {"Formats", "Keyring"},
    "checkem-icon": {"Formats", "Crypto"},
}
IMPORT = re.compile(r"^(?:@\w+ |internal |package |private )*import (?:(?:struct|class|enum|func) )?(\w+)", re.M)


@dataclass(frozen=True)
class Target:
    name: str
    layer: str
    declared: frozenset[str]
    imported: frozenset[str]


def read_targets(package: Path) -> dict[str, Target]:
    environment = os.environ | {"CHECKEM_DECLARED_IMPORTS": "1", "CHECKEM_GTK": "1", "CHECKEM_FUZZ": "1"}
    command = ["swift", "package", "--package-path", str(package), "dump-package"]
    entries = json.loads(subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout)["targets"]
    names = {entry["name"].replace("-", "_"): entry["name"] for entry in entries}
    targets = {}
    for entry in entries:
        folder = Path(entry.get("path") or f"Tests/{entry['name']}")
        modules = {name for file in (package / folder).rglob("*.swift") for name in IMPORT.findall(file.read_text())}
        targets[entry["name"]] = Target(
            name=entry["name"],
            layer=folder.parts[1] if folder.parts[0] == "Sources" else "Tests",
            declared=frozenset(dependency["byName"][0] for dependency in entry["dependencies"]),
            imported=frozenset(names[module] for module in modules if module in names),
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


def faults(target: Target, targets: dict[str, Target]) -> Iterator[str]:
    for name in sorted(target.imported - target.declared):
        yield f"imports {name} without declaring it"
    for name in sorted(target.declared - target.imported):
        yield f"declares {name} without importing it"
    for name in sorted(target.imported):
        layer = targets[name].layer
        if LAYERS.index(layer) > LAYERS.index(target.layer) or layer == target.layer == "Programs":
            yield f"is in {target.layer} and may not import {name}, which is in {layer}"
    forbidden = OUT_OF_REACH.get(target.layer, set()) | OUT_OF_REACH.get(target.name, set())
    for name in sorted(reach(target, targets) & forbidden):
        yield f"must not link {name}"


def main() -> int:
    targets = read_targets(Path(sys.argv[1] if len(sys.argv) > 1 else "."))
    lines = [f"{target.name} {fault}" for target in targets.values() for fault in faults(target, targets)]
    for line in lines:
        print(f"check-layers: {line}", file=sys.stderr)
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main())
