"""The pages that make, copy and change a saved set-up, as they work without a script."""

import pytest
from django.urls import reverse

from games.formats.army_json import NamedArmy
from games.forms.armies import army_text
from games.forms.setups import SetupField
from games.models import SavedSetup
from games.rules import RULESETS, Setup
from games.saved_armies import save_army
from games.setups import saved as saving
from games.setups.saved import save_setup
from stratego_stats.clubs.services import found_club
from tests.records import army
from tests.setups import BARRAGE, CLASSIC, FLAG_IN_THE_CORNER

NEW = "/setups/new/"
NO_MARSHAL = Setup(CLASSIC.squares.replace("M", "."))
AS_SCRIPT = {"Accept": "application/json"}


@pytest.fixture
def as_owner(signed_in, owner):
    return signed_in(owner)


def errors_of(response):
    return [error for errors in response.context["form"].errors.values() for error in errors]


def test_a_set_up_is_saved_with_its_name_and_notes_in_the_users_own_log(as_owner, owner):
    response = as_owner.post(NEW, {"setup": CLASSIC, "name": "Fort", "notes": "Slow"})
    saved = owner.own_log.saved_setups.get()
    assert (saved.name, saved.notes, saved.setup) == ("Fort", "Slow", CLASSIC)
    assert response["Location"] == saved.get_absolute_url()


def test_saving_twice_adds_nothing_and_set_ups_without_a_name_are_numbered(as_owner):
    for setup in (CLASSIC, CLASSIC, BARRAGE):
        as_owner.post(NEW, {"setup": setup})
    assert [saved.name for saved in SavedSetup.objects.all()] == ["Set-up 1", "Set-up 2"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (str(CLASSIC).replace("S", "B"), "has 7 bombs, and the army has only 6 bombs"),
        (str(CLASSIC).replace("2", "?", 2), "Still to be placed: 2 scouts."),
        (str(CLASSIC).replace("S", "X"), "“X” in row 2, square 5 is not a piece."),
        (str(CLASSIC)[:-1], "row 4 has 9"),
        (" ", "Place the pieces first."),
    ],
)
def test_an_impossible_set_up_is_refused_with_the_reason_and_stays_in_the_form(
    as_owner, text, reason
):
    response = as_owner.post(NEW, {"setup": text, "name": "Fort"})
    assert reason in errors_of(response)[0]
    assert f"\n{text}</textarea>" in response.text
    assert not SavedSetup.objects.exists()


def test_the_armies_are_each_rulesets_and_those_saved_in_any_of_the_users_logs(
    as_owner, owner, friend
):
    club = found_club(founder=owner, name="Home")
    save_army(log=owner.own_log, named=NamedArmy("Old box", "classic", army(scout=6)))
    save_army(log=club.log, named=NamedArmy("Dad", "classic", army(marshal=0)))
    save_army(log=friend.own_log, named=NamedArmy("Theirs", "classic", army(spy=0)))
    choices = dict(as_owner.get(NEW).context["form"].fields["army"].widget.choices)
    assert list(choices.values())[-2:] == ["Old box", "Dad"]
    assert {army_text(ruleset.army) for ruleset in RULESETS.values()} - {""} <= set(choices)
    as_owner.post(NEW, {"setup": NO_MARSHAL})
    assert SavedSetup.objects.get().setup == NO_MARSHAL


def test_an_army_that_nobody_can_play_with_is_not_taken_from_the_form(as_owner):
    lone_flag = str(FLAG_IN_THE_CORNER).replace("?", ".")
    assert errors_of(as_owner.post(NEW, {"army": "flag:1", "setup": lone_flag}))


def test_a_copy_opens_with_the_originals_pieces_and_army_and_leaves_it_alone(as_owner, owner):
    original = save_setup(owner, "Handicap", NO_MARSHAL)
    form = as_owner.get(reverse("vary_saved", args=[original.uuid])).context["form"]
    assert form["name"].value() == "Variation on Handicap"
    as_owner.post(NEW, {**form.initial, "setup": NO_MARSHAL.mirrored()})
    assert [saved.setup for saved in SavedSetup.objects.all()] == [
        original.setup,
        NO_MARSHAL.mirrored(),
    ]


def test_an_edit_keeps_the_former_squares_also_when_it_is_sent_twice(as_owner, owner):
    saved = save_setup(owner, "Fort", CLASSIC)
    for _ in range(2):
        as_owner.post(
            reverse("edit_setup", args=[saved.uuid]), {"setup": CLASSIC.mirrored(), "name": "Left"}
        )
    saved.refresh_from_db()
    assert (saved.name, saved.setup) == ("Left", CLASSIC.mirrored())
    assert saved.earlier_squares == [CLASSIC.squares]


def test_a_full_library_refuses_one_more_and_says_so(as_owner, owner, monkeypatch):
    monkeypatch.setattr(saving, "MOST_SAVED_SETUPS", 1)
    save_setup(owner, "Fort", CLASSIC)
    assert "Delete one first." in errors_of(as_owner.post(NEW, {"setup": BARRAGE}))[0]


def test_a_set_up_that_waited_on_a_phone_does_not_go_to_whoever_signs_in_next(as_owner, friend):
    response = as_owner.post(NEW, {"setup": CLASSIC, "user": friend.device_key}, headers=AS_SCRIPT)
    assert response.status_code == 409
    assert not SavedSetup.objects.exists()


def test_a_field_for_part_of_a_set_up_leaves_unknown_squares_unknown():
    field = SetupField(partial=True, required=False)
    assert field.clean(str(FLAG_IN_THE_CORNER)) == FLAG_IN_THE_CORNER
    assert field.clean("?" * 40) is None
