"""At what address can another device reach this server?"""

import ipaddress
import os
import re
from urllib.parse import urlsplit

import ifaddr

_EVERY_INTERFACE = ("0.0.0.0", "::", "")
# Windows gives an adapter's description in place of its name.
_VIRTUAL = re.compile(
    r"(?i)^(?:docker|br-|veth|virbr|vmnet|vbox)|virtual|vmware|hyper-v|\btap\b|vpn"
)


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or "localhost"
        return (
            host == "localhost"
            or host in _EVERY_INTERFACE
            or ipaddress.ip_address(host).is_loopback
        )
    except ValueError:
        return False


def home_network_address() -> str | None:
    if os.environ.get("QIPAN_IN_CONTAINER"):  # The image sets it: its addresses are not the host's.
        return None
    candidates = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
    return min(candidates)[2] if candidates else None


def reachable_origin(url: str, listening_on: str) -> str:
    """`url`'s origin; on the home network if it names only this machine but need not."""
    origin = url.rstrip("/")
    if (
        listening_on in _EVERY_INTERFACE
        and is_loopback(url)
        and (address := home_network_address())
    ):
        parts = urlsplit(url)
        port = parts.netloc.rpartition("]")[2].partition(":")[2]
        return f"{parts.scheme}://{address}{':' if port else ''}{port}"
    return origin
