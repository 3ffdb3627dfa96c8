"""`dicetable score`: throws from a clip or a camera, scored, with no set-up."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from dicetable import options
from dicetable.arguments import Subparsers, add_command, add_json, whole_number
from dicetable.errors import CommandError

if TYPE_CHECKING:
    from controller.rules.events import Json
    from dicetable.settings import Settings
    from vision.tracking.sighting import Sighting


def register(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "score",
        score,
        "score the throws in a clip, or from a webcam",
        "A clip runs as fast as it can. A camera also gets a live page on this machine, and "
        "runs until Ctrl-C. Unsure throws are listed, and left out of the tally.",
    )
    parser.add_argument(
        "source", metavar="SOURCE", help="a video file, a webcam's number (0 is the first) or pi"
    )
    options.add_game(parser, "free is plain throws (default: hazard, or free if --dice is not 2)")
    options.add_dice(parser, "how many dice are thrown (default: 3 in paschen, else 2)")
    parser.add_argument(
        "--main", type=whole_number(5, 9), metavar="N", help="Hazard's main (default: 7)"
    )
    parser.add_argument(
        "--csv", type=Path, metavar="FILE", help="also write each throw there (default: no file)"
    )
    options.add_private_page(parser)
    add_json(parser)


def score(args: argparse.Namespace) -> int:
    from dicetable.eye import try_opening
    from dicetable.scoresheet import tally
    from dicetable.settings import Settings
    from vision.sources.choose import choose_source
    from vision.sources.clip import Clip

    args.game = options.game_for(args, args.game) or "hazard"
    if args.main and args.game != "hazard":
        args.usage_error("--main is for --game hazard.")
    settings = options.override(Settings(), mode="score", camera=args.source, **vars(args))
    source = choose_source(settings.camera)
    if source is None:
        raise CommandError("Give a video file, a webcam's number or pi.")
    # Before the CSV file is opened, so that a mistyped source does not empty an earlier one.
    try_opening(source)
    run = _score_clip if isinstance(source, Clip) else _score_live
    with _csv_file(args.csv, Path(args.source)) as file:
        state = run(settings, args, file)
    print(tally(state), file=sys.stderr)
    return 0


def _score_clip(settings: "Settings", args: argparse.Namespace, file: TextIO | None) -> "Json":
    from controller.modes.score import Scorer
    from controller.settings import BooksSettings
    from controller.table import Table
    from dicetable.commands.watch import report
    from dicetable.eye import for_table
    from dicetable.scoresheet import ScoreSheet

    lines: list[Callable[[], None]] = []
    sheet = ScoreSheet(args.json, file, lines.append)
    with Table(None, BooksSettings(photos="none")) as table:
        scorer = Scorer(table, settings.score, args.game)
        table.subscribe(sheet.hear)

        def show(sighting: "Sighting") -> None:
            sheet.see(sighting)
            table.sight(for_table(sighting, table.camera_view().epoch))
            # A clip gives only throws, so no word will come that a doubt has cleared.
            if table.state()["unsure"]:
                table.execute({"do": "no_throw"}, source="mode")
            scorer.tick()
            while lines:
                lines.pop(0)()

        report(args.source, table.camera_view().dice, show)
        return table.state()


def _score_live(settings: "Settings", args: argparse.Namespace, file: TextIO | None) -> "Json":
    from dicetable.scoresheet import ScoreSheet
    from dicetable.service import Service
    from dicetable.wiring import WholeTable

    def announce(url: str) -> None:
        print(f"Throw the dice. The live page is {url}/ and Ctrl-C stops.", file=sys.stderr)
        options.open_page(f"{url}/", args)

    with Service() as service:
        sheet = ScoreSheet(args.json, file, service.later)
        with WholeTable(settings, None, on_sighting=sheet.see) as whole:
            whole.table.subscribe(sheet.hear)
            service.serve(whole, announce, private=True)
            return whole.table.state()


@contextmanager
def _csv_file(path: Path | None, source: Path) -> Iterator[TextIO | None]:
    if path is None:
        yield None
        return
    try:
        if path.exists() and source.exists() and path.samefile(source):
            raise CommandError(f"--csv would write over the clip {source}. Give another name.")
        with path.open("w", encoding="utf-8", newline="") as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(
            f"Cannot write {path}: {error.strerror}. Close it if a spreadsheet has it open, or "
            "give --csv another file."
        ) from error
