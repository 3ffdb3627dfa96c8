import pytest

from tests.web.helpers import BEARER, Visitor, props_of, refusal, seat
from web import guards
from web.settings import WebSettings

# Written out again, so that opening a route to strangers takes two deliberate changes.
PUBLIC = {
    ("GET", "/"),
    ("GET", "/api/v1/events"),
    ("GET", "/api/v1/openapi.json"),
    ("GET", "/api/v1/state"),
    ("GET", "/exhibit/logo.png"),
    ("GET", "/healthz"),
    ("GET", "/login"),
    ("GET", "/qr.svg"),
    ("GET", "/static/<path:filename>"),
    ("GET", "/texts.js"),
    ("POST", "/login"),
    ("POST", "/login/first"),
}
HOLD = {"do": "hold"}


def private_routes(app):
    urls = app.url_map.bind("localhost")
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            if (method, rule.rule) not in PUBLIC:
                values = dict.fromkeys(rule.arguments, 1)
                yield method, urls.build(rule.endpoint, values, method=method)


@pytest.mark.parametrize("unlocked", [False, True])
@pytest.mark.parametrize("mode", ["croupier", "score", "exhibit"])
def test_every_route_that_is_not_public_refuses_a_stranger(make_app, table, mode, unlocked):
    seat(table, "Ann")
    app, before = make_app(mode=mode, unlocked=unlocked), table.state()["seq"]
    stranger = Visitor(app)
    token = {"X-CSRF-Token": props_of(stranger.get("/login"))["csrf"]}
    routes = list(private_routes(app))
    assert len(routes) > 25
    for method, url in routes:
        for headers in (token, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer "}):
            response = stranger.client.open(url, method=method, json=HOLD, headers=headers)
            if response.status_code == 302:
                assert response.location.startswith("/login?"), url
            else:
                assert refusal(response) == (401, "unauthorized"), (method, url)
    assert table.state()["seq"] == before


def test_every_change_by_a_browser_needs_its_pages_token(app, croupier):
    croupier.csrf = "0" * 64
    for method, url in private_routes(app):
        if method == "POST":
            assert refusal(croupier.post(url, HOLD)) == (403, "forged"), url


@pytest.mark.parametrize("origin", ["http://other.example", "http://localhost:81", "null"])
def test_a_change_from_another_site_is_refused(croupier, table, origin):
    command = {"do": "open"}
    sent = croupier.post("/api/v1/commands", command, headers={"Origin": origin})
    assert refusal(sent) == (403, "forged")
    assert croupier.post("/api/v1/commands", command, headers={"Origin": "http://localhost"}).json[
        "ok"
    ]


def test_a_plain_form_cannot_guess_the_pin(stranger):
    assert refusal(stranger.client.post("/login", data='{"pin": "271828"}')) == (403, "forged")


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("192.0.2.1", 200),
        ("[::1]:8000", 200),
        ("Dice.Example.", 200),
        ("other.example", 400),
        ("localhost.other.example", 400),
        ("[", 400),
    ],
)
def test_the_table_answers_only_to_its_own_names(make_app, host, status):
    client = make_app(settings=WebSettings(names=("dice.example",))).test_client(use_cookies=False)
    assert client.get("/healthz", environ_overrides={"HTTP_HOST": host}).status_code == status


def test_a_large_body_is_refused(stranger):
    response = stranger.post("/api/v1/commands", b" " * (guards.LARGEST_BODY + 1), headers=BEARER)
    assert refusal(response) == (413, "too_large")


@pytest.mark.parametrize("url", ["/", "/login", "/nowhere", "/static/icon.svg", "/healthz"])
def test_every_answer_bears_a_strict_policy(stranger, url):
    policy = stranger.get(url).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_with_no_token_set_none_works(make_app):
    client = make_app(token=None).test_client()
    for given in ("Bearer ", "Bearer None", "Bearer"):
        response = client.post("/api/v1/commands", json=HOLD, headers={"Authorization": given})
        assert response.status_code == 401


def test_an_unlocked_table_lets_in_a_browser_on_this_machine(make_app):
    local = Visitor(make_app(pin=None, unlocked=True), "127.0.0.1")
    assert local.post("/api/v1/commands", {"do": "open"}).status_code == 401
    local.csrf = props_of(local.get("/croupier/setup"))["csrf"]
    assert local.post("/api/v1/commands", {"do": "open"}).status_code == 200


def test_a_locked_table_does_not(app):
    assert Visitor(app, "127.0.0.1").get("/croupier/setup").status_code == 302


def test_a_name_cannot_end_the_pages_script(stranger, table):
    seat(table, "</script><b>")
    page = stranger.get("/")
    assert "<b>" not in page.text
    assert props_of(page)["state"]["thrower"] == "</script><b>"
