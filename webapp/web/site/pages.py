"""The pages and files that belong to no game."""

from flask import Blueprint, Response, redirect, render_template, request
from werkzeug import Response as Redirect

from webapp.web.http import visitors
from webapp.web.http.bodies import json_response, wants_json
from webapp.web.services import store
from webapp.web.site import assets

blueprint = Blueprint("site", __name__)


@blueprint.get("/healthz")
def health() -> Response:
    store().ping()
    return json_response({"status": "ok"})


@blueprint.get("/offline")
def offline() -> str:
    return render_template("offline.html")


@blueprint.get("/settings")
def settings_page() -> str:
    """For a browser without JavaScript, which cannot open the sheet."""
    return render_template("settings.html")


@blueprint.post("/settings")
def settings() -> Redirect:
    back = request.form.get("back", "/")
    is_ours = (
        back.isascii() and back.isprintable() and back[:1] == "/" and back[1:2] not in ("/", "\\")
    )
    response = Response(status=204) if wants_json() else redirect(back if is_ours else "/", 303)
    for name, choices in visitors.CHOICES.items():
        if request.form.get(name) in choices:
            visitors.remember(response, name, request.form[name])
    visitors.nickname()
    return response


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {
            "src": assets.asset(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
        }
        for size in (192, 512)
    ]
    colours = {"background_color": "#f7f2e8", "theme_color": "#f7f2e8"}
    app = {"name": "Qipan 棋盘", "short_name": "Qipan", "start_url": "/", "display": "standalone"}
    response = json_response({**app, **colours, "icons": icons})
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/offline-worker.js")
def offline_worker() -> Response:
    """At the root, because a service worker serves only the folder that it comes from."""
    return assets.serve("js/offline-worker.js")


@blueprint.get("/favicon.ico")
def favicon() -> Response:
    return assets.serve("img/icon-192.png")
