"""The tests' unruly visitors, with rendered frames through the real reader and tracker.

python -m benchmarks.visitors [--visitors N]

It stops with an error at the first who wedges the exhibit or leaves a trace for the next.
"""

import argparse

from tests.dicetable.visitors import Gallery, RenderedTray


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=25, help="how many (default: 25)")
    visitors = parser.parse_args().visitors
    gallery = Gallery(RenderedTray)
    with gallery.whole:
        for seed in range(visitors):
            print(f"Visitor {seed + 1} of {visitors}", end="\r", flush=True)
            gallery.receive(seed)
    counted, referred = (gallery.seen[f"first throw {how}"] for how in ("counted", "referred"))
    print(f"{visitors} started clean. First throws: {counted} counted, {referred} asked for again.")


if __name__ == "__main__":
    main()
