import datetime

import pytest
from django.urls import reverse

from games.services import delete_game
from players.services import add_player
from stratego_stats.clubs.services import found_club, join
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.name_lists import read_name_list
from stratego_stats.tournaments.services.events import end_event, set_presence
from stratego_stats.tournaments.state import read_event
from tests.events import SEVEN, key_of, make_event, pair, play_out, play_round


@pytest.fixture
def new(ada, club):
    """Sends the form for a new tournament."""
    return lambda **sent: ada.post(reverse("new_event", args=[club.uuid]), {"name": "Cup"} | sent)


@pytest.fixture
def save(ada):
    def save_settings(event, **sent):
        return ada.post(reverse("event_settings", args=[event.uuid]), {"name": event.name} | sent)

    return save_settings


def names_in(event):
    return sorted(player.name for player in read_event(event).players.values())


def seats(event, number=1):
    seatings = read_event(event).seatings_in(number)
    return [(s.red.name, s.blue.name if s.blue else None) for s in seatings]


def change(client, event, *ticked, number=1, seen=None, **button):
    url = reverse("change_round", args=[event.uuid, number])
    seen = seen or client.get(url).context["seen"]
    players = [key_of(event, name) for name in ticked]
    return client.post(url, {"seen": seen, "players": players, **button}, follow=True)


@pytest.mark.parametrize(
    "text",
    [
        "Ada\r\n\r\n Ben de  Wit \r\nCas",
        "Ada, Ben de Wit and Cas",
        "1. Ada\n2) Ben de Wit\n(3) Cas\n4.",
        "1.\u2060 \u2060Ada\n2 - Ben de Wit\n#3 Cas",
        "1 Ada\n2 Ben de Wit\n3 Cas",
        "- Ada,\n• Ben de Wit;\n* Cas",
        "1\tAda\t1650\n2\tBen de Wit\t1500\n3\tCas\t",
    ],
)
def test_a_list_is_read_as_people_write_it(text):
    name_list = read_name_list(text)
    assert (name_list.names(), name_list.unclear_line) == (["Ada", "Ben de Wit", "Cas"], "")


def test_a_number_that_is_part_of_a_name_stays():
    names = ["50 Cent", "Player 2", "007", "Sam (2)"]
    assert read_name_list("\n".join(names)).names() == names


def test_a_family_of_four_only_has_to_press_the_button(ada, owner):
    family = found_club(founder=owner, name="Home", is_family=True)
    make_event(owner, family, SEVEN[:4], ruleset="barrage", round_minutes=20)
    family.points_win = 7
    family.save()
    url = reverse("new_event", args=[family.uuid])
    sent = {f.name: f.value() for f in ada.get(url).context["form"] if f.value() is not None}
    assert ada.post(url, sent).url == ada.post(url, sent).url
    _earlier, event = Event.objects.order_by("pk")
    assert (names_in(event), read_event(event).expected_rounds) == (SEVEN[:4], 3)
    assert (event.system, event.planned_rounds) == ("round_robin", None)
    assert (event.ruleset, event.round_minutes, event.points) == ("barrage", 20, (7, 3, 1))


@pytest.mark.parametrize(
    ("players", "rounds", "plan"),
    [
        (2, "", "2 players, 2 rounds. Everyone plays everyone twice."),
        (5, "", "5 players, 5 rounds. Everyone plays everyone."),
        (6, "3", "6 players, 3 rounds. Swiss"),
        (7, "", "7 players, 4 rounds. Swiss"),
        (7, "8", "With this system, 7 players can play 7 rounds at most."),
    ],
)
def test_the_suggestion_follows_the_number_of_players(ada, club, players, rounds, plan):
    sent = {"names": "\n".join(SEVEN[:players]), "planned_rounds": rounds}
    assert ada.post(reverse("event_plan", args=[club.uuid]), sent).json()["plan"].startswith(plan)
    assert club.log.players.count() == 1


@pytest.mark.parametrize(
    ("sent", "error"),
    [
        ({"names": "Cas"}, "at least two players"),
        ({"names": "Jan\nCas\njan"}, "jan is in the list twice"),
        ({"names": "Cas\n" + "x" * 81}, "too long for a name"),
        ({"names": "\n".join(f"P{n}" for n in range(257))}, "this list has 257"),
        ({"names": ",".join(f"P{n}" for n in range(33)), "system": "round_robin"}, "room for 32"),
        ({"system": "swiss", "planned_rounds": 4}, "4 players can play 3 rounds at most"),
        ({"players": [0]}, "One of these players is gone"),
        ({"points_draw": 9}, "A win is worth most"),
        ({"first_day": "2024-03-09", "last_day": "2024-03-08"}, "cannot be before the first"),
        ({"ruleset": "dvorak", "house_rules": ["rescue"]}, "id_house_rules_error"),
    ],
)
def test_a_form_that_is_refused_says_why_and_makes_nothing(new, club, sent, error):
    page = new(**{"names": "Cas, Dirk, Eva, Fem"} | sent).text
    assert error in page
    assert 'value="Cup"' in page
    assert (Event.objects.count(), club.log.players.count()) == (0, 1)


def test_near_misses_are_asked_about_together_and_only_once(new, owner, club):
    make_event(owner, club, ["Sophie", "Thomas"])
    sofie, tomas = new(names="Sofie\nTomas\nCas").context["form"].questions
    assert (sofie.label, tomas.label) == ("Did you mean Sophie?", "Did you mean Thomas?")
    assert "at least two players" in new(names="Sofie", **{sofie.name: "yes"}).text
    new(names="Sofie\nTomas\nCas", **{sofie.name: "yes", tomas.name: "no"})
    assert names_in(Event.objects.latest("pk")) == ["Cas", "Sophie", "Tomas"]
    new(names="Sofie\nTomas")
    assert names_in(Event.objects.latest("pk")) == ["Sophie", "Tomas"]


def test_lines_that_may_be_a_surname_and_a_first_name_are_asked_about(new):
    text = "Vries, Anna\nSmit, Ben"
    (question,) = new(names=text).context["form"].questions
    new(names=text, **{question.name: "yes"})
    assert names_in(Event.objects.get()) == ["Smit Ben", "Vries Anna"]


def test_the_list_has_running_tournaments_first_and_past_ones_with_their_winners(
    ada, owner, club, event, monkeypatch
):
    day = datetime.date(2024, 6, 1)
    later = make_event(owner, club, ["Cas", "Eva"], planned_rounds=1, first_day=day, last_day=day)
    play_out(later)
    monkeypatch.setattr("stratego_stats.tournaments.views.listing.EVENTS_A_PAGE", 1)
    url = reverse("club_events", args=[club.uuid])
    assert [state.event for state in ada.get(url).context["running"]] == [event]
    ((_state, winners),) = ada.get(url, {"page": 2}).context["past"]
    assert [winner.name for winner in winners] == ["Cas"]
    delete_game(game=club.log.games.get())
    assert [state.event for state in ada.get(url).context["running"]] == [later]


def test_a_tournament_that_was_ended_can_get_more_rounds(save, event):
    play_round(event)
    end_event(event=event)
    assert "7 rounds at most" in save(event, planned_rounds=8).text
    save(event, planned_rounds=2, name="Cup", points_win=9, house_rules=["rescue"])
    event.refresh_from_db()
    assert (event.name, event.points_win, event.house_rules) == ("Cup", 9, "rescue")
    assert not read_event(event).is_finished


def test_a_swiss_that_becomes_a_round_robin_goes_on_until_all_have_met(save, event):
    save(event, system="round_robin", planned_rounds=event.planned_rounds)
    assert read_event(Event.objects.get()).expected_rounds == 7


def test_settings_cannot_undo_what_is_paired(save, owner, club):
    event = make_event(owner, club, ["Cas", "Eva"], system="double_round_robin", planned_rounds=2)
    play_out(event)
    assert "Round 2 is paired already" in save(event, planned_rounds=1).text
    assert "meet too often" in save(event, system="round_robin").text
    assert Event.objects.values_list("system", "planned_rounds").get() == ("double_round_robin", 2)


def test_a_deleted_tournament_leaves_its_games(ada, event):
    play_round(event)
    for _tap in range(2):
        assert ada.post(reverse("delete_event", args=[event.uuid])).status_code == 302
    assert (Event.objects.count(), event.log.games.counted().count()) == (0, 3)


def test_someone_comes_late_and_gets_the_seat_opposite_the_bye(ada, event):
    bye = pair(event)[-1].red.name
    page = ada.post(reverse("event_players", args=[event.uuid]), {"names": "Hugo"}, follow=True)
    assert "Round 1 was paired without Hugo." in page.text
    change(ada, event, seat=key_of(event, "Hugo"))
    assert set(seats(event)[-1]) == {bye, "Hugo"}


def test_nobody_joins_a_tournament_that_is_over(ada, event):
    play_out(event)
    page = ada.post(reverse("event_players", args=[event.uuid]), {"names": "Hugo"})
    assert ("is over" in page.text, names_in(event)) == (True, SEVEN)


def test_a_player_skips_withdraws_and_comes_back(ada, event):
    play_round(event)
    cas = key_of(event, "Cas")
    url = reverse("event_presence", args=[event.uuid, cas])
    for presence, shown in (("skipping", "Skips the next round"), ("withdrawn", "Withdrawn")):
        assert shown in ada.post(url, {"presence": presence}, follow=True).text
        assert cas not in read_event(event).present
    ada.post(url, {"presence": "playing"})
    assert cas in read_event(event).present


def test_a_second_tap_does_not_swap_back(ada, event):
    pair(event)
    (a, b), (c, d), *rest = seats(event)
    seen = ada.get(reverse("change_round", args=[event.uuid, 1])).context["seen"]
    for _tap in range(2):
        change(ada, event, a, d, seen=seen, swap="")
        assert seats(event) == [(d, b), (c, a), *rest]


def test_a_swap_that_makes_a_rematch_is_refused_and_keeps_its_ticks(ada, event):
    play_round(event)
    pair(event)
    one, other = seats(event)[0]
    before = seats(event, 2)
    (table,) = (table for table in before if one in table)
    if None in table:
        one, other = other, one
        (table,) = (table for table in before if one in table)
    (opponent,) = set(table) - {one}
    page = change(ada, event, opponent, other, number=2, swap="")
    assert "already." in page.context["refusal"]
    assert (page.text.count("checked"), seats(event, 2)) == (2, before)


def test_one_player_or_a_whole_table_is_taken_out(ada, event):
    pair(event)
    (a, b), (c, d), third, (bye, _) = seats(event)
    assert "the two at one table" in change(ada, event, a, c, take_out="").text
    change(ada, event, a, take_out="")
    change(ada, event, c, d, take_out="")
    assert list(map(set, seats(event))) == [{b, bye}, set(third)]


def test_a_member_runs_their_own_tournament_and_no_other(ben, friend, club, event):
    join(club=club, user=friend)
    pair(event)
    set_presence(event=event, player=key_of(event, "Eva"), presence="skipping")
    assert "formaction" not in ben.get(reverse("event_players", args=[event.uuid])).text
    for name, *more in (
        ["event_players"],
        ["event_presence", key_of(event, "Cas")],
        ["event_settings"],
        ["delete_event"],
        ["change_round", 1],
    ):
        assert ben.post(reverse(name, args=[event.uuid, *more])).status_code == 403
    own = ben.post(reverse("new_event", args=[club.uuid]), {"name": "Cup", "names": "Cas, Eva"})
    assert ben.get(f"{own.url}settings/").status_code == 200


def test_a_merge_of_two_who_played_at_once_says_where(ada, owner, club):
    event = make_event(owner, club, ["Ben", "Cas", "Dirk", "Eva"])
    play_round(event)
    first, second = read_event(event).seatings
    url = reverse("merge_player", args=[first.red.pk])
    page = ada.post(f"{url}?into={second.red.name}").text
    assert "each played a game in round 1 of Spring Open" in page
    assert "Merge them" not in page
    add_player(log=club.log, name="Hugo")
    assert "Merge them" in ada.get(f"{url}?into=Hugo").text
