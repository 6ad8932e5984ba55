"""What the form learns from the last games: names, pairs and colours."""

import pytest

from games.habits import habits_of
from players.access import own_player
from players.near_names import meant_by
from stratego_stats.clubs.services import found_club
from tests.factories import GameFactory, games_of, log_games
from tests.records import record
from tests.support import form_values, links_in, text_of

KNOWN = ["Sophie", "Jan", "Kim", "Marc", "Zoë", "Player 1", "Matthias"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sofie", "Sophie"),
        ("Sophi", "Sophie"),
        ("Mark", "Marc"),
        ("Zoe", "Zoë"),
        ("Mathijas", "Matthias"),
        ("Jon", ""),
        ("Tim", ""),
        ("Player 2", ""),
    ],
)
def test_which_names_are_taken_for_slips(typed, meant):
    assert meant_by(typed, KNOWN) == meant


def save(client, **fields):
    return client.post("/games/new/", {"opponent": "Sofie", "result": "win"} | fields)


@pytest.mark.parametrize(("button", "name"), [("meant_names", "Sophie"), ("new_names", "Sofie")])
def test_did_you_mean_is_asked_once_and_the_answer_is_remembered(ada, owner, button, name):
    GameFactory(owner=owner, opponent="Sophie")
    asked = save(ada, token="t")
    assert "Did you mean Sophie? Yes, Sophie No, Sofie is someone new" in text_of(asked)
    answered = form_values(asked) | {button: "Sofie"}
    for _ in range(2):
        ada.post("/games/new/", answered)
    assert save(ada).status_code == 302
    assert [game.sides[1].name for game in games_of(owner)] == ["Sophie", name, name]


def test_each_of_two_doubtful_names_gets_its_own_answer(ada, owner):
    GameFactory(owner=owner, player="Sophie", me=False, opponent="Marc")
    first = save(ada, player="Mark", meant_names="Mark")
    assert "Did you mean Sophie?" in text_of(first)
    ada.post("/games/new/", form_values(first) | {"new_names": "Sofie"})
    assert [side.name for side in games_of(owner)[-1].sides] == ["Marc", "Sofie"]


def test_nobody_is_taken_for_their_own_opponent(ada, owner):
    GameFactory(owner=owner, opponent="Sophie")
    assert save(ada, player="Sophie").status_code == 302
    assert save(ada, opponent="Adda").status_code == 302


def test_a_colour_is_usual_in_two_of_three_games(owner):
    with_kim = [record(opponent="Kim", colour=colour) for colour in ("red", "blue", "red")]
    with_lou = [record(opponent="Lou", colour=colour) for colour in ("red", "blue")]
    log_games(owner, [*with_kim, *with_lou, record(opponent="Max")])
    colours = habits_of(own_player(owner)).colours
    assert (colours["Ada"]["Kim"], colours["Kim"]["Ada"]) == ("red", "blue")
    assert (colours["Ada"]["Lou"], "Max" in colours) == ("", False)


def test_pairs_are_offered_among_a_few_people_and_else_only_if_they_met(owner):
    log_games(owner, [record(opponent=name) for name in ("Kim", "Lou")])
    assert habits_of(own_player(owner)).pairs == [("Lou", "Kim")]
    others = [record(opponent=name) for name in ("Max", "Noor", "Otto")]
    log_games(owner, [record(player="Max", me=False, opponent="Kim"), *others])
    assert habits_of(own_player(owner)).pairs == [("Max", "Kim")]


def test_the_main_button_logs_into_ones_family(ada, owner):
    found_club(founder=owner, name="Office")
    assert links_in(ada.get("/about/"), "/games/new/")[0] == "/games/new/"
    family = found_club(founder=owner, name="Home", is_family=True).log
    assert links_in(ada.get("/about/"), "/games/new/")[0] == f"/games/new/?log={family.pk}"
