import datetime
import re

import pytest

from tests.factories import log_games
from tests.records import party, record
from tests.support import text_of

RESULTS = {"W": "win", "D": "draw", "L": "loss"}


def page_of(client, game):
    return text_of(client.get(game.get_absolute_url()))


def test_a_childs_first_win_is_celebrated_though_a_parent_logs_it(ada, owner):
    lost = record("loss", player="Mia", me=False)
    *_, won = log_games(owner, [lost, lost, record("win", "flag", player="Mia", me=False)])
    page = page_of(ada, won)
    assert "Mia 1 – 2 Ben Mia is catching up" in page
    assert re.search("3 milestones for Mia! First victory .* First flag .* against Ben", page)
    assert "for Ben!" not in page


def test_the_loser_is_celebrated_too(ada, owner):
    *_, tenth = log_games(owner, [record("loss", opponent=f"p{number}") for number in range(10)])
    assert "A milestone for Ada! Earning your stripes" in page_of(ada, tenth)


def test_a_card_game_celebrates_each_of_its_players_and_has_no_running_score(ada, owner):
    (game,) = log_games(owner, [party("first_flag", "LLW", "001")])
    page = page_of(ada, game)
    assert re.search("3 milestones for Cas!.* for Ada!.* for Ben!", page)
    assert "Wins up to this game" not in page


@pytest.mark.parametrize(
    ("results", "words"),
    [
        ("L", "Ada 0 – 1 Ben Ben takes the lead"),
        ("LW", "Ada 1 – 1 Ben Ada draws level"),
        ("WLD", "Ada 1 – 1 Ben All square"),
        ("WD", "Ada 1 – 0 Ben Ada stays in the lead"),
        ("WWL", "Ada 2 – 1 Ben Ben is catching up"),
        ("LWW", "Ada 2 – 1 Ben Ada takes the lead"),
        ("WWWW", "4 wins in a row for Ada!"),
    ],
)
def test_the_running_score_says_what_the_game_changed(ada, owner, results, words):
    games = log_games(owner, [record(RESULTS[letter]) for letter in results])
    assert words in page_of(ada, games[-1])


def test_a_games_page_leaves_out_later_games_and_puts_ratings_last(ada, owner):
    later = record("loss", date=datetime.date(2024, 3, 9))
    games = log_games(owner, [later, record("loss", opponent="Kim"), record(), record()])
    page = page_of(ada, games[3])
    assert re.search(
        r"Ada 2 – 0 Ben .* Ada has won 2 of 3 games\. Rating up by \d+, to 15\d\d\. "
        r"Ben has won 0 of 2 games\. Rating down by \d+, to 13\d\d\.",
        page,
    )
