import html
import os
import re
from contextlib import contextmanager
from html.parser import HTMLParser

import pytest

from players.models import Log
from stratego_stats.dashboards.pages import PARTS
from tests.commits import rolled_back


def missing(reason):
    """Skip, except in CI, which must have everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def text_of(response):
    """What a reader sees, on one line."""
    markup = re.sub(r"<(script|datalist|template).*?</\1>", " ", response.text, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def links_in(response, starting="/"):
    found = map(html.unescape, re.findall(r'<a [^>]*href="([^"]+)"', response.text))
    return [link for link in found if link.startswith(starting)]


class _FormReader(HTMLParser):
    def __init__(self, form_id):
        super().__init__()
        self.form_id = form_id
        self.inside = False
        self.open = None
        self.values = {}

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("id") == self.form_id
        elif not self.inside:
            return
        elif tag in ("select", "textarea") and "name" in attrs:
            self.open = (tag, attrs["name"])
            self.values[attrs["name"]] = [""] if tag == "textarea" else []
        elif tag == "option" and self.open:
            if "selected" in attrs or not self.values[self.open[1]]:
                self.values[self.open[1]] = [attrs["value"]]
        elif tag == "input" and "name" in attrs:
            is_box = attrs.get("type") in ("radio", "checkbox")
            if "checked" in attrs or not is_box:
                value = attrs.get("value", "on" if is_box else "")
                self.values.setdefault(attrs["name"], []).append(value)

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if self.open and tag == self.open[0]:
            self.open = None


def form_values(response, form_id="game-form"):
    """What a browser would send for the form as it stands."""
    reader = _FormReader(form_id)
    reader.feed(response.text)
    return {name: found[0] if len(found) == 1 else found for name, found in reader.values.items()}


@contextmanager
def undone_afterwards():
    """For one example of a property test, since all its examples share one database."""
    with rolled_back():
        for log in Log.objects.all():
            log.begin_write()  # or what is kept of one example would be served in the next
        yield


def figures_text(client, query="", **options):
    """What a reader sees in all the parts of a player's page."""
    pages = (client.get(f"/{part.key}/{query}", **options) for part in PARTS)
    return " ".join(text_of(page) for page in pages)
