"""What a table knows from its data folder. Texts and defaults may change, so are left out."""

import hashlib
import json

from controller.fairness.period import report_on
from vision.calibration.stored import Calibration
from web import branding
from web.lock import Lock

PIN = "246810"
STATE = (
    *("seq", "game", "phase", "thrower", "main", "chance", "last_throw", "bank", "at_stake"),
    *("house", "players", "waiting", "rules", "covers", "odds_bets", "run", "tally"),
)


def facts(rig):
    data, settings, records = rig.whole.data, rig.whole.settings, rig.table.records
    calibration = Calibration.load(data / "calibration.json")
    throws = [throw for past in records.rounds() for throw in past["throws"]]
    found = {
        "state": {field: rig.state(field) for field in STATE},
        "entries": [json.loads(line)["command"]["do"] for line in records.export("journal")],
        "throws": [
            {
                "faces": throw["faces"],
                "read": throw["reading"] and throw["reading"]["faces"],
                "was": [correction["was"] for correction in throw["corrections"]],
                "photo": throw["photo"] and hashlib.sha256(records.photo(throw["seq"])).hexdigest(),
            }
            for throw in throws
        ],
        "balances": [
            {guest["name"]: [line["balance"] for line in guest["lines"]] for guest in guests}
            for guests in map(records.statements, (1, 2))
        ],
        "settings": [settings.books.photo_quota_mb, settings.web.port, settings.web.language],
        "hours": [str(settings.exhibit.hours.opens), str(settings.exhibit.hours.closes)],
        "calibration": [calibration.frame_size, calibration.die_size, len(calibration.tray)],
        "fairness": {field: report_on(records, data)[field] for field in ("throws", "since")},
        "volume": rig.whole.volume.get(),
        "pin": Lock(data).is_pin(PIN),
        "wording": branding.read_wording(data),
        "logo": branding.logo_url(data) is not None,
    }
    return json.loads(json.dumps(found))
