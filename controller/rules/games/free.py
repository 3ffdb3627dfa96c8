"""Plain throws of one to six dice, for scoring any other game."""

from collections.abc import Mapping

from controller.rules import events
from controller.rules.book import Book
from controller.rules.events import Json
from controller.rules.fields import MAX_DICE, Option
from controller.rules.game import TABLE_OPTIONS, Game, Verdict, Words


class Free(Game):
    name = "free"
    options: Mapping[str, Option] = {
        **TABLE_OPTIONS,
        "stakes": Option("none", ("none",)),
        "auto_close": Option(True, (False, True)),
        "dice": Option(2, high=MAX_DICE),
    }
    texts: Mapping[str, str] = {"call_scored": "{faces}: {total}"}

    def dice(self, rules: Json) -> int:
        return int(rules["dice"])

    def situation(self, book: Book) -> str:
        return "any throw"

    def judge(self, situation: str, faces: tuple[int, ...]) -> Verdict:
        return Verdict(events.SCORED)

    def cry(self, throw: Json) -> Words:
        return "call_scored", {"faces": throw["faces"], "total": throw["total"]}

    def bank(self, book: Book) -> int:
        return int(book.last_round["throw"]["total"]) if book.last_round else 0


GAME = Free()
