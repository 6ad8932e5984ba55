import datetime
import re

import pytest
from django.urls import reverse
from django.utils import timezone

from games.rules import Result
from stratego_stats.clubs.services import join
from stratego_stats.tournaments.clock import clock_of
from tests.events import enter, make_event, pair, play_out


@pytest.fixture
def timed(owner, club):
    event = make_event(owner, club, round_minutes=45)
    pair(event)
    return event


def press(client, event, button, number=1):
    return client.post(reverse(f"{button}_clock", args=[event.uuid, number]), follow=True)


def time_left(event):
    return clock_of(event, event.rounds.get()).text


def test_the_clock_runs_pauses_and_resets_and_a_second_tap_changes_nothing(timed, ada, monkeypatch):
    moments = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: moments[-1])

    def after(button, minutes):
        press(ada, timed, button)
        moments.append(moments[-1] + datetime.timedelta(minutes=minutes))
        return time_left(timed)

    assert after("pause", 1) == "45:00"
    assert after("start", 10) == "35:00"
    assert after("start", 0.5) == "34:30"
    assert after("pause", 5) == "34:30"
    assert after("pause", 5) == "34:30"
    assert after("start", 60) == "0:00"
    assert after("pause", 1) == "0:00"
    assert after("reset", 5) == "45:00"


@pytest.mark.parametrize(
    ("page", "words"), [("event_wall", "has a bye"), ("event_table", "Has a bye")]
)
def test_the_standings_explain_a_bye_while_the_others_still_play(event, ada, page, words):
    first, *others = (seating for seating in pair(event) if seating.blue)
    url = reverse(page, args=[event.uuid])
    enter(event, first, Result.DRAW)
    assert ada.get(url).text.count(words) == 1
    for seating in others:
        enter(event, seating, Result.DRAW)
    assert words not in ada.get(url).text


def test_the_clock_of_a_round_that_is_not_there_is_refused(timed, ada):
    assert "out of date" in press(ada, timed, "start", number=2).text
    assert timed.rounds.get().ends_at is None


def test_a_plain_member_sees_the_clock_and_cannot_touch_it(timed, club, friend, client):
    join(club=club, user=friend)
    client.force_login(friend)

    page = client.get(reverse("event_wall", args=[timed.uuid])).text

    assert "45:00" in page
    assert "Start the clock" not in page
    for button in ("start", "pause", "reset"):
        assert press(client, timed, button).status_code == 403


def test_a_refresh_is_cheap_and_sends_the_panels_only_when_they_changed(
    event, ada, django_assert_max_num_queries
):
    seating = pair(event)[0]
    page = ada.get(reverse("event_wall", args=[event.uuid])).text
    version = re.search(r'class="wall-panels" data-version="(\w+)"', page)[1]
    url = f"{reverse('event_wall_update', args=[event.uuid])}?version={version}"
    assert "3 tables are playing" in page

    with django_assert_max_num_queries(4):
        unchanged = ada.get(url).json()["html"]
    enter(event, seating, Result.WIN)

    assert "Round 1 of 3" in unchanged
    assert "wall-panels" not in unchanged
    assert "2 tables are playing" in ada.get(url).text


def test_the_wall_welcomes_the_players_and_ends_with_the_podium(owner, club, ada):
    event = make_event(owner, club, round_minutes=45, planned_rounds=1)
    url = reverse("event_wall", args=[event.uuid])
    before = ada.get(url).text
    play_out(event)
    after = ada.get(url).text

    assert "Welcome" in before
    assert "Gus" in before
    assert "Podium" in after
    assert "45:00" not in after
