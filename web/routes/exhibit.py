"""The exhibit's screen, which visitors use with no PIN."""

from flask import Blueprint, abort, request, send_file
from flask.typing import ResponseReturnValue

from web import branding
from web.addresses import is_loopback
from web.guards import browser_key
from web.pages import render_page
from web.refusals import Refused
from web.routes.table import press_in_mode
from web.site import site

blueprint = Blueprint("exhibit", __name__, url_prefix="/exhibit")


def visitors_page() -> str:
    if not site().unlocked:
        # The screen is the visitors' again, so whoever last gave the PIN on it is signed out.
        site().lock.revoke(browser_key())
    site().hide_code()
    try:
        wording = branding.read_wording(site().data)
    except Refused:  # The staff's page says why.
        wording = {}
    return render_page(
        "exhibit",
        ["round", "exhibit"],
        wording=wording,
        logo=branding.logo_url(site().data),
        pin=site().lock.has_pin,
        playable=is_loopback(request.remote_addr),
    )


@blueprint.post("/press")
def press() -> ResponseReturnValue:
    """Only the table's own screen may play, even if staff have opened it to the network."""
    if not is_loopback(request.remote_addr):
        raise Refused(401, "unauthorized")
    return press_in_mode()


@blueprint.get("/logo.png")
def logo() -> ResponseReturnValue:
    path = (site().data / branding.LOGO_FILE).resolve()
    return send_file(path) if path.exists() else abort(404)
