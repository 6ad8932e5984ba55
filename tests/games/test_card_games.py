import datetime
import io

import pytest
from django.core.management import call_command

from games.formats.game_json import game_as_json
from games.models import Game
from games.rules import Ending, Fault, validate
from players.access import own_player
from stratego_stats.sharing.models import Share
from tests.factories import log_games
from tests.records import party, record
from tests.support import figures_text, form_values, text_of

URL = "/games/new/cards/"


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        (party("first_flag", "LWL", "010", ["flag:1"]), None),
        (party("last_standing", "WLLL", "1110", ["", "spy:3"]), None),
        (party("last_standing_spoils", "LLLLLLLW", "00000007"), None),
        (party("most_flags", "WLL", "311", ["flag:2"], flags_agreed=5), None),
        (party("most_flags", "DLD", "212"), None),
        (party("most_flags", "W" + "L" * 8, "1" + "0" * 8), Fault.NOT_TWO_SIDES),
        (party("first_flag", "WLL", "100", ruleset="classic"), Fault.NOT_TWO_SIDES),
        (party(None, "WLL", "100"), Fault.NO_WIN_CONDITION),
        (party("first_flag", "WLL", "100", ending=Ending.TIME), Fault.PARTY_ENDS_BY_FLAGS),
        (party("first_flag", "LLL", "100"), Fault.NOT_ONE_WINNER),
        (party("last_standing", "DDL", "110"), Fault.NOT_ONE_WINNER),
        (party("first_flag", "WLL", "110"), Fault.WRONG_NUMBER_OF_FLAGS),
        (party("last_standing", "WLLL", "2000"), Fault.WRONG_NUMBER_OF_FLAGS),
        (party("most_flags", "WLL", "210", flags_agreed=5), Fault.WRONG_NUMBER_OF_FLAGS),
        (party("most_flags", "DDD", "000"), Fault.WRONG_NUMBER_OF_FLAGS),
        (party("first_flag", "WLL", "010"), Fault.WINNER_TOOK_NO_FLAG),
        (party("last_standing", "WLL", "020"), Fault.WINNER_TOOK_NO_FLAG),
        (party("last_standing", "WLLL", "1200", ["flag:1"]), Fault.WINNER_LOST_FLAG),
        (
            party("first_flag", "WLL", "100", ["", "flag:1", "flag:1"]),
            Fault.MORE_FLAGS_LOST_THAN_TAKEN,
        ),
        (party("first_flag", "WLL", "100", ["", "", ""]), Fault.MORE_FLAGS_LOST_THAN_TAKEN),
        (party("most_flags", "WLL", "300", ["flag:3"]), Fault.MORE_FLAGS_LOST_THAN_TAKEN),
        (party("first_flag", "WLL", "100", flags_agreed=7), Fault.NO_FLAGS_TO_AGREE_ON),
        (party("most_flags", "WLL", "220"), Fault.WINNER_HAS_NOT_MOST_FLAGS),
        (party("most_flags", "DDL", "210"), Fault.WINNER_HAS_NOT_MOST_FLAGS),
    ],
)
def test_a_result_is_held_to_its_win_condition(game, fault):
    problems = validate(game, today=datetime.date(2025, 1, 1))
    assert [problem.code for problem in problems] == ([fault] if fault else [])


def test_the_form_refuses_keeps_saves_and_edits(ada, owner):
    typed = form_values(ada.get(URL)) | {
        "win_condition": "most_flags", "flags_0": "2", "won_0": "on", "name_1": "Ben",
        "flags_1": "2", "name_5": "Cas", "lost_5_spy": "2", "house_rules": "private_attacks",
    }  # fmt: skip
    refused = ada.post(URL, typed)
    assert "in a tie all of them have" in text_of(refused)
    assert form_values(refused) | {"csrfmiddlewaretoken": ""} == typed | {"csrfmiddlewaretoken": ""}
    assert "Name three players" in text_of(ada.post(URL, typed | {"name_5": "", "lost_5_spy": ""}))
    assert "Ben is in this game twice" in text_of(ada.post(URL, typed | {"name_5": "ben"}))
    page = ada.post(URL, typed | {"won_1": "on"}, follow=True)
    assert "You tied with Ben in a card game of 3" in text_of(page)
    game = Game.objects.get()
    before = game.record(own_player(owner))
    assert [(side.flags_taken, side.lost) for side in before.sides] == [
        (2, None),
        (2, None),
        (0, {"spy": 2}),
    ]
    edit = f"{game.get_absolute_url()}edit/"
    assert ada.post(edit, form_values(ada.get(edit))).status_code == 302
    assert Game.objects.get().record(own_player(owner)) == before
    shape = game_as_json(before)
    assert (shape["win_condition"], shape["sides"][0]["flags_taken"]) == ("most_flags", 2)


def test_it_counts_in_a_record_and_in_no_head_to_head_or_rating(ada, owner):
    log_games(owner, [record("loss")])
    rating = ada.get("/figures/").context["selection"].rating
    log_games(owner, [party("first_flag", "WLL", "100"), party("first_flag", "LLLW", "0001")])
    assert ada.get("/figures/").context["selection"].rating == rating
    page = figures_text(ada)
    for words in (
        "Wins 1 Draws 0 Losses 2",
        "2 card games of three or more are left out",
        "Dee won a card game of 4",
    ):
        assert words in page
    assert "Wins 1 Draws 0 Losses 0" in text_of(ada.get("/?player=Dee"))
    assert "1 game " in text_of(ada.get("/games/?opponent=Ben"))
    assert "3 games " in text_of(ada.get("/games/"))
    for path in (
        "/insights/",
        "/players/",
        "/games/new/",
        "/insights/setups/",
        "/versus/?opponent=Dee",
    ):
        assert ada.get(path).status_code == 200


def test_it_is_shared_with_its_names_hidden_too(ada, client, owner):
    (game,) = log_games(owner, [party("first_flag", "LLW", "001")])
    for subject in (f"game/{game.uuid}/", "stats/"):
        ada.post(ada.post(f"/shares/new/{subject}")["Location"] + "change/", {"frozen": "on"})
    for share in Share.objects.all():
        page = text_of(client.get(share.link))
        assert ("Player 2 won a card game of 3" in page, "Cas" in page) == (True, False)
        assert client.get(f"{share.link}card.png").status_code == 200


def test_a_sheet_says_that_it_leaves_them_out(owner):
    log_games(owner, [party("first_flag", "WLL", "100"), record()])
    output = io.StringIO()
    errors = io.StringIO()
    call_command("export_games", stdout=output, stderr=errors)
    assert (len(output.getvalue().splitlines()), errors.getvalue()[:11]) == (2, "1 card game")
