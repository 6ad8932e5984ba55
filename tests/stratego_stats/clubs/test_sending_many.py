"""A member sends the games of a filter to a club."""

import datetime

from games.services import add_game
from jobs.models import Job
from jobs.services import run_due_jobs
from players.access import player_in
from stratego_stats.clubs.services import leave
from tests.factories import log_games
from tests.records import record
from tests.support import text_of


def against(opponent, day=1, **details):
    return record(player="Ben", opponent=opponent, date=datetime.date(2024, 3, day), **details)


def test_the_filters_games_go_once_and_without_their_notes(ben, club, friend, owner):
    games = [against("Cas", notes="Bluffs"), against("Cas"), against("Ada"), against("Gran", 9)]
    log_games(friend, games)
    query = "?until=2024-03-02"
    assert f"/clubs/send/{query}" in ben.get(f"/games/{query}").text
    page = text_of(ben.get(f"/clubs/send/{query}"))
    assert "1 name is new here, and becomes a guest: Cas" in page
    assert "Send 3 games" in page

    url = f"/clubs/{club.uuid}/send/{query}"
    assert "3 games are sent to Kitchen." in text_of(ben.post(url, follow=True))
    assert "nothing new to send" in text_of(ben.post(url, follow=True))
    assert list(club.log.games.values_list("notes", flat=True)) == [""] * 3
    assert owner.own_log.offers.filter(game__log=club.log).count() == 1


def test_a_game_that_the_club_may_have_is_asked_about(ben, club, friend, owner):
    add_game(me=player_in(owner, club.log), record=against("Cas", me=False))
    log_games(friend, [against("Cas"), against("Cas", 9)])
    page = ben.post(f"/clubs/{club.uuid}/send/", follow=True)
    assert "1 game is sent to Kitchen. 1 game may be there already" in text_of(page)
    assert (page.request["PATH_INFO"], club.log.games.count()) == ("/inbox/", 2)


def test_a_filter_that_cannot_be_read_sends_nothing(ben, club, friend):
    log_games(friend, [against("Cas")])
    page = ben.post(f"/clubs/{club.uuid}/send/?opponent=Nobody", follow=True)
    assert "Nobody called" in text_of(page)
    assert not club.log.games.exists()


def test_many_games_are_a_job_which_sends_none_after_leaving(
    ben, club, friend, settings, monkeypatch
):
    log_games(friend, [against("Cas")] * 3)
    settings.HAS_JOB_RUNNER = True
    monkeypatch.setattr("stratego_stats.clubs.sending.SMALL", 2)
    url = ben.post(f"/clubs/{club.uuid}/send/")["Location"]
    assert "Sending your games to Kitchen" in text_of(ben.get(url))
    leave(club=club, user=friend)
    run_due_jobs()
    assert (club.log.games.count(), Job.objects.unfinished().count()) == (0, 0)
