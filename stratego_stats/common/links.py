"""Handing a link to someone."""

import ipaddress
from typing import Literal
from urllib.parse import quote, urlsplit

import segno
from django.conf import settings
from django.utils.safestring import SafeString

_HOME_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal")


def reach() -> Literal["computer", "network", "world"]:
    """From where the site's links can be opened, going by its address."""
    host = urlsplit(settings.SITE_URL).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        return "network" if "." not in host or host.endswith(_HOME_SUFFIXES) else "world"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "world" if address.is_global else "network"


def mailto(subject: str, body: str) -> str:
    lines = "\r\n".join(body.splitlines())
    return f"mailto:?subject={quote(subject, safe='')}&body={quote(lines, safe='')}"


def qr_code(link: str) -> SafeString:
    # Dark on light in either theme, since some cameras cannot read the reverse.
    return SafeString(segno.make(link, error="m").svg_inline(omitsize=True, light="#fff"))
