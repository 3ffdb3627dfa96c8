"""Reads the small JSON bodies and the numbers that the pages send."""

import re
from typing import Any, TypeVar

from flask import request

from web.refusals import Refused

T = TypeVar("T")


def body() -> dict[str, Any]:
    try:
        parsed = request.get_json(force=True, silent=True)
    except RecursionError:
        parsed = None
    if not isinstance(parsed, dict):
        raise Refused(400, "malformed")
    return parsed


def field(name: str, kind: type[T], default: T | None = None) -> T:
    value = body().get(name, default)
    if type(value) is not kind:  # not isinstance, to which true is a number
        raise Refused(400, "malformed")
    return value


def number_in_query(name: str) -> int | None:
    text = request.args.get(name)
    if text is not None and not re.fullmatch(r"[0-9]{1,15}", text):
        raise Refused(400, "malformed")
    return None if text is None else int(text)
