"""Set-up: house rules, calibration, volume and health."""

from dataclasses import asdict

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue

from controller.rules.games import GAMES
from web.bodies import field
from web.languages import empty_catalogue
from web.pages import language, render_page
from web.ports import Text
from web.refusals import Refused, fitted
from web.site import site

blueprint = Blueprint("setup", __name__, url_prefix="/croupier")


@blueprint.get("/setup")
def page() -> ResponseReturnValue:
    games = {
        name: {rule: asdict(option) for rule, option in game.options.items()}
        for name, game in GAMES.items()
    }
    return render_page("setup", ["instruments", "office"], games=games, pin=site().lock.has_pin)


@blueprint.get("/calibration")
def calibration() -> ResponseReturnValue:
    status = fitted(site().ports.calibration).status()
    return {
        "stage": status.stage,
        "step": status.step,
        "steps": status.steps,
        "needs_tap": status.needs_tap,
        "instruction": _say(status.instruction),
        "advice": [_say(text) for text in status.advice],
    }


@blueprint.post("/calibration")
def calibrate() -> ResponseReturnValue:
    port = fitted(site().ports.calibration)
    actions = {"start": port.start, "advance": port.advance, "cancel": port.cancel}
    action = actions.get(field("action", str))
    if action is None:
        raise Refused(400, "malformed")
    action()
    return {"ok": True}


@blueprint.get("/volume")
def volume() -> ResponseReturnValue:
    return {"percent": fitted(site().ports.volume).get()}


@blueprint.post("/volume")
def set_volume() -> ResponseReturnValue:
    percent = field("percent", int)
    if not 0 <= percent <= 100:
        raise Refused(400, "malformed")
    fitted(site().ports.volume).set(percent)
    return {"ok": True}


@blueprint.get("/health")
def health() -> ResponseReturnValue:
    ask = site().ports.health
    checks = ask() if ask else ()
    return {"checks": [{"part": one.part, "ok": one.ok, "text": _say(one.text)} for one in checks]}


@blueprint.post("/shut-down")
def shut_down() -> ResponseReturnValue:
    fitted(site().ports.shut_down)()
    return {"ok": True}


@blueprint.get("/dicetable.pot")
def texts_to_translate() -> ResponseReturnValue:
    attachment = {"Content-Disposition": "attachment; filename=dicetable.pot"}
    return Response(empty_catalogue(), mimetype="text/plain", headers=attachment)


def _say(text: Text) -> str:
    return language().gettext(text.template, **text.values)
