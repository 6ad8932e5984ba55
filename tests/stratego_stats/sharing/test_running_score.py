import datetime

import pytest

from stratego_stats.sharing.models import Share
from tests.factories import log_games
from tests.records import party, record
from tests.support import text_of

EARLIER = datetime.date(2024, 1, 1)
LATER = datetime.date(2024, 6, 1)


@pytest.fixture(autouse=True)
def earlier_games(owner):
    log_games(owner, [record("loss", opponent="Benedict", date=EARLIER)] * 2)


def seen(client, link):
    return client.get(link.link).text, client.get(f"{link.link}card.png").content


def test_a_games_page_tags_and_card_carry_the_running_score(client, owner, share, game):
    link = share(game)
    page, card = seen(client, link)
    assert "Ada 1 – 2 Benedict Ada is catching up" in text_of(client.get(link.link))
    assert 'Running score: Ada 1–2 Benedict">' in page
    log_games(owner, [record(opponent="Benedict", date=EARLIER)])
    assert seen(client, link)[1] != card


def test_the_winner_stands_first_in_the_score_as_on_the_card(client, owner, share):
    link = share(owner.own_log.games.order_by("pk")[1])
    assert "Running score: Benedict 2–0 Ada" in client.get(link.link).text


def test_a_games_link_tells_nothing_of_later_games(client, owner, share, game):
    link = share(game)
    page = text_of(client.get(link.link))
    card = seen(client, link)[1]
    log_games(owner, [record(opponent="Benedict", date=day) for day in (game.date, LATER)])
    assert text_of(client.get(link.link)) == page
    assert seen(client, link)[1] == card


def test_the_score_hides_a_hidden_name_and_its_initial(client, share, game):
    page, _card = seen(client, share(game, show_score="on"))
    assert "Running score: Ada 1–2 Opponent" in page
    assert "Benedict" not in page
    assert 'data-initials="B"' not in page


@pytest.mark.parametrize("made", ["with the choice off", "before there was the choice"])
def test_a_link_without_the_score_tells_nothing_of_other_games(client, owner, share, game, made):
    if made == "with the choice off":
        link = share(game, show_names="on")
    else:
        player = game.sides.first().player
        link = Share.objects.create(
            log=game.log, maker=owner, kind="game", game=game, player=player
        )
    page, card = seen(client, link)
    assert "Running score" not in page
    log_games(owner, [record(opponent="Benedict", date=EARLIER)])
    assert seen(client, link)[1] == card


def test_a_card_game_of_three_has_no_score_to_choose(ada, owner, share):
    (game,) = log_games(owner, [party("first_flag", "WLL", "100")])
    page = text_of(ada.get(share(game).get_absolute_url()))
    assert "running score" not in page.lower()


def test_a_shared_year_opens_with_what_went_well_and_has_no_milestones(client, share):
    page = text_of(client.get(share("year/?year=2024").link))
    assert page.index("2 battles fought!") < page.index("Losses 2")
    assert "Reporting for duty" not in page


def test_a_year_of_one_lost_game_has_a_card(client, owner, share):
    log_games(owner, [record("loss", date=EARLIER.replace(year=2020))])
    response = client.get(f"{share('year/?year=2020').link}card.png")
    assert response.content.startswith(b"\x89PNG")
