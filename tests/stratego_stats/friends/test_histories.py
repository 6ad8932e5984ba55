"""Two friends who have each logged the same games."""

import datetime
import re

import pytest
from django.db import connection

from games.merging import merge_players
from jobs.attempts import Attempt
from jobs.services import run_due_jobs
from jobs.work import work_of
from stratego_stats.friends.confirming import start_matching
from stratego_stats.friends.models import Offer, Twins
from stratego_stats.friends.offers import make_one
from tests.factories import GameFactory, UserFactory, befriend, edit, games_of, log_games
from tests.records import record
from tests.support import text_of
from tests.together import DAY, days, log_in_club, undo


def his(result, **details):
    return record(result, player="Ben", opponent="Ada", **details)


def press_the_main_button(client):
    page = client.get("/inbox/").text
    url = re.search(r'class="button primary"\s+formaction="([^"]+)"', page)[1]
    return client.post(url, {"facts": re.search(r'name="facts" value="(\w+)"', page)[1]})


@pytest.mark.parametrize("results", [("win", "loss"), ("win", "win")])
def test_two_games_of_one_day_are_not_paired_crosswise(ben, owner, friend, results):
    opposite = {"win": "loss", "loss": "win"}
    hers = log_games(owner, [record(result, date=DAY) for result in results])
    log_games(friend, [his(opposite[result], date=DAY) for result in results])
    for _ in results:
        press_the_main_button(ben)
    tied = friend.own_log.games.order_by("pk").values_list("common_key", flat=True)
    assert list(tied) == [game.common_key for game in hers]
    assert Offer.objects.count_for(owner) == Offer.objects.count_for(friend) == 0


def test_nor_are_they_when_a_merge_makes_them_twins(ben, owner, friend):
    log_games(friend, [record(result, opponent="Mum", date=DAY) for result in ("win", "loss")])
    log_games(owner, [record(result, date=DAY) for result in ("win", "loss")])
    ben.post("/inbox/all/")
    players = friend.own_log.players
    merge_players(gone=players.get(name="Mum"), kept=players.get(user=owner))
    winners = [
        {game.record().winner.name for game in (pair.one, pair.other)}
        for pair in Twins.objects.to_decide(friend)
    ]
    assert sorted(map(sorted, winners)) == [["Ada"], ["Ben"]]


@pytest.fixture
def histories(owner, friend):
    """Four games in common, one that only Ada has, and one on which they disagree."""
    *common, only_hers, disputed = days(5)
    hers = [record(date=day, ending="flag", minutes=30) for day in common]
    log_games(
        owner, [*hers, record("loss", date=DAY), record(date=only_hers), record(date=disputed)]
    )
    both = [his("loss", date=day, minutes=35, notes="His") for day in common]
    log_games(friend, [his("win", date=DAY), *both, his("win", date=disputed)])
    return f"/inbox/match/{owner.own_log.pk}/"


def test_the_preview_says_what_matching_will_do_and_does_nothing(ben, friend, histories):
    assert histories in ben.get("/inbox/").text
    page = text_of(ben.get(histories))
    for words in ("You both have 4 games", "1 game is new to you", "1 game needs a look"):
        assert words in page
    assert Offer.objects.count_for(friend) == 6


def test_one_step_matches_them_for_both_friends(ada, ben, owner, friend, histories):
    before = games_of(owner)
    page = text_of(ben.post(f"{histories}confirm/", follow=True))
    assert "4 games that you both had count once. 1 game is added" in page
    assert Offer.objects.count_for(owner) == Offer.objects.count_for(friend) == 1
    assert (games_of(owner), len(games_of(friend))) == (before, 6)
    filled = [(game.ending, game.minutes) for game in games_of(friend) if game.notes == "His"]
    assert filled == [("flag", 35)] * 3


def test_matching_is_undone_as_one(ben, owner, friend, histories):
    before = games_of(friend)
    undo(ben, ben.post(f"{histories}confirm/", follow=True))
    assert games_of(friend) == before
    assert (Offer.objects.count_for(owner), Offer.objects.count_for(friend)) == (5, 6)


def test_a_win_on_the_next_day_is_not_matched_unseen(ben, owner, friend):
    GameFactory(owner=owner, date=DAY)
    log_games(friend, [his("loss", date=DAY + datetime.timedelta(1))])
    ben.post(f"/inbox/match/{owner.own_log.pk}/confirm/")
    assert (len(games_of(friend)), Offer.objects.count_for(friend)) == (1, 1)


def test_long_histories_without_dates_are_matched_in_order(owner, signed_in):
    ben = UserFactory(username="Ben")
    hers = log_games(owner, [record()] * 60)
    log_games(ben, [his("loss")] * 60)
    befriend(owner, ben)
    signed_in(ben).post(f"/inbox/match/{owner.own_log.pk}/confirm/")
    run_due_jobs()
    tied = ben.own_log.games.order_by("pk").values_list("common_key", flat=True)
    assert list(tied) == [game.common_key for game in hers]


@pytest.fixture
def in_the_background(settings, monkeypatch):
    settings.HAS_JOB_RUNNER = True
    monkeypatch.setattr("stratego_stats.friends.confirming._MATCHED_AT_ONCE", 0)


@pytest.mark.parametrize("is_hers", [True, False])
def test_a_game_that_is_corrected_while_they_are_matched_stays_in_the_inbox(
    owner, friend, in_the_background, is_hers
):
    hers = log_games(owner, [record(date=day) for day in days(2)])
    own = log_games(friend, [his("loss", date=day) for day in days(2)])
    job = start_matching(user=friend, source=owner.own_log)
    job.claim()
    attempt = Attempt(work_of(job))
    attempt.step()
    if is_hers:
        edit(owner, hers[1], result="loss", date=hers[1].date)
    else:
        edit(friend, own[1], player="Ben", opponent="Ada", date=own[1].date)
    attempt.run()
    assert (job.outcome["tied"], Offer.objects.count_for(friend)) == (1, 1)


def test_a_second_history_is_matched_while_the_first_is_under_way(owner, friend, in_the_background):
    befriend(cas := UserFactory(username="Cas"), friend)
    for sender in (owner, cas):
        GameFactory(owner=sender)
    jobs = [start_matching(user=friend, source=one.own_log) for one in (owner, owner, cas)]
    run_due_jobs()
    assert (jobs[0], len(games_of(friend))) == (jobs[1], 2)


def test_matching_with_a_friend_takes_the_clubs_correction(ada, ben, owner, friend, club):
    game = log_in_club(ada, club)
    edit(owner, game, result="loss", date=DAY)
    preview = f"/inbox/match/{owner.own_log.pk}/"
    assert "You beat Ada" in text_of(ben.get(preview))
    ben.post(f"{preview}confirm/")
    assert [game.winner.name for game in games_of(friend)] == ["Ben"]


def test_a_tie_does_not_search_all_the_other_waiting_games(owner, friend):
    if connection.vendor != "sqlite":
        pytest.skip("this counts the steps of SQLite's machine")

    def steps_to_tie(day):
        offer = GameFactory(owner=owner, date=day).offers.get()
        own = GameFactory(owner=friend, result="loss", opponent="Ada", date=day)
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 10)
        try:
            make_one(offer=offer, by=friend, own=own)
        finally:
            connection.connection.set_progress_handler(None, 0)
        return len(steps)

    first, second, long_before = reversed(days(3))
    alone = steps_to_tie(first)
    log_games(owner, [record(date=long_before)] * 300)
    assert steps_to_tie(second) < alone * 1.2
