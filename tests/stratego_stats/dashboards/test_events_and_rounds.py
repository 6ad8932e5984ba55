"""A game's event and round in filters, Insights, links and the API."""

import pytest

from games.forms.filters import GameFilter
from players.access import own_player
from stratego_stats.sharing import services as sharing
from tests.factories import log_games
from tests.records import record
from tests.support import text_of


@pytest.fixture
def games(owner):
    return log_games(
        owner,
        [
            record("win", event="Café Open", round=10),
            record("loss", event="CAFÉ OPEN", round=2),
            record("win", event="Café Open", round=10),
            record("win", event="Winter Cup", round=1),
            record("draw"),
        ],
    )


def count(client, query):
    return client.get(f"/api/v1/games?{query}").json()["count"]


def test_the_filter_takes_a_name_in_any_case_and_an_unknown_one_gives_no_games(ada, games):
    assert count(ada, "event=café  open") == 3
    assert count(ada, "event=Open") == 0
    assert ada.get("/api/v1/stats?event=Winter Cup").json()["wins"] == 1


def test_the_filter_takes_a_round(ada, games):
    assert count(ada, "event=Café Open&round=10") == 2
    assert ada.get("/api/v1/stats?round=2").json()["losses"] == 1
    assert "Round: type a whole number" in text_of(ada.get("/games/?round=final"))


def test_the_list_has_a_chip_for_it_and_finds_it_by_search(ada, games):
    assert "Tournament: Winter Cup" in text_of(ada.get("/games/?event=Winter Cup"))
    found = ada.get("/games/?q=winter").text
    assert [game.get_absolute_url() in found for game in games] == [False] * 3 + [True, False]


def test_only_a_log_with_a_tournament_is_offered_the_filter(ada, owner):
    log_games(owner, [record()])
    assert 'name="event"' not in ada.get("/games/").text
    log_games(owner, [record(event="Winter Cup")])
    page = ada.get("/games/").text
    assert 'name="event"' in page
    assert '<option value="Winter Cup">' in page


def test_insights_group_by_event_and_by_round_in_its_order(ada, games):
    def groups(by):
        found = ada.get(f"/insights/?metric=games&by={by}").context["answer"]
        assert found.left_out[0].text.startswith("1 game ")
        return found.groups

    assert [(g.name, g.games) for g in groups("event")] == [("Café Open", 3), ("Winter Cup", 1)]
    rounds = groups("round")
    assert [(g.name, g.games) for g in rounds] == [("Round 1", 1), ("Round 2", 1), ("Round 10", 2)]
    assert len(ada.get(rounds[2].url).context["rows"]) == 2


def test_a_link_names_only_the_tournament_of_its_filter_and_not_with_names_hidden(
    client, ada, owner, games
):
    def link(kind, **query):
        chosen = GameFilter(query, me=own_player(owner))
        return sharing.share_figures(maker=owner, kind=kind, chosen=chosen)

    assert "Winter Cup" not in client.get(link("stats").link).text
    versus = link("versus", event="café open", opponent="Ben")
    assert "Tournament: café open" in text_of(client.get(versus.link))
    assert "Ada 2–1 Ben" in text_of(ada.get("/shares/"))
    sharing.change_choices(share=versus, show_names=False)
    page = text_of(client.get(versus.link))
    assert "in one tournament" in page
    assert "café" not in page.casefold()


def test_a_program_that_knows_no_events_takes_no_game_out_of_one(ada, owner, games):
    url = f"/api/v1/games/{games[3].uuid}"
    game = ada.get(url).json()
    assert (game.pop("event"), game.pop("round")) == ("Winter Cup", 1)
    kept = ada.put(url, game | {"moves": 99}, "application/json").json()
    assert (kept["event"], kept["round"], kept["moves"]) == ("Winter Cup", 1, 99)
    cleared = ada.put(url, kept | {"event": None, "round": None}, "application/json").json()
    assert (cleared["event"], cleared["round"]) == (None, None)
