"""Each guest's account of a sitting."""

from collections import defaultdict
from collections.abc import Iterable

from controller.rules import events
from controller.rules.book import CASHIER, Book, fold, gains, owner_of
from controller.rules.events import Json
from controller.rules.standings import standings
from controller.rules.steps import Step


def statements(steps: Iterable[Step]) -> list[Json]:
    """The standings, each with the `lines` that lead to it. `steps` are one sitting's."""
    book = Book()
    accounts: defaultdict[str, list[Json]] = defaultdict(list)
    for step in steps:
        happened = step.events
        if opened := step.event(events.OPENED):
            happened = happened[happened.index(opened) :]  # The rest ends the sitting before.
        book = fold(book, happened)
        if step.do == "carry":
            accounts.clear()
        for owner, amount, what in _changes(step, happened, book):
            balance = accounts[owner][-1]["balance"] if accounts[owner] else 0
            when = {"seq": step.seq, "at": step.at, "round": step.round}
            accounts[owner].append({**what, **when, "amount": amount, "balance": balance + amount})
    numbers = {guest["name"]: number for number, guest in book.guests.items()}
    return [{**line, "lines": accounts[numbers[line["name"]]]} for line in standings(book)]


def _changes(step: Step, happened: list[Json], book: Book) -> list[tuple[str, int, Json]]:
    """Whose worth changed, by how much, and why."""
    if step.do == "carry":
        worth = {line["name"]: line["counters"] for line in standings(book)}
        return [(n, worth[guest["name"]], {"kind": "carried"}) for n, guest in book.guests.items()]
    bought = [
        (owner_of(event["to"]), event["amount"], {"kind": "buy_in"})
        for event in happened
        if event["type"] == events.MOVED and event["from"] == CASHIER
    ]
    why = {"kind": "round"}
    if step.do == "transfer":
        why = {"kind": "transfer", "reason": step.command["reason"]}
    return bought + [(owner, amount, why) for owner, amount in gains(happened).items()]
