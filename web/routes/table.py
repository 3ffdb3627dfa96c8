"""The croupier's view of the table, with its live picture and its mock panel."""

from flask import Blueprint, Response, redirect, url_for
from flask.typing import ResponseReturnValue

from web.bodies import body, field
from web.pages import render_page
from web.refusals import Refused, fitted
from web.site import site

blueprint = Blueprint("table", __name__, url_prefix="/croupier")


@blueprint.get("")
def page() -> ResponseReturnValue:
    if site().mode != "croupier":
        return redirect(url_for(site().links[0].endpoint))
    if site().table.state()["game"] is None:
        return redirect(url_for("setup.page"))
    return render_page("table", ["round", "instruments", "table"])


@blueprint.get("/picture.jpg")
def picture() -> ResponseReturnValue:
    newest = fitted(site().ports.picture)()
    if newest is None:
        return Response(status=204)
    age = {"X-Age-Seconds": f"{newest.age_s:.2f}"}
    return Response(newest.jpeg, mimetype="image/jpeg", headers=age)


@blueprint.get("/panel")
def panel() -> ResponseReturnValue:
    return dict(fitted(site().ports.bench).panel())


@blueprint.post("/panel")
def press() -> ResponseReturnValue:
    try:
        fitted(site().ports.bench).press(field("button", str))
    except ValueError:
        raise Refused(404, "not_fitted") from None
    return {"ok": True}


@blueprint.post("/throw")
def throw() -> ResponseReturnValue:
    fitted(site().ports.throw)(field("badly", bool, default=False))
    return {"ok": True}


@blueprint.post("/mode")
def press_in_mode() -> ResponseReturnValue:
    try:
        fitted(site().ports.mode).press(field("action", str), body().get("choice"))
    except ValueError:
        raise Refused(400, "malformed") from None
    return {"ok": True}
