#!/usr/bin/python3
"""Names each of our programs in this session that has one of some byte strings in its memory.

The strings come on standard input, one to a line, in hexadecimal.
"""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path


def writable_memory(process: Path) -> Iterator[tuple[str, bytes]]:
    with (process / "mem").open("rb", buffering=0) as memory:
        for line in (process / "maps").read_text().splitlines():
            span, rights, *rest = line.split()
            start, end = (int(address, 16) for address in span.split("-"))
            if rights.startswith("rw"):
                with contextlib.suppress(OSError):
                    yield rest[-1], os.pread(memory.fileno(), end - start, start)


def main() -> None:
    needles = [bytes.fromhex(line) for line in sys.stdin]
    session = f"XDG_RUNTIME_DIR={os.environ['XDG_RUNTIME_DIR']}".encode()
    for process in Path("/proc").glob("[0-9]*"):
        # A process may end at any moment, and most are not ours to read.
        with contextlib.suppress(OSError):
            name = (process / "comm").read_text().strip()
            if not name.startswith("checkem") or session not in (process / "environ").read_bytes().split(b"\0"):
                continue
            for region, contents in writable_memory(process):
                for index, needle in enumerate(needles):
                    if needle in contents:
                        print(f"{name} has string {index} in {region}")


if __name__ == "__main__":
    main()
