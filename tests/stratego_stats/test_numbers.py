"""Counts read as people write them: with a thousands separator, and in the singular for one."""

import datetime
import re

import pytest

from games.importing.services import upload
from games.services import add_games
from players.access import player_in
from tests.factories import log_games
from tests.records import record
from tests.support import figures_text, text_of

DAY = datetime.date(2024, 3, 9)
WINS = 1_001
# Four digits in a row may only be a year or a rating, and neither comes near these counts.
UNGROUPED = re.compile(r"\b(?:100\d|[3-9]\d{3}|\d{5,})\b")


def many_wins(**details):
    return [record(date=DAY, colour="red", lost="scout:4", moves=3000, **details)] * WINS


@pytest.mark.slow
def test_large_counts_have_the_languages_separator_and_years_and_ratings_have_none(
    ada, owner, club
):
    *_, last = log_games(owner, many_wins())
    club_games = {str(n): game for n, game in enumerate(many_wins(opponent="Gus"))}
    add_games(me=player_in(owner, club.log), records=club_games)
    sheet = "player,opponent,winner\n" + "Ada,Kim,Ada\n" * WINS
    ada.post("/shares/new/versus/?opponent=Ben")
    owner.shares.update(views=WINS)
    paths = [
        *("/", "/leaderboard/", "/figures/", "/rivals/", "/progress/"),
        *("/games/", "/review/", "/players/", "/versus/?opponent=Ben", "/shares/"),
        *("/insights/?by=month", "/insights/?by=place", "/insights/games/"),
        *(club.get_absolute_url() + page for page in ("", "standings/", "cross-table/")),
        last.get_absolute_url(),
        owner.shares.get().get_absolute_url(),
        upload(user=owner, files=[("games.csv", sheet.encode())]).get_absolute_url(),
    ]
    for language, wins in (("en", "1,001"), ("nl", "1.001")):
        for path in paths:
            page = text_of(ada.get(path, headers={"Accept-Language": language}))
            assert wins in page, path
            assert UNGROUPED.findall(page) == [], path
    figures = figures_text(ada)
    assert "Mar 2024" in figures
    rating = ada.get("/?player=Ada").context["selection"].rating.points
    assert figures.count(str(rating)) >= 2  # as a figure, and in its chart's table


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["1 minute on average", "1 move on average", "1 of 1 point "]),
        ("nl", ["Gemiddeld 1 minuut", "Gemiddeld 1 zet,", "1 van 1 punt "]),
    ],
)
def test_one_is_singular(ada, owner, language, phrases):
    log_games(owner, [record(moves=1, minutes=1), *[record(opponent="Sam")] * 2])
    headers = {"Accept-Language": language}
    pages = " ".join(figures_text(ada, query, headers=headers) for query in ("", "?opponent=Ben"))
    assert [phrase for phrase in phrases if phrase not in pages] == []
