import pytest

from tests.games.importing.steps import bring, confirm, upload
from tests.support import text_of

SHEET = "date,opponent,winner\n2024-03-09,Ben,me\n2024-03-10,Ben,draw\n2024-03-11,Cas,Cas\n"


def test_the_preview_leads_with_the_outcome_and_a_few_games_in_words(ada):
    page = text_of(ada.get(upload(ada, SHEET)))
    assert "3 games. You won 1, drew 1 and lost 1. 9 March 2024: You beat Ben" in page


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (SHEET, "Your log has all of these games already"),
        ("date,opponent,winner\n2999-03-19,Ben,me\n", "Every game is impossible or unreadable"),
        ("Game,Opponent,Result\nChess,Ben,W\n", "Everything is left out"),
        ("hello", "No games could be read"),
    ],
)
def test_it_says_why_nothing_is_added_before_and_after(ada, content, why):
    bring(ada, SHEET)
    url = upload(ada, content)
    for page in (ada.get(url), confirm(ada, url), ada.get("/jobs/")):
        assert why in text_of(page)
        assert "0 games" not in text_of(page)


def test_undoing_says_that_friends_keep_their_copies(ada):
    url = bring(ada, SHEET)
    assert "Friends and clubs keep the copies" in text_of(ada.get(url))
    assert "Friends and clubs keep the copies" in text_of(ada.post(f"{url}undo/", follow=True))
