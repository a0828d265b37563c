#!/usr/bin/python3 -B
"""Compiles the translations in po/ for the programs in a folder.

    scripts/catalogues.py PROGRAMS

It writes three folders there: locale for gettext, extension-locales for the browser, and entries, which has the
desktop and AppStream files with every language in them.
"""

import gettext
import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXTENSION = ROOT / "Sources/Programs/checkem-extension/Extension/messages.json"


def compile_catalogue(source: Path, programs: Path) -> gettext.GNUTranslations:
    compiled = programs / "locale" / source.stem / "LC_MESSAGES/checkem.mo"
    compiled.parent.mkdir(parents=True)
    subprocess.run(["msgfmt", "--check-format", "--output-file", compiled, source], check=True)
    with compiled.open("rb") as file:
        return gettext.GNUTranslations(file)


def extension_messages(catalogue: gettext.GNUTranslations) -> str:
    english = json.loads(EXTENSION.read_text())
    messages = {name: {"message": catalogue.gettext(entry["message"])} for name, entry in english.items()}
    return json.dumps(messages, ensure_ascii=False, indent=2) + "\n"


def translate_entries(folder: Path) -> None:
    for pattern, kind in [("*.desktop", "--desktop"), ("*.metainfo.xml", "--xml")]:
        for source in (ROOT / "packaging").rglob(pattern):
            places: list[str | Path] = ["--template", source, "-d", ROOT / "po", "--output-file", folder / source.name]
            subprocess.run(["msgfmt", kind, *places], check=True)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    programs = Path(sys.argv[1])
    for name in ["locale", "extension-locales", "entries"]:
        if (programs / name).exists():
            shutil.rmtree(programs / name)
        (programs / name).mkdir(parents=True)
    for language in (ROOT / "po/LINGUAS").read_text().split():
        catalogue = compile_catalogue(ROOT / f"po/{language}.po", programs)
        (programs / "extension-locales" / f"{language}.json").write_text(extension_messages(catalogue))
    translate_entries(programs / "entries")


if __name__ == "__main__":
    main()
