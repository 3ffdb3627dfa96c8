"""The exhibit's page for staff: visits by day, exports, wording and logo."""

import csv
import io

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue

from controller.modes.usage import by_day
from web import branding, sticks, uploads
from web.bodies import field
from web.pages import render_page
from web.refusals import Refused
from web.site import site

COLUMNS = ("day", "visits", "throws", "on_screen", "unsure")

blueprint = Blueprint("staff", __name__, url_prefix="/croupier/staff")


@blueprint.get("")
def page() -> ResponseReturnValue:
    return render_page("staff", ["office"], longest=branding.LONGEST)


@blueprint.get("/days")
def days() -> ResponseReturnValue:
    return {"days": by_day(site().table.records)}


@blueprint.get("/days.csv")
def download_days() -> ResponseReturnValue:
    attachment = {"Content-Disposition": "attachment; filename=dicetable-days.csv"}
    return Response(_days_csv(), mimetype="text/csv", headers=attachment)


@blueprint.post("/stick")
def export_to_stick() -> ResponseReturnValue:
    stick = sticks.find_stick()
    if stick is None:
        raise Refused(409, "no_stick")
    files = {"days.csv": [_days_csv()], "throws.csv": site().table.records.export("throws")}
    return {"ok": True, "folder": str(sticks.write_folder(stick, files))}


@blueprint.get("/branding")
def own_words_and_logo() -> ResponseReturnValue:
    return {"wording": branding.read_wording(site().data), "logo": branding.logo_url(site().data)}


@blueprint.post("/wording")
def set_wording() -> ResponseReturnValue:
    language = field("language", str)
    if language not in site().languages:
        raise Refused(400, "malformed")
    texts = {key: field(key, str, default="") for key in branding.LONGEST}
    branding.save_wording(site().data, language, texts)
    return {"ok": True}


@blueprint.post("/logo")
def set_logo() -> ResponseReturnValue:
    """Takes the upload of that `size` as the logo, or with `remove` takes the logo away."""
    if field("remove", bool, default=False):
        (site().data / branding.LOGO_FILE).unlink(missing_ok=True)
    else:
        with uploads.finished(site().data, field("size", int)) as path:
            branding.save_logo(site().data, path)
    return {"ok": True}


def _days_csv() -> str:
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, COLUMNS, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(by_day(site().table.records))
    return sheet.getvalue()
