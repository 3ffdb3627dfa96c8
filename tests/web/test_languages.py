import re

import polib
import pytest

from tests.web import texts
from tests.web.helpers import Visitor
from web.languages import OURS, PLACEHOLDER, empty_catalogue, language_codes, load_languages
from web.settings import WebSettings

ENGLISH = texts.english_texts()


def placeholders(text):
    return {name.lower() for name in PLACEHOLDER.findall(text)}


def test_texts_are_found_in_every_kind_of_place():
    assert {
        "A die is cocked. Throw again.",
        "Bets are closed. Wait for the next round.",
        "The Pi is too hot. Check its fan and clear its vents.",
        "Same bets again",
        "This page needs JavaScript.",
    } <= ENGLISH.keys()
    assert ENGLISH["{count} win"][0] == "{count} wins"


def test_no_page_hides_a_text_from_the_search():
    for path in texts.page_files():
        source = path.read_text(encoding="utf-8")
        if path.name != "texts.js":
            assert len(texts.ANY_CALL.findall(source)) == len(texts.CALL.findall(source)), path
        bare = re.findall(r'(?:<[a-z]+\d?>|aria-label="|placeholder="|alt=")\s*[A-Z]\w+', source)
        assert [text for text in bare if "Dicetable" not in text] == [], path


def test_every_text_has_its_german():
    german = {entry.msgid for entry in polib.pofile(str(OURS / "de.po")).translated_entries()}
    missing = sorted(ENGLISH.keys() - german)
    assert not missing, "Run python -m tests.web.texts, and fill in web/translations/de.po."


@pytest.mark.parametrize("path", sorted(OURS.glob("*.po")), ids=lambda path: path.stem)
def test_a_translation_keeps_its_placeholders(path):
    for entry in polib.pofile(str(path)).translated_entries():
        for translation in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(translation) == placeholders(entry.msgid), entry.msgid


@pytest.mark.parametrize(
    ("url", "accepted", "default", "spoken"),
    [
        ("/", "", "en", "en"),
        ("/", "zz, de-AT;q=0.8, en;q=0.5", "en", "de"),
        ("/", "zz", "de", "de"),
        ("/?lang=en", "de", "de", "en"),
        ("/?lang=xx", "", "xx", "en"),
    ],
)
def test_the_language_is_chosen(make_app, url, accepted, default, spoken):
    visitor = Visitor(make_app(settings=WebSettings(language=default)))
    assert f'<html lang="{spoken}"' in visitor.get(url, headers={"Accept-Language": accepted}).text


def test_a_choice_is_remembered_and_reaches_refusals(stranger):
    stranger.get("/?lang=de")
    page = stranger.get("/nowhere", headers={"Accept": "text/html"})
    assert (page.status_code, "Unter dieser Adresse gibt es nichts." in page.text) == (404, True)


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_museum_adds_a_language_from_the_empty_catalogue(tmp_path, saved):
    catalogue = polib.pofile(empty_catalogue())
    assert not catalogue.translated_entries()
    catalogue.metadata["X-Language-Name"] = "Français"
    catalogue.find("Undo").msgstr = "Défaire"
    (tmp_path / "translations").mkdir()
    (tmp_path / "translations/FR.PO").write_bytes(saved(str(catalogue)).encode())
    french = load_languages(tmp_path)["fr"]
    assert french.name == "Français"
    assert (french.gettext("Undo"), french.gettext("More")) == ("Défaire", "More")
    first, *others = language_codes(tmp_path, "fr")
    assert (first, "fr" in others, {"en", "de"} <= set(others)) == ("fr", False, True)


def test_a_museum_rewords_one_text(tmp_path):
    (tmp_path / "translations").mkdir()
    (tmp_path / "translations/de.po").write_text('msgid "More"\nmsgstr "Sonst {x}}"\n')
    german = load_languages(tmp_path)["de"]
    assert (german.gettext("More"), german.gettext("Day")) == ("Sonst {x}}", "Tag")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("fr.po", b"not a catalogue"),
        ("fr.po", b"\xff\xfe\x00"),
        ("fr.po", b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n +* 1;\\n"\n'),
        ("fr.po", b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=1/n;\\n"\n'),
        ("my french.po", b""),
    ],
)
def test_a_broken_catalogue_is_left_out_and_named(tmp_path, caplog, name, content):
    built_in = list(load_languages(tmp_path))
    (tmp_path / "translations").mkdir()
    (tmp_path / "translations" / name).write_bytes(content)
    assert list(load_languages(tmp_path)) == built_in
    assert name in caplog.text
