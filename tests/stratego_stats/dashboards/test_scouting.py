"""Noting what one saw of an opponent's set-up, and their page for before the game."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from games.models import Game, NotedSetups
from games.rules import Rank, Setup
from games.services import add_game, note_setups
from games.setups.noted import record_with_setups
from players.access import own_player, player_in
from stratego_stats.dashboards.figures.usual_setups import setups_counted, usual_squares
from tests.factories import GameFactory, UserFactory, edit, log_games
from tests.games.rules.test_setups import GRAVON_GAME, recorded
from tests.records import army, party, record
from tests.setups import BARRAGE, CLASSIC, FLAG_IN_THE_CORNER, with_typed
from tests.support import form_values, links_in, text_of

SAMS_PAGE = "/scouting/?player=Sam"
FLAG_AND_BOMBS = Setup.parse("??????????/??????????/?B????????/BFB???????")


def against_sam(user, setup=None, log=None, **details):
    game = with_typed(record(player=user.username, opponent="Sam", **details), None, setup)
    return add_game(me=player_in(user, log or user.own_log), record=game)[0]


def noting_url(game, name="Sam"):
    return reverse("note_setup", args=[game.uuid, game.log.players.get(name=name).pk])


def noted(user, game):
    game = Game.objects.with_sides().get(pk=game.pk)
    return [side.setup for side in record_with_setups(game, player_in(user, game.log)).sides]


def flag_buttons(page):
    """Their values, from the top left."""
    return re.findall(r'<button name="flag"\s+value="(\d+)"', page.text)


def maps_on(page):
    """For each map, the number in each square from the top left."""
    return [
        [
            int(re.sub(r"<[^>]+>", "", square).strip() or 0)
            for square in re.findall(r"<li.*?</li>", squares, flags=re.S)
        ]
        for squares in re.findall(r'<ol class="heat">(.*?)</ol>', page.text, flags=re.S)
    ]


def used(squares):
    return {place: count for place, count in enumerate(squares) if count}


def test_the_flag_is_noted_in_two_taps_from_the_games_page(ada, owner):
    game = against_sam(owner)
    assert noting_url(game) in links_in(ada.get(game.get_absolute_url()))
    top_right = flag_buttons(ada.get(noting_url(game)))[9]
    page = ada.post(noting_url(game), {"flag": top_right}, follow=True)
    assert "Sam’s set-up As you saw it" in text_of(page)
    # My right is Sam's left.
    assert noted(owner, game) == [None, FLAG_IN_THE_CORNER]
    assert used(maps_on(ada.get(SAMS_PAGE))[0]) == {9: 1}


@pytest.mark.parametrize("seat", [0, 1])
def test_a_flag_tapped_where_a_gravon_record_has_it_is_stored_as_that_record_is(ada, owner, seat):
    """The record's own text is the board: 100 squares from A1, which is at Red's back left."""
    board = re.search(rb'<field content="(.{100})"', GRAVON_GAME)[1].decode()
    row, column = divmod(board.index("MY"[seat]), 10)
    # Blue sees row 1 at the top and column A on the right. Red sees row 10 at the top.
    place = 10 * row + 9 - column if seat == 0 else 10 * (9 - row) + column
    played = replace(recorded(), sides=tuple(replace(s, me=False) for s in recorded().sides))
    real = played.setup_of(played.sides[seat])

    game = against_sam(owner)
    ada.post(noting_url(game), {"flag": flag_buttons(ada.get(noting_url(game)))[place]})
    assert noted(owner, game)[1].spots_of(Rank.FLAG) == real.spots_of(Rank.FLAG)

    viewer = UserFactory(username="Viewer")
    log_games(viewer, [played])
    ada.force_login(viewer)
    page = ada.get("/scouting/", {"player": played.sides[seat].name})
    assert used(maps_on(page)[0]) == {place: 1}


def test_tapping_another_square_moves_the_flag_and_keeps_the_rest(ada, owner):
    game = against_sam(owner)
    note_setups(me=own_player(owner), game=game, setups=(CLASSIC, FLAG_AND_BOMBS))
    ada.post(noting_url(game), {"flag": "39"})
    moved = Setup.parse("??????????/??????????/?B????????/B?B??????F")
    assert noted(owner, game) == [CLASSIC, moved]


def test_the_editor_notes_more_and_an_empty_one_forgets_it(ada, owner):
    game = against_sam(owner, FLAG_IN_THE_CORNER)
    page = ada.get(noting_url(game))
    assert form_values(page, "seen-form")["setup"] == str(FLAG_IN_THE_CORNER)
    ada.post(noting_url(game), {"setup": str(FLAG_AND_BOMBS)})
    assert noted(owner, game) == [None, FLAG_AND_BOMBS]
    ada.post(noting_url(game), {"setup": ""})
    assert not NotedSetups.objects.exists()


def test_more_than_their_own_army_has_is_refused_and_stays_in_the_form(ada, owner):
    game = against_sam(owner, FLAG_IN_THE_CORNER, armies=(None, army(bomb=2)))
    page = ada.post(noting_url(game), {"setup": str(FLAG_AND_BOMBS)})
    assert "3 bombs" in text_of(page)
    assert form_values(page, "seen-form")["setup"] == str(FLAG_AND_BOMBS)
    assert noted(owner, game) == [None, FLAG_IN_THE_CORNER]


@pytest.mark.parametrize("square", ["40", "-1", "", "a1"])
def test_what_is_no_square_is_refused(ada, owner, square):
    game = against_sam(owner)
    assert "Tap one of the squares" in text_of(ada.post(noting_url(game), {"flag": square}))
    assert not NotedSetups.objects.exists()


def test_a_move_record_and_a_card_game_ask_for_no_flag(ada, owner):
    games = log_games(owner, [recorded(), party("first_flag", "WLL", "100")])
    for game in games:
        assert "Where was" not in text_of(ada.get(game.get_absolute_url()))
        url = reverse("note_setup", args=[game.uuid, game.sides.last().player_id])
        assert "no set-up of that player" in text_of(ada.post(url, {"flag": "0"}, follow=True))
    assert not NotedSetups.objects.exists()


def test_someone_who_only_watched_can_note_both_sides(ada, owner):
    (game,) = log_games(owner, [record(player="Kim", opponent="Sam", me=False)])
    ada.post(noting_url(game, "Kim"), {"flag": "30"})
    ada.post(noting_url(game, "Sam"), {"setup": str(CLASSIC)})
    assert noted(owner, game) == [FLAG_IN_THE_CORNER, CLASSIC]


def test_each_piece_is_counted_in_the_games_in_which_it_was_seen(ada, owner):
    games = [against_sam(owner, s) for s in (CLASSIC, FLAG_AND_BOMBS, FLAG_AND_BOMBS, None)]
    against_sam(owner, Setup.parse("?????????M/??????????/??????????/??????????"))
    page = ada.get(SAMS_PAGE)
    text = text_of(page)
    assert "From 4 games in which you know all or part of the set-up. 1 other game is" in text
    for known in ("Flag Known in 3 games", "Bomb Known in 3 games", "Marshal Known in 2 games"):
        assert known in text
    flag, _, bombs, _, marshal, _ = maps_on(page)
    assert used(flag) == {1: 1, 8: 2}
    assert sum(bombs) == 12
    assert used(marshal) == {30: 1, 35: 1}
    assert "Back row 3 (100%)" in text
    assert "This is no prediction" in text

    def listed(spot):
        (link,) = {link for link in links_in(page) if link.endswith(f"spot={spot}")}
        return {game for game in games if game.get_absolute_url() in links_in(ada.get(link))}

    assert listed("flag") == set(games[:3])
    assert listed("flag-31") == set(games[1:3])


def test_what_is_usual_is_turned_with_their_map_and_is_of_their_ruleset(ada, owner):
    against_sam(owner, BARRAGE, ruleset="barrage")
    counts = usual_squares("barrage", Rank.FLAG)
    expected = [round(100 * count / setups_counted("barrage")) for count in reversed(counts)]
    assert maps_on(ada.get(SAMS_PAGE))[1] == expected


def test_an_army_of_ones_own_is_compared_with_nothing(ada, owner):
    against_sam(owner, FLAG_IN_THE_CORNER, armies=(None, army(bomb=2)))
    page = ada.get(SAMS_PAGE)
    assert len(maps_on(page)) == 1
    assert "Usual" not in text_of(page)


@pytest.mark.parametrize("path", ["/scouting/", "/insights/setups/"])
def test_ones_own_setups_are_shown_from_ones_own_side(ada, owner, path):
    log_games(owner, [with_typed(record(), FLAG_IN_THE_CORNER)])
    page = ada.get(path)
    assert used(maps_on(page)[0]) == {30: 1}
    assert "Your notes" not in text_of(page)


def test_a_setup_that_no_longer_fits_its_games_army_is_not_counted(ada, owner):
    game = against_sam(owner, CLASSIC)
    assert maps_on(ada.get(SAMS_PAGE))
    edit(owner, game, ruleset="barrage")
    assert maps_on(ada.get(SAMS_PAGE)) == []


def test_their_last_three_setups_lead_to_their_games_the_newest_first(ada, owner):
    games = [against_sam(owner, FLAG_IN_THE_CORNER) for _ in range(4)]
    shown = [link for link in links_in(ada.get(SAMS_PAGE)) if re.fullmatch(r"/games/.{36}/", link)]
    assert shown == [game.get_absolute_url() for game in games[:0:-1]]


def test_their_page_is_one_tap_from_head_to_head_and_from_their_name(ada, owner):
    against_sam(owner)
    for path in (
        "/versus/?opponent=Sam",
        "/versus/?player=Sam&opponent=Ada",
        "/figures/?player=Sam",
    ):
        assert SAMS_PAGE in links_in(ada.get(path))
    assert "No set-ups known yet" in text_of(ada.get(SAMS_PAGE))


def test_what_is_noted_in_a_club_shows_at_once_in_ones_own_log(ada, owner, club):
    game = against_sam(owner, log=club.log)
    assert maps_on(ada.get(SAMS_PAGE)) == []
    ada.post(noting_url(game), {"flag": "30"})
    assert used(maps_on(ada.get(SAMS_PAGE))[0]) == {9: 1}


@pytest.mark.parametrize("path", ["/scouting/", "/insights/setups/"])
def test_a_clubs_admin_sees_nothing_that_a_member_noted(ada, ben, owner, club, path):
    game = against_sam(owner, log=club.log)
    url = f"{path}?player=Sam&{club.log.query}"
    of_the_square = f"/insights/setups/?player=Sam&{club.log.query}&spot=flag-30"
    ben.post(noting_url(game), {"flag": "30"})
    assert maps_on(ben.get(url))
    assert game.get_absolute_url() in links_in(ben.get(of_the_square))
    assert maps_on(ada.get(url)) == []
    assert "0 games" in text_of(ada.get(of_the_square))
    assert "setup-picture" not in ada.get(game.get_absolute_url()).text
    assert form_values(ada.get(noting_url(game)), "seen-form")["setup"] == ""


def test_a_friend_sees_nothing_of_what_was_noted_about_them(ada, ben, owner, answer, friend):
    game = GameFactory(owner=owner, opponent="Ben")
    ada.post(noting_url(game, "Ben"), {"flag": "30"})
    answer(friend)
    assert friend.own_log.games.count() == 1
    assert maps_on(ada.get("/scouting/?player=Ben"))
    assert maps_on(ben.get("/scouting/")) == []
