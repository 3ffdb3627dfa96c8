"""The flags that `run`, `demo` and `score` share. A flag overrides the settings file."""

import argparse
import os
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from controller.rules.fields import MAX_DICE
from controller.rules.games import DEFAULT_GAME, GAMES
from dicetable.arguments import whole_number
from dicetable.errors import CommandError

if TYPE_CHECKING:
    from dicetable.settings import Settings

NAMED_CAMERAS = ("pi", "sim", "none")
MODES = ("croupier", "score", "exhibit")


def add_mode(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mode",
        type=str.lower,
        choices=MODES,
        help="a croupier's table, a scorer with no bets, or a museum exhibit (default: croupier)",
    )


def add_game(parser: argparse.ArgumentParser, text: str) -> None:
    parser.add_argument("--game", type=str.lower, choices=list(GAMES), help=text)


def add_dice(parser: argparse.ArgumentParser, text: str) -> None:
    parser.add_argument("--dice", type=whole_number(1, MAX_DICE), metavar="N", help=text)
    parser.set_defaults(usage_error=parser.error)


def add_port(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        metavar="N",
        help=f"the pages' port; 0 takes any free one (default: {default})",
    )


def add_private_page(parser: argparse.ArgumentParser) -> None:
    add_port(parser, "8000, or any if that is busy")
    parser.add_argument(
        "--no-browser",
        action="store_true",
        help="only print the page's address (default: open it, from a terminal on a desktop)",
    )


def open_page(url: str, args: argparse.Namespace) -> None:
    # Without a desktop, `webbrowser` would start a text browser in this very terminal.
    desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if desktop and sys.stdout.isatty() and not args.no_browser:
        import threading
        import webbrowser

        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def override(settings: "Settings", /, **flags: Any) -> "Settings":
    """Lay flags over settings. A flag that was not given is None, and changes nothing.

    Names that may be typed in any letter case are also put in the one that the parts know.
    """

    def given(**names: str) -> dict[str, Any]:
        return {key: flags[flag] for key, flag in names.items() if flags.get(flag) is not None}

    source = flags.get("camera") or settings.camera.source
    flags["camera"] = source.lower() if source.lower() in NAMED_CAMERAS else source
    language = settings.web.language.lower().replace("_", "-")
    try:
        return replace(
            settings,
            **given(mode="mode", game="game"),
            camera=replace(settings.camera, **given(source="camera")),
            firmware=replace(settings.firmware, **given(pins="pins")),
            web=replace(settings.web, language=language, **given(host="host", port="port")),
            score=replace(settings.score, **given(dice="dice", main="main")),
        )
    except ValueError as clash:
        raise CommandError(str(clash)) from clash


def game_for(args: argparse.Namespace, game: str | None) -> str | None:
    """The game, given `--dice`. With none named, dice that are not Hazard's are plain throws."""
    dice = GAMES[game or DEFAULT_GAME].usual_dice
    if args.dice in (None, dice) or game == "free":
        return game
    if game:
        args.usage_error(
            f"{game} is played with {dice} dice, not {args.dice}. Leave out --dice, or "
            "score plain throws with --game free."
        )
    return "free"
