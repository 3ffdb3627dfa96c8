"""The routes that other programs are written against. static/openapi.json describes them."""

from pathlib import Path

from flask import Blueprint, Response, after_this_request, request
from flask.typing import ResponseReturnValue

from web.guards import has_token, is_croupier
from web.refusals import Refused
from web.site import site

DESCRIPTION = Path(__file__).parent.parent / "static" / "openapi.json"

blueprint = Blueprint("api", __name__)


@blueprint.get("/api/v1/state")
def state() -> ResponseReturnValue:
    return site().hub.with_mode(site().table.state())


@blueprint.post("/api/v1/commands")
def commands() -> ResponseReturnValue:
    hub, command = site().hub, request.get_data()

    @after_this_request  # which an error's response passes through too
    def wake_streams_once_sent(response: Response) -> Response:
        response.call_on_close(hub.go_on)
        return response

    hub.give_way()
    reply = site().table.execute(command, source="api" if has_token() else "croupier")
    answer = reply.to_json() | {"state": hub.with_mode(reply.state)}
    return answer, 200 if reply.ok else 400 if reply.malformed else 409


@blueprint.get("/api/v1/events")
def events() -> ResponseReturnValue:
    hub = site().hub
    pools = [hub.croupier_slots, hub.spectator_slots] if is_croupier() else [hub.spectator_slots]
    pool = next((pool for pool in pools if pool.acquire(blocking=False)), None)
    if pool is None:
        raise Refused(503, "crowded")
    response = Response(hub.stream(), mimetype="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"  # for a proxy in front of the table
    response.call_on_close(pool.release)
    return response


@blueprint.get("/api/v1/openapi.json")
def description() -> ResponseReturnValue:
    return Response(DESCRIPTION.read_bytes(), mimetype="application/json")


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    """200 even with a fault, since a table with a dead camera still plays."""
    now = site().table.state()
    return {"ok": not now["faults"], "seq": now["seq"], "faults": now["faults"]}
