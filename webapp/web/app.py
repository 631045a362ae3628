"""The app factory."""

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.paths import TEMPLATES
from webapp.web.analysis import api as analysis_api
from webapp.web.analysis import board_api
from webapp.web.analysis import page as analysis_page
from webapp.web.clubs import homework, live_lessons, members, tournament_pages, tournaments
from webapp.web.clubs import views as clubs
from webapp.web.course import views as course
from webapp.web.devices import views as devices
from webapp.web.http import guards, hosts, memory, visitors
from webapp.web.play import api as games_api
from webapp.web.play import computer, game_page, history_page, lobby, seat_links, sockets, turns
from webapp.web.practice import judging, rated
from webapp.web.practice import views as practice
from webapp.web.services import Services
from webapp.web.site import assets, error_page, pages, templating
from webapp.web.studies import api as studies_api
from webapp.web.studies import pages as study_pages

MAX_ORDINARY_BODY = 256 * 1024


def create_app(services: Services) -> Flask:
    app = Flask("webapp", static_folder=None, template_folder=TEMPLATES)
    app.extensions["qipan"] = services
    app.config["MAX_CONTENT_LENGTH"] = MAX_ORDINARY_BODY
    for part in (hosts, memory, guards, visitors, error_page, assets, templating, sockets):
        part.install(app)
    playing = lobby, history_page, game_page, seat_links, turns, games_api, computer
    studying = analysis_page, analysis_api, board_api, study_pages, studies_api
    learning = practice, judging, rated, course
    teaching = clubs, members, homework, live_lessons, tournaments, tournament_pages
    for view in (pages, devices, *playing, *studying, *learning, *teaching):
        app.register_blueprint(view.blueprint)
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache()
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)  # Compiled now, rather than while moves wait.
    if hops := services.settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1)  # type: ignore[method-assign]
    return app
