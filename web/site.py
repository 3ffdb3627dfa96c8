"""What the routes of one application share."""

from dataclasses import dataclass
from typing import cast

from flask import Flask, current_app

from web.hub import Hub


@dataclass
class Site:
    hub: Hub
    url: str | None = None  # known once a server has bound its port


def site_of(app: Flask) -> Site:
    return cast(Site, app.extensions["dicetable"])


def site() -> Site:
    return site_of(current_app)
