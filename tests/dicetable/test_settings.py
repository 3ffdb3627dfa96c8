import re
from dataclasses import MISSING
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from dicetable import schema
from dicetable.errors import CommandError
from dicetable.options import override
from dicetable.settings import Settings, load_settings

NAMES = [name for name, _ in schema.leaves(Settings)]
DOCS = Path(__file__).parents[2] / "docs/settings.md"
CLEAN = 'mode = "score"\n[web]\nport = 8080\n[firmware.sound]\nvolume = 10\n'


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "table.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(path)

    return load


def test_an_empty_file_and_no_file_give_the_defaults(load):
    assert load("") == load_settings(None) == Settings()


def test_values_reach_their_tables(load):
    settings = load(CLEAN + '[exhibit]\nidle_s = 20\nhours.days = ["Sat", "sun"]')
    assert (settings.mode, settings.web.port, settings.firmware.sound.volume) == ("score", 8080, 10)
    assert (settings.exhibit.idle_s, settings.exhibit.hours.days) == (20.0, ("sat", "sun"))


@pytest.mark.parametrize(
    "saved",
    ["\ufeff" + CLEAN, CLEAN.replace("\n", "\r\n\r\n"), CLEAN.replace("\n", "\r"), CLEAN.upper()],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, saved):
    assert load(saved) == load(CLEAN)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[web]\nprot = 1", "web.prot is not a setting. The nearest is web.port."),
        ("port = 1", "port is not a setting. The nearest is web.port."),
        ("[web]\nmode = 'score'", "The nearest is mode, which goes above the first [table]."),
        ("[exibit]\nstake = 1", "exibit is not a setting. The nearest is exhibit."),
        ("[web]\nport = 70000", "from 0 to 65535, not 70000. The nearest valid value is 65535."),
        ("[web]\nport = '80'", 'not "80". The nearest valid value is 80.'),
        ("[web]\nport = true", "web.port must be a whole number"),
        ("[score]\nmain = 6.8", "The nearest valid value is 7."),
        ("[tracker]\nrest_s = nan", "tracker.rest_s must be a number"),
        ("mode = 'exibit'", 'not "exibit". The nearest valid value is "exhibit".'),
        ("[camera]\nsource = 0", 'in quotes, not 0. The nearest valid value is "0".'),
        ("[firmware.lamps]\nfitted = 'yes'", "The nearest valid value is true."),
        ("[exhibit]\ngames = 'hazard'", "exhibit.games must be a list"),
        ("camera = 'pi'", "Write [camera] on a line of its own"),
        ("mode = 'score'\nMode = 'score'", "mode is given twice"),
        ("[firmware.lamps]\nwin = 17", "In [firmware], lamps.win is on GPIO 17"),
        ("[exhibit]\nstake = 500", "The nearest valid stake is 100."),
        ("[exhibit.hours]\nopens = '9am'", "In [exhibit.hours], opens must be a time"),
        ("version = 2\nnew_thing = 1", "version 2, and this Dicetable reads version 1. Upgrade"),
        ("mode = score", "is not TOML: Invalid value (at line 1, column 8)"),
        ("a = " + "[" * 5000, "is not TOML"),
        ("#" * 70_000, "is over 65536 characters"),
        (CLEAN.encode("utf-16"), "Save it again as UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_with_its_remedy(load, text, told):
    with pytest.raises(CommandError, match=re.escape(told)):
        load(text)


def test_all_mistakes_are_named_at_once(load):
    with pytest.raises(CommandError, match=r"(?s)mod is not.*web\.port must"):
        load("mod = 1\n[web]\nport = -1")


def test_a_missing_file_is_not_taken_for_the_defaults(tmp_path):
    with pytest.raises(CommandError, match="Cannot read the settings file"):
        load_settings(tmp_path / "absent.toml")


def test_flags_override_only_what_they_name(load):
    settings = override(load(CLEAN), port=0, camera="Sim", pins=None, mode=None)
    assert (settings.web.port, settings.camera.source, settings.mode) == (0, "sim", "score")
    assert settings.firmware.sound.volume == 10


SCRAPS = [
    "[",
    "]]",
    "[[web]]\n",
    ".",
    "=",
    '"',
    "\n",
    "{}",
    "9" * 5000,
    "1e999",
    "1979-05-27",
    "\0",
]
scraps = st.sampled_from(SCRAPS).map(str.encode) | st.binary(max_size=3)


@hypothesis_settings(
    derandomize=True,
    max_examples=200,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 9), scraps), max_size=3))
def test_any_damage_to_a_file_is_taken_or_refused_in_words(load, cuts):
    content = CLEAN.encode()
    for at, length, scrap in cuts:
        content = content[:at] + scrap + content[at + length :]
    try:
        assert isinstance(load(content), Settings)
    except CommandError as error:
        assert "table.toml" in str(error)


atoms = st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.times()
values = atoms | st.lists(atoms, max_size=2) | st.dictionaries(st.text(max_size=3), atoms)


@hypothesis_settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from(NAMES), values)
def test_any_value_is_taken_or_refused_by_name(name, value):
    document = reduce(lambda inner, key: {key: inner}, reversed(name.split(".")), value)
    try:
        settings = schema.build(Settings, document)
    except schema.SchemaError as error:
        assert name.split(".")[0] in str(error)
    else:
        taken = reduce(getattr, name.split("."), settings)
        assert isinstance(taken, str | tuple) or taken == value


def documented():
    """Each row of the page's tables, by the dotted name that its heading gives it."""
    table, rows = "", {}
    for line in DOCS.read_text(encoding="utf-8").splitlines():
        if heading := re.match(r"#+ `\[(.+)\]`", line):
            table = f"{heading[1]}."
        elif row := re.match(r"\| `(\w+)` \| (.*?) \| (.*?) \|", line):
            rows[table + row[1]] = (row[2].strip("`"), row[3])
    return rows


def test_the_docs_give_every_setting_its_true_default_and_range(load):
    rows = documented()
    assert sorted(rows) == sorted(NAMES)
    lines = [f"{name} = {default}" for name, (default, _) in rows.items() if default != "unset"]
    assert load("\n".join(lines)) == Settings()
    for name, field in schema.leaves(Settings):
        assert field.default is not MISSING
        low, high = field.metadata.get("range", (0, 0))
        assert low == high or f"{low:g} to {high:g}" in rows[name][1], name
