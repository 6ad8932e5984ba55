"""Armies that are saved under a name, and choosing them and editions in the form."""

import json
import re
from html import unescape

import pytest
from django.urls import reverse

from games.formats.army_json import MOST_SAVED_ARMIES, NamedArmy
from games.forms.armies import army_text
from games.forms.saved_army import SavedArmyForm
from games.models import SavedArmy
from games.pair_armies import last_armies
from games.saved_armies import save_army
from games.services import delete_game
from stratego_stats.clubs.families import start_family
from tests.factories import GameFactory, UserFactory, games_of, log_games
from tests.games.importing.steps import confirm, upload
from tests.records import army, record
from tests.support import text_of

NO_MARSHAL = army(marshal=0)
BOX = NamedArmy("Our box", "classic", army(scout=6))
WIN = {"opponent": "Ben", "result": "win"}


def make(client, query="", **changes):
    fields = SavedArmyForm.values_of(BOX) | changes
    return client.post(f"{reverse('new_army')}?{query}", fields)


def saved_in(log):
    return [saved.named for saved in log.saved_armies.all()]


def test_an_army_is_saved_once_and_without_a_name_is_named_after_what_differs(ada, owner):
    make(ada)
    make(ada)
    make(ada, name="", scout=8, marshal=0)
    assert saved_in(owner.own_log) == [BOX, ("Without the marshal", "classic", NO_MARSHAL)]
    assert "Our box Classic · 38 pieces · Without 2 scouts" in text_of(ada.get(reverse("armies")))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"name": "OUR BOX", "spy": 0}, "Another army has this name."),
        ({"name": "Big", "bomb": 9}, "This army has 41 pieces, and there is room for 40."),
        ({"name": "Same", "scout": 8}, "This is the usual army."),
        ({"name": "Odd", "scout": "two"}, "Scout: type a whole number."),
    ],
)
def test_an_army_that_cannot_be_saved_says_why_and_keeps_what_was_typed(
    ada, owner, changes, reason
):
    make(ada)
    page = make(ada, **changes)
    assert reason in text_of(page)
    assert f'value="{changes["name"]}"' in page.text
    assert saved_in(owner.own_log) == [BOX]


def test_a_log_has_a_limited_number_of_armies(ada, owner):
    for number in range(MOST_SAVED_ARMIES):
        save_army(log=owner.own_log, named=BOX._replace(name=str(number)))
    assert "Delete one first." in text_of(make(ada))


def test_changing_or_deleting_an_army_changes_no_game_and_deleting_can_be_undone(ada, owner):
    saved = save_army(log=owner.own_log, named=BOX)
    ada.post("/games/new/", WIN | {"army": army_text(BOX.army)})
    ada.post(saved.get_absolute_url(), SavedArmyForm.values_of(BOX) | {"scout": 5})
    changed = [BOX._replace(army=army(scout=5))]
    assert saved_in(owner.own_log) == changed
    page = ada.post(reverse("delete_army", args=[saved.uuid]), follow=True)
    assert not SavedArmy.objects.exists()
    assert games_of(owner)[0].sides[0].army == BOX.army
    (undo,) = re.findall(r'action="(/games/armies/restore/[^"]+)"', page.text)
    ada.post(unescape(undo))
    assert saved_in(owner.own_log) == changed


def test_the_editor_goes_back_to_the_game_form_and_never_to_another_site(ada):
    assert make(ada, "next=/games/track/&for=army")["Location"].startswith("/games/track/#made=")
    assert make(ada, "next=//example.com/")["Location"] == reverse("armies")


def test_saved_armies_come_back_from_the_json_export(ada, owner, signed_in):
    save_army(log=owner.own_log, named=BOX)
    GameFactory(owner=owner)
    exported = ada.get("/games/export.json").getvalue()
    client = signed_in(other := UserFactory())
    confirm(client, upload(client, exported))
    assert saved_in(other.own_log) == [BOX]


@pytest.mark.parametrize("armies", [7, [{"name": "A", "ruleset": "classic", "army": {"spy": 1}}]])
def test_a_broken_saved_army_in_a_file_keeps_no_game_out(ada, owner, armies):
    GameFactory(owner=owner)
    exported = json.loads(ada.get("/games/export.json").getvalue()) | {"armies": armies}
    del exported["games"][0]["id"]
    page = text_of(ada.get(upload(ada, json.dumps(exported).encode())))
    assert "1 game to add" in page
    assert "The value of “armies” cannot be read." in page


def test_a_new_family_gets_its_founders_armies(owner):
    save_army(log=owner.own_log, named=BOX)
    start_family(founder=owner, name="Home", people=[])
    assert saved_in(owner.family_log()) == [BOX]


def test_a_pair_is_remembered_by_its_last_game_of_each_ruleset(owner):
    *_, last = log_games(
        owner,
        [
            record(opponent="Cas", armies=(None, NO_MARSHAL)),
            record(opponent="Cas", ruleset="barrage"),
            record(armies=(BOX.army, None)),
            record().swapped(),
        ],
    )
    with_cas = ("classic", ("Ada", "Cas"), (None, NO_MARSHAL))
    assert last_armies(owner.own_log) == [with_cas]
    delete_game(game=last)
    assert last_armies(owner.own_log) == [("classic", ("Ada", "Ben"), (BOX.army, None)), with_cas]


def test_an_edit_and_a_rematch_keep_each_army_with_its_player(ada, owner):
    (game,) = log_games(owner, [record(armies=(NO_MARSHAL, None)).swapped()])
    for url in (reverse("edit_game", args=[game.uuid]), f"/games/new/?rematch={game.uuid}"):
        form = ada.get(url).context["form"]
        assert (form["army"].value(), form["opponent_army"].value()) == (army_text(NO_MARSHAL), "")


@pytest.mark.parametrize(
    ("fields", "errors"),
    [
        (
            {"opponent_army": "scout:3"},
            {"opponent_army": "Ben has 0 flags, and needs exactly one."},
        ),
        ({"army": "lots"}, {"army": "Write an army as “general:1 scout:3 flag:1”."}),
        (
            {"opponent_army": army_text(BOX.army), "captured_scout": 7},
            {"captured_scout": "Ben has only 6 scouts."},
        ),
    ],
)
def test_the_form_holds_a_side_to_its_army(ada, fields, errors):
    found = ada.post("/games/new/", WIN | fields).context["form"].errors
    assert {name: messages[0] for name, messages in found.items()} == errors


def test_what_the_form_hides_for_a_ruleset_is_left_out(ada, owner):
    hidden = {"army": army_text(NO_MARSHAL), "edition": "Junior"}
    for ruleset in ("classic", "dvorak", "other"):
        ada.post("/games/new/", WIN | hidden | {"ruleset": ruleset})
    kept = [(game.sides[0].army, game.edition) for game in games_of(owner)]
    assert kept == [(NO_MARSHAL, ""), (None, ""), (None, "Junior")]
    assert ada.get("/games/new/").context["form"]["edition"].value() == "Junior"
    assert ada.get("/games/track/").context["form"]["ruleset"].value() == "classic"
