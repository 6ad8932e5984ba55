import datetime

import pytest

from tests.factories import log_games
from tests.records import record
from tests.support import text_of

DAY = datetime.date(2024, 3, 9)


@pytest.mark.parametrize(
    ("also", "opening"),
    [
        (record("loss", date=DAY), "4 battles fought! Back for more after a loss 3×"),
        (
            record("loss", date=DAY, captured="marshal:1 bomb:2"),
            "3 pieces captured! Marshals captured 1 Bombs defused 2",
        ),
        (record("draw", date=DAY, moves=412), "Held out for a draw! Moves in the longest battle"),
        (record("win", "flag", date=DAY), "A win to remember! Wins by the flag 1 Back"),
    ],
)
def test_a_year_of_losses_opens_with_what_went_well(ada, owner, also, opening):
    log_games(owner, [also, *[record("loss", date=DAY)] * 3])
    page = text_of(ada.get("/review/"))
    assert f"Ada’s 2024 in Stratego Share {opening}" in page
    assert "Rating" not in page


def test_a_good_year_shows_its_streak_and_its_rise_in_rating(ada, owner):
    log_games(owner, [record(date=DAY)] * 2)
    opening = "2 wins to remember! Most wins in a row 2 Rating points gained +"
    assert opening in text_of(ada.get("/review/"))


def test_a_year_has_the_milestones_of_that_year_alone(ada, owner):
    log_games(owner, [record("draw", date=DAY.replace(year=2023)), record(date=DAY)])
    page = text_of(ada.get("/review/"))
    assert "First victory" in page
    assert "Reporting for duty" not in page
