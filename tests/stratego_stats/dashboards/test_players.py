import pytest

from players.services import set_archived
from tests.factories import log_games
from tests.records import party, record
from tests.support import text_of


@pytest.fixture
def gus_is_archived(owner):
    log_games(owner, [record("loss", opponent="Gus", colour="red")] * 3 + [record()])
    set_archived(player=owner.own_log.players.get(name="Gus"), is_archived=True)


def test_an_archived_player_is_no_nemesis(ada, gus_is_archived):
    assert "Nemesis" not in text_of(ada.get("/rivals/"))


def test_filtering_by_an_archived_player_finds_their_games(ada, gus_is_archived):
    page = ada.get("/players/?opponent=Gus")
    assert [(line.record.name, line.record.tally) for line in page.context["players"]] == [
        ("Gus", (0, 0, 3))
    ]
    for path in ("/", "/games/", "/insights/", "/versus/"):
        assert "No game fits" not in text_of(ada.get(f"{path}?opponent=Gus"))


def test_a_filter_that_finds_only_the_archived_says_so(ada, gus_is_archived):
    page = text_of(ada.get("/players/?colour=red"))
    assert "Everyone else in these games is archived. Archived Gus" in page


@pytest.mark.parametrize("query", ["", "?ruleset=dvorak"])
def test_someone_who_has_played_only_card_games_shows_those(ada, owner, query):
    log_games(owner, [party("first_flag", "WLL", "100"), party("first_flag", "LLW", "001")])
    page = text_of(ada.get(f"/players/{query}"))
    assert "Ben – Won 0 of 2 card games Cas – Won 1 of 2 card games" in page
    assert "0 0 0" not in page
