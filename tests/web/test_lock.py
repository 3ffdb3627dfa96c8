import json

import pytest

from dicetable.cli import main
from tests.web.helpers import PIN, Visitor, props_of, refusal
from web import throttle
from web.lock import FILE_NAME, Lock, LockError
from web.ports import Ports


def is_in(visitor):
    return visitor.get("/croupier/rounds").status_code == 200


def test_the_first_pin_takes_the_code_that_only_the_table_shows(make_app, tmp_path):
    shown = []
    visitor = Visitor(make_app(pin=None, ports=Ports(show_code=shown.append)))
    code = shown[0]
    assert code not in visitor.get("/login").text
    assert refusal(visitor.sign_in("")) == (401, "wrong_pin")
    wrong = f"{(int(code) + 1) % 10**6:06d}"
    assert refusal(visitor.post("/login/first", {"code": wrong, "pin": PIN})) == (401, "wrong_code")
    assert refusal(visitor.post("/login/first", {"code": code, "pin": "12"})) == (400, "weak_pin")
    assert not is_in(visitor)

    assert visitor.post("/login/first", {"code": code, "pin": PIN}).json["ok"]
    assert is_in(visitor)
    assert shown[-1] is None
    assert PIN not in (tmp_path / FILE_NAME).read_text()
    assert refusal(visitor.post("/login/first", {"code": code, "pin": PIN})) == (409, "pin_is_set")


def test_a_key_outlasts_a_restart_but_not_signing_out(croupier, make_app):
    croupier.client.application = make_app()
    assert is_in(croupier)
    croupier.post("/logout")
    assert not is_in(croupier)


def test_changing_the_pin_signs_other_browsers_out(app, croupier):
    other = Visitor(app)
    other.sign_in()
    change = {"old": "000000", "pin": "314159"}
    assert refusal(croupier.post("/croupier/pin", change)) == (401, "wrong_pin")
    assert croupier.post("/croupier/pin", change | {"old": PIN}).json["ok"]
    assert (is_in(croupier), is_in(other)) == (True, False)
    assert other.sign_in().status_code == 401
    assert other.sign_in("314159").status_code == 200


def test_a_guesser_waits_and_the_croupier_does_not(app, stranger, clock):
    statuses = [stranger.sign_in("000000").status_code for _ in range(7)]
    assert statuses == [401] * throttle.FREE_GUESSES + [429, 429]
    refused = stranger.sign_in()
    assert refusal(refused) == (429, "throttled")
    assert Visitor(app).sign_in().status_code == 200
    clock.advance(int(refused.headers["Retry-After"]))
    assert stranger.sign_in().status_code == 200


def test_many_guessers_share_an_allowance_that_the_croupier_is_outside(app, croupier):
    croupier.post("/logout")
    guesses = [Visitor(app, f"198.51.100.{n}").sign_in("000000").status_code for n in range(50)]
    assert guesses.count(401) <= throttle.STRANGERS_GUESSES_A_MINUTE
    assert guesses[-1] == 429
    assert croupier.sign_in().status_code == 200
    assert Visitor(app, "127.0.0.1").sign_in().status_code == 200


def test_reset_pin_works_on_a_running_table(croupier, tmp_path, capsys):
    assert main(["reset-pin", "--data", str(tmp_path)]) == 0
    assert "forgotten" in capsys.readouterr().out
    assert not is_in(croupier)
    assert croupier.sign_in().status_code == 401
    assert props_of(croupier.get("/login"))["first"]


def test_reset_pin_names_a_wrong_folder(tmp_path, capsys):
    assert main(["reset-pin", "--data", str(tmp_path / "none")]) == 1
    assert "--data" in capsys.readouterr().err


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1}', '{"format": "x"}', "\0\0"])
def test_a_damaged_file_means_no_pin_and_no_keys(tmp_path, content):
    (tmp_path / FILE_NAME).write_text(content)
    lock = Lock(tmp_path)
    assert (lock.has_pin, lock.is_pin(PIN), lock.opens("")) == (False, False, False)


def test_a_newer_file_is_refused(tmp_path):
    (tmp_path / FILE_NAME).write_text(json.dumps({"format": 2}))
    with pytest.raises(LockError, match="newer"):
        Lock(tmp_path)


@pytest.mark.parametrize(
    ("wanted", "given"),
    [("/croupier/setup", "/croupier/setup"), ("//other.example", "/croupier"), ("", "/croupier")],
)
def test_signing_in_leads_only_to_our_own_pages(stranger, wanted, given):
    assert props_of(stranger.get("/login", query_string={"next": wanted}))["next"] == given
