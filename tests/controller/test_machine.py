"""Every command, legal or not, in any order, with a camera and restarts among them."""

import json
import random
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from controller.books.audit import verify
from controller.camera import Sighting
from controller.table import Table
from tests.controller import moves
from tests.controller.helpers import lasting

MONEY = ("game", "rules", "thrower", "main", "chance", "last_throw", "bank", "at_stake", "house")
PLAY = (*MONEY, "players", "round", "stake", "covers", "odds_bets", "run", "tally", "standings")
accepted = Counter()


def part(state, fields=PLAY):
    return {field: state[field] for field in fields}


def as_script(command):
    """A doubt cannot be scripted. All that it does to the play is to close the bets."""
    return {"doubt": {"do": "close"}, "clear": {"do": "resume", "seq": 0}}.get(
        command["do"], command
    )


class TableMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.data = Path(tempfile.mkdtemp())
        self.table = Table(self.data)
        #: The model: for each entry that can be undone, the state and the commands before it.
        self.undoable = []
        #: The commands that stand in this sitting, by entry.
        self.standing = {}
        self.done = []

    def teardown(self):
        try:
            self.check_records()
        finally:
            self.table.close()
            shutil.rmtree(self.data)

    def check_records(self):
        state = self.table.state()
        assert verify(self.data).seq == state["seq"]
        with Table() as scratch:
            for line in self.table.records.export("script"):
                assert scratch.execute(line).ok, line
            assert part(scratch.state()) == part(state)
        statements = self.table.records.statements()
        assert [{**line, "lines": 0} for line in statements] == [
            {**line, "lines": 0} for line in state["standings"]
        ]
        for guest in statements:
            assert sum(line["amount"] for line in guest["lines"]) == guest["counters"]
        rounds = [
            r for r in self.table.records.rounds(most=1000) if r["sitting"] == state["sitting"]
        ]
        steps = {step["seq"]: step["command"] for r in reversed(rounds) for step in r["steps"]}
        assert list(steps.items()) == list(self.standing.items())

    def send(self, command):
        before = self.table.state()
        written = json.dumps(before)
        command = {**command, "id": f"c{before['seq']}"}
        reply = self.table.execute(command)
        assert json.dumps(before) == written
        if reply.ok:
            self.done.append(command)
            accepted[command["do"]] += 1
            assert command["do"] in before["legal"] or self.is_idle_gesture(command)
            self.follow(command, before, reply)
        else:
            assert reply.error["code"] != "internal"
            assert json.dumps(reply.state) == written
            assert self.table.records.last_seq() == before["seq"]
        return reply

    @staticmethod
    def is_idle_gesture(command):
        """Accepted, though not worth offering: a bet taken back, or one that cannot be served."""
        return command.get("amount") == 0 or command.get("close") or command["do"] == "banco"

    def follow(self, command, before, reply):
        state = reply.state
        assert state["seq"] == before["seq"] + 1
        if command["do"] == "undo":
            earlier, self.standing = self.undoable.pop()
            assert lasting(state) == lasting(earlier)
        elif command["do"] == "open":
            self.undoable, self.standing = [], {state["seq"]: self.last_command()}
        else:
            self.undoable.append((before, dict(self.standing)))
            if command["do"] == "correct":
                self.check_correction(command, before, reply)
            else:
                self.standing[state["seq"]] = state["undo"]["command"]

    def last_command(self):
        return list(self.table.records.steps(self.table.state()["seq"]))[-1].command

    def check_correction(self, command, before, reply):
        seq = command.get("throw", before["recent"][0]["seq"])
        kept, lost = ({s["seq"] for s in reply.details[key]} for key in ("kept", "taken_back"))
        assert kept | lost == {later for later in self.standing if later > seq}
        self.standing = {at: made for at, made in self.standing.items() if at not in lost}
        self.standing[seq] = {**self.standing[seq], "faces": sorted(command["faces"])}
        accepted["correction that kept some"] += bool(kept)
        accepted["correction that took some back"] += bool(lost)
        with Table() as scratch:
            for made in self.standing.values():
                assert scratch.execute(as_script(made)).ok or made["do"] in ("doubt", "clear")
            assert part(scratch.state()) == part(reply.state)
        assert sum(gain["amount"] for gain in reply.details["gains"]) == 0

    @initialize(start=st.integers(0, 2**32), game=st.sampled_from(("hazard", "paschen")))
    def open_a_sitting(self, start, game):
        # Hypothesis favours small numbers, which would make every die an ace.
        self.chance = chance = random.Random(f"{start} {game}")
        self.send({"do": "open", "game": game, "house": 1000})
        if start % 3 == 2:
            self.send(moves.any_command(chance, "rules"))
        for _ in range(4):
            self.send(moves.any_command(chance, "seat"))

    def play_on(self, count=4):
        """Every rule plays on, since Hypothesis leaves some of them out of each run."""
        chance = self.chance
        for _ in range(count):
            if self.table.camera_view().waiting and chance.random() < 0.25:
                self.show_the_camera_something()
            command, promised = moves.legal_command(chance, self.table.state())
            reply = self.send(command)
            assert reply.ok or not promised, (command, reply.error)
            self.counters_are_conserved()

    @rule(do=st.sampled_from(moves.ANY_COMMAND))
    def give_any_command(self, do):
        self.play_on()
        self.send(moves.any_command(self.chance, do))

    @rule()
    def throw_at_any_time(self):
        self.play_on()
        self.show_the_camera_something()

    @rule(times=st.integers(1, 4))
    def undo(self, times):
        self.play_on()
        for _ in range(times):
            assert bool(self.undoable) == self.send({"do": "undo"}).ok

    @precondition(lambda self: "correct" in self.table.state()["legal"])
    @rule()
    def correct_the_last_throw(self):
        chance = self.chance
        faces = moves.faces(chance, len(self.table.state()["last_throw"]))
        command = {"do": "correct", "faces": faces}
        foreseen = self.table.preview(command)
        assert self.send(command).details == foreseen.details != {}
        self.play_on()

    def show_the_camera_something(self):
        chance = self.chance
        before, view = self.table.state(), self.table.camera_view()
        kind = chance.choice(("landed", "cleared", *["throw"] * 5))
        doubt = chance.choice((None, None, "cocked", "cocked", "too_few"))
        faces = tuple(moves.faces(chance, view.dice - (doubt == "too_few")))
        self.table.sight(Sighting(kind, view.epoch, "unsure" if doubt else "sure", faces, doubt))
        state = self.table.state()
        if state["seq"] == before["seq"]:
            assert lasting(state) == lasting(before)
            if chance.random() < 0.5:
                assert ("count" in state["legal"]) == self.send({"do": "count"}).ok
            return
        assert view.waiting or kind == "cleared"
        self.undoable.append((before, dict(self.standing)))
        self.standing[state["seq"]] = state["undo"]["command"]
        if doubt:
            assert state["standings"] == before["standings"]

    @rule()
    def repeat_an_id(self):
        self.play_on()
        chance = self.chance
        before = self.table.state()
        reply = self.table.execute(chance.choice(self.done))
        assert reply.ok and reply.details["repeat"] and reply.state == before

    @rule()
    def reopen(self):
        self.play_on()
        before = self.table.state()
        self.table.close()
        self.table = Table(self.data)
        assert lasting(self.table.state()) == lasting(before)
        assert (self.table.state()["seq"], self.table.state()["notices"]) == (before["seq"], [])

    @invariant()
    def counters_are_conserved(self):
        state = self.table.state()
        hands = [p["counters"] for group in ("players", "waiting", "away") for p in state[group]]
        bought = sum(
            made.get({"open": "house", "seat": "counters", "buy_in": "amount"}.get(made["do"]), 0)
            for made in self.standing.values()
        )
        assert sum(hands) + state["house"] + state["at_stake"] == bought
        assert min(*hands, state["house"], state["at_stake"], state["bank"]) >= 0
        odds = sum(bet["amount"] + bet["winnings"] for bet in state["odds_bets"])
        covers = sum(cover["amount"] for cover in state["covers"])
        assert state["at_stake"] == state["stake"] + covers + odds
        assert not state["closed"] or covers == state["stake"]


def test_the_books_hold_whatever_is_done():
    limits = settings(
        max_examples=20,
        stateful_step_count=40,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(1674)(TableMachine), settings=limits)
    unseen = {*moves.ANY_COMMAND, "correction that kept some", "correction that took some back"}
    assert unseen - set(+accepted) == set()
