"""What was waiting in 0.2.0 can be finished today. make_unfinished.py says how each case arose."""

import re

import pytest

from tests.factories import PASSWORD
from tests.releases.upgraded import answer, buttons, games, upgraded
from tests.visitor import Visitor


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    """The tests share one site, and each answers as another user."""
    with upgraded("0.2.0", tmp_path_factory.mktemp("site"), "unfinished") as url:
        yield lambda handle: Visitor(url).sign_in(handle, PASSWORD)


def inbox(visitor):
    return visitor.get("/inbox/").decode()


def is_done(visitor):
    return "Nothing is waiting" in inbox(visitor)


def results(visitor):
    return [side["result"] for game in games(visitor) for side in game["sides"] if side["me"]]


def club_games(visitor):
    """Those of the visitor's club in which they played."""
    club = re.search(r"/clubs/[-0-9a-f]{36}/", visitor.get("/clubs/").decode())[0]
    log = re.search(r"\?log=(\d+)", visitor.get(club).decode())[1]
    return [game for game in games(visitor, f"?log={log}") if any(s["me"] for s in game["sides"])]


def test_a_new_game_is_confirmed_with_its_details(visit):
    user = visit("New")
    assert "From Ada" in inbox(user)
    answer(user, "accept")
    (game,) = games(user)
    assert (game["date"], game["ending"], game["moves"]) == ("2024-03-09", "flag", 298)
    assert {side["name"]: side["lost"] for side in game["sides"]}["Ada"] == {"scout": 3}
    assert results(user) == ["loss"]
    assert is_done(user)


def test_a_change_is_passed_over_by_confirm_all_and_accepted_singly(visit):
    user = visit("Changed")
    user.post("/inbox/all/")
    assert "Ada has this game differently" in inbox(user)
    assert results(user) == ["loss"]
    answer(user, "accept")
    assert results(user) == ["draw"]
    assert is_done(user)


def test_a_disputed_game_shows_its_reason_and_is_upheld(visit):
    user = visit("Disputed")
    assert "It was a draw" in inbox(user)
    answer(user, "uphold")
    assert is_done(user)
    assert "Disputed has read your objection" in inbox(visit("Ada"))


def test_an_upheld_game_is_passed_over_by_confirm_all_and_confirmed_singly(visit):
    user = visit("Upheld")
    user.post("/inbox/all/")
    assert "Ada has read your objection" in inbox(user)
    answer(user, "accept")
    assert results(user) == ["loss"]
    assert is_done(user)


def test_a_members_change_is_accepted_for_the_club(visit):
    admin = visit("ClubAdmin")
    assert "Ada has this game differently" in inbox(admin)
    assert "for Generated club" in inbox(admin)
    answer(admin, "accept")  # the oldest game comes first
    (game,) = club_games(admin)
    assert [side["result"] for side in game["sides"]] == ["draw", "draw"]


def test_a_game_sent_to_a_club_is_made_one_with_the_clubs_own(visit):
    member = visit("ClubSender")
    assert "for Generated club" in inbox(member)
    answer(member, "same")
    assert len(club_games(member)) == 1
    assert is_done(member)


def test_one_of_two_twins_is_kept(visit):
    user = visit("Twins")
    assert results(user) == ["loss", "loss"]
    answer(user, "keep-one")
    assert results(user) == ["loss"]
    assert is_done(user)


def test_games_offered_after_a_merge_and_from_the_bin_are_confirmed_at_once(visit):
    user = visit("Merged")
    assert len(buttons(user, "accept")) == 2
    user.post("/inbox/all/")
    assert results(user) == ["loss", "win"]
    assert is_done(user)


def test_a_game_that_its_sender_claimed_is_confirmed(visit):
    user = visit("Claimed")
    assert "Countess" not in inbox(user)
    answer(user, "accept")
    assert {side["name"] for side in games(user)[0]["sides"]} == {"Ada", "Claimed"}
    assert is_done(user)


def test_a_game_that_both_logged_is_passed_over_by_confirm_all_and_made_one(visit):
    user = visit("LookAlike")
    user.post("/inbox/all/")
    answer(user, "same")
    assert [game["minutes"] for game in games(user)] == [45]
    assert is_done(user)


@pytest.mark.parametrize("handle", ["Draft", "CutOff"])
def test_an_unfinished_import_is_absent_and_can_be_finished(visit, handle):
    user = visit(handle)
    assert games(user) == []
    page = re.search(r"/games/files/[-0-9a-f]{36}/", user.get("/games/files/").decode())[0]
    assert b"3 games" in user.get(page)
    user.post(f"{page}confirm/")
    assert results(user) == ["loss", "draw", "loss"]
    assert b"3 games are added" in user.get(page)
