import io
import json
import random
import string

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from controller import script
from controller.rules.commands import FIELDS, MAX_BYTES
from controller.texts import TEXTS
from tests.controller import moves
from tests.controller.helpers import Croupier


@pytest.mark.parametrize("amount", [True, 1.5, 1.0, -1, "5", None, [1], 10**9 + 1, float("nan")])
def test_what_is_not_an_amount(croupier, amount):
    error = croupier.sit().refuse("bad_number", "stake", amount=amount)
    assert error["text"] == '"amount" must be a whole number from 0 to 1000000000.'


@pytest.mark.parametrize("name", ["", " ", "a" * 41, "a\nb", "\x1b[2J", "\ud800", "\u202eab", 7])
def test_what_is_not_a_name(croupier, name):
    croupier.sit().refuse("bad_text", "seat", player=name, counters=1)


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (b"", "not_json"),
        (b"\xff\xfe\xfd", "not_json"),
        (b"[" * 10_000, "not_json"),
        (b'{"do": "stake", "amount": ' + b"9" * 5000 + b"}", "not_json"),
        (b" " * (MAX_BYTES + 1), "too_long"),
        (b"[]", "not_a_command"),
        (b'{"do": 1}', "not_a_command"),
        (b'{"do": "trow"}', "unknown_command"),
        (b'{"do": "doubt"}', "unknown_command"),
        (b'{"do": "close", "now": 1}', "unknown_field"),
        (b'{"do": "stake"}', "missing_field"),
        (b'{"do": "stake", "amount": 1, "amount": 50}', "repeated_field"),
        (b'{"do": "throw", "faces": [0, 7]}', "bad_faces"),
        (b'{"do": "open", "game": "craps"}', "bad_choice"),
        (b'{"do": "open", "rules": {"seter": "house"}}', "unknown_rule"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_malformed(croupier, sent, code):
    reply = croupier.table.execute(sent)
    assert (reply.error["code"], reply.malformed, reply.state["seq"]) == (code, True, 0)


def test_every_template_is_well_formed():
    for text in TEXTS.values():
        fields = [field for _, field, _, _ in string.Formatter().parse(text) if field is not None]
        assert all(field.isidentifier() for field in fields), text


def read(raw):
    return list(script.lines(io.BufferedReader(io.BytesIO(raw))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_script_reads_alike_however_it_was_saved(encoding, end):
    saved = end.join(['{"a": "Zoë"} ', "", "# a note", '\t{"b": "\u2028"}']).encode(encoding)
    assert read(saved) == [(1, '{"a": "Zoë"}'.encode()), (4, '{"b": "\u2028"}'.encode())]


@pytest.mark.parametrize("length", [MAX_BYTES + n for n in (1, 2, 3, 5 * MAX_BYTES)])
def test_a_long_line_is_one_refusal(length):
    (_, long), after = read(b"x" * length + b"\n{}")
    assert (MAX_BYTES < len(long) < 2 * MAX_BYTES, after) == (True, (2, b"{}"))


def refused_cleanly_or_done(table, sent):
    before = table.state()
    reply = table.execute(sent)
    json.dumps(reply.to_json(), allow_nan=False)
    if not reply.ok:
        assert reply.error["code"] != "internal"
        assert reply.error["text"].encode()
        assert (reply.state, table.records.last_seq()) == (before, before["seq"])
    return reply.ok


def test_fuzzed_commands():
    words = st.sampled_from([*moves.GUESTS, "hazard", "chance", "house", "setter", "main", "dice"])
    plain = st.none() | st.booleans() | st.integers() | st.floats() | st.integers(0, 9) | words
    values = st.recursive(
        plain | st.text(st.characters(), max_size=8),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
        max_leaves=4,
    )
    shapes = [
        st.fixed_dictionaries(
            {"do": st.just(do), **dict.fromkeys(needs, values)},
            optional=dict.fromkeys([*takes, "id"], values),
        )
        for do, (needs, takes) in FIELDS.items()
    ]

    @seed(1820)
    @settings(max_examples=300, deadline=None, database=None)
    @given(st.one_of(shapes))
    def send(command):
        refused_cleanly_or_done(croupier.table, json.dumps(command))

    with Croupier() as croupier:
        croupier.sit().bet().throw(2, 2)
        send()


def test_fuzzed_scripts(croupier):
    chance, done = random.Random(1869), []
    scraps = [
        b"\0",
        b"\r",
        b"\n",
        b"\xff",
        b"\\ud800",
        b"\xef\xbb\xbf",
        b"-",
        b"e9",
        b'"',
        b"[",
        b"",
    ]
    for _ in range(1500):
        command, _ = moves.legal_command(chance, croupier.table.state())
        raw = bytearray(json.dumps(command, ensure_ascii=False).encode())
        for _ in range(chance.choice((0, 1, 1, 3))):
            at = chance.randrange(len(raw))
            raw[at : at + chance.randint(0, 2)] = chance.choice([*scraps, chance.randbytes(1)])
        mark = chance.choice([b""] * 20 + [b"\xff\xfe", b"\0\0\xfe\xff"])
        done += [refused_cleanly_or_done(croupier.table, line) for _, line in read(mark + raw)]
    assert 200 < sum(done) < len(done) - 200
