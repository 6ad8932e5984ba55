import datetime
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.models import Game
from players.access import own_player
from tests.factories import GameFactory, UserFactory
from tests.games.importing.steps import bring
from tests.records import record, strikes
from tests.support import form_values, text_of


def submit(client, url="/games/new/", **changes):
    return client.post(url, form_values(client.get(url)) | changes)


def log(client, **changes):
    return submit(client, **{"opponent": "Sam", "result": "win"} | changes)


def saved(owner):
    return Game.objects.get().record(own_player(owner))


def test_an_opponent_and_a_result_are_enough(ada, owner):
    response = ada.post("/games/new/", {"opponent": "Sam", "result": "loss"}, follow=True)
    assert "Sam beat you" in text_of(response)
    assert saved(owner) == record("loss", opponent="Sam")


def test_an_empty_form_asks_for_those_two_alone(ada):
    assert set(submit(ada).context["form"].errors) == {"opponent", "result"}


def test_every_field_is_saved(ada, owner):
    details = {"ruleset": "duel", "moves": 90, "minutes": 12, "place": "Attic", "colour": "blue"}
    log(
        ada,
        **details,
        ending="flag",
        date="2024-03-09",
        house_rules=["rescue", "one_time_bombs"],
        lost_scout=2,
        captured_spy=1,
        notes="Close.\r\nVery.",
    )
    assert saved(owner) == record(
        "win",
        "flag",
        **details,
        opponent="Sam",
        date=datetime.date(2024, 3, 9),
        house_rules="rescue one_time_bombs",
        lost="scout:2",
        captured="spy:1 flag:1",
        notes="Close.\nVery.",
    )


@pytest.mark.parametrize(
    ("typed", "lost"), [({}, None), ({"lost_spy": 0}, {}), ({"lost_none": "on"}, {})]
)
def test_not_recorded_is_not_lost_nothing(ada, owner, typed, lost):
    log(ada, **typed)
    assert saved(owner).sides[0].lost == lost


def test_two_other_peoples_game_can_be_logged(ada, owner):
    page = ada.get(log(ada, player="Kim", ending="flag")["Location"])
    assert "Kim captured Sam’s flag" in text_of(page)
    assert not any(side.me for side in saved(owner).sides)


def test_a_name_is_one_player_however_it_is_typed(ada, owner):
    for name in ("Tom", "tom ", "TOM", "Zoë", "Zoe\u0308", "Zoe"):
        log(ada, opponent=name, new_names="Zoe")
    names = owner.own_log.players.order_by("pk").values_list("name", flat=True)
    assert list(names) == ["Ada", "Tom", "Zoë", "Zoe"]


@pytest.mark.parametrize(
    ("typed", "field", "sentence"),
    [
        ({"colour": "blue", "captured_bomb": "7"}, "captured_bomb", "Red has only 6 bombs."),
        ({"captured_spy": "2"}, "captured_spy", "Sam has only 1 spy."),
        ({"ruleset": "duel", "lost_major": "1"}, "lost_major", "Your side has no major in Duel."),
        ({"lost_flag": "1"}, "lost_flag", "Your side won, and so cannot have lost the flag."),
        ({"lost_scout": "two"}, "lost_scout", "Scout: type a whole number."),
        ({"lost_scout": "-1"}, "lost_scout", "Your side cannot have lost -1 scouts."),
        ({"opponent": "ada"}, "opponent", "Ada is in this game twice."),
        ({"opponent": "x" * 81}, "opponent", "A name can have at most 80 characters."),
        ({"date": "2560-01-01"}, "date", "1 January 2560 has not come yet."),
        (
            {"ending": "agreed_draw"},
            "ending",
            "“Draw agreed” is a draw, so the game has no winner.",
        ),
        ({"minutes": "30-40"}, "minutes", "Minutes: type a whole number."),
        ({"moves": "9" * 30}, "moves", "The number of moves must be between 0 and 100,000."),
    ],
)
def test_a_fault_is_named_at_its_field_and_nothing_typed_is_lost(ada, typed, field, sentence):
    typed = {"notes": "kept", "house_rules": "rescue", "minutes": "5", "result": "win"} | typed
    page = log(ada, **typed)
    assert page.context["form"].errors == {field: [sentence]}
    assert text_of(page).count(sentence) == 2  # in the summary and beside the field
    assert form_values(page).items() >= typed.items()
    assert not Game.objects.exists()


def test_a_missing_result_does_not_hide_or_invent_other_faults(ada):
    page = submit(ada, opponent="Sam", ending="flag", captured_flag=1, captured_bomb=7)
    assert set(page.context["form"].errors) == {"result", "captured_bomb"}


def test_an_unusual_game_is_asked_about_once(ada):
    asked = log(ada, ending="immobilization", captured_scout=8)
    assert "Sam still had 25 movable pieces" in text_of(asked)
    assert not Game.objects.exists()
    assert "still had 26" in text_of(
        ada.post("/games/new/", form_values(asked) | {"captured_scout": 7})
    )
    url = ada.post("/games/new/", form_values(asked))["Location"]
    assert submit(ada, f"{url}edit/", notes="boxed in").status_code == 302


def test_a_double_submit_makes_one_game_and_a_reused_form_another(ada):
    sent = form_values(ada.get("/games/new/")) | {"opponent": "Sam", "result": "win"}
    assert ada.post("/games/new/", sent)["Location"] == ada.post("/games/new/", sent)["Location"]
    assert Game.objects.count() == 1
    ada.post("/games/new/", sent | {"result": "loss"})
    log(ada)
    assert Game.objects.count() == 3


@pytest.mark.django_db(transaction=True)
def test_simultaneous_submits_make_one_game(owner, signed_in):
    def send(client):
        try:
            return client.post("/games/new/", {"opponent": "Sam", "result": "win", "token": "t"})
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        responses = list(pool.map(send, [signed_in(owner) for _ in range(4)]))
    assert {response["Location"] for response in responses} == {
        Game.objects.get().get_absolute_url()
    }


@pytest.mark.parametrize(
    "game",
    [
        {},
        {"result": "win", "ending": "flag", "lost": "", "captured": "flag:1", "moves": 1},
        {"result": "loss", "lost": "flag:1", "minutes": 0},
        {
            "player": "Kim",
            "me": False,
            "opponent": "Ada",
            "strikes": strikes("0 spy+marshal, 1 scout-bomb"),
        },
        {"ruleset": "dvorak", "ending": "flag", "captured": "flag:2 bomb:9"},
        {"player": "Kim", "me": False, "opponent": "Ada", "colour": "red", "lost": "spy:1"},
        {
            "result": "draw",
            "ending": "move_limit",
            "colour": "blue",
            "ruleset": "compact",
            "house_rules": "rescue movable_bombs",
            "date": datetime.date(2020, 2, 29),
            "lost": "scout:5 bomb:1",
            "captured": "marshal:1",
            "moves": 400,
            "minutes": 61,
            "place": "<Club> & “bar”",
            "notes": "One\n\n  two </textarea>",
        },
    ],
)
def test_an_untouched_edit_changes_nothing(ada, owner, game):
    url = GameFactory(owner=owner, **game).get_absolute_url()
    before = saved(owner)
    assert submit(ada, f"{url}edit/")["Location"] == url
    assert saved(owner) == before


def test_flipping_a_flag_win_moves_the_flag(ada, owner):
    game = GameFactory(owner=owner, ending="flag", lost="spy:1", captured="scout:1")
    submit(ada, f"{game.get_absolute_url()}edit/", result="loss")
    assert saved(owner) == record("loss", "flag", lost="spy:1 flag:1", captured="scout:1")


def test_an_edit_that_is_sent_twice_is_saved_once_and_is_no_conflict(ada, owner):
    url = GameFactory(owner=owner, ending="flag", captured="spy:1").get_absolute_url()
    sent = form_values(ada.get(f"{url}edit/")) | {"opponent": "ben ", "notes": "One\r\ntwo"}
    for _ in range(2):
        assert ada.post(f"{url}edit/", sent).get("Location") == url
    assert Game.objects.get().version == 2


def test_two_edits_at_once_never_silently_overwrite(ada, owner):
    url = f"{GameFactory(owner=owner).get_absolute_url()}edit/"
    slow = form_values(ada.get(url)) | {"notes": "slow"}
    submit(ada, url, result="loss")
    warned = ada.post(url, slow)
    assert "Result Ben beat you → You beat Ben Notes – → slow" in text_of(warned)
    assert saved(owner) == record("loss")
    ada.post(url, form_values(warned))
    assert saved(owner) == record("win", notes="slow")


@pytest.mark.parametrize(
    ("zone", "now", "today"),
    [
        ("Pacific/Tongatapu", "2025-02-28T11:30", "2025-03-01"),
        ("America/Los_Angeles", "2025-03-01T07:30", "2025-02-28"),
    ],
)
def test_today_is_the_players_own(owner, signed_in, clock, zone, now, today):
    owner.time_zone = zone
    owner.save()
    clock(now)
    ada = signed_in(owner)
    tomorrow = datetime.date.fromisoformat(today) + datetime.timedelta(1)
    assert "has not come yet" in text_of(log(ada, date=tomorrow))
    url = log(ada)["Location"]
    assert saved(owner).date.isoformat() == today
    assert "has not come yet" in text_of(submit(ada, f"{url}edit/", date=tomorrow))
    assert "1 game " in text_of(ada.get("/games/?period=month"))


def test_defaults_come_from_the_last_game_and_a_rematch_swaps_colours(ada, owner):
    first = GameFactory(owner=owner, opponent="Kim", colour="red", ruleset="duel")
    GameFactory(owner=owner, colour="red", ruleset="barrage", house_rules="rescue", place="Club")
    expected = {
        "opponent": "",
        "colour": "",
        "ruleset": "barrage",
        "house_rules": "rescue",
        "place": "Club",
    }
    for url in ("/games/new/", "/games/new/?rematch=nonsense"):
        assert form_values(ada.get(url)).items() >= expected.items()
    rematch = form_values(ada.get(f"/games/track/?rematch={first.uuid}"))
    assert rematch.items() >= {"opponent": "Kim", "colour": "blue", "ruleset": "duel"}.items()
    assert (
        form_values(ada.get(f"/games/new/?rematch={GameFactory(opponent='X').uuid}"))["opponent"]
        == ""
    )


@pytest.mark.parametrize(
    "sent",
    [
        '[{"side": 0, "attacker": "scout", "defender": "marshal", "result": "attacker_wins"}]',
        "[1]",
        '{"a": 1}',
        pytest.param("1" * 5000, id="long"),
        pytest.param("[" * 60000, id="deep"),
        "[{",
    ],
)
def test_strikes_are_not_believed_unseen(ada, sent):
    assert set(log(ada, strikes=sent).context["form"].errors) == {"strikes"}


def test_the_pieces_of_a_tracked_game_change_only_without_its_strikes(ada, owner):
    url = GameFactory(owner=owner, strikes=strikes("0 spy+marshal")).get_absolute_url() + "edit/"
    assert "do not fit the tracked strikes" in text_of(submit(ada, url, lost_scout=1))
    submit(ada, url, lost_scout=1, forget_strikes="on")
    assert saved(owner) == record(lost="scout:1", captured="marshal:1")


def test_a_game_queued_by_one_user_is_not_saved_for_another(ada, owner):
    edit = f"{GameFactory(owner=owner).get_absolute_url()}edit/"
    fields = {"opponent": "Sam", "result": "win", "version": 1, "user": UserFactory().device_key}
    for url in ("/games/new/", "/games/new/cards/", edit):
        assert ada.post(url, fields, HTTP_ACCEPT="application/json").status_code == 409
    assert saved(owner) == record()


def test_an_edit_of_a_game_that_was_deleted_meanwhile_is_not_lost(ada, owner):
    url = GameFactory(owner=owner).get_absolute_url()
    edit = form_values(ada.get(f"{url}edit/")) | {"notes": "kept"}
    ada.post(f"{url}delete/")
    warned = ada.post(f"{url}edit/", edit)
    assert "It was deleted" in text_of(warned)
    assert "kept" in text_of(ada.post(f"{url}edit/", form_values(warned), follow=True))


def test_an_import_leaves_the_defaults_as_they_were(ada, owner):
    GameFactory(owner=owner, ruleset="barrage", place="Attic")
    bring(ada, "opponent,winner,ruleset,place\nKim,Kim,duel,Online")
    assert Game.objects.count() == 2
    values = form_values(ada.get("/games/new/"))
    assert (values["ruleset"], values["place"]) == ("barrage", "Attic")
    assert form_values(ada.get("/games/new/cards/"))["place"] == "Attic"
