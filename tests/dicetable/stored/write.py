"""Writes a small data folder with this release, for every later one to open.

    python -m tests.dicetable.stored.write VERSION

Run it when a release changes a stored format. Never write an older release's folder again.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image

from controller.fairness.period import start_afresh
from dicetable.adapters import GuidedCalibration
from dicetable.settings import load_settings
from tests.dicetable.rig import Rig
from tests.dicetable.stored.facts import PIN, facts
from web import branding
from web.lock import Lock

SETTINGS = """\
version = 1
mode = "croupier"

[books]
photo_quota_mb = 20

[web]
port = 8080
language = "de"

[exhibit.hours]
opens = "10:00"
closes = "17:30"
"""


def calibrate(rig):
    guide = GuidedCalibration(rig.whole.eye.watcher)
    guide.start()
    guide.advance()
    rig.wait(2)
    for faces in (1, 6), (2, 5), (3, 4), (6, 6), (1, 2):
        rig.throw(*faces)
    assert (rig.whole.data / "calibration.json").exists(), guide.status()


def play_paschen(rig):
    rig.do("open", game="paschen", rules={"pairs_only": True})
    rig.do("seat", player="Ann", counters=100)
    rig.do("seat", player="Ben", counters=100)
    rig.do("stake", amount=10)
    rig.do("banco", player="Ben")
    rig.do("throw", faces=[4, 4, 4])
    rig.do("withdraw", amount=5)
    rig.do("end")
    rig.table.restore(rig.table.backup())


def play_hazard(rig):
    """It stops in mid-round, with an odds bet standing and a guest waiting."""
    rig.bet()
    assert rig.table.execute({"do": "rename", "player": "Ben", "name": "Zoë"}).ok
    rig.do("transfer", **{"from": None}, to="Ann", amount=3, reason="a slip")
    rig.do("throw", faces=[3, 4])
    rig.do("again", close=True)
    rig.throw(2, 2)
    assert rig.state("recent")[0]["origin"] == "camera"
    rig.do("correct", faces=[2, 3])
    rig.do("hold")
    rig.do("undo")
    rig.do("seat", player="李", counters=50)
    rig.do("odds", player="Ann", on="chance", amount=10, against="Zoë", id="the odds")


def dress(rig, data):
    rig.whole.volume.set(35)
    Lock(data).set_pin(PIN)
    branding.save_wording(data, "de", dict.fromkeys(branding.LONGEST, "Würfel"))
    Image.new("RGB", (16, 6), "maroon").save(data / "drawn.png")
    branding.save_logo(data, data / "drawn.png")
    (data / "drawn.png").unlink()


def main(version):
    folder = Path(__file__).with_name(version)
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch)
        (data / "settings.toml").write_text(SETTINGS)
        with Rig(data, load_settings(data / "settings.toml")) as rig:
            calibrate(rig)
            play_paschen(rig)
            start_afresh(rig.table.records, data)
            dress(rig, data)
        with Rig(data, load_settings(data / "settings.toml")) as rig:
            play_hazard(rig)
            # Copied while it runs, so that the last sitting is still in the journal's log.
            shutil.copytree(data, folder, ignore=shutil.ignore_patterns("*-shm", "[ar]*-0*"))
            expected = json.dumps(facts(rig), ensure_ascii=False, indent=1)
    folder.with_name(f"{version}.json").write_text(expected + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
