"""Turning the people in one's log into a family."""

import pytest

from jobs.services import run_due_jobs
from stratego_stats.friends.models import Offer
from tests.factories import edit, games_of, log_games
from tests.records import record
from tests.support import text_of
from tests.together import DAY


@pytest.fixture
def logged(owner):
    at_home = [
        record(opponent="Kim", date=DAY, notes="Private"),
        record(opponent="Kim", date=DAY),
        record(player="Kim", me=False, opponent="Lou"),
    ]
    return log_games(owner, [*at_home, record(opponent="Colleague")])


def start(client, owner):
    people = owner.own_log.players.filter(name__in=["Kim", "Lou"]).values_list("pk", flat=True)
    return client.post(
        "/clubs/family/", {"name": "The Smiths", "people": list(people)}, follow=True
    )


def test_one_step_makes_the_family_with_its_peoples_games(ada, owner, logged):
    page = text_of(start(ada, owner))
    assert "Your family is started, with 3 games" in page
    assert "Kim Make an account Lou Make an account" in page
    games = games_of(owner, owner.family_log())
    assert [(game.sides[1].name, game.notes) for game in games] == [
        ("Lou", ""),
        ("Kim", ""),
        ("Kim", ""),
    ]
    assert (len(games_of(owner)), Offer.objects.count_for(owner)) == (4, 0)


def test_doing_it_twice_adds_nothing(ada, owner, logged):
    start(ada, owner)
    start(ada, owner)
    assert (owner.club_logs().count(), owner.family_log().games.count()) == (1, 3)


def test_a_correction_follows_into_the_family(ada, owner, logged):
    start(ada, owner)
    edit(owner, logged[1], result="loss", opponent="Kim", date=DAY)
    assert games_of(owner, owner.family_log())[-1].winner.name == "Kim"


def test_years_of_games_go_in_a_job(ada, owner, monkeypatch):
    monkeypatch.setattr("stratego_stats.clubs.families.SMALL", 100)
    log_games(owner, [record(opponent="Kim")] * 250)
    assert "Starting your family" in text_of(start(ada, owner))
    run_due_jobs()
    assert owner.family_log().games.count() == 250


def test_only_ones_own_players_can_be_chosen(ben, owner, friend, logged):
    assert "Select a valid choice" in text_of(start(ben, owner))
    assert friend.family_log() is None
