"""Cutting one browser off from the live server.

Playwright's own offline mode lets requests through for a moment after a page that came from the
service worker. So the server also hangs up on that browser, which it knows by a cookie.
"""

from django.core.servers.basehttp import WSGIRequestHandler

_cut_off = set()
_parse_request = WSGIRequestHandler.parse_request


def go_offline(page):
    _cut_off.update(_marks_of(page))
    page.context.set_offline(True)


def go_online(page):
    _cut_off.difference_update(_marks_of(page))
    page.context.set_offline(False)


def parse_unless_cut_off(handler):
    """Stands in for `parse_request`, after which the server answers only if this is true."""
    if not _parse_request(handler):
        return False
    if any(mark in handler.headers.get("Cookie", "") for mark in list(_cut_off)):
        handler.close_connection = True
        return False
    return True


def _marks_of(page):
    return {cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken"}
