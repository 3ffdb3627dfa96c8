"""Kills `dicetable run` at random moments, and checks the books each time that it comes back.

    python -m benchmarks.kills [--kills N] [--seed N]

Commands go in over HTTP as fast as they are answered. A second table, which is never killed, takes
the same commands and says what the state must be. It stops with an error at the first difference.
"""

import argparse
import tempfile
from pathlib import Path

from tests.dicetable.killing import kill_repeatedly


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="how many (default: 200)")
    parser.add_argument("--seed", type=int, default=1, help="for the play (default: 1)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        counts = kill_repeatedly(Path(data), args.kills, args.seed)
    for what, count in counts.items():
        print(f"{count:>7}  {what}")
    print("No acknowledged command was lost, and none was applied twice.")


if __name__ == "__main__":
    main()
