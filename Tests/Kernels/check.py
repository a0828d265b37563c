#!/usr/bin/env python3
"""Holds the C kernels to Python's hmac, at the widths and on the processors that `swift test` cannot reach."""

import hashlib
import hmac
import os
import platform
import random
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
KERNELS = HERE.parents[1] / "Sources/C/CKernels"
ARM64_ROOT = "/usr/aarch64-linux-gnu"
CANNOT_RUN = 77
NAMES = ["avx512", "sha-ni", "avx2", "portable"]
# The first counter and the count: the bottom, a carry into the upper half, and the top.
RANGES = [(0, 1), (2**32 - 37, 331), (2**64 - 64, 64)]


def build(program: Path, flags: list[str], link_flags: list[str]) -> str:
    objects = []
    for source in [HERE / "values.cpp", *KERNELS.glob("*.c"), *KERNELS.glob("*.cpp")]:
        objects.append(f"{program}-{source.stem}.o")
        standard = ["-std=c++17", "-fno-exceptions"] if source.suffix == ".cpp" else []
        includes = [f"-I{KERNELS}", f"-I{KERNELS}/include"]
        command = ["clang", "-Wall", "-Werror", *standard, *includes, *flags, "-c", str(source), "-o", objects[-1]]
        subprocess.run(command, check=True)
    subprocess.run(["clang", "-fuse-ld=lld", *objects, *link_flags, "-o", str(program)], check=True)
    return str(program)


def truncated(key: bytes, algorithm: str, counter: int) -> int:
    digest = hmac.digest(key, counter.to_bytes(8, "big"), algorithm)
    offset = digest[-1] & 15
    return int.from_bytes(digest[offset : offset + 4], "big") & 0x7FFFFFFF


def verdict(command: list[str], kernel: str) -> str:
    for algorithm in ["sha1", "sha256"] if kernel == "sha-ni" else ["sha1", "sha256", "sha512"]:
        for first, count in RANGES:
            key = random.Random(first).randbytes(hashlib.new(algorithm).block_size)
            arguments = [*command, kernel, algorithm, str(first), str(count)]
            run = subprocess.run(arguments, input=key, capture_output=True)
            if run.returncode == CANNOT_RUN:
                return "skipped"
            expected = [truncated(key, algorithm, first + index) for index in range(count)]
            if run.returncode != 0 or list(map(int, run.stdout.split())) != expected:
                sys.stderr.buffer.write(run.stderr)
                sys.exit(f"wrong values, or exit status {run.returncode}, from: {' '.join(arguments)}")
    return "passed"


def check(where: str, command: list[str], kernels: list[str], required: list[str]) -> None:
    for kernel in kernels:
        result = verdict(command, kernel)
        print(f"{where}: {kernel} {result}", flush=True)
        if result == "skipped" and kernel in required:
            sys.exit(f"{kernel} must run on {where}")


def main(folder: Path) -> None:
    # The leak checker needs ptrace, which containers often forbid, and the kernels allocate nothing.
    os.environ["ASAN_OPTIONS"] = "detect_leaks=0"
    sanitize = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    checked = build(folder / "checked", [*sanitize, "-DEVERY_WIDTH", "-Wno-psabi"], sanitize)
    widths = [f"{width}-lanes" for width in (2, 4, 8, 16, 32)]
    check("this processor, sanitized", [checked], [*widths, *NAMES], required=widths)

    native = build(folder / "native", ["-O2"], [])
    check("this processor", [native], NAMES, required=["portable"])
    if platform.machine() == "x86_64":
        # A kernel that wrongly believes that it can run dies here of an illegal instruction.
        check("Haswell", ["qemu-x86_64", "-cpu", "Haswell", native], NAMES, required=["avx2", "portable"])
        check("Core 2", ["qemu-x86_64", "-cpu", "core2duo", native], NAMES, required=["portable"])

    # Naming the C library's files spares a whole cross compiler.
    target = "--target=aarch64-linux-gnu"
    libc = ["-no-pie", "-nostdlib", f"{ARM64_ROOT}/lib/crt1.o", f"{ARM64_ROOT}/lib/libc.so.6"]
    arm64 = build(folder / "arm64", [target, "-O2", "-nostdlibinc", f"-isystem{ARM64_ROOT}/include"], [target, *libc])
    check("arm64", ["qemu-aarch64", "-L", ARM64_ROOT, arm64], NAMES, required=["portable"])


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
