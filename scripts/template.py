#!/usr/bin/python3 -B
"""Writes po/checkem.pot from a debug build, and brings the translations in line with it.

    scripts/template.py            does that
    scripts/template.py --check    changes nothing, and fails if the template is out of date

Both fail if the window has words that are no Message, or if a translation has lost a value.

No xgettext knows Swift, and only the compiler knows which literal is a Message, so this reads the compiler's tree.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polib

ROOT = Path(__file__).resolve().parent.parent
TEMPLATE = ROOT / "po/checkem.pot"
EXTENSION = "Sources/Programs/checkem-extension/Extension/messages.json"
DESKTOP_FILES = [
    "packaging/org.checkem.Checkem.desktop",
    "packaging/windowless.desktop",
    "packaging/search/krunner.desktop",
    "packaging/org.checkem.Checkem.metainfo.xml",
]
# These speak only to the terminal, which stays English.
ENGLISH = re.compile(r"/(checkem-full/(?!Pick/|SearchProvider/)|Arguments/|Terminal/|DaemonClient/|BarLine\.swift)")
# These draw windows. Their main.swift and Launch.swift speak to the terminal, and StyleSheet.swift is CSS.
WINDOWS = re.compile(r"/(checkem-gtk|checkem-picker|Toolkit)/(?!main\.|Launch\.|StyleSheet\.)")
PLACE = r"location=(?P<path>\S+\.swift):(?P<line>\d+):"
LITERAL = re.compile(rf'[(=]string_literal_expr type="(?P<type>[^"]+)" {PLACE}.* value="(?P<value>(?:[^"\\]|\\.)*)"')
ENGLISH_WORDS = r"Message\.text|Failure extension\.(message|hint)"
IN_ENGLISH = re.compile(rf'[(=]member_ref_expr .*{PLACE}.* decl="[^"]*({ENGLISH_WORDS})@')
LABEL = re.compile(r"\{(\w+)\}")
NOTHING_TO_TRANSLATE = re.compile(r"(\{\w+\}|\n| · )*")
PROSE = re.compile(r"^[^{;]*\b[A-Za-z]{2,} [a-z]{2,}\b[^{;]*$")


@dataclass
class Literal:
    text: str
    path: str
    line: int
    plural: str = ""


def syntax_tree(module: dict[str, Any]) -> str:
    """Has the compiler print a module with its types, under the options that SwiftPM built it with."""
    command = ["swiftc", "-frontend", "-dump-ast", "-module-name", module["moduleName"], "-I", module["importPath"]]
    options = iter(module["otherArguments"])
    for option in options:
        if option in ["-Xcc", "-package-name", "-swift-version", "-module-cache-path"]:
            command += [option, next(options)]
        elif option.startswith("-I/"):
            command.append(option)
    for source in module["sources"]:
        command += ["-primary-file", source, "-o", "-"]
    compiler = subprocess.run(command, capture_output=True, text=True)
    if compiler.returncode != 0:
        sys.exit(compiler.stderr.strip())
    return compiler.stdout


def syntax_trees() -> Iterator[str]:
    modules = json.loads((ROOT / ".build/debug/description.json").read_text())["swiftCommands"].values()
    if not any(module["moduleName"] == "checkem_gtk" for module in modules):
        sys.exit("template: the build has no window; leave out GTK=0")
    for module in modules:
        if module["sources"][0].startswith(f"{ROOT}/Sources/"):
            yield syntax_tree(module)


def unescaped(value: str) -> str:
    return re.sub(r"\\(.)", lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), value)


def read_tree(tree: str, faults: list[str]) -> list[Literal]:
    """Returns the tree's messages, and adds to `faults` what a window would show in English."""
    literals: list[Literal] = []
    is_plural = False
    for node in tree.splitlines():
        if "(argument" in node:
            is_plural = 'label="plural"' in node
        found = LITERAL.search(node) if "string_literal_expr" in node else None
        if found and found["type"] in ["Message", "StaticString"]:
            if is_plural:
                literals[-1].plural = unescaped(found["value"])
            else:
                literals.append(Literal(unescaped(found["value"]), found["path"], int(found["line"])))
        elif found and found["type"] == "String":
            if WINDOWS.search(found["path"]) and PROSE.match(found["value"]):
                faults.append(f'{found["path"]}:{found["line"]}: "{found["value"]}" is no Message')
        elif "member_ref_expr" in node and (use := IN_ENGLISH.search(node)) and WINDOWS.search(use["path"]):
            faults.append(f"{use['path']}:{use['line']}: a window must not put a message into English")
    return literals


def note_for(literal: Literal) -> str:
    """The comment for translators that stands above the literal, if there is one."""
    above = Path(literal.path).read_text().splitlines()[max(0, literal.line - 3) : literal.line - 1]
    notes = re.findall(r"// Translators: (.*)", "\n".join(above))
    return str(notes[-1][0].upper() + notes[-1][1:]) if notes else ""


def swift_entries(faults: list[str]) -> Iterator[polib.POEntry]:
    literals = [literal for tree in syntax_trees() for literal in read_tree(tree, faults)]
    for literal in sorted(literals, key=lambda literal: (literal.path, literal.line)):
        if not ENGLISH.search(literal.path) and not NOTHING_TO_TRANSLATE.fullmatch(literal.text):
            yield polib.POEntry(
                msgid=literal.text,
                msgid_plural=literal.plural,
                msgstr_plural={0: "", 1: ""} if literal.plural else {},
                comment=note_for(literal),
                # A line number would outdate the template at every edit.
                occurrences=[(str(Path(literal.path).relative_to(ROOT)), "")],
                flags=["python-brace-format"] if LABEL.search(literal.text) else [],
            )


def other_entries() -> Iterator[polib.POEntry]:
    for message in json.loads((ROOT / EXTENSION).read_text()).values():
        yield polib.POEntry(msgid=message["message"], occurrences=[(EXTENSION, "")])
    command = ["xgettext", "--output=-", "--add-location=file", "--omit-header", *DESKTOP_FILES]
    yield from polib.pofile(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout)


def template(faults: list[str]) -> str:
    entries: dict[str, polib.POEntry] = {}
    for entry in [*swift_entries(faults), *other_entries()]:
        first = entries.setdefault(entry.msgid, entry)
        if first.msgid_plural != entry.msgid_plural:
            faults.append(f'{entry.occurrences[0][0]}: "{entry.msgid}" has another plural elsewhere')
        first.occurrences += [place for place in entry.occurrences if place not in first.occurrences]
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = 'The words of Check \'em. "make pot" writes this file.'
    catalogue.metadata = {
        "Project-Id-Version": "checkem",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    catalogue.extend(entries.values())
    return str(catalogue)


def lost_values(path: Path) -> Iterator[str]:
    """msgfmt lets a plural form drop any value. Only the count may go, as in a word for "two days"."""
    for entry in polib.pofile(str(path)).translated_entries():
        wanted = set(LABEL.findall(entry.msgid))
        for form in entry.msgstr_plural.values():
            if wanted - {"count"} - set(LABEL.findall(form)):
                yield f'{path}:{entry.linenum}: "{form}" has lost a value'
    with tempfile.NamedTemporaryFile() as compiled:
        if subprocess.run(["msgfmt", "--check", "--output-file", compiled.name, path]).returncode != 0:
            yield f"{path}: msgfmt refuses it"


def main() -> int:
    if sys.argv[1:] not in [[], ["--check"]]:
        sys.exit(__doc__)
    faults: list[str] = []
    text = template(faults)
    translations = sorted(TEMPLATE.parent.glob("*.po"))
    if sys.argv[1:]:
        if text != TEMPLATE.read_text():
            faults.append('po/checkem.pot is out of date; run "make pot"')
    else:
        TEMPLATE.write_text(text)
        for path in translations:
            merge = ["msgmerge", "--quiet", "--update", "--backup=none", "--no-wrap", "--no-location"]
            subprocess.run([*merge, path, TEMPLATE], check=True)
    faults += [fault for path in translations for fault in lost_values(path)]
    for fault in faults:
        print(f"template: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
