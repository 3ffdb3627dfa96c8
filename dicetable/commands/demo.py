"""`dicetable demo`: a table to try, with nothing plugged in."""

import argparse

from dicetable import options
from dicetable.arguments import Subparsers, add_command

PLAYERS = ("Ann", "Ben", "Cleo", "Dev")
COUNTERS = 100


def register(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "demo",
        demo,
        "try a table with simulated dice, lamps and players",
        "It listens on this machine only, asks for no PIN, and keeps nothing.",
    )
    options.add_mode(parser)
    options.add_game(parser, "the game to begin with (default: hazard)")
    options.add_private_page(parser)


def demo(args: argparse.Namespace) -> int:
    from dicetable.service import Service
    from dicetable.settings import Settings
    from dicetable.wiring import WholeTable

    settings = options.override(Settings(), camera="sim", pins="mock", **vars(args))

    def announce(url: str) -> None:
        page = f"{url}/croupier" if settings.mode == "croupier" else f"{url}/"
        print(f"The demo table is ready at {page}", flush=True)
        if settings.mode == "croupier":
            print(f"The crowd's screen is {url}/", flush=True)
        print("Ctrl-C stops it.", flush=True)
        options.open_page(page, args)

    with Service() as service, WholeTable(settings, None) as whole:
        if settings.mode == "croupier":
            if settings.game is None:
                whole.table.execute({"do": "open", "game": "hazard"}, source="demo")
            for name in PLAYERS:
                whole.table.execute({"do": "seat", "player": name, "counters": COUNTERS}, "demo")
        service.serve(whole, announce, private=True)
    return 0
