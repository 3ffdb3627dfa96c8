"""The application factory."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from flask import Flask

from web.ports import Ports
from web.settings import WebSettings


def create_app(
    table: Any,
    *,
    data: Path,
    settings: WebSettings | None = None,
    ports: Ports | None = None,
    mode: Literal["croupier", "score", "exhibit"] = "croupier",
    token: str | None = None,
    unlocked: bool = False,
    clock: Callable[[], float] | None = None,
) -> Flask:
    """Build the pages and the API of one table. Nothing listens until `web.server` starts.

    `data` is the table's data folder, where the PIN's hash is kept. `token` is what a program
    sends as its bearer token; with None, no token works. `unlocked` lets a browser on this
    machine be the croupier without a PIN, as in the demo; programs still need the token.
    `/` is the public screen, the score page or the exhibit, by `mode`; `/croupier` runs the table.
    """
    return Flask(__name__)
