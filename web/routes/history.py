"""The record, for settling disputes: rounds, photos, statements and exports."""

import time

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from web.bodies import number_in_query
from web.pages import render_page
from web.site import site

ROUNDS_A_PAGE = 20
NEWEST = 3  # entries; a mode answers a throw with a few of its own at once
PHOTO_TRIES = 10
PHOTO_WAIT_S = 0.1
EXPORTS = {
    "statements": ("statements.csv", "text/csv"),
    "throws": ("throws.csv", "text/csv"),
    "csv": ("counters.csv", "text/csv"),
    "script": ("script.jsonl", "application/jsonl"),
    "journal": ("journal.jsonl", "application/jsonl"),
}

blueprint = Blueprint("history", __name__, url_prefix="/croupier")


@blueprint.get("/history")
def page() -> ResponseReturnValue:
    return render_page("history", ["office"])


@blueprint.get("/rounds")
def rounds() -> ResponseReturnValue:
    found = site().table.records.rounds(number_in_query("before"), ROUNDS_A_PAGE + 1)
    return {"rounds": found[:ROUNDS_A_PAGE], "more": len(found) > ROUNDS_A_PAGE}


@blueprint.get("/statements")
def statements() -> ResponseReturnValue:
    return {"statements": site().table.records.statements()}


@blueprint.get("/unsure")
def unsure_throws() -> ResponseReturnValue:
    return {"throws": site().table.records.unsure_throws(ROUNDS_A_PAGE)}


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    """What a command would do. `seq` is that of the state that it was tried on."""
    seq = site().table.state()["seq"]
    reply = site().table.preview(request.get_data())
    if not reply.ok:
        return reply.to_json(), 400 if reply.malformed else 409
    return {"ok": True, "seq": seq, **reply.details}


@blueprint.get("/photos/<int(max=9007199254740991):seq>.jpg")
def photo(seq: int) -> ResponseReturnValue:
    """204 if none was kept. A new throw's may still be on its way to the disk."""
    jpeg = site().table.photo(seq)
    for _ in range(PHOTO_TRIES):
        if jpeg or not 0 <= site().table.state()["seq"] - seq <= NEWEST:
            break
        time.sleep(PHOTO_WAIT_S)
        jpeg = site().table.photo(seq)
    return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)


@blueprint.get("/exports/<kind>")
def export(kind: str) -> ResponseReturnValue:
    name, mimetype = EXPORTS.get(kind) or abort(404)
    attachment = {"Content-Disposition": f"attachment; filename=dicetable-{name}"}
    return Response(site().table.records.export(kind), mimetype=mimetype, headers=attachment)
