"""The app factory."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.web import assets, errors, guards, templating, visitors
from webapp.web.files import TEMPLATES
from webapp.web.services import Services
from webapp.web.views import (
    checker_api,
    checker_page,
    game_page,
    games_api,
    history,
    lobby,
    site,
    sockets,
)

MAX_ORDINARY_BODY = 256 * 1024


def create_app(services: Services) -> Flask:
    app = Flask("webapp", static_folder=None, template_folder=TEMPLATES)
    app.extensions["qipan"] = services
    app.config["MAX_CONTENT_LENGTH"] = MAX_ORDINARY_BODY
    for part in (guards, visitors, errors, assets, templating, sockets):
        part.install(app)
    for view in (site, lobby, history, game_page, checker_page, games_api, checker_api):
        app.register_blueprint(view.blueprint)
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)  # Compiled now, rather than while moves wait.
    if hops := services.settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1)  # type: ignore[method-assign]
    return app
