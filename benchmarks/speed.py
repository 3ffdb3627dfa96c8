"""From dice at rest to the lamp and the browser, in real time; and idle load and start-up.

    python -m benchmarks.speed [--throws N]

`dicetable run` watches rendered frames of 1280 by 720 at 30 a second, uncalibrated, with its
journal on the temporary folder's disk. The clock starts when the first frame with every die at
rest is taken. It stops when the Throw lamp's pin goes low, and when Chromium has drawn the public
screen after the event. A referred throw is timed like any other. It needs Linux.
"""

import argparse
import shutil
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.event.cameras import lying
from benchmarks.event.croupier import Croupier
from benchmarks.event.pool import Pool
from benchmarks.event.process import TableProcess

FPS = 30
POOLED_THROWS = 36
STARTS = 5
IDLE_S = 20
EMPTY_S = 0.3
MOST_MEDIAN_MS, MOST_99TH_MS, MOST_IDLE, MOST_START_S = 250, 400, 0.1, 3

# Each event is parsed as JSON. A task queued from the next animation frame runs once it is drawn.
NOTE_WHEN_DRAWN = """
window.drawnAt = {};
const parse = JSON.parse;
JSON.parse = (...text) => {
  const value = parse(...text), seq = value?.events && value.state.seq;
  if (seq) requestAnimationFrame(() => setTimeout(() => (drawnAt[seq] ??= Date.now())));
  return value;
};
"""


def time_a_start(table: TableProcess, pool: Pool) -> float:
    """Until it answers on its port and has tracked its first frame."""
    table.stop()
    began = time.monotonic()
    table.start(first=("play", [], pool.empty))
    assert table.ask("await_first_frame")
    return time.monotonic() - began


def idle_share(table: TableProcess) -> float:
    """Of one core, without what the stand-in camera spends on decoding its JPEGs."""

    def used_s() -> float:
        return table.ask("cpu_s") - table.ask("decoding_s")

    time.sleep(4)  # for the last show to end
    before_s, began = used_s(), time.monotonic()
    time.sleep(IDLE_S)
    return (used_s() - before_s) / (time.monotonic() - began)


def time_throws(table: TableProcess, pool: Pool, page: Page, count: int) -> np.ndarray:
    """A row for each throw: milliseconds to the lamp and to the browser, and if it was referred."""
    croupier, gather, rows = Croupier(table, seed=1), [], []
    croupier.open()
    table.ask("time_the_throw_lamp")
    for number in range(count):
        if not croupier.in_round:
            if number >= count * 2 / 3 and croupier.state["game"] == "hazard":
                croupier.change_game()
            croupier.take_bets()
            croupier.do("close")
        seq, throw = croupier.state["seq"] + 1, pool.draw(croupier.state["dice"])
        moving = [*gather, *lying(pool.empty, round(EMPTY_S * FPS)), *throw.roll]
        rest_at = table.ask("play", moving, throw.still)
        # Ask nothing of either until it is likely to be over, so as not to slow what is timed.
        time.sleep(max(0, rest_at + MOST_99TH_MS / 1000 - time.monotonic()))
        drawn_ms = table.await_true(
            lambda seq=seq: page.evaluate("seq => drawnAt[seq]", seq), f"call {throw.faces}"
        )
        drawn_at = drawn_ms / 1000 - time.time() + time.monotonic()
        lamp_at = table.await_true(
            lambda rest_at=rest_at: table.ask("throw_lamp_out_since", rest_at - 0.3), "light up"
        )
        croupier.state = state = table.state()
        rows.append((1e3 * (lamp_at - rest_at), 1e3 * (drawn_at - rest_at), bool(state["unsure"])))
        if state["unsure"]:
            croupier.do("throw", faces=throw.faces)
        assert croupier.state["last_throw"] == throw.faces, f"{throw.faces} was misread"
        croupier.note_throw(throw.faces)
        gather = throw.gather
    return np.array(rows)


def report(lamp_ms: np.ndarray, browser_ms: np.ndarray, referred: np.ndarray) -> None:
    print(f"{len(referred)} throws, of which {referred.sum():.0f} were referred")
    for name, delays_ms in (("lamp", lamp_ms), ("browser", browser_ms)):
        median, worst, most = np.percentile(delays_ms, (50, 99, 100))
        print(
            f"To the {name}: median {median:.0f} ms, 99th {worst:.0f}, most {most:.0f}", flush=True
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--throws", type=int, default=300, help="(default: %(default)s)")
    throws = parser.parse_args().throws
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not chromium or throws < 1:
        parser.error("this needs Chromium, and at least one throw")
    pool = Pool(1, FPS, min(POOLED_THROWS, max(throws, 10)), wide=True)
    with tempfile.TemporaryDirectory() as folder, TableProcess(Path(folder), "real", FPS) as table:
        table.ask("play", [], pool.empty)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.add_init_script(NOTE_WHEN_DRAWN)
            page.goto(f"http://127.0.0.1:{table.port}/")
            lamp_ms, browser_ms, referred = time_throws(table, pool, page, throws).T
            report(lamp_ms, browser_ms, referred)
            idle = {"dice lying": idle_share(table)}
            table.ask("play", [], pool.empty)
            idle["an empty tray"] = idle_share(table)
        start_s = np.median([time_a_start(table, pool) for _ in range(STARTS)])
    print(*(f"Idle with {tray}: {share:.1%} of a core" for tray, share in idle.items()), sep="\n")
    print(f"Ready after {start_s:.2f} s, the median of {STARTS} starts")
    median_ms, worst_ms = np.percentile(lamp_ms, (50, 99))
    quick = median_ms <= MOST_MEDIAN_MS and worst_ms <= MOST_99TH_MS
    return int(not (quick and max(idle.values()) < MOST_IDLE and start_s <= MOST_START_S))


if __name__ == "__main__":
    sys.exit(main())
