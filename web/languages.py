"""The gettext catalogues: ours, and any that a table's owner adds to the data folder."""

import gettext
import json
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import polib

from controller.texts import WORDS

OURS = Path(__file__).parent / "translations"
COMPLETE = "de.po"  # a test holds it so
OWNERS_FOLDER = "translations"
CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})?")
PLACEHOLDER = re.compile(r"\{(\w+)\}")
RIGHT_TO_LEFT = frozenset({"ar", "fa", "he", "ur", "yi"})

log = logging.getLogger(__name__)


def fill(template: str, values: Mapping[str, object]) -> str:
    """Like str.format, but a translator's stray brace or wrong name cannot raise."""
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), template)


@dataclass
class Language:
    code: str
    name: str
    texts: dict[str, str] = field(default_factory=dict)
    plurals: dict[str, list[str]] = field(default_factory=dict)
    # The pages may not evaluate code, so the plural rule goes as a table. Past 100 it repeats.
    forms: list[int] = field(default_factory=lambda: _forms("n != 1"))

    @property
    def direction(self) -> str:
        return "rtl" if self.code.partition("-")[0] in RIGHT_TO_LEFT else "ltr"

    def gettext(self, template: str, /, **values: object) -> str:
        return fill(self.texts.get(template, template), values)

    @cached_property
    def script(self) -> str:
        """The catalogue as a JavaScript module."""
        catalogue = {
            "texts": self.texts,
            "plurals": self.plurals,
            "forms": self.forms,
            "words": WORDS,
        }
        return f"export default {json.dumps(catalogue, separators=(',', ':'))};\n"


def load_languages(data: Path) -> dict[str, Language]:
    """An owner's file adds a language, or rewords one of ours text by text."""
    languages = {"en": Language("en", "English")}
    for path in [*sorted(OURS.iterdir()), *sorted((data / OWNERS_FOLDER).glob("*"))]:
        if path.suffix.lower() != ".po":
            continue
        try:
            _merge(path, languages)
        except (OSError, ValueError, ArithmeticError) as error:
            log.warning("The translation %s is left out: %s", path, error)
    return languages


def language_codes(data: Path, first: str) -> list[str]:
    return sorted(load_languages(data), key=lambda code: code != first)


def empty_catalogue() -> str:
    """Every text with no translation, for a translator to start from."""
    catalogue = polib.pofile(str(OURS / COMPLETE))
    catalogue.header = "Dicetable. Words in {braces} are filled in by the table: keep them."
    catalogue.metadata.update({"Language": "", "X-Language-Name": ""})
    for entry in catalogue:
        entry.msgstr, entry.msgstr_plural = "", dict.fromkeys(entry.msgstr_plural, "")
    return str(catalogue)


def _forms(rule: str) -> list[int]:
    return list(map(gettext.c2py(rule), range(200)))


def _merge(path: Path, languages: dict[str, Language]) -> None:
    code = path.stem.lower().replace("_", "-")
    if not CODE.fullmatch(code):
        raise ValueError("name it for its language, as in fr.po or pt_BR.po")
    # polib takes a text with no line break in it for a file's name.
    catalogue = polib.pofile(path.read_text(encoding="utf-8-sig") + "\n", encoding="utf-8")
    rule = re.search(r"plural=([^;]+)", catalogue.metadata.get("Plural-Forms", ""))
    forms = _forms(rule[1]) if rule else None
    language = languages.setdefault(code, Language(code, code))
    language.name = catalogue.metadata.get("X-Language-Name") or language.name
    language.forms = forms or language.forms
    for entry in catalogue.translated_entries():
        if entry.msgid_plural:
            language.plurals[entry.msgid] = [t for _, t in sorted(entry.msgstr_plural.items())]
        else:
            language.texts[entry.msgid] = entry.msgstr
