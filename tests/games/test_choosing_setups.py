import datetime
import random
import re

import pytest

from games.models import Game
from games.rules import RULESETS, Rules, Setup
from games.rules.playing import play_out
from games.services import add_game, note_setups
from games.setups.noted import record_with_setups
from games.setups.offered import MOST_FOR_AN_ARMY
from games.setups.saved import change_setup, delete_setup, save_setup
from players.access import own_player, player_in
from stratego_stats.clubs.services import found_club, join
from stratego_stats.friends import offers
from tests.factories import GameFactory, UserFactory, befriend, log_games
from tests.records import record
from tests.setups import BARRAGE, CLASSIC, FLAG_IN_THE_CORNER, REVERSED, with_typed
from tests.support import form_values, links_in, text_of

MISFIT = "Your set-up does not fit this game’s army."
NEAR_COPY = Setup(CLASSIC.squares[1::-1] + CLASSIC.squares[2:])


@pytest.fixture
def fort(owner):
    return save_setup(owner, "Fort", CLASSIC)


@pytest.fixture
def ben(db):
    return UserFactory(username="Ben")


@pytest.fixture
def club(owner, ben):
    """Ben is its admin."""
    club = found_club(founder=ben, name="De Mineur")
    join(club=club, user=owner)
    return club


def submit(client, url="/games/new/", **changes):
    return client.post(url, form_values(client.get(url)) | changes)


def play(user, mine=None, theirs=None, log=None, **details):
    game = with_typed(record(**{"opponent": "Sam"} | details), mine, theirs)
    return add_game(me=player_in(user, log or user.own_log), record=game)[0]


def noted(user, game):
    game = Game.objects.get(pk=game.pk)
    sides = record_with_setups(game, player_in(user, game.log)).sides
    return {side.name: side.setup for side in sides if side.setup}


def edit_url(game):
    return f"{game.get_absolute_url()}edit/"


def choose_url(game):
    return f"{game.get_absolute_url()}my-setup/"


def offered(response):
    return re.findall(r'class="setup-card"[^>]*aria-label="([^"]*)"', response.text)


def is_picker_hidden(response):
    return bool(re.search(r'<fieldset id="setup-picker"[^>]* hidden', response.text))


def shuffled(seed):
    return Setup("".join(random.Random(seed).sample(CLASSIC.squares, 40)))


@pytest.mark.parametrize("url", ["/games/new/", "/games/track/"])
def test_only_a_user_with_set_ups_is_offered_any(ada, owner, url):
    assert is_picker_hidden(ada.get(url))
    save_setup(owner, "Fort", CLASSIC)
    assert not is_picker_hidden(ada.get(url))
    assert offered(ada.get(url)) == ["Fort"]


@pytest.mark.parametrize("setup", [CLASSIC, CLASSIC.mirrored()])
def test_a_game_keeps_its_set_up_whatever_becomes_of_the_library(ada, owner, fort, setup):
    assert f'value="{setup}"' in ada.get("/games/new/").text
    submit(ada, opponent="Sam", result="win", setup=str(setup))
    game = Game.objects.get()
    change_setup(fort, "Fort", REVERSED)
    assert "As it was played" in offered(ada.get(edit_url(game)))
    delete_setup(fort)
    submit(ada, edit_url(game), place="Attic")
    assert noted(owner, game) == {"Ada": setup}


def test_a_rematch_does_not_assume_the_same_set_up(ada, owner, fort):
    game = play(owner, CLASSIC)
    assert form_values(ada.get(f"/games/new/?rematch={game.uuid}"))["setup"] == ""


def test_a_set_up_is_the_users_also_in_the_second_seat(ada, owner):
    submit(ada, player="Kim", opponent="Ada", result="win", setup=str(CLASSIC))
    assert noted(owner, Game.objects.get()) == {"Ada": CLASSIC}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"ruleset": "barrage"}, MISFIT),
        ({"ruleset": "dvorak"}, MISFIT),
        ({"ruleset": "other"}, MISFIT),
        ({"army": "scout:3 flag:1"}, MISFIT),
        ({"player": "Kim"}, "A set-up is for a game that you played yourself."),
    ],
)
def test_a_set_up_that_cannot_be_kept_is_refused_and_stays_chosen(ada, fort, changes, message):
    response = submit(ada, opponent="Sam", result="win", setup=str(CLASSIC), **changes)
    (error,) = response.context["form"].errors["setup"]
    assert error.startswith(message)
    assert form_values(response)["setup"] == str(CLASSIC)
    assert not is_picker_hidden(response)
    assert not Game.objects.exists()


def test_text_that_is_no_set_up_is_refused(ada):
    response = submit(ada, opponent="Sam", result="win", setup="<b>")
    assert "That set-up cannot be read." in text_of(response)


def test_mirror_images_and_near_copies_count_as_seen(ada, owner, fort, clock):
    clock("2024-06-01T12:00")
    ada.force_login(owner)
    for day, setup in ((9, NEAR_COPY), (2, CLASSIC.mirrored()), (20, REVERSED)):
        play(owner, setup, date=datetime.date(2024, 3, day))
    play(owner, CLASSIC, opponent="Kim", date=datetime.date(2023, 5, 1))
    play(owner, CLASSIC, opponent="Lou")

    def said(opponent):
        return text_of(ada.get("/games/new/", {"opponent": opponent}))

    assert "Fort Sam has seen this one: 2 times, last on 9 March Mirrored" in said("sam")
    assert "Kim has seen this one: once, on 1 May 2023" in said("Kim")
    assert "Lou has seen this one: once Mirrored" in said("Lou")
    assert "has seen" not in said("Noor")


def test_a_game_in_a_club_is_seen_once_and_by_that_member_alone(
    ada, owner, ben, club, fort, signed_in
):
    url = f"/games/new/?log={club.log_id}"
    submit(ada, url, opponent="Ben", result="win", setup=str(CLASSIC))
    assert Game.objects.count() > 1
    assert "Ben has seen this one: once" in text_of(ada.get(f"{url}&opponent=Ben"))
    assert offered(signed_in(ben).get(url)) == []


def test_a_large_library_offers_a_dozen_with_the_newest_first(ada, owner):
    log_games(owner, [with_typed(record(), shuffled(seed)) for seed in range(30)])
    save_setup(owner, "Fort", CLASSIC)
    names = offered(ada.get("/games/new/"))
    assert (names[0], len(names)) == ("Fort", MOST_FOR_AN_ARMY)
    url = choose_url(GameFactory(owner=owner))
    assert len(offered(ada.get(url)) + offered(ada.get(url, {"page": 2}))) == 31


def test_the_form_opened_again_does_not_read_the_library(
    ada, owner, fort, django_assert_max_num_queries
):
    play(owner, CLASSIC)
    ada.get("/games/new/")
    with django_assert_max_num_queries(40) as queries:
        assert offered(ada.get("/games/new/")) == ["Fort"]
    assert not [query for query in queries if re.search("(noted|saved)setup", query["sql"])]


@pytest.mark.parametrize(
    ("changes", "after"),
    [
        ({"place": "Attic"}, {"Ada": CLASSIC, "Sam": FLAG_IN_THE_CORNER}),
        ({"setup": str(REVERSED)}, {"Ada": REVERSED, "Sam": FLAG_IN_THE_CORNER}),
        ({"setup": ""}, {"Sam": FLAG_IN_THE_CORNER}),
        ({"opponent": "Noor"}, {"Ada": CLASSIC, "Noor": FLAG_IN_THE_CORNER}),
        ({"player": "Sam", "opponent": "Ada"}, {"Ada": CLASSIC, "Sam": FLAG_IN_THE_CORNER}),
    ],
)
@pytest.mark.parametrize("is_second", [False, True])
def test_an_edit_changes_no_set_up_but_the_one_it_means(ada, owner, changes, after, is_second):
    played = with_typed(record(opponent="Sam"), CLASSIC, FLAG_IN_THE_CORNER)
    game, _ = add_game(me=own_player(owner), record=played.swapped() if is_second else played)
    assert submit(ada, edit_url(game), **changes).status_code == 302
    assert noted(owner, game) == after


def test_choosing_none_removes_a_games_only_set_up(ada, owner):
    game = play(owner, CLASSIC)
    submit(ada, edit_url(game), setup="")
    assert noted(owner, game) == {}


def test_an_edit_from_an_earlier_version_keeps_the_set_up(ada, owner):
    game = play(owner, CLASSIC)
    ada.post(edit_url(game), {"opponent": "Sam", "result": "loss", "version": game.version})
    game.refresh_from_db()
    assert (game.version, noted(owner, game)) == (2, {"Ada": CLASSIC})


def test_an_edit_keeps_what_was_noted_while_its_form_was_open(ada, owner):
    game = play(owner)
    fields = form_values(ada.get(edit_url(game)))
    note_setups(me=own_player(owner), game=game, setups=(CLASSIC, FLAG_IN_THE_CORNER))
    assert ada.post(edit_url(game), fields | {"place": "Attic"}).status_code == 302
    assert noted(owner, game) == {"Ada": CLASSIC, "Sam": FLAG_IN_THE_CORNER}


def test_an_edit_sent_twice_is_no_conflict_but_another_set_up_is(ada, owner, fort):
    game = play(owner, theirs=FLAG_IN_THE_CORNER)
    fields = form_values(ada.get(edit_url(game)))
    for _ in range(2):
        assert ada.post(edit_url(game), fields | {"setup": str(CLASSIC)}).status_code == 302
    conflict = ada.post(edit_url(game), fields | {"setup": str(CLASSIC.mirrored())})
    assert re.search("My set-up Fort.{1,20}Fort, mirrored", text_of(conflict))
    ada.post(edit_url(game), form_values(conflict))
    assert noted(owner, game) == {"Ada": CLASSIC.mirrored(), "Sam": FLAG_IN_THE_CORNER}


def test_another_ruleset_loses_neither_set_up_unasked(ada, owner):
    game = play(owner, CLASSIC, REVERSED)
    assert MISFIT in text_of(submit(ada, edit_url(game), ruleset="barrage"))
    asked = submit(ada, edit_url(game), ruleset="barrage", setup=str(BARRAGE))
    assert "What you noted of Sam’s set-up no longer fits" in text_of(asked)
    assert noted(owner, game) == {"Ada": CLASSIC, "Sam": REVERSED}
    ada.post(edit_url(game), form_values(asked))
    assert noted(owner, game) == {"Ada": BARRAGE}


def test_a_clubs_admin_neither_sees_nor_removes_a_members_set_up(owner, ben, club, signed_in):
    game = play(owner, CLASSIC, FLAG_IN_THE_CORNER, log=club.log, opponent="Ben")
    admin = signed_in(ben)
    for url in (game.get_absolute_url(), edit_url(game), choose_url(game)):
        assert "setup-picture" not in admin.get(url).text
        assert CLASSIC.rows[0] not in admin.get(url).text
    assert submit(admin, edit_url(game), result="draw", setup=str(REVERSED)).status_code == 302
    assert noted(owner, game) == {"Ada": CLASSIC, "Ben": FLAG_IN_THE_CORNER}
    assert noted(ben, game) == {"Ben": REVERSED}


def test_a_games_page_shows_the_set_up_and_what_was_seen_before_it(ada, owner, fort):
    first, second = (
        play(owner, setup, date=datetime.date(2020, 3, day))
        for day, setup in ((9, CLASSIC), (10, CLASSIC.mirrored()))
    )
    assert "had seen" not in text_of(ada.get(first.get_absolute_url()))
    page = ada.get(second.get_absolute_url())
    assert "My set-up Fort Mirrored Sam had seen this one: once, on 9 March 2020" in text_of(page)
    assert fort.get_absolute_url() in links_in(page)


def test_a_games_page_offers_a_choice_only_with_a_set_up_that_fits(ada, owner):
    game = play(owner)
    save_setup(owner, "Raid", BARRAGE)
    assert choose_url(game) not in links_in(ada.get(game.get_absolute_url()))
    save_setup(owner, "Fort", CLASSIC)
    assert choose_url(game) in links_in(ada.get(game.get_absolute_url()))
    assert offered(ada.get(choose_url(game))) == ["Fort"]


def test_choosing_afterwards_keeps_what_was_noted_of_the_opponent(ada, owner):
    game = play(owner, theirs=FLAG_IN_THE_CORNER)
    assert MISFIT in text_of(ada.post(choose_url(game), {"setup": str(BARRAGE)}))
    ada.post(choose_url(game), {"setup": str(CLASSIC)})
    assert noted(owner, game) == {"Ada": CLASSIC, "Sam": FLAG_IN_THE_CORNER}


def test_one_chooses_also_in_a_game_that_someone_else_logged(ada, owner, ben, club):
    in_club = play(ben, log=club.log, player="Ben", opponent="Ada")
    friend = UserFactory(username="Cas")
    befriend(owner, friend)
    offers.accept(offer=play(friend, player="Cas", opponent="Ada").offers.get(), by=owner)
    for game in (in_club, owner.own_log.games.get(sides__player__name="Cas")):
        ada.post(choose_url(game), {"setup": str(CLASSIC)})
        assert noted(owner, game) == {"Ada": CLASSIC}
    assert noted(ben, in_club) == noted(friend, friend.own_log.games.get()) == {}


def test_there_is_no_choice_in_a_game_of_others_or_with_a_move_record(ada, owner, fort):
    on_board = play_out(Rules(RULESETS["classic"]), ["Ada", "Sam"], random.Random(5))
    for game in log_games(owner, [record(player="Kim", me=False), on_board]):
        response = ada.post(choose_url(game), {"setup": str(CLASSIC)}, follow=True)
        assert "There is no set-up for you to choose in this game." in text_of(response)
        assert is_picker_hidden(ada.get(edit_url(game)))
        assert noted(owner, game) == {}
