"""The routes behind history, set-up and backups."""

import pytest

from tests.web.helpers import BEARER, Visitor, bet, play, refusal, seat, see
from web.ports import Ports
from web.routes import history

ODD_BODIES = [
    b"",
    b"[]",
    b"[" * 9000,
    b'{"x": NaN}',
    *(
        b'{"name": V, "size": V, "action": V, "choice": V, "percent": V, "pin": V, "old": V, '
        b'"code": V, "button": V, "language": V, "title": V}'.replace(b"V", value)
        for value in (b"null", b"true", b"-1", b"1e400", b"9" * 400, b'"\\ud800\\u0000"', b"[{}]")
    ),
]


def test_rounds_come_a_page_at_a_time_newest_first(croupier, table):
    seat(table, "Ann", stakes="none", main=7)
    play(table, *[{"do": "throw", "faces": [3, 4]}] * (history.ROUNDS_A_PAGE + 2))
    first = croupier.get("/croupier/rounds").json
    rest = croupier.get(f"/croupier/rounds?before={first['rounds'][-1]['first_seq']}").json
    numbers = [one["round"] for one in first["rounds"] + rest["rounds"]]
    assert numbers == list(range(history.ROUNDS_A_PAGE + 2, 0, -1))
    assert (first["more"], rest["more"]) == (True, False)


def test_a_preview_says_who_gains_and_changes_nothing(croupier, table):
    seat(table, "Ann", "Ben")
    bet(table)
    see(table, 3, 4)
    before = table.state()
    preview = croupier.post("/croupier/preview", {"do": "correct", "faces": [1, 1]}).json
    assert {gain["player"]: gain["amount"] for gain in preview["gains"]} == {"Ann": -20, "Ben": 20}
    assert (preview["seq"], table.state()) == (before["seq"], before)


def test_a_throws_photo_is_served(croupier, table):
    seat(table, "Ann", "Ben")
    bet(table)
    see(table, 3, 4, doubt="cocked")
    [doubt] = croupier.get("/croupier/unsure").json["throws"]
    assert croupier.get(f"/croupier/photos/{doubt['seq']}.jpg").data.startswith(b"\xff\xd8")
    assert croupier.get("/croupier/photos/1.jpg").status_code == 204


@pytest.mark.parametrize("kind", history.EXPORTS)
def test_each_export_downloads(croupier, table, kind):
    seat(table, "Ann", "Ben")
    bet(table)
    see(table, 3, 4)
    response = croupier.get(f"/croupier/exports/{kind}")
    assert response.headers["Content-Disposition"].startswith("attachment")
    assert "Ann" in response.text


def test_a_backup_goes_out_and_comes_back_in_pieces(croupier, table):
    seat(table, "Ann")
    name = croupier.post("/croupier/backups").json["name"]
    assert name in [backup["name"] for backup in croupier.get("/croupier/backups").json["backups"]]
    backup = croupier.get(f"/croupier/backups/{name}").data
    play(table, {"do": "seat", "player": "Ben", "counters": 5})
    for offset in range(0, len(backup), 5000):
        assert croupier.post(f"/croupier/upload?offset={offset}", backup[offset:][:5000]).json["ok"]
    assert croupier.post("/croupier/restore", {"size": len(backup)}).json["ok"]
    assert [player["name"] for player in croupier.get("/api/v1/state").json["players"]] == ["Ann"]


def test_a_bad_backup_replaces_nothing(croupier, table):
    seat(table, "Ann")
    before = table.state()
    croupier.post("/croupier/upload", b"no journal")
    assert refusal(croupier.post("/croupier/upload?offset=99", b"x")) == (409, "upload_broken")
    assert refusal(croupier.post("/croupier/restore", {"size": 10})) == (409, "books_damaged")
    assert refusal(croupier.post("/croupier/restore", {"name": "../pin.json"}))[0] == 404
    assert table.state() == before


def test_a_photo_on_its_way_to_the_disk_is_waited_for(croupier, table, monkeypatch):
    seat(table, "Ann", "Ben")
    bet(table)
    see(table, 3, 4, doubt="cocked")
    seq = table.state()["seq"]
    play(table, {"do": "no_throw"})
    answers = iter([None, b"late"])
    monkeypatch.setattr(table, "photo", lambda _: next(answers))
    assert croupier.get(f"/croupier/photos/{seq}.jpg").data == b"late"


def test_a_first_run_leads_to_set_up(croupier, table):
    assert croupier.get("/croupier").location == "/croupier/setup"
    seat(table)
    assert croupier.get("/croupier").status_code == 200


@pytest.mark.parametrize("url", ["picture.jpg", "panel", "volume", "calibration"])
def test_a_part_that_is_not_fitted_is_said_not_to_be(croupier, url):
    assert refusal(croupier.get(f"/croupier/{url}")) == (404, "not_fitted")


def test_shutting_down_reaches_the_machine(make_app):
    asked = []
    visitor = Visitor(make_app(ports=Ports(shut_down=lambda: asked.append(True))))
    visitor.post("/croupier/shut-down", headers=BEARER)
    assert asked == [True]


def test_no_odd_body_breaks_a_route(make_app, clock):
    app = make_app(mode="exhibit")
    visitor = Visitor(app, "127.0.0.1")
    for rule in app.url_map.iter_rules():
        for body in ODD_BODIES if "POST" in rule.methods and "backups" not in rule.rule else ():
            clock.advance(100)
            assert visitor.post(rule.rule, body, headers=BEARER).status_code < 500, (rule, body)


@pytest.mark.parametrize("before", ["", "-1", "x", "9" * 30, "٣"])
def test_an_odd_number_in_a_query_is_refused(croupier, before):
    assert refusal(croupier.get(f"/croupier/rounds?before={before}")) == (400, "malformed")
