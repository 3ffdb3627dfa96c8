"""Answers a request that failed: in the API's JSON, or with a page for someone who is browsing."""

import logging

from flask import Flask, jsonify, make_response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.wrappers import Response

from controller.errors import BooksError
from controller.fairness.period import PeriodError
from web.pages import language, render_refusal
from web.refusals import TEXTS, Refused
from web.site import site

BY_STATUS = {404: "not_found", 405: "wrong_method"}

log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(BooksError, _books_error)
    app.register_error_handler(PeriodError, _books_error)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(OSError, _disk_error)


def _refused(refusal: Refused) -> Response:
    accepted = request.accept_mimetypes
    browsing = request.method == "GET" and accepted["text/html"] > accepted["application/json"]
    if browsing and refusal.code != "unknown_host":
        text = language().gettext(TEXTS[refusal.code], **refusal.values)
        response = make_response(render_refusal(text))
    else:
        error = {"code": refusal.code, "text": str(refusal), "values": refusal.values}
        answer = {"ok": False, "error": error}
        if request.endpoint == "api.commands" and refusal.code != "unknown_host":
            answer["state"] = site().hub.with_mode(site().table.state())
        response = jsonify(answer)
    response.status_code = refusal.status
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if refusal.status in (429, 503):
        response.headers["Retry-After"] = str(refusal.values.get("seconds", 30))
    return response


def _books_error(error: BooksError | PeriodError) -> tuple[Response, int]:
    return jsonify({"ok": False, "error": error.message}), 409


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    code = BY_STATUS.get(status, "malformed" if status < 500 else "broken")
    response = _refused(Refused(status, code))
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response


def _disk_error(error: OSError) -> Response:
    log.warning("%s %s failed: %s", request.method, request.path, error)
    return _refused(Refused(507, "disk", cause=error.strerror or str(error)))
