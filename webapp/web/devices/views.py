"""The page of a visitor's devices: links, the recovery code, signing in, merging and removing."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.store.devices import Device, DeviceStore
from webapp.text import msg
from webapp.web.devices.codes import hash_of, new_code
from webapp.web.http.bodies import json_response
from webapp.web.http.errors import HttpError
from webapp.web.http.visitors import device, hashed, spend, spend_storage, visitor
from webapp.web.services import services, store
from webapp.web.site.links import LINK_LIFE, public_address, qr_code

blueprint = Blueprint("devices", __name__, url_prefix="/devices")
_STORAGE_COST = 5000  # Bytes, which limits how many rows an address can add.
_SYSTEMS = re.compile("iPhone|iPad|Android|Windows|Mac|Linux(?!.*Android)")
_BROWSERS = {"MicroMessenger": "WeChat", "Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox"}
_BROWSERS |= {"CriOS": "Chrome", "Chrome": "Chrome", "Safari": "Safari"}
_NO_SUCH_CODE = msg(
    "This is not a code that works. A link works once, within 15 minutes, and a recovery code "
    "until a new one is made or its devices are removed."
)


def _store() -> DeviceStore:
    return store().devices


def this_device() -> Device:
    agent = request.user_agent.string[:300]
    browsers = [name for word, name in _BROWSERS.items() if word in agent]
    name = " · ".join([*_SYSTEMS.findall(agent)[:1], *browsers[:1]])
    return Device(device(), name, services().registry.now())


def _new_code() -> str:
    spend("devices")
    spend_storage(_STORAGE_COST)
    return new_code()


def _other_devices() -> list[Device]:
    return [each for each in _store().listed(visitor()) if each.id != device()]


def _merge_token(source: str) -> str:
    """It names both visitors, so that a stale page cannot merge what it did not show."""
    return hashed(f"{device()} {source} {visitor()}")


@blueprint.get("")
def page() -> str:
    others = _other_devices()
    codes = _store().recovery_codes(visitor())
    aside = _store().set_aside(device())
    ids = {device(), *(each.id for each in others)}
    return render_template(
        "devices/page.html",
        this=this_device(),
        others=others,
        set_aside=aside and any(aside.holdings) and aside.holdings,
        merge_token=aside and _merge_token(aside.visitor),
        recovery_codes=codes,
        only_holders={code.only_holder(ids) for code in codes},
        address=public_address("/"),
    )


@blueprint.post("/link")
def make_link() -> Response:
    code = _new_code()
    now = services().registry.now()
    _store().add_link(this_device(), hash_of(code), now, now + LINK_LIFE)
    # A fragment is not sent with the request, so no proxy's log holds it.
    link = f"{public_address(url_for('.join_page'))}#{code}"
    return json_response({"link": link, "qr": qr_code(link)})


@blueprint.post("/recovery-code")
def make_recovery_code() -> Response:
    code = _new_code()
    _store().replace_recovery_code(this_device(), hash_of(code), services().registry.now())
    return json_response({"code": code})


@blueprint.get("/join")
def join_page() -> str:
    return render_template("devices/join.html")


@blueprint.post("/join")
def join() -> Response:
    spend("devices")
    code = hash_of(request.form.get("code", ""))
    if not (before := _store().join(this_device(), code, services().registry.now())):
        raise HttpError(410, "gone", _NO_SUCH_CODE)
    is_new = _store().visitor_of(device()) != before
    if is_new:
        services().registry.visitor_changed(before)
    return redirect(url_for(".page", joined="now" if is_new else "before"), 303)


@blueprint.post("/merge")
def merge() -> Response:
    spend("devices")
    aside = _store().set_aside(device())
    target = visitor()
    is_as_shown = aside and request.form.get("token") == _merge_token(aside.visitor)
    if not (aside and is_as_shown and _store().merge(device(), aside.visitor, target)):
        said = msg("This page is out of date, so nothing was added. Reload it.")
        raise HttpError(409, "conflict", said)
    for each in (aside.visitor, target):
        services().registry.visitor_changed(each)
    return redirect(url_for(".page", done="merged"), 303)


@blueprint.post("/remove")
def remove() -> Response:
    spend("devices")
    before = visitor()
    removed = request.form.get("device", "")
    if not _store().remove(device(), removed):
        return redirect(url_for(".page"), 303)
    services().registry.visitor_changed(before)
    return redirect(url_for(".page", done="left" if removed == device() else "removed"), 303)
