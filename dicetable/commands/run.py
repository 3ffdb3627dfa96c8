"""`dicetable run`: the table itself."""

import argparse
from pathlib import Path

from dicetable import options
from dicetable.arguments import Subparsers, add_command
from dicetable.folders import add_data


def register(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "run",
        run,
        "run the table",
        "A flag overrides the settings file. Ctrl-C or SIGTERM stops the table and switches "
        "every output off. Programs send the token in DICETABLE_API_TOKEN.",
    )
    parser.add_argument(
        "--camera",
        metavar="pi|N|FILE|sim|none",
        help="the Pi's camera, USB camera number N, a clip, the simulator, or hand entry alone "
        "(default: none)",
    )
    parser.add_argument(
        "--pins",
        type=str.lower,
        choices=("lgpio", "mock", "none"),
        help="the Pi's header, or a panel on the page (default: none)",
    )
    options.add_mode(parser)
    options.add_game(
        parser,
        "the game; a croupier's sitting in progress keeps its own (default: the croupier "
        "chooses, score mode plays hazard, and the exhibit offers both)",
    )
    options.add_dice(parser, "how many dice score mode's game free has (default: 2)")
    add_data(parser)
    parser.add_argument(
        "--settings", type=Path, metavar="FILE", help="a TOML settings file (default: none)"
    )
    parser.add_argument(
        "--host",
        metavar="H",
        help="the address to listen on (default: 0.0.0.0 for a croupier, else 127.0.0.1)",
    )
    options.add_port(parser, "8000")


def run(args: argparse.Namespace) -> int:
    from dicetable.settings import load_settings

    settings = options.override(load_settings(args.settings), **vars(args))
    if settings.mode == "score":
        settings = options.override(settings, game=options.game_for(args, settings.game))
    elif args.dice:
        args.usage_error("--dice is for --mode score.")

    from dicetable.service import Service
    from dicetable.wiring import WholeTable
    from firmware.board import pi_model
    from firmware.systemd import power_off

    def announce(url: str) -> None:
        print(f"The table is ready at {url}/", flush=True)
        if settings.mode == "croupier":
            print(f"The croupier's page is {url}/croupier", flush=True)

    # Only a Pi is ever switched off, and never from the mock panel.
    shut_down = power_off if pi_model() and settings.firmware.pins != "mock" else None
    with Service() as service, WholeTable(settings, args.data, shut_down=shut_down) as whole:
        service.serve(whole, announce)
    return 0
