"""Shows a failure: as JSON to programs, and as a page to people."""

from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import MethodNotAllowed

from webapp.web.http.bodies import json_response, wants_json
from webapp.web.http.errors import as_http_error
from webapp.web.http.visitors import language


def _respond(error: Exception) -> Response:
    problem = as_http_error(error)
    said = problem.message.render(language())
    for_program = request.path.startswith(("/api/", "/ws/", "/healthz"))
    if for_program or request.is_json or wants_json():
        response = json_response({"error": {"code": problem.code, "message": said}})
    else:
        response = make_response(render_template("error.html", problem=problem, said=said))
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(error.valid_methods or ())
    return problem.stamp(response)


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _respond)
