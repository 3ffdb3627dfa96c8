"""`dicetable read`: the dice in still pictures."""

import argparse
import json
import sys
import time
from pathlib import Path
from typing import Any

from dicetable.api import LARGEST_DIE, MOST_DICE, SMALLEST_DIE
from dicetable.arguments import Subparsers, add_command, add_json, whole_number
from dicetable.errors import CommandError


def register(subparsers: Subparsers) -> None:
    details = "Needs no set-up. Each reading is sure, unsure (with the reason) or empty."
    parser = add_command(subparsers, "read", run, "read the dice in photos", details)
    parser.add_argument("images", nargs="+", metavar="IMAGE", help="a JPEG, PNG or the like")
    parser.add_argument(
        "--dice",
        type=whole_number(1, MOST_DICE),
        metavar="N",
        help=f"how many dice were thrown, from 1 to {MOST_DICE}; a reading of any other number is "
        "unsure (default: any number)",
    )
    parser.add_argument(
        "--die-size",
        type=_die_size,
        metavar="PX",
        help="about how many pixels long a die's edge is, which is quicker (default: find it)",
    )
    parser.add_argument(
        "--annotate",
        type=Path,
        metavar="DIR",
        help="write each picture there with its dice marked (default: write none)",
    )
    add_json(parser)


def _die_size(text: str) -> float:
    try:
        if SMALLEST_DIE <= float(text) <= LARGEST_DIE:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        f"give a number of pixels from {SMALLEST_DIE} to {LARGEST_DIE}"
    )


def run(args: argparse.Namespace) -> int:
    from dicetable.cores import spare_a_core
    from vision.annotate import annotate
    from vision.pictures import PictureError, load_picture, save_picture
    from vision.reader import Reader

    spare_a_core()
    reader = Reader()
    written: set[Path] = set()
    status = 0
    for name in args.images:
        try:
            image = load_picture(Path(name))
        except PictureError as error:
            line = {
                "file": name,
                "status": "error",
                "reason": str(error),
                "reason_code": error.code,
            }
            _report(line, args.json)
            status = 1
            continue
        start = time.perf_counter()
        reading = reader.read(image, args.die_size).expecting(args.dice)
        ms = round(1000 * (time.perf_counter() - start), 2)
        found = {"status": reading.status, "faces": reading.faces, "reason": reading.reason}
        _report({"file": name, **found, "reason_code": reading.reason_code, "ms": ms}, args.json)
        if args.annotate:
            try:
                args.annotate.mkdir(parents=True, exist_ok=True)
                save_picture(_marked_path(args.annotate, name, written), annotate(image, reading))
            except OSError as error:
                remedy = "Give --annotate another folder."
                raise CommandError(
                    f"Cannot write in {args.annotate}: {error.strerror}. {remedy}"
                ) from None
    return status


def _marked_path(folder: Path, name: str, written: set[Path]) -> Path:
    """A name that is neither the photo's own nor that of another marked in this run."""
    stem = Path(name).stem
    path, copy = folder / f"{stem}.marked.jpg", 1
    while path in written:
        copy += 1
        path = folder / f"{stem}-{copy}.marked.jpg"
    written.add(path)
    return path


def _report(line: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print(json.dumps(line), flush=True)
    elif line["status"] == "error":
        print(f"{line['file']}: {line['reason']}", file=sys.stderr)
    else:
        faces = " ".join(map(str, line["faces"])) or "no dice"
        doubt = f" (unsure) {line['reason']}" if line["reason"] else ""
        print(f"{line['file']}: {faces}{doubt}", flush=True)
