"""A croupier who takes the bets, and keeps books of their own from the dice really thrown.

The rules are written out again here on purpose: books checked by their own code prove nothing.
"""

import itertools
import json
import random
from collections import Counter
from fractions import Fraction

from benchmarks.event.process import LOST, TableProcess

PLAYERS = ("Ann", "Ben", "Cléo", "Dov", "Эля", "Fay")
PURSE = 100_000
HOUSE_PURSE = 1_000_000
NICKS = {5: {5}, 6: {6, 12}, 7: {7, 11}, 8: {8, 12}, 9: {9}}


def ways(total: int) -> int:
    return 6 - abs(7 - total)


class Croupier:
    """`worth` is what each should have between rounds. The house is None."""

    def __init__(self, table: TableProcess, seed: int) -> None:
        self.worth = dict.fromkeys(PLAYERS, PURSE) | {None: HOUSE_PURSE}
        self.state = table.state()
        self.main = self.chance = self.won = None
        self.in_round = False
        self._table = table
        self._rng = random.Random(seed)
        self._ids = itertools.count()
        self._if_won, self._if_lost = Counter(), Counter()

    def offer(self, name: str, **fields) -> dict:
        """Send a command until it is answered, as a tablet would, with one id throughout."""
        command = {"do": name, "id": f"c{next(self._ids)}", **fields}
        while True:
            try:
                reply = json.loads(self._table.request("/api/v1/commands", command)[1])
            except LOST:
                self._table.revive()
            else:
                self.state = reply["state"]
                return reply

    def do(self, name: str, **fields) -> None:
        reply = self.offer(name, **fields)
        assert reply["ok"], (name, fields, reply["error"])

    def open(self) -> None:
        self.do("open", game="hazard", house=HOUSE_PURSE)
        for player in PLAYERS:
            self.do("seat", player=player, counters=PURSE)

    def change_game(self) -> None:
        if self.state["at_stake"]:
            self.do("pass")
        self.do("rules", game="paschen" if self.state["game"] == "hazard" else "hazard")

    def take_bets(self) -> None:
        """Offers never add up to more than the stake, so each stands as it was made."""
        rng, thrower = self._rng, self.state["thrower"]
        if self.state["game"] == "hazard":
            self.main = rng.randint(5, 9)
            self.do("main", number=self.main)
        if not self.state["stake"]:
            self.do("stake", amount=rng.randint(2, 40))
        self._if_won, self._if_lost = Counter(), Counter()
        others = [player for player in PLAYERS if player != thrower]
        for player in rng.sample(others, rng.randint(1, 2)):
            amount = rng.randint(1, min(self.state["stake"] // 2, 40))
            self.do("cover", player=player, amount=amount)
            self._note_bet(thrower, player, wins=amount, loses=amount)
        self.in_round, self.won = True, None

    def take_odds(self) -> None:
        backer, layer = self._rng.sample(PLAYERS, 2)
        layer = self._rng.choice([layer, None])
        odds = Fraction(ways(self.main), ways(self.chance))
        amount = odds.denominator * self._rng.randint(1, 4)
        against = {"against": layer} if layer else {}
        self.do("odds", player=backer, on="chance", amount=amount, **against)
        self._note_bet(backer, layer, wins=int(amount * odds), loses=amount)

    def note_throw(self, faces: list[int]) -> None:
        self.won = self._decide(sum(faces))
        if self.won is not None:
            for name, amount in (self._if_won if self.won else self._if_lost).items():
                self.worth[name] += amount
            self.main = self.chance = None
            self.in_round = False

    def disagreements(self) -> list[str]:
        """Where the table's last state differs from these books."""
        state = self.state
        held = {player["name"]: player["counters"] for player in state["players"]}
        held[None] = state["house"]
        found = []
        if missing := sum(self.worth.values()) - sum(held.values()) - state["at_stake"]:
            found.append(f"{missing} counters are lost")
        if (state["main"], state["chance"]) != (self.main, self.chance):
            found.append(f"main and chance should be {self.main} and {self.chance}")
        held[state["thrower"]] += state["at_stake"]  # a winning banker's stays in the middle
        if not self.in_round and held != self.worth:
            found.append(f"the purses are {held}, and should be {self.worth}")
        return found

    def panel(self) -> tuple[set[str], str]:
        """The lamps and the display, once the show for the last throw is over."""
        if self.in_round:
            lamps = {"throw", f"main_{self.main}"} if self.main else {"throw"}
        else:
            lamps = {"bets", "win" if self.won else "lose"}
        return lamps, str(self.state["at_stake"])

    def _note_bet(self, backer: str, layer: str | None, wins: int, loses: int) -> None:
        """A bet on the thrower's winning."""
        self._if_won.update({backer: wins, layer: -wins})
        self._if_lost.update({backer: -loses, layer: loses})

    def _decide(self, total: int) -> bool | None:
        if self.main is None:
            return total > 10
        if self.chance:
            return {self.chance: True, self.main: False}.get(total)
        if total in NICKS[self.main] or total in (2, 3, 11, 12):
            return total in NICKS[self.main]
        self.chance = total
        return None
