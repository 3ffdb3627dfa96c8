"""Taking, fetching and restoring backups."""

from pathlib import Path

from flask import Blueprint, abort, request, send_file
from flask.typing import ResponseReturnValue

from web import uploads
from web.bodies import body, field, number_in_query
from web.site import site

blueprint = Blueprint("backups", __name__, url_prefix="/croupier")


@blueprint.get("/backups")
def listing() -> ResponseReturnValue:
    found = ((path.name, path.stat()) for path in site().table.backups())
    backups = [{"name": name, "bytes": stat.st_size, "at": stat.st_mtime} for name, stat in found]
    return {"backups": backups}


@blueprint.post("/backups")
def take() -> ResponseReturnValue:
    return {"ok": True, "name": site().table.backup().name}


@blueprint.get("/backups/<name>")
def download(name: str) -> ResponseReturnValue:
    return send_file(_named(name).resolve(), "application/octet-stream", as_attachment=True)


@blueprint.post("/upload")
def upload() -> ResponseReturnValue:
    uploads.add_piece(site().data, number_in_query("offset") or 0, request.get_data())
    return {"ok": True}


@blueprint.post("/restore")
def restore() -> ResponseReturnValue:
    """From a backup kept here, by its `name`, or from the upload, by its `size`."""
    if "name" in body():
        site().table.restore(_named(field("name", str)))
    else:
        with uploads.finished(site().data, field("size", int)) as path:
            site().table.restore(path)
    return {"ok": True}


def _named(name: str) -> Path:
    return next((path for path in site().table.backups() if path.name == name), None) or abort(404)
