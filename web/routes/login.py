"""Setting, giving and changing the PIN."""

import math
from collections.abc import Callable

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from web.addresses import is_loopback
from web.bodies import field
from web.guards import browser_key, give_key, is_croupier
from web.lock import PIN
from web.pages import render_page
from web.refusals import Refused
from web.site import site

blueprint = Blueprint("login", __name__)


@blueprint.get("/login")
def page() -> ResponseReturnValue:
    if is_croupier():
        return redirect(_destination())
    first = not site().lock.has_pin
    if first:
        site().show_code()
    return render_page("login", first=first, next=_destination())


@blueprint.post("/login")
def sign_in() -> ResponseReturnValue:
    _guess(site().lock.is_pin, field("pin", str), "wrong_pin")
    give_key()
    return {"ok": True}


@blueprint.post("/login/first")
def set_first_pin() -> ResponseReturnValue:
    """With a code alone, only checks it, so that a slip is heard of before the PIN is typed."""
    if site().lock.has_pin:
        raise Refused(409, "pin_is_set")
    _guess(site().lock.is_code, field("code", str), "wrong_code")
    if pin := field("pin", str, default=""):
        _set_pin(pin)
        site().hide_code()
    return {"ok": True}


@blueprint.post("/croupier/pin")
def change_pin() -> ResponseReturnValue:
    _guess(site().lock.is_pin, field("old", str), "wrong_pin")
    _set_pin(field("pin", str))
    return {"ok": True}


@blueprint.post("/logout")
def sign_out() -> ResponseReturnValue:
    site().lock.revoke(browser_key())
    return {"ok": True}


def _set_pin(pin: str) -> None:
    if not PIN.fullmatch(pin):
        raise Refused(400, "weak_pin")
    site().lock.set_pin(pin)
    give_key()


def _guess(is_right: Callable[[str], bool], guess: str, if_wrong: str) -> None:
    lock, throttle = site().lock, site().throttle
    known = lock.knows(browser_key()) or lock.opens(browser_key())
    guesser = browser_key() if known else str(request.remote_addr)
    wait_s = throttle.take_guess(guesser, trusted=known or is_loopback(request.remote_addr))
    if wait_s:
        raise Refused(429, "throttled", seconds=math.ceil(wait_s))
    if not is_right(guess):
        raise Refused(401, if_wrong)
    throttle.forgive(guesser)


def _destination() -> str:
    """Only one of our own pages, so that a link cannot send the croupier elsewhere."""
    wanted = request.args.get("next", "")
    pages = [url_for(link.endpoint) for link in site().links]
    return wanted if wanted in pages else pages[0]
