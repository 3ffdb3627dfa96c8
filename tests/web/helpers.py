"""What the tests of the routes and of the pages share."""

import io
import json
import re

from PIL import Image

from controller.camera import Sighting
from vision.reading import REASONS

PIN = "271828"
TOKEN = "a-token-for-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def picture(kind="JPEG", size=(64, 36)):
    file = io.BytesIO()
    Image.new("RGB", size, "#14583f").save(file, kind)
    return file.getvalue()


def play(table, *commands):
    for command in commands:
        reply = table.execute(command, source="croupier")
        assert reply.ok, reply.error


def seat(table, *names, game="hazard", **rules):
    play(table, {"do": "open", "game": game, "rules": rules})
    play(table, *({"do": "seat", "player": name, "counters": 100} for name in names))


def bet(table):
    """Ann stakes 10 on main 7, Ben covers it, and bets close."""
    play(
        table,
        {"do": "main", "number": 7},
        {"do": "stake", "amount": 10},
        {"do": "cover", "player": "Ben", "amount": 10},
        {"do": "close"},
    )


def see(table, *faces, doubt=None):
    """Tell the table of a throw, as its camera would."""
    status, epoch = "unsure" if doubt else "sure", table.camera_view().epoch
    table.sight(Sighting("throw", epoch, status, faces, doubt, REASONS.get(doubt), photo=picture))


def props_of(response):
    return json.loads(re.search(r'id="props">(.*?)</script>', response.text, re.DOTALL)[1])


class Visitor:
    """A browser elsewhere on the network. It sends what the pages would."""

    def __init__(self, app, address="192.0.2.7"):
        self.client = app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address
        self.csrf = ""

    def get(self, url, **options):
        return self.client.get(url, buffered=True, **options)

    def post(self, url, body=None, **options):
        headers = {"X-CSRF-Token": self.csrf, **options.pop("headers", {})}
        sent = {"data": body} if isinstance(body, bytes) else {"json": body or {}}
        return self.client.post(url, headers=headers, **sent, **options)

    def sign_in(self, pin=PIN):
        response = self.post("/login", {"pin": pin})
        if response.status_code == 200:
            self.csrf = props_of(self.get("/croupier/history"))["csrf"]
        return response


def refusal(response):
    return response.status_code, response.json["error"]["code"]
