"""Insights by the traits of set-ups, which are one user's secret."""

import random
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.forms.filters import GameFilter
from games.rules import RULESETS, Rules, Setup
from games.rules.playing import play_out
from games.services import add_game, note_setups
from players.access import own_player, player_in
from stratego_stats.dashboards.insights.answer import answer
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS
from stratego_stats.dashboards.insights.metrics import METRICS
from stratego_stats.dashboards.insights.questions import question_of
from stratego_stats.dashboards.insights.setups import with_known_setups
from stratego_stats.dashboards.insights.verdict import verdict
from stratego_stats.dashboards.selection import select
from stratego_stats.sharing.models import Share
from tests.factories import log_games
from tests.records import party, record
from tests.setups import CLASSIC as SEALED
from tests.setups import FLAG_IN_THE_CORNER, with_typed
from tests.support import links_in, text_of

OPEN = Setup.parse("6225M26292/5872S63853/4B736752BB/F4B2443B3B")
BY_COVER = "?metric=win_rate&by=flag_cover"
QUESTION = "Do I do better with an open flag?"
PAGES = ["/insights/", "/insights/table.csv", "/insights/games/"]


def groups(client, query=BY_COVER):
    """From the page itself, so that a cached one counts too."""
    table = re.search(
        r'<table class="answer">.*</table>', client.get(f"/insights/{query}").text, re.DOTALL
    )
    return re.findall(r"<tr>\s*<th>([^<]*)</th>\s*<td>", table[0]) if table else []


@pytest.fixture
def season(owner):
    return log_games(
        owner,
        [
            *[with_typed(record("win"), OPEN, SEALED)] * 2,
            with_typed(record("loss"), OPEN).swapped(),
            with_typed(record("loss"), SEALED),
            with_typed(record("win"), FLAG_IN_THE_CORNER),
            record("win"),
        ],
    )


@pytest.fixture
def club_game(owner, club):
    """Ada, the club's admin, against Ben."""
    return add_game(me=player_in(owner, club.log), record=record())[0]


def test_an_open_flag_is_held_against_a_sealed_one_from_either_seat(ada, season):
    page = text_of(ada.get(f"/insights/{BY_COVER}"))
    assert "67% of 3 games with an open flag" in page
    assert "In 1 game with a sealed flag it was 0%." in page
    assert "2 games in which this is not known of the set-up are left out." in page


def test_the_open_flag_leads_its_answer_also_when_it_did_worse(ada, owner):
    log_games(owner, [with_typed(record("loss"), OPEN), with_typed(record("win"), SEALED)])
    stated = ada.get(f"/insights/{BY_COVER}").context["verdict"]
    assert stated.sentence.endswith("0% of 1 game with an open flag.")
    assert stated.remarks[0] == "In 1 game with a sealed flag it was 100%."


def test_each_group_and_what_is_left_out_link_to_their_games(ada, season):
    found = ada.get(f"/insights/{BY_COVER}").context["answer"]
    listed = [
        [link for link, _record in ada.get(each.url).context["rows"]]
        for each in (*found.groups, *found.left_out)
    ]
    expected = [(3,), (2, 1, 0), (5, 4)]
    assert listed == [[season[at].get_absolute_url() for at in each] for each in expected]


def test_the_answer_downloads_and_follows_the_filter(ada, season):
    lines = ada.get("/insights/table.csv?metric=games&by=flag_place&opponent=Ben").text.splitlines()
    assert [line.split(",")[:2] for line in lines[1:3]] == [
        ["Back left", "4"],
        ["Back right", "1"],
    ]
    assert groups(ada, f"{BY_COVER}&player=Ben") == ["Sealed"]
    assert groups(ada, f"{BY_COVER}&ruleset=duel") == []


def test_every_trait_accounts_for_every_game_and_links_to_its_groups(ada, owner, season):
    rng = random.Random(3)
    on_boards = [play_out(Rules(RULESETS["duel"]), ["Ada", "Ben"], rng) for _ in range(3)]
    log_games(owner, [*on_boards, party("first_flag", "WLL", "100")])
    chosen = GameFilter({}, me=own_player(owner))
    selection = with_known_setups(select(chosen), owner, chosen.games())
    assert sum(1 for play in selection.plays if play.setup) == 8
    for dimension in (each for each in DIMENSIONS.values() if each.needs_setups):
        found = answer(selection, METRICS["win_rate"], dimension)
        left_out = sum(int(note.text.split()[0]) for note in found.left_out)
        assert sum(group.games for group in found.groups) + left_out == 10
        assert verdict(selection, question_of(METRICS["win_rate"], dimension), found).sentence
        last = found.groups[-1]
        assert ada.get(last.url).context["page"].paginator.count == last.games


def test_the_questions_are_offered_once_a_set_up_of_ones_own_is_known(ada, owner):
    log_games(owner, [record(), with_typed(record(), None, SEALED)])
    page = ada.get("/insights/").text
    assert QUESTION not in page
    assert "flag_cover" not in page
    assert QUESTION in ada.get("/insights/?player=Ben").text
    log_games(owner, [with_typed(record(), OPEN)])
    questions = links_in(ada.get("/insights/"), "?metric=")
    assert len(questions) == 17
    for link in questions[-4:]:
        assert 'data-chart="insight"' in ada.get(f"/insights/{link}").text


def test_a_move_record_is_enough_for_the_questions(ada, owner):
    log_games(owner, [play_out(Rules(RULESETS["duel"]), ["Ada", "Ben"], random.Random(3))])
    assert QUESTION in ada.get("/insights/").text


@pytest.mark.parametrize(
    ("url", "most"),
    [("/insights/", 1), ("/insights/table.csv", 0), ("/insights/games/", 0), ("/figures/", 0)],
)
def test_other_answers_read_no_set_ups(ada, season, url, most):
    with CaptureQueriesContext(connection) as queries:
        assert ada.get(url).status_code == 200
    about_setups = [query["sql"] for query in queries if "notedsetups" in query["sql"]]
    assert len(about_setups) == most
    assert all(sql.startswith("SELECT 1 ") for sql in about_setups)


def test_the_clubs_admin_gets_nothing_of_a_members_answers(ada, ben, friend, club, club_game):
    def seen_by(client):
        queries = [f"{BY_COVER}&group=open&player={name}" for name in ("Ada", "Ben")]
        urls = [f"{page}{query}&{club.log.query}" for page in PAGES for query in queries]
        return [text_of(client.get(url)) for url in [*urls, f"/insights/?{club.log.query}"]]

    before = seen_by(ada)
    note_setups(me=player_in(friend, club.log), game=club_game, setups=(OPEN, OPEN))
    has_the_group = re.compile("1 game with an open flag|Open,1,|around the flag: Open").search
    assert all(map(has_the_group, seen_by(ben)[:-1]))  # and so they are in the cache
    assert seen_by(ada) == before
    assert not any(map(has_the_group, before))


def test_two_members_each_get_answers_from_what_they_typed(
    ada, ben, owner, friend, club, club_game
):
    note_setups(me=player_in(owner, club.log), game=club_game, setups=(SEALED, None))
    note_setups(me=player_in(friend, club.log), game=club_game, setups=(OPEN, None))
    query = f"{BY_COVER}&player=Ada&{club.log.query}"
    for _cached in range(2):
        assert groups(ada, query) == ["Sealed"]
        assert groups(ben, query) == ["Open"]


def test_a_set_up_typed_on_ones_own_copy_shows_at_once_in_the_clubs_log(
    ada, owner, club, club_game
):
    query = f"{BY_COVER}&{club.log.query}"
    assert groups(ada, query) == []
    own_copy = owner.own_log.games.get()
    note_setups(me=own_player(owner), game=own_copy, setups=(SEALED, None))
    assert groups(ada, query) == ["Sealed"]


def test_no_finding_or_link_has_anything_of_set_ups(ada, owner):
    won = [with_typed(record("win"), OPEN)] * 20
    log_games(owner, [*won, *[with_typed(record("loss"), SEALED)] * 20])
    assert len(groups(ada)) == 2
    ada.post(f"/shares/new/stats/{BY_COVER}")
    shared = Client().get(f"{Share.objects.get().link}{BY_COVER}")
    assert shared.status_code == 200
    for page in (shared, ada.get("/insights/")):
        assert not re.search("sealed|open flag(?!\\?)", text_of(page), re.IGNORECASE)
    plays = select(GameFilter({}, me=own_player(owner))).plays
    assert not any(play.setup for play in plays)
