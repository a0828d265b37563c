#!/usr/bin/env python3
"""Checks that each failure and message is given exactly the labels of its wording, and that every code is used.

    scripts/check-messages.py [PACKAGE]

It reads only what is written out at the call. Values that come from a variable are not checked.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

STRING = r'"(?:[^"\\\n]|\\.)*"'
TEXT = rf'(?:"""(?s:.*?)"""|{STRING})'
LABEL = re.compile(r"\{(\w+)\}")
CODE_USE = re.compile(r"(?:\b(?:Failure|GLibError|init|at|system)\(\s*|\bor: |\b(tooLarge): |\bCode = )\.(\w+)\b")
MESSAGE = re.compile(rf"\bMessage\(\s*({TEXT})(?:,\s*plural:\s*({TEXT}))?")
# A case of a switch on the code, up to the next case or the end of the switch.
CASE = re.compile(r"^ *case (\.\w+(?:,\s+\.\w+)*)(.*?)(?=^ *(?:case |default:|\}))", re.M | re.S)


def source(path: Path) -> str:
    return re.sub(r"^ *//.*", "", path.read_text(), flags=re.M)


def dictionary_keys(text: str) -> set[str]:
    """Returns the keys of the dictionary literal that `text` starts with."""
    keys = set()
    depth = 0
    for token in re.finditer(rf'[\[,]\s*"(\w+)":|{STRING}|[][(){{}}]', text):
        if token[0][0] in "[({":
            depth += 1
        elif token[0] in "])}":
            depth -= 1
        if depth == 0:
            break
        if depth == 1 and token[1]:
            keys.add(token[1])
    return keys


def given_labels(rest: str) -> set[str] | None:
    """Returns the labels in what follows a code or a template, or None if they are not written out."""
    if values := re.match(r",\s*(?=\[)", rest):
        return dictionary_keys(rest[values.end() :])
    if re.match(r",\s*path:", rest):
        return {"path"}
    return set() if re.match(r"\s*\)|,\s*(?:code|tooLarge):", rest) else None


def wanted_labels(wording_files: list[Path]) -> dict[str, set[str]]:
    """Returns the labels that each code's wording and hint take from the failure."""
    wanted: dict[str, set[str]] = {}
    for path in wording_files:
        for codes, body in CASE.findall(source(path)):
            filled_in_place = re.findall(r'"(\w+)": ', body)
            read_by_function = re.findall(r"\w+", " ".join(re.findall(r'\b[a-z]\w*\(("\w+"(?:, "\w+")*)\)', body)))
            labels = set(LABEL.findall(body)).difference(filled_in_place).union(read_by_function)
            for code in re.findall(r"\w+", codes):
                wanted.setdefault(code, set()).update(labels)
    return wanted


def calls(text: str, wanted: dict[str, set[str]]) -> Iterator[tuple[re.Match[str], set[str] | None, set[str]]]:
    """Yields each call with the labels that it gives and those that it should give."""
    for use in CODE_USE.finditer(text):
        # A parameter's default is not a call.
        if use[2] in wanted and not use[0].startswith("Code ="):
            # Files.readInput gives its `tooLarge` code the limit.
            given = {"mebibytes"} if use[1] else given_labels(text[use.end() :])
            # Any failure may say how much of its list is left out.
            yield use, given and given - {"more"}, wanted[use[2]]
    for message in MESSAGE.finditer(text):
        labels = set(LABEL.findall(message[0])) | ({"count"} if message[2] else set())
        given = given_labels(text[message.end() :])
        # A template without values may be filled in later, by `with`.
        yield message, None if not given and ".with(" in text else given, labels


def faults(sources: Path) -> Iterator[str]:
    files = sorted(sources.rglob("*.swift"))
    wording_files = [path for path in files if path.parent.name == "Wording"]
    wanted = wanted_labels([path for path in wording_files if path.name.startswith("Code")])
    if not wanted:
        yield "there is no Wording/Code*.swift"
    used: set[str] = set()
    for path in files:
        if path in wording_files:
            continue
        text = source(path)
        used.update(code for _, code in CODE_USE.findall(text))
        for call, given, labels in calls(text, wanted):
            if given is not None and given != labels:
                line = text.count("\n", 0, call.start()) + 1
                yield f"{path}:{line}: gives {sorted(given)}, but the wording has {sorted(labels)}"
    for code in sorted(wanted.keys() - used):
        yield f"the code {code} is never used"


def main() -> int:
    lines = list(faults(Path(sys.argv[1] if len(sys.argv) > 1 else ".") / "Sources"))
    for line in lines:
        print(f"check-messages: {line}", file=sys.stderr)
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main())
