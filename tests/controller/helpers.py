"""A croupier for the tests."""

import json

from controller.camera import Sighting
from controller.table import Table

NAMES = ("Ann", "Ben", "Cy", "Di")


class Croupier:
    """Gives commands to a table, and fails the test unless they go as it expects."""

    def __init__(self, data=None, **options):
        self.table = Table(data, **options)
        self.records = self.table.records

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.table.close()

    def __getitem__(self, field):
        return self.table.state()[field]

    def do(self, command, /, **fields):
        reply = self.table.execute({"do": command, **fields}, "croupier")
        assert reply.ok, reply.error
        return reply

    def refuse(self, code, command, /, **fields):
        before = json.dumps(self.table.state())
        reply = self.table.execute({"do": command, **fields})
        assert reply.error and reply.error["code"] == code, reply.error
        assert json.dumps(reply.state) == json.dumps(self.table.state()) == before
        return reply.error

    def sit(self, game="hazard", players=3, counters=100, house=1000, **rules):
        self.do("open", game=game, rules=rules, house=house)
        for name in NAMES[:players]:
            self.do("seat", player=name, counters=counters)
        return self

    def bet(self, stake=10, main=7, **covers):
        """With no covers named, the forehand covers it all."""
        if self["game"] == "hazard" and main:
            self.do("main", number=main)
        if stake:
            self.do("stake", amount=stake)
        if not covers and self["rules"]["setter"] == "players":
            covers = {self["forehand"]: self["stake"]}
        for player, amount in covers.items():
            self.do("cover", player=player, amount=amount)
        return self

    def throw(self, *faces):
        return self.do("throw", faces=list(faces))

    def see(self, *faces, doubt=None, kind="throw", **more):
        status, epoch = "unsure" if doubt else "sure", self.table.camera_view().epoch
        self.table.sight(Sighting(kind, epoch, status, faces, doubt, doubt and "Look.", **more))

    def hands(self):
        return [player["counters"] for player in self["players"]]


def kinds(reply):
    return [event["type"] for event in reply.events if event["type"] != "moved"]


def lasting(state):
    """What must outlive the process, and what an undo must bring back."""
    passing = ("seq", "notices", "faults", "landed", "not_counted", "legal")
    return {field: value for field, value in state.items() if field not in passing}


class Timer:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now
