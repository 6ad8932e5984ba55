"""A rating for each ruleset beside the overall one, and games at a handicap."""

import datetime
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import services
from games.forms.filters import GameFilter
from players.access import own_player, player_in
from stratego_stats.dashboards.figures import ruleset_ratings
from stratego_stats.dashboards.figures.ratings import SHOWN, Ratings
from stratego_stats.sharing.models import Share
from tests.factories import GameFactory, edit, games_of, log_games
from tests.records import any_game, army, record
from tests.support import links_in, text_of, undone_afterwards

DAY = datetime.date(2024, 3, 9)
NO_MARSHAL = (army(marshal=0), None)
CLASSIC_WINS = [record("win", date=DAY)] * 12
BARRAGE_LOSSES = [record("loss", ruleset="barrage", date=DAY)] * 10
HANDICAP_LOSSES = [record("loss", armies=NO_MARSHAL, date=DAY)] * 3
LEFT_OUT = "Games at a handicap are left out, also from the ratings."


def points(games, player="Ada"):
    """The rating that follows from those games and no others."""
    ratings = Ratings(SHOWN)
    for game in games:
        ratings.play("Ada", "Ben", float(game.sides[0].result == "win"), game.date)
    return ratings.rating(player).points


@pytest.fixture
def two_rulesets(owner):
    return log_games(owner, CLASSIC_WINS + BARRAGE_LOSSES)


@pytest.fixture
def with_handicaps(owner, two_rulesets):
    return log_games(owner, HANDICAP_LOSSES)


def test_each_rulesets_rating_stands_beside_the_overall_one(ada, two_rulesets):
    page = text_of(ada.get("/figures/"))
    assert f"{points(CLASSIC_WINS + BARRAGE_LOSSES)} ±" in page
    assert f"Classic {points(CLASSIC_WINS)} Barrage {points(BARRAGE_LOSSES)}" in page


def test_a_head_to_head_has_both_players_and_a_filter_keeps_its_own_ruleset(ada, two_rulesets):
    classic = f"{points(CLASSIC_WINS)} Classic {points(CLASSIC_WINS, 'Ben')}"
    assert classic in text_of(ada.get("/versus/?opponent=Ben"))
    page = text_of(ada.get("/versus/?opponent=Ben&ruleset=barrage"))
    assert f"{points(BARRAGE_LOSSES)} Barrage {points(BARRAGE_LOSSES, 'Ben')}" in page
    assert classic not in page


def test_the_list_of_players_gives_the_chosen_rulesets_rating(ada, two_rulesets):
    assert "?ruleset=barrage" in links_in(ada.get("/players/"), "?")
    overall = points(CLASSIC_WINS + BARRAGE_LOSSES, "Ben")
    both = f"Ben {points(BARRAGE_LOSSES, 'Ben')} ({overall})"
    assert both in text_of(ada.get("/players/?ruleset=barrage"))


def test_a_log_needs_ten_games_each_of_two_board_rulesets(ada, owner):
    log_games(owner, CLASSIC_WINS + BARRAGE_LOSSES[:9] + [record(ruleset="dvorak")] * 10)
    assert "Rating by ruleset" not in text_of(ada.get("/figures/"))
    assert ada.get("/api/v1/stats").json()["ruleset_ratings"] == {}
    log_games(owner, BARRAGE_LOSSES[9:])
    assert "Rating by ruleset" in text_of(ada.get("/figures/"))
    assert ada.get("/api/v1/stats").json()["ruleset_ratings"] == {
        "classic": points(CLASSIC_WINS),
        "barrage": points(BARRAGE_LOSSES),
    }


def test_the_chart_has_a_line_for_each_ruleset_from_its_first_game(ada, two_rulesets):
    overall, classic, barrage = ada.get("/progress/").context["rating_chart"].series
    assert overall.values[-1] == points(CLASSIC_WINS + BARRAGE_LOSSES)
    assert classic.values == [points(CLASSIC_WINS[:count]) for count in range(1, 23)]
    assert barrage.values == [None] * 12 + [points(BARRAGE_LOSSES[:n]) for n in range(1, 11)]


def test_a_games_page_gives_both_players_ratings_in_its_ruleset(ada, two_rulesets):
    page = text_of(ada.get(two_rulesets[13].get_absolute_url()))
    for player in ("Ada", "Ben"):
        assert f"In Barrage alone: {points(BARRAGE_LOSSES[:2], player)}." in page


def games_rated_for(client, path):
    with mock.patch.object(Ratings, "play", autospec=True, side_effect=Ratings.play) as play:
        client.get(path)
    return play.call_count


def test_a_ruleset_is_rated_only_when_shown_and_only_as_far_as_it_changed(ada, owner, two_rulesets):
    assert games_rated_for(ada, "/") == 22
    assert games_rated_for(ada, "/figures/") == 22
    GameFactory(owner=owner, date=DAY)
    assert games_rated_for(ada, "/figures/") == 2
    edit(owner, two_rulesets[12], ruleset="barrage", date=DAY, result="win")
    assert games_rated_for(ada, "/figures/") == 23 + 10


def test_a_page_does_not_wait_for_many_games_to_be_rated_again(
    ada, owner, two_rulesets, monkeypatch
):
    monkeypatch.setattr(ruleset_ratings, "MOST_RATED_AGAIN_AT_ONCE", 11)
    assert not links_in(ada.get("/figures/"), "?by_ruleset")
    edit(owner, two_rulesets[0], date=DAY, result="loss")
    assert games_rated_for(ada, "/figures/") == 22
    (link,) = links_in(ada.get("/figures/"), "?by_ruleset")
    classic = points([record("loss", date=DAY), *CLASSIC_WINS[1:]])
    assert f"Classic {classic}" in text_of(ada.get(f"/figures/{link}"))


def test_a_game_is_marked_when_its_armies_differ_in_worth(ada, owner):
    uneven, same_box = log_games(
        owner, [record(armies=NO_MARSHAL), record(armies=(army(scout=6), army(scout=6)))]
    )
    mark = '<span class="badge">Handicap</span>'
    for path in ("/games/", "/figures/", uneven.get_absolute_url()):
        assert ada.get(path).text.count(mark) == 1
    assert mark not in ada.get(same_box.get_absolute_url()).text


def test_the_filter_is_offered_only_while_the_log_has_such_a_game(ada, owner):
    field = 'name="handicap"'
    log_games(owner, [record(armies=(army(scout=6), army(scout=6)))])
    assert field not in ada.get("/games/").text
    game = GameFactory(owner=owner, armies=NO_MARSHAL)
    assert field in ada.get("/games/").text
    services.delete_game(game=game)
    assert field not in ada.get("/games/").text


@settings(max_examples=20)
@given(games=st.lists(any_game(), min_size=1, max_size=8))
def test_the_filter_leaves_out_exactly_the_marked_games(owner, games):
    with undone_afterwards():
        log_games(owner, games)
        me = own_player(owner)
        kept = GameFilter({"handicap": "without"}, me=me).games().in_order_of_play()
        even = [game for game in games_of(owner) if not game.is_at_a_handicap]
        assert [game.record(me) for game in kept] == even


def test_games_that_are_left_out_count_in_no_rating(ada, with_handicaps):
    everything = ada.get("/api/v1/stats").json()
    assert everything["ruleset_ratings"]["classic"] == points(CLASSIC_WINS + HANDICAP_LOSSES)
    even = ada.get("/api/v1/stats?handicap=without").json()
    assert (even["games"], even["rating"]) == (22, points(CLASSIC_WINS + BARRAGE_LOSSES))
    assert even["ruleset_ratings"]["classic"] == points(CLASSIC_WINS)
    assert ada.get("/api/v1/games?handicap=without").json()["count"] == 22


@pytest.mark.parametrize("path", ["figures", "progress", "versus", "players", "insights"])
def test_a_page_says_that_its_ratings_are_without_them(ada, with_handicaps, path):
    assert LEFT_OUT not in text_of(ada.get(f"/{path}/?opponent=Ben"))
    assert LEFT_OUT in text_of(ada.get(f"/{path}/?opponent=Ben&handicap=without"))


def test_another_value_of_the_filter_is_reported(ada, with_handicaps):
    assert "“yes” is not one of the choices." in text_of(ada.get("/games/?handicap=yes"))
    assert ada.get("/api/v1/stats?handicap=yes").status_code == 422


def test_the_chart_marks_them_and_offers_to_leave_them_out(ada, owner, with_handicaps):
    page = ada.get("/progress/")
    assert text_of(page).count("(at a handicap)") == 3
    (link,) = [link for link in links_in(page) if "handicap=without" in link]
    assert not any(ada.get(link).context["rating_chart"].marks)
    log_games(owner, [record(date=DAY, armies=NO_MARSHAL)] * 54)
    assert ada.get("/progress/").context["rating_chart"].marks[-1] == "2 games at a handicap"


def test_a_frozen_link_keeps_its_rulesets_ratings(ada, client, owner, with_handicaps):
    settings_page = ada.post("/shares/new/stats/?handicap=without")["Location"]
    link = Share.objects.get().link
    live = client.get(link).context["rating_chart"]
    ada.post(f"{settings_page}change/", {"frozen": "on"})
    log_games(owner, BARRAGE_LOSSES)
    frozen = client.get(link)
    assert frozen.context["rating_chart"] == live
    assert f"Classic {points(CLASSIC_WINS)}" in text_of(frozen)
    assert f"Barrage {points(BARRAGE_LOSSES)}" in text_of(frozen)
    assert LEFT_OUT in text_of(frozen)


@pytest.fixture
def ladder_url(owner, club):
    games = CLASSIC_WINS + BARRAGE_LOSSES + HANDICAP_LOSSES
    records = {str(number): game for number, game in enumerate(games)}
    services.add_games(me=player_in(owner, club.log), records=records)
    return club.get_absolute_url()


def test_a_club_has_a_ladder_for_each_ruleset(ada, ladder_url):
    def top(query):
        rung = ada.get(ladder_url + query).context["rungs"][0]
        return rung.name, rung.rating.points, rung.tally.games

    assert links_in(ada.get(ladder_url), "?") == [
        "?",
        "?ruleset=classic",
        "?ruleset=barrage",
        "?handicap=without",
    ]
    assert top("?ruleset=barrage") == ("Ben", points(BARRAGE_LOSSES, "Ben"), 10)
    assert top("?ruleset=classic&handicap=without") == ("Ada", points(CLASSIC_WINS), 12)
    assert "No game counts for this ladder" in text_of(ada.get(f"{ladder_url}?ruleset=duel"))
    assert "“chess” is not one of the choices." in text_of(ada.get(f"{ladder_url}?ruleset=chess"))


def test_a_link_to_a_ladder_is_to_the_one_that_was_shown(ada, client, club, ladder_url):
    ada.post(f"/shares/new/ladder/{club.uuid}/?ruleset=chess")
    ada.post(f"/shares/new/ladder/{club.uuid}/?ruleset=classic&handicap=without")
    scope = "2 players · Ruleset: Classic · Games at a handicap: Left out"
    page = text_of(client.get(Share.objects.get().link))
    assert scope in page
    assert f"Ada {points(CLASSIC_WINS)}" in page
    assert " · ".join(ada.get("/shares/").context["links"][0].scope) == scope
