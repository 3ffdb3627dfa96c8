"""The fairness report."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from controller.fairness.period import report_on, start_afresh
from web.pages import render_page
from web.site import site

blueprint = Blueprint("fairness", __name__, url_prefix="/croupier/fairness")


@blueprint.get("")
def page() -> ResponseReturnValue:
    return render_page("fairness", ["office"])


@blueprint.get("/report")
def report() -> ResponseReturnValue:
    return dict(report_on(site().table.records, site().data))


@blueprint.post("/afresh")
def afresh() -> ResponseReturnValue:
    start_afresh(site().table.records, site().data)
    return {"ok": True}
