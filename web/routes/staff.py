"""The exhibit's page for staff: visits by day, exports, wording and logo."""

from collections.abc import Iterator
from pathlib import Path

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue

from controller.books.exports import sheet
from controller.modes.usage import COUNTS, by_day
from web import branding, sticks, uploads
from web.bodies import field
from web.languages import empty_catalogue
from web.pages import render_page
from web.refusals import Refused
from web.site import site

COLUMNS = ("day", *COUNTS)

blueprint = Blueprint("staff", __name__, url_prefix="/croupier/staff")


@blueprint.get("")
def page() -> ResponseReturnValue:
    return render_page("staff", ["office"], longest=branding.LONGEST)


@blueprint.get("/days")
def days() -> ResponseReturnValue:
    return {"days": by_day(site().table.records, site().data)}


@blueprint.get("/days.csv")
def download_days() -> ResponseReturnValue:
    attachment = {"Content-Disposition": "attachment; filename=dicetable-days.csv"}
    return Response(_days_csv(), mimetype="text/csv", headers=attachment)


@blueprint.post("/stick")
def export_to_stick() -> ResponseReturnValue:
    stick = _stick()
    files = {
        "days.csv": _days_csv(),
        "throws.csv": site().table.records.export("throws"),
        "dicetable.pot": [empty_catalogue()],
    }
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
    """Takes the upload of that `size`, or the logo on the `stick`, or will `remove` the logo."""
    if field("remove", bool, default=False):
        (site().data / branding.LOGO_FILE).unlink(missing_ok=True)
    elif field("stick", bool, default=False):
        logo = sticks.find_logo(_stick())
        if logo is None:
            raise Refused(409, "no_logo")
        branding.save_logo(site().data, logo)
    else:
        with uploads.finished(site().data, field("size", int)) as path:
            branding.save_logo(site().data, path)
    return {"ok": True}


def _stick() -> Path:
    stick = sticks.find_stick()
    if stick is None:
        raise Refused(409, "no_stick")
    return stick


def _days_csv() -> Iterator[str]:
    days = by_day(site().table.records, site().data)
    return sheet(COLUMNS, ([day[column] for column in COLUMNS] for day in days))
