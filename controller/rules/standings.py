"""Who is ahead."""

import heapq

from controller.rules.book import HOUSE, Book, owner_of
from controller.rules.events import Json


def _worth(book: Book) -> dict[str, int]:
    """Each owner's counters, in hand or in the middle."""
    worth = dict(book.hands)
    for name, amount in book.middle.items():
        worth[owner_of(name)] = worth.get(owner_of(name), 0) + amount
    return worth


def winnings(book: Book) -> dict[str | None, int]:
    """By name, net of buy-ins. None is the house."""
    worth = _worth(book)
    return {book.name(o): worth.get(o, 0) - book.bought.get(o, 0) for o in (*book.guests, HOUSE)}


def standings(book: Book, most: int | None = None) -> list[Json]:
    """By counters won, net of buy-ins; without counters, by rounds won. Ties share a rank."""
    worth = _worth(book)
    if book.with_counters:
        scores = {g: worth.get(g, 0) - book.bought.get(g, 0) for g in book.guests}
    else:
        scores = {number: guest["wins"] for number, guest in book.guests.items()}
    lines: list[Json] = []
    rank, score_above = 0, None
    best = heapq.nsmallest(most or len(scores), scores, key=lambda g: (-scores[g], int(g)))
    for place, guest in enumerate(best, start=1):
        if scores[guest] != score_above:
            rank, score_above = place, scores[guest]
        counters, bought = worth.get(guest, 0), book.bought.get(guest, 0)
        lines.append(
            {
                "rank": rank,
                "name": book.guests[guest]["name"],
                "counters": counters,
                "bought": bought,
                "won": counters - bought,
                "wins": book.guests[guest]["wins"],
                "seated": guest in book.seats,
            }
        )
    return lines


def winners(lines: list[Json]) -> list[str]:
    return [line["name"] for line in lines if line["rank"] == 1]
