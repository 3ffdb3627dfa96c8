"""What anybody may look at."""

import io
from functools import lru_cache

import segno
from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from web.addresses import is_loopback, url_of
from web.guards import is_croupier
from web.pages import language, render_page
from web.routes import exhibit
from web.site import site

blueprint = Blueprint("screen", __name__)


@blueprint.get("/")
def page() -> ResponseReturnValue:
    if site().mode == "exhibit":
        return exhibit.visitors_page()
    if site().mode == "score":
        return render_page("score", ["round", "instruments", "score"], croupier=is_croupier())
    return render_page("screen", ["round", "screen"], address=_address())


@blueprint.get("/qr.svg")
def qr_code() -> ResponseReturnValue:
    return Response(_draw(_address()), mimetype="image/svg+xml")


@blueprint.get("/texts.js")
def texts() -> ResponseReturnValue:
    return Response(language().script, mimetype="text/javascript")


def _address() -> str:
    """Where a guest's phone finds this page. The screen itself may know it only as localhost."""
    if site().settings.public_url:
        return site().settings.public_url
    if is_loopback(request.remote_addr) and (host := site().host):
        return url_of(host, int(request.environ["SERVER_PORT"])) + "/"
    return request.host_url


@lru_cache(maxsize=8)
def _draw(address: str) -> bytes:
    drawing = io.BytesIO()
    code = segno.make(address, micro=False)
    code.save(drawing, kind="svg", dark="#231a12", light="#f7efdc", border=2, omitsize=True)
    return drawing.getvalue()
