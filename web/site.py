"""What the routes of one application share."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, cast

from flask import Flask, current_app

from controller.table import Table
from web.hub import Hub
from web.languages import Language
from web.lock import Lock
from web.ports import Ports
from web.settings import WebSettings
from web.throttle import Throttle

ModeName = Literal["croupier", "score", "exhibit"]


class Link(NamedTuple):
    """A page behind the PIN. `label` is a key of `web.pages.TEXTS`."""

    endpoint: str
    label: str


@dataclass
class Site:
    table: Table
    data: Path
    settings: WebSettings
    ports: Ports
    mode: ModeName
    token: str | None
    unlocked: bool
    hub: Hub
    lock: Lock
    throttle: Throttle
    languages: Mapping[str, Language]
    names: frozenset[str]
    links: tuple[Link, ...]
    host: str | None = None  # known once a server listens

    def show_code(self) -> None:
        if self.ports.show_code:
            self.ports.show_code(self.lock.code)

    def hide_code(self) -> None:
        if self.ports.show_code:
            self.ports.show_code(None)


def site_of(app: Flask) -> Site:
    return cast(Site, app.extensions["dicetable"])


def site() -> Site:
    return site_of(current_app)
