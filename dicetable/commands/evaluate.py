"""`dicetable evaluate`: how well the reader does on a folder of labelled photos."""

import argparse
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from dicetable.arguments import Subparsers, add_command, add_json
from dicetable.errors import CommandError

MOST_ON_SHEET = 100


def register(subparsers: Subparsers) -> None:
    details = (
        'DIR holds the photos and labels.jsonl, with a line such as {"file": "one.jpg", '
        '"source": "green baize", "faces": [2, 5]} for each. A photo is right, referred (unsure), '
        "miscounted (sure of another number of dice) or wrong (sure of other faces)."
    )
    parser = add_command(
        subparsers, "evaluate", run, "score the reader on labelled photos", details
    )
    parser.add_argument("folder", type=Path, metavar="DIR", help="the labelled folder")
    parser.add_argument(
        "--sheet",
        type=Path,
        default=Path("misses.jpg"),
        metavar="FILE",
        help=f"a JPEG or PNG of the worst {MOST_ON_SHEET} misses, if any (default: %(default)s)",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from dicetable.cores import spare_a_core
    from vision import evaluation
    from vision.pictures import PictureError, load_picture, save_picture
    from vision.reader import Reader

    try:
        lines = evaluation.read_label_lines(args.folder)
    except evaluation.LabelError as error:
        raise CommandError(str(error)) from None
    spare_a_core()
    reader = Reader()
    counts: dict[str, Counter[evaluation.Verdict]] = defaultdict(Counter)
    tiles: dict[str, list[Any]] = {"wrong": [], "miscounted": [], "referred": []}
    status = 0
    for done, (number, line) in enumerate(lines, 1):
        _show_progress(done, len(lines))
        try:
            label = evaluation.parse_label(line)
            image = load_picture(evaluation.find_file(args.folder, label.file))
        except (evaluation.LabelError, PictureError) as error:
            photo = f" ({label.file})" if isinstance(error, PictureError) else ""
            print(f"{evaluation.LABELS}, line {number}{photo}: {error}", file=sys.stderr)
            status = 1
            continue
        reading = reader.read(image)
        verdict = evaluation.verdict(label, reading)
        counts[label.source][verdict] += 1
        if verdict != "right" and len(tiles[verdict]) < MOST_ON_SHEET:
            tiles[verdict].append(evaluation.miss_tile(image, label, reading))
    if not counts:
        raise CommandError("No photo could be scored. Mend the lines named above.")

    rows = [evaluation.summary(source, counts[source]) for source in sorted(counts)]
    rows.append(evaluation.summary("all", sum(counts.values(), Counter())))
    print("\n".join(map(json.dumps, rows)) if args.json else _as_table(rows))
    if misses := [tile for kind in tiles.values() for tile in kind][:MOST_ON_SHEET]:
        try:
            save_picture(args.sheet, evaluation.contact_sheet(misses))
        except OSError as error:
            raise CommandError(
                f"Cannot write {args.sheet}: {error.strerror}. Give --sheet another file."
            ) from None
        print(f"The misses are shown in {args.sheet}.", file=sys.stderr)
    return status


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"Photo {done} of {total}", end="\n" if done == total else "\r", file=sys.stderr)
    elif done % 50 == 0 or done == total:
        print(f"Photo {done} of {total}", file=sys.stderr)


def _as_table(rows: list[dict[str, Any]]) -> str:
    width = max(len("source"), *(len(row["source"]) for row in rows))
    lines = [
        f"{'source':{width}}  photos         right  referred  miscounted  wrong  wrong at most"
    ]
    lines += [
        f"{row['source']:{width}}  {row['photos']:6}  {row['right']:5} "
        f"{row['right'] / row['photos']:7.1%}  {row['referred']:8}  {row['miscounted']:10}"
        f"  {row['wrong']:5}  {row['wrong_at_most']:13.1%}"
        for row in rows
    ]
    return "\n".join(
        [*lines, "The last column bounds the share of wrong readings, at 95% confidence."]
    )
