"""My set-ups: what joins the library, and what its pages say."""

import datetime
import random
import re
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games.models import SavedSetup
from games.rules import Setup
from games.rules.setup_groups import group_setups
from games.services import add_game, delete_game
from games.setups.library import library_of
from games.setups.saved import UNDO_TIME, change_setup, save_setup
from players.access import player_in
from stratego_stats.operating.account_deletion import remove_user
from stratego_stats.operating.housekeeping import tidy
from tests.factories import log_games
from tests.records import record
from tests.setups import (
    CLASSIC,
    FLAG_IN_THE_CORNER,
    REVERSED,
    resigned_at_once,
    swapped,
    with_typed,
)
from tests.support import links_in, text_of

NEAR = swapped(CLASSIC, (0, 1))


@pytest.fixture
def ada(owner, signed_in):
    return signed_in(owner)


def play(user, setup, result="win", log=None, **details):
    game = with_typed(record(result, player=user.username, **details), setup)
    return add_game(me=player_in(user, log or user.own_log), record=game)[0]


def shuffled(seed):
    return Setup("".join(random.Random(seed).sample(CLASSIC.squares, 40)))


def listed(user):
    return [(entry.name, len(entry.uses)) for entry in library_of(user)]


def test_an_empty_library_says_what_to_do(ada):
    page = ada.get("/setups/")
    assert "Where will you hide your flag?" in text_of(page)
    assert reverse("new_setup") in links_in(page)


@pytest.mark.parametrize("route", ["preferences", "insights", "scouting"])
def test_these_pages_lead_to_the_library(owner, ada, route):
    log_games(owner, [record()])
    assert "/setups/" in links_in(ada.get(reverse(route)))


def test_ones_own_whole_setups_join_by_themselves_with_like_ones_grouped(owner):
    log_games(
        owner,
        [
            resigned_at_once(CLASSIC, REVERSED),
            resigned_at_once(REVERSED, CLASSIC.mirrored(), "Ben", "Ada"),
            resigned_at_once(REVERSED, REVERSED, "Cas", "Dee"),
            with_typed(record(), NEAR, REVERSED),
            with_typed(record(), FLAG_IN_THE_CORNER),
        ],
    )
    (entry,) = library_of(owner)
    assert (entry.name, entry.setup) == ("Flag back right, sealed", CLASSIC)
    assert [use.result for use in entry.uses] == ["win", "loss", "win"]


def test_groups_that_would_share_a_name_are_numbered_as_they_were_first_played(owner):
    first, second, *behind = str(CLASSIC).split("/")
    other = Setup.parse("/".join([second, first, *behind]))
    for setup in (CLASSIC, other, other):
        play(owner, setup)
    assert listed(owner) == [("Flag back right, sealed #2", 2), ("Flag back right, sealed", 1)]


def test_a_club_game_counts_once_and_for_whoever_typed_it(owner, friend, club):
    play(owner, CLASSIC, log=club.log)
    assert owner.own_log.games.count() == 1
    assert listed(owner) == [("Flag back right, sealed", 1)]
    assert listed(friend) == []


def test_the_page_follows_a_new_game_and_a_deleted_one(owner, ada):
    save_setup(owner, "Fort", CLASSIC)
    assert "Not played yet" in text_of(ada.get("/setups/"))
    game = play(owner, NEAR)
    assert "Won 1 of 1 game" in text_of(ada.get("/setups/"))
    delete_game(game=game)
    assert "Not played yet" in text_of(ada.get("/setups/"))


def test_an_edited_setup_keeps_its_games_as_they_were_played(owner):
    saved = save_setup(owner, "Fort", CLASSIC)
    play(owner, CLASSIC)
    change_setup(saved, "Castle", REVERSED)
    play(owner, REVERSED)
    (entry,) = library_of(owner)
    assert (entry.name, [use.setup for use in entry.uses]) == ("Castle", [REVERSED, CLASSIC])


def test_a_varied_copy_has_a_record_of_its_own(owner):
    save_setup(owner, "Fort", CLASSIC)
    save_setup(owner, "Fort II", NEAR)
    for setup in (NEAR.mirrored(), CLASSIC, NEAR):
        play(owner, setup)
    assert listed(owner) == [("Fort II", 2), ("Fort", 1)]


def test_a_long_list_puts_those_played_once_aside_and_pages_them(owner, ada):
    setups = [CLASSIC, REVERSED, REVERSED, NEAR, NEAR, *map(shuffled, range(14))]
    log_games(owner, [with_typed(record(), setup) for setup in setups])
    first = text_of(ada.get("/setups/"))
    assert re.findall(r"Won (\d+)", first) == ["3", "2"]
    assert "Played once 14" in first
    pages = [ada.get(f"/setups/?played=once&page={number}") for number in (1, 2)]
    assert [len(links_in(page, "/setups/played/")) for page in pages] == [12, 2]


def test_only_a_game_with_a_setup_has_the_library_grouped_again(owner):
    play(owner, CLASSIC)
    listed(owner)
    with mock.patch("games.setups.library.group_setups", wraps=group_setups) as grouping:
        play(owner, None)
        assert (listed(owner), grouping.call_count) == ([("Flag back right, sealed", 1)], 0)
        play(owner, NEAR)
        assert (listed(owner), grouping.call_count) == ([("Flag back right, sealed", 2)], 1)


def test_more_games_take_no_more_queries(owner, ada):
    def queries(count):
        log_games(owner, [with_typed(record(), shuffled(seed)) for seed in range(count)])
        with CaptureQueriesContext(connection) as captured:
            ada.get("/setups/")
        return len(captured)

    queries(1)
    assert queries(2) == queries(20)


def test_a_setups_page_has_its_record_its_opponents_and_its_games(owner, ada):
    saved = save_setup(owner, "<b>Fort</b>", CLASSIC, "Wait <i>long</i>")
    play(owner, CLASSIC, opponent="Sam", date=datetime.date(2024, 3, 1))
    play(owner, CLASSIC.mirrored(), "loss", opponent="Sam", date=datetime.date(2024, 3, 20))
    game = play(owner, NEAR, opponent="Noor")
    page = ada.get(saved.get_absolute_url())
    text = text_of(page)
    assert "<b>Fort</b>" in text
    assert "Wait <i>long</i>" in text
    assert "Wins 2 Draws 0 Losses 1" in text
    assert "anywhere from 21% to 94%" in text
    assert re.search(r"Sam 1 of 2 20\D.*2024 Noor 1 of 1 No date", text)
    assert re.search("mirrored .* 2 squares differ", text)
    against_noor = ada.get(saved.get_absolute_url() + links_in(page, "?against=")[1].split("#")[0])
    games = [link for link in links_in(against_noor, "/games/") if len(link) > 40]
    assert games == [game.get_absolute_url()]


@pytest.mark.parametrize(
    ("wins", "verdict"), [(3, "could be luck"), (8, "has done better than luck explains")]
)
def test_a_record_is_compared_with_that_of_ones_other_setups(owner, ada, wins, verdict):
    saved = save_setup(owner, "Fort", CLASSIC)
    results = ["win"] * wins + ["loss"] * (8 - wins)
    log_games(owner, [with_typed(record(result), CLASSIC) for result in results])
    log_games(owner, [with_typed(record(result), REVERSED) for result in ["win", *["loss"] * 9]])
    text = text_of(ada.get(saved.get_absolute_url()))
    assert "you won 10% of 10 games" in text
    assert verdict in text


def test_naming_a_group_saves_it_with_its_games(owner, ada):
    for setup in (CLASSIC, NEAR):
        play(owner, setup)
    (url,) = links_in(ada.get("/setups/"), "/setups/played/")
    assert "required" in text_of(ada.post(url, {"name": " "}))
    for _ in range(2):
        response = ada.post(url, {"name": "Old  faithful"})
    assert response["Location"] == SavedSetup.objects.get().get_absolute_url()
    assert listed(owner) == [("Old faithful", 2)]


def test_a_full_library_refuses_another_and_keeps_the_name_typed(owner, ada):
    SavedSetup.objects.bulk_create(
        SavedSetup(log=owner.own_log, name="Fort", squares=CLASSIC.squares) for _ in range(200)
    )
    game = play(owner, REVERSED)
    page = ada.post(reverse("played_setup", args=[game.uuid]), {"name": "Gambit"})
    assert "You can have 200 saved set-ups" in text_of(page)
    assert 'value="Gambit"' in page.text
    assert SavedSetup.objects.count() == 200


def test_a_setup_with_unknown_squares_cannot_be_saved(owner):
    with pytest.raises(ValueError, match="unknown squares"):
        save_setup(owner, "Half", FLAG_IN_THE_CORNER)


def test_undoing_a_deletion_brings_all_back_and_only_for_its_owner(owner, ada, ben):
    saved = save_setup(owner, "Fort", CLASSIC)
    play(owner, CLASSIC)
    change_setup(saved, "Fort", REVERSED, "Wait")
    page = ada.post(reverse("delete_setup", args=[saved.uuid]), follow=True)
    assert listed(owner) == [("Flag back right, sealed", 1)]
    (undo,) = re.findall(r'action="(/setups/[^"]+)"', page.text)
    assert "can no longer be brought back" in text_of(ben.post(undo, follow=True))
    for _ in range(2):
        assert ada.post(undo)["Location"] == saved.get_absolute_url()
    assert listed(owner) == [("Fort", 1)]
    assert SavedSetup.objects.get().notes == "Wait"


def test_a_deleted_setup_is_gone_for_good_after_an_hour(owner, ada):
    old, new = save_setup(owner, "Fort", CLASSIC), save_setup(owner, "Castle", REVERSED)
    for saved in (old, new):
        ada.post(reverse("delete_setup", args=[saved.uuid]))
    assert ada.get(new.get_absolute_url()).status_code == 404
    SavedSetup.with_deleted.filter(pk=old.pk).update(deleted_at=timezone.now() - UNDO_TIME)
    page = ada.post(reverse("restore_setup", args=[old.uuid]), follow=True)
    assert "can no longer be brought back" in text_of(page)
    tidy()
    assert list(SavedSetup.with_deleted.all()) == [new]


def test_a_deleted_setup_does_not_outlive_its_account(owner, ada):
    ada.post(reverse("delete_setup", args=[save_setup(owner, "Fort", CLASSIC).uuid]))
    remove_user(owner)
    assert not SavedSetup.with_deleted.exists()


def test_copying_to_vary_puts_no_square_in_an_address(owner, ada):
    save_setup(owner, "Fort", CLASSIC)
    play(owner, REVERSED)
    for entry in library_of(owner):
        (url,) = [link for link in links_in(ada.get(entry.url)) if link.endswith("/vary/")]
        assert url == f"{entry.url}vary/"
        page = ada.get(url)
        assert f"{entry.setup}</textarea>" in page.text
        assert f'action="{reverse("new_setup")}"' in page.text


def test_the_large_view_shows_it_as_it_is_or_mirrored(owner, ada):
    url = reverse("lay_out_saved", args=[save_setup(owner, "Fort", CLASSIC).uuid])
    page = ada.get(url)
    assert "Row 1: Captain, Scout, Scout, Lieutenant, Marshal" in page.text
    (mirrored,) = links_in(page, f"{url}?")
    assert "Row 1: Scout, General, Scout, Captain, Scout, Marshal" in ada.get(mirrored).text


def test_a_clubmate_gets_no_page_for_the_setup_of_a_game_they_can_open(owner, club, ben):
    game = play(owner, CLASSIC, log=club.log)
    assert ben.get(game.get_absolute_url()).status_code == 200
    for route in ("played_setup", "lay_out_played", "vary_played"):
        assert ben.get(reverse(route, args=[game.uuid])).status_code == 404
