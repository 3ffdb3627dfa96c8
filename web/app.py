"""The application factory."""

import mimetypes
import time
from collections.abc import Callable
from pathlib import Path

from flask import Flask
from flask.json.provider import DefaultJSONProvider

from controller.table import Table
from web import errors, guards
from web.addresses import own_names
from web.hub import Hub
from web.languages import load_languages
from web.lock import Lock
from web.pages import LINKS
from web.ports import Ports
from web.routes import api, backups, exhibit, fairness, history, login, screen, setup, staff
from web.routes import table as table_routes
from web.settings import WebSettings
from web.site import ModeName, Site
from web.throttle import Throttle


class _JsonInOrder(DefaultJSONProvider):
    sort_keys = False


def create_app(
    table: Table,
    *,
    data: Path,
    settings: WebSettings | None = None,
    ports: Ports | None = None,
    mode: ModeName = "croupier",
    token: str | None = None,
    unlocked: bool = False,
    clock: Callable[[], float] = time.monotonic,
) -> Flask:
    """Build the pages and the API of one table. Nothing listens until `web.server` starts.

    `data` is the table's data folder, where the PIN's hash is kept. `token` is what a program
    sends as its bearer token; with None, no token works. `unlocked` lets a browser on this
    machine be the croupier without a PIN, as in the demo; programs still need the token.
    `/` is the public screen, the score page or the exhibit, by `mode`; `/croupier` runs the table.
    Raises LockError if the PIN was stored by a newer release.
    """
    settings, ports = settings or WebSettings(), ports or Ports()
    site = Site(
        table=table,
        data=data,
        settings=settings,
        ports=ports,
        mode=mode,
        token=token,
        unlocked=unlocked,
        lock=Lock(data),
        hub=_hub_for(table, ports, settings),
        throttle=Throttle(clock),
        languages=load_languages(data),
        names=own_names(settings.names),
        links=LINKS[mode],
    )
    # Windows takes these from its registry, where they are often wrong.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("font/woff2", ".woff2")

    app = Flask(__name__)
    app.json = _JsonInOrder(app)
    app.jinja_env.policies["json.dumps_kwargs"] = {}
    app.config["MAX_CONTENT_LENGTH"] = guards.LARGEST_PIECE
    app.extensions["dicetable"] = site
    guards.install(app)
    errors.install(app)
    for area in (api, backups, fairness, history, login, screen, setup, table_routes):
        app.register_blueprint(area.blueprint)
    if mode == "exhibit":
        app.register_blueprint(exhibit.blueprint)
        app.register_blueprint(staff.blueprint)
    # With no croupier, the display is the visitors'. The code shows when staff ask for it.
    if mode == "croupier" and not unlocked and not site.lock.has_pin:
        site.show_code()
    return app


def _hub_for(table: Table, ports: Ports, settings: WebSettings) -> Hub:
    hub = Hub(table.state(), settings.spectator_streams)
    table.subscribe(lambda update: hub.publish(update.state, update.events))
    hub.catch_up(table.state())
    if ports.mode:
        ports.mode.subscribe(hub.publish_mode)
        hub.publish_mode(ports.mode.view())
    return hub
