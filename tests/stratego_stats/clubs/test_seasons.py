import re
from html import unescape

import pytest

from games.services import add_games
from players.access import player_in
from stratego_stats.clubs.seasons import seasons_of, standings
from stratego_stats.sharing.models import Share
from tests.events import make_event, play_out
from tests.records import record
from tests.support import text_of
from tests.together import DAY


def play(owner, club, games):
    """ "A>B" is a win of A, and "A=B" a draw."""
    records = {}
    for number, game in enumerate(games.split()):
        first, sign, second = re.split("([>=])", game)
        result = "win" if sign == ">" else "draw"
        records[str(number)] = record(result, player=first, opponent=second, me=False, date=DAY)
    add_games(me=player_in(owner, club.log), records=records)


@pytest.mark.parametrize(
    ("games", "top"),
    [
        ("B>A A>C D>B", [(1, "B", "Ahead on the games between them"), (2, "A", "")]),
        ("B>C A=D A=E", [(1, "B", "Ahead on more wins"), (2, "A", "")]),
        ("A>B B>C C>A", [(1, "A", ""), (1, "B", ""), (1, "C", "")]),
    ],
)
def test_equal_points_are_ordered_by_the_stated_rules(owner, club, games, top):
    play(owner, club, games)
    table = standings(seasons_of(club)[0])
    assert [(row.place, row.name, str(row.why_ahead)) for row in table][: len(top)] == top


def test_the_cross_table_and_its_links_follow_the_season(ada, club, season):
    url = f"{club.get_absolute_url()}cross-table/"
    assert "Ada 0–0–1 3–0–0 =Kid" in text_of(ada.get(url))
    earlier = ada.get(f"{url}?season=2023")
    assert "Ben 1–0–0 Ada 0–0–1" in text_of(earlier)
    versus = unescape(re.search(r'href="(/versus/[^"]+)"', earlier.text)[1])
    assert re.search(r"Ben .* 1 ?– ?0 Ada", text_of(ada.get(versus)))


def test_the_cross_table_has_a_whole_club_and_a_huge_one_in_groups(ada, owner, club):
    play(owner, club, " ".join(f"A{number}>B{number}" for number in range(26)))
    page = ada.get(f"{club.get_absolute_url()}cross-table/")
    assert len(page.context["grid"].rows) == 50
    assert f'name="season" value="{DAY.year}"' in page.text


def test_a_shared_season_lists_its_tournaments_and_hides_names_at_first(
    ada, ben, client, owner, club, season
):
    event = make_event(owner, club, ["Ada", "Ben", "Cas", "Dirk"], first_day=DAY, last_day=DAY)
    play_out(event)
    own_page = f"{club.get_absolute_url()}standings/"
    assert "4 players Won by Ada" in text_of(ada.get(own_page))
    assert "Spring Open" not in ada.get(f"{own_page}?season=2023").text

    choices = ben.post(f"/shares/new/season/{club.uuid}/?season={DAY.year}")["Location"]
    link = Share.objects.get().link
    page = client.get(link)
    assert "Won by Player 1" in text_of(page)
    assert not re.search(f"Ada|Kid|Dirk|/figures/|{event.uuid}", page.text)
    assert client.get(f"{link}card.png").status_code == 200
    ben.post(f"{choices}change/", {"show_names": "on", "frozen": "on"})
    assert "Won by Ada" in text_of(client.get(link))
    assert f"The {DAY.year} standings of Kitchen" in text_of(ben.get("/shares/"))


def test_a_season_without_games_is_not_shared(ada, club, season):
    page = ada.post(f"/shares/new/season/{club.uuid}/?season=1999", follow=True)
    assert "that season has no games" in text_of(page)
    assert not Share.objects.exists()
