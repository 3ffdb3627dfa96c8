"""`dicetable replay`: a file of commands, played on a scratch table."""

import argparse
import io
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, cast

from dicetable.arguments import Subparsers, add_command, add_json
from dicetable.books import of_the_books
from dicetable.errors import CommandError

if TYPE_CHECKING:
    from controller.reply import Reply
    from controller.rules.events import Json


def register(subparsers: Subparsers) -> None:
    details = (
        'Each line is one JSON command, such as {"do": "open", "game": "hazard"}. '
        "It goes on after a refusal, and then exits with 1. No data folder is touched."
    )
    summary = "play a file of commands on a scratch table"
    parser = add_command(subparsers, "replay", run, summary, details)
    parser.add_argument("script", metavar="SCRIPT", help="the file, or - for standard input")
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from controller.script import lines
    from controller.table import Table

    encode = json.JSONEncoder(check_circular=False).encode
    refusals, piped = 0, args.script == "-"
    with _open(args.script) as file, of_the_books(), Table() as table:
        for number, line in lines(file):
            reply = table.execute(line, source="script")
            refusals += not reply.ok
            said = encode(reply.to_json()) if args.json else f"{number:>4}  {_tell(reply)}"
            print(said, flush=piped)
        if not args.json:
            print(_sum_up(table.state(), refusals))
    return 1 if refusals else 0


def _open(name: str) -> io.BufferedReader:
    if name == "-" and not sys.stdin:
        raise CommandError("Standard input is closed. Pipe the commands in, or name a file.")
    try:
        return cast(io.BufferedReader, sys.stdin.buffer if name == "-" else Path(name).open("rb"))
    except OSError as error:
        raise CommandError(
            f"Cannot read the script {name}: {error.strerror}. Name a file of commands, or -."
        ) from error


def _tell(reply: "Reply") -> str:
    if reply.error:
        return f"Refused: {reply.error['text']}"
    state, details = reply.state, reply.details
    if details.get("repeat"):
        return "Done before."
    if "undone" in details:
        return f"Undone: {details['undone']['text']}."
    done = state["undo"]["text"] if state["undo"] else f"a sitting of {state['game']}"
    words = [done[0].upper() + done[1:]]
    if details.get("taken_back"):
        words.append("Taken back: " + ", ".join(step["text"] for step in details["taken_back"]))
    if state["undo"] and state["undo"]["command"]["do"] in ("throw", "correct", "end"):
        words.append(state["call"]["text"])
    for event in reply.events:
        if event["type"] == "round_ended" and event["payments"]:
            paid = (f"{p['player'] or 'the house'} {p['amount']:+}" for p in event["payments"])
            words.append("Paid: " + ", ".join(paid))
        elif event["type"] == "dice_passed" and event["player"]:
            words.append(f"The dice go to {event['player']}")
    return ". ".join(words) + "."


def _sum_up(state: "Json", refusals: int) -> str:
    if not state["seq"] and not refusals:
        return "The script holds no commands."
    held = [f"{player['name']} {player['counters']}" for player in state["players"]]
    held += [f"the house {state['house']}", f"at stake {state['at_stake']}"]
    return f"Counters: {', '.join(held)}. Refused: {refusals}."
