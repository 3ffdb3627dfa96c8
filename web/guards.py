"""Who may ask for what. Every route is the croupier's alone unless PUBLIC names it."""

import hashlib
import ipaddress
import secrets
from urllib.parse import urlsplit

from flask import Flask, g, redirect, request, url_for
from werkzeug.wrappers import Response

from web.addresses import is_loopback
from web.refusals import Refused
from web.site import site

PUBLIC = frozenset(
    {
        "static",
        "api.description",
        "api.events",
        "api.health",
        "api.state",
        "exhibit.logo",
        "exhibit.press",
        "login.page",
        "login.set_first_pin",
        "login.sign_in",
        "screen.page",
        "screen.qr_code",
        "screen.texts",
    }
)
LARGEST_BODY = 16 * 1024
LARGEST_PIECE = 512 * 1024  # of an upload
READING = frozenset({"GET", "HEAD", "OPTIONS"})
KEY_LIFE_S = 365 * 24 * 3600
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; font-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask) -> None:
    app.before_request(_check_host)
    app.before_request(_check_rights)
    app.before_request(_check_size)
    app.after_request(_finish)


def browser_key() -> str:
    """The key that this browser holds, or is about to be given."""
    return str(g.get("new_key") or request.cookies.get(_cookie_name(), ""))


def give_key() -> None:
    g.new_key = site().lock.issue_key()


def csrf_token() -> str:
    return hashlib.sha256(f"csrf {browser_key()}".encode(errors="replace")).hexdigest()


def is_croupier() -> bool:
    return has_token() or site().lock.opens(browser_key())


def _cookie_name() -> str:
    # Cookies ignore ports, and two tables may run on one machine.
    return f"croupier-{request.environ.get('SERVER_PORT', '')}"


def _same(given: str, expected: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), expected.encode(errors="replace"))


def has_token() -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    token = site().token
    return bool(token and scheme.lower() == "bearer" and _same(given.strip(), token))


def _check_host() -> None:
    """A foreign name that resolves to the table would let a foreign page read it."""
    try:
        name = urlsplit(f"//{request.headers.get('Host', 'localhost')}").hostname or ""
        if name.removesuffix(".") not in site().names:
            ipaddress.ip_address(name)
    except ValueError:
        raise Refused(400, "unknown_host") from None


def _check_rights() -> Response | None:
    if request.endpoint is None or has_token():
        return None
    is_page = request.method == "GET" and request.endpoint.endswith("page")
    signed_in = site().lock.opens(browser_key())
    if is_page and not signed_in and site().unlocked and is_loopback(request.remote_addr):
        give_key()
        return None
    is_public = request.endpoint in PUBLIC
    if not (is_public or signed_in):
        if is_page:
            return redirect(url_for("login.page", next=request.path))
        raise Refused(401, "unauthorized")
    if request.method not in READING:
        _check_forgery(with_key=not is_public)
    return None


def _check_forgery(*, with_key: bool) -> None:
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2] != request.headers.get("Host"):
        raise Refused(403, "forged")
    # Before there is a key, asking for JSON does the job: a foreign page cannot send it unasked.
    token = request.headers.get("X-CSRF-Token", "")
    if not (_same(token, csrf_token()) if with_key else request.is_json):
        raise Refused(403, "forged")


def _check_size() -> None:
    limit = LARGEST_PIECE if request.endpoint == "backups.upload" else LARGEST_BODY
    if (request.content_length or 0) > limit:
        raise Refused(413, "too_large", limit=limit)


def _finish(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if "new_key" in g:
        response.set_cookie(
            _cookie_name(), g.new_key, max_age=KEY_LIFE_S, httponly=True, samesite="Lax"
        )
    return response
