"""Finds every English text that can reach a page.

    python -m tests.web.texts

brings the catalogues in web/translations up to date: new texts are added with no translation,
and those no longer used are dropped.
"""

import importlib
import json
import re
from pathlib import Path

import polib

from web.languages import OURS

ROOT = Path(__file__).parents[2]
PACKAGES = ("controller", "dicetable", "firmware", "vision", "web")
TABLE_NAME = re.compile(r"^(\w*(?:TEXTS|REASONS|FAULTS))(?:: .+)? = \{", re.MULTILINE)
STRING = r'\s*("(?:[^"\\]|\\.)*")\s*'
CALL = re.compile(rf"(?<![\w.])(?:t|_)\({STRING}[,)]|(?<![\w.])tn\({STRING},{STRING},")
ANY_CALL = re.compile(r"(?<![\w.])(?<!function )(?:t|tn|_)\(")


def page_files():
    web = ROOT / "web"
    return sorted([*web.glob("static/js/**/*.js"), *web.glob("templates/*.html")])


def english_texts():
    """`{text: (its plural or "", the file that it is first found in)}`"""
    found = {}
    for path in sorted(path for name in PACKAGES for path in (ROOT / name).rglob("*.py")):
        place = path.relative_to(ROOT)
        for name in TABLE_NAME.findall(path.read_text(encoding="utf-8")):
            module = importlib.import_module(".".join(place.with_suffix("").parts))
            for text in getattr(module, name).values():
                found.setdefault(text, ("", place.as_posix()))
    for path in page_files():
        for alone, singular, plural in CALL.findall(path.read_text(encoding="utf-8")):
            place = path.relative_to(ROOT).as_posix()
            found.setdefault(json.loads(alone or singular), (plural and json.loads(plural), place))
    return found


def update(path):
    old = polib.pofile(str(path))
    new = polib.POFile(wrapwidth=100)
    new.header, new.metadata = old.header, old.metadata
    for text, (plural, place) in english_texts().items():
        entry = old.find(text) or polib.POEntry(
            msgid=text, msgid_plural=plural, msgstr_plural={0: "", 1: ""} if plural else {}
        )
        entry.occurrences = [(place, "")]
        new.append(entry)
    new.save(str(path))
    return new.untranslated_entries()


if __name__ == "__main__":
    for catalogue in sorted(OURS.glob("*.po")):
        for missing in update(catalogue):
            print(f"{catalogue.name} lacks: {missing.msgid}")
