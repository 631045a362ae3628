"""Links that are meant for another device."""

import segno
from flask import request

from webapp.web.server.addresses import reachable_origin
from webapp.web.services import services

LINK_LIFE = 15 * 60 * 1000  # Of a private link.


def public_address(path: str) -> str:
    """As another device can open it, if there is such an address."""
    return reachable_origin(request.host_url, services().settings.host) + path


def qr_code(text: str) -> str:
    return str(segno.make(text, micro=False).svg_inline(omitsize=True, light="#fff", border=3))
