"""Rebuild the reader's models from rendered dice. Run it again to go on after a stop."""

import argparse
import json
import sys
from concurrent.futures.process import BrokenProcessPool
from dataclasses import asdict, fields
from pathlib import Path

from vision.reader.nets import MODELS, path_of

LEAST_SCENES = 20


def _numbers_in(kept: Path) -> dict[str, object]:
    try:
        return dict(json.loads(kept.read_text()))
    except (ValueError, TypeError):
        return {"spoilt": True}


def main(arguments: list[str] | None = None) -> int:
    try:
        from training.close_ups import NoDiceError
        from training.recipe import NETS, Recipe, train
        from training.restore import OtherNetError
    except ModuleNotFoundError as error:
        print(f"Training needs {error.name}. Run: pip install -e '.[train]'", file=sys.stderr)
        return 1

    parser = argparse.ArgumentParser(
        "python -m training",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    work = Path(__file__).parent / "work"
    parser.add_argument("--work", type=Path, default=work, help="for scenes and checkpoints")
    parser.add_argument("--out", type=Path, default=MODELS, help="for the finished models")
    parser.add_argument("--start", type=Path, help="a folder of models to go on from")
    for field in fields(Recipe):
        flag = "--" + field.name.replace("_", "-")
        parser.add_argument(flag, type=int, default=field.default, metavar="N", help="%(default)s")
    options = parser.parse_args(arguments)
    recipe = Recipe(**{field.name: getattr(options, field.name) for field in fields(Recipe)})
    if min(asdict(recipe).values()) < 1 or recipe.scenes < LEAST_SCENES:
        parser.error(f"every number must be at least 1, and --scenes at least {LEAST_SCENES}")

    for path in (path_of(name, options.start) for name in NETS if options.start):
        if not path.is_file():
            parser.error(f"--start needs a folder that holds {path.name}, such as {MODELS}")

    start = {"start": str(options.start.resolve())} if options.start else {}
    kept, wanted = options.work / "recipe.json", asdict(recipe) | start
    try:
        options.work.mkdir(parents=True, exist_ok=True)
        # A run that was begun without one of these numbers takes the one now given.
        if kept.exists() and asdict(recipe) | _numbers_in(kept) != wanted:
            parser.error(f"{options.work} holds a run of {kept.read_text()}. Give another --work.")
        kept.write_text(json.dumps(wanted))
        train(recipe, options.work, options.out, options.start)
    except OSError as error:
        print(f"{error}. Mend that, and run the same command to go on.", file=sys.stderr)
        return 1
    except OtherNetError as error:
        print(f"{error}. Train without --start, in another --work.", file=sys.stderr)
        return 1
    except NoDiceError as error:
        print(f"{error}. Give more --classifier-steps, and another --work.", file=sys.stderr)
        return 1
    except BrokenProcessPool:
        print("A worker was killed. Free some memory, and run the same command.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. Run the same command to go on.", file=sys.stderr)
        return 1
    print(f"The models are in {options.out}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
