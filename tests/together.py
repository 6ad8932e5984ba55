"""For the tests of friends and clubs."""

import datetime
import re

from tests.records import record

DAY = datetime.date(2024, 3, 9)


def log_in_club(client, club, **fields):
    fields = {"log": club.log_id, "opponent": "Ben", "result": "win", "date": DAY} | fields
    assert client.post("/games/new/", fields).status_code == 302
    return club.log.games.latest("pk")


def bens(result="loss", ending="unknown", **details):
    """Ada's game against Ben as it stands in Ben's log, where she keeps the first seat."""
    return record(result, ending, player="Ben", opponent="Ada", **details).swapped()


def press(client, offer, button="accept"):
    return client.post(f"/inbox/{offer.pk}/{button}/", {"facts": offer.facts})


def undo(client, page):
    """Presses Undo in the message on that page."""
    (url,) = re.findall(r'action="(/inbox/answered/[^"]+)"', page.text)
    return client.post(url, follow=True)


def days(number):
    return [DAY + datetime.timedelta(5 * step) for step in range(number)]
