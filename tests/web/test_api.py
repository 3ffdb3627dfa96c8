"""The routes for programs. Every answer here is also held against the OpenAPI file."""

import json

import pytest
from jsonschema import Draft202012Validator

from controller.rules import commands
from controller.rules.games import GAMES
from controller.rules.refusal import RefusalError
from tests.web.helpers import BEARER, bet, refusal, seat, see
from web.routes.api import DESCRIPTION
from web.settings import WebSettings

API = json.loads(DESCRIPTION.read_text())
SCHEMAS = API["components"]["schemas"]
COMMANDS = {one["properties"]["do"]["const"]: one for one in SCHEMAS["Command"]["oneOf"]}
SITTING = [
    {"do": "open", "game": "hazard", "rules": {"setter": "house"}, "house": 500},
    *({"do": "seat", "player": name, "counters": 100} for name in ("Ann", "Ben", "Cleo")),
    {"do": "buy_in", "player": None, "amount": 5},
    {"do": "rename", "player": "Cleo", "name": "Κλειώ"},
    {"do": "transfer", "from": None, "to": "Ann", "amount": 1, "reason": "a slip"},
    {"do": "leave", "player": "Κλειώ"},
    {"do": "main", "number": 7},
    {"do": "stake", "amount": 10},
    {"do": "cover", "player": "Ben", "amount": 5},
    {"do": "close"},
    {"do": "throw", "faces": [2, 3]},
    {"do": "hold"},
    {"do": "odds", "player": "Ben", "on": "chance", "amount": 10, "against": None},
    {"do": "resume"},
    {"do": "no_throw"},
    {"do": "throw", "faces": [1, 4], "on_screen": False},
    {"do": "correct", "faces": [3, 4]},
    {"do": "undo"},
    {"do": "again", "close": True},
    {"do": "void"},
    {"do": "rules", "game": "paschen"},
    {"do": "stake", "amount": 10},
    {"do": "banco", "player": "Ben"},
    {"do": "throw", "faces": [5, 5, 5]},
    {"do": "withdraw", "amount": 5},
    {"do": "pass"},
    {"do": "end"},
]


def validator(schema):
    return Draft202012Validator({**schema, "components": API["components"]})


def named(name):
    return validator({"$ref": f"#/components/schemas/{name}"})


def described(response):
    request = response.request
    answers = API["paths"][request.path][request.method.lower()]["responses"]
    answer = answers[str(response.status_code)]
    if "$ref" in answer:
        answer = API["components"]["responses"][answer["$ref"].rpartition("/")[2]]
    validator(answer["content"][response.mimetype]["schema"]).validate(response.json)
    return response


@pytest.fixture
def send(stranger):
    return lambda command: described(stranger.post("/api/v1/commands", command, headers=BEARER))


def test_the_file_has_exactly_the_routes_for_programs(app, stranger):
    routes = {
        (rule.rule, method.lower())
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.endpoint.startswith("api.")
    }
    assert routes == {(path, method) for path, item in API["paths"].items() for method in item}
    assert described(stranger.get("/api/v1/openapi.json")).json == API
    for schema in SCHEMAS.values():
        Draft202012Validator.check_schema(schema)


def test_the_file_has_exactly_the_tables_commands_fields_and_rules(table):
    assert COMMANDS.keys() == commands.FIELDS.keys()
    for do, (needs, takes) in commands.FIELDS.items():
        assert set(COMMANDS[do]["required"]) == {"do", *needs}
        assert COMMANDS[do]["properties"].keys() == {"do", "id", "seq", *needs, *takes}
    for name, game in GAMES.items():
        assert SCHEMAS[f"{name.title()}Rules"]["properties"].keys() == game.options.keys()
    assert set(SCHEMAS["State"]["required"]) == table.state().keys()


def checked_fields():
    for do, (needs, takes) in commands.FIELDS.items():
        for field, check in {**needs, **takes}.items():
            yield field, check, COMMANDS[do]["properties"][field]
    for name, game in GAMES.items():
        for rule, option in game.options.items():
            yield rule, option.check, SCHEMAS[f"{name.title()}Rules"]["properties"][rule]


def test_the_file_and_the_table_agree_on_each_fields_limits():
    numbers = [-1, 0, 1, 4, 5, 6, 7, 9, 10, 1000, 1001, 10**9, 10**9 + 1, 2**53, 2**53 + 1, 0.5]
    texts = ["", "x", "x" * 40, "x" * 41, "x" * 200, "x" * 201, "main", "paschen", "chips"]
    values = [*numbers, *texts, None, True, [], [1], [0], [7], [6] * 6, [6] * 7, {}]
    for field, check, schema in checked_fields():
        for value in values:
            try:
                check(field, value)
            except RefusalError:
                assert not validator(schema).is_valid(value), (field, value)
            else:
                assert validator(schema).is_valid(value), (field, value)


@pytest.mark.parametrize("game", [{}, *({"game": name} for name in GAMES)], ids=str)
def test_the_file_and_the_table_agree_on_which_game_has_which_rules(table, game):
    for rules in ({"main": 7}, {"pairs_only": True}, {"dice": 3}, {"stakes": "chips"}):
        command = {"do": "open", **game, "rules": rules}
        assert named("Command").is_valid(command) == table.execute(command).ok, command


def test_a_whole_sitting_is_as_described(send, stranger, table):
    updates = []
    table.subscribe(updates.append)
    described(stranger.get("/api/v1/state"))
    for command in SITTING:
        named("Command").validate(command)
        assert send(command).status_code == 200, command
    assert described(stranger.get("/api/v1/state")).json["ended"]
    named("Update").validate({"state": updates[-1].state, "events": list(updates[-1].events)})


def test_the_cameras_throws_are_as_described(send, stranger, table):
    seat(table, "Ann", "Ben")
    see(table, 1, 1)
    assert described(stranger.get("/api/v1/state")).json["not_counted"]["faces"] == [1, 1]
    bet(table)
    see(table, 3, 4, doubt="cocked")
    assert described(stranger.get("/api/v1/state")).json["phase"] == "unsure"
    assert send({"do": "confirm"}).json["state"]["players"][0]["counters"] == 110


def test_each_kind_of_refusal_has_its_status(send, stranger):
    assert refusal(send({"do": "close"})) == (409, "no_sitting")
    assert refusal(send({"do": "clsoe"})) == (400, "unknown_command")
    assert refusal(send(b"x" * 20000)) == (413, "too_large")
    unsigned = described(stranger.post("/api/v1/commands", {"do": "open"}))
    assert refusal(unsigned) == (401, "unauthorized")
    assert unsigned.json["state"]["game"] is None
    foreign = described(stranger.get("/api/v1/state", headers={"Host": "other.example"}))
    assert refusal(foreign) == (400, "unknown_host")


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 9000, b"1" * 9000, b'{"do": "\\ud800"}'],
    ids=range(8),
)
def test_what_is_no_command_changes_nothing(send, body):
    response = send(body)
    assert (response.status_code, response.json["state"]["seq"]) == (400, 0)


@pytest.mark.parametrize("field", ["seq", "house", "id"])
def test_a_whole_number_with_a_point_is_refused_by_name(send, field):
    response = send({"do": "open", field: 0.0})
    assert (response.status_code, response.json["error"]["values"]["field"]) == (400, field)


def test_a_repeat_acts_once_and_a_stale_command_not_at_all(send):
    seq = send({"do": "open"}).json["state"]["seq"]
    command = {"do": "seat", "player": "Ann", "counters": 5, "id": "tap", "seq": seq}
    first, second = send(command), send(command)
    assert second.json["repeat"]
    assert second.json["state"] == first.json["state"]
    assert refusal(send(command | {"id": "other", "player": "Ben"})) == (409, "stale")


def test_a_token_needs_no_pin_and_no_content_type(make_app):
    client = make_app(pin=None).test_client()
    assert client.post("/api/v1/commands", data='{"do": "open"}', headers=BEARER).json["ok"]


def test_health_names_a_fault(stranger, table):
    assert described(stranger.get("/healthz")).json["ok"]
    table.report_fault("camera", "camera_lost", "Check its cable.")
    health = described(stranger.get("/healthz")).json
    assert (health["ok"], health["faults"][0]["code"]) == (False, "camera_lost")


def test_a_crowded_table_says_so(make_app):
    client = make_app(settings=WebSettings(spectator_streams=0)).test_client()
    response = described(client.get("/api/v1/events"))
    assert refusal(response) == (503, "crowded")
    assert response.headers["Retry-After"]
