import datetime
import html
import re

import pytest

from games.demo import demo_games
from games.services import add_game, delete_game
from players.access import player_in
from players.models import User
from players.services import set_archived
from stratego_stats.clubs.children import make_child
from stratego_stats.clubs.families import start_family
from tests.commands import run
from tests.factories import PASSWORD, UserFactory, games_of, log_games
from tests.records import party, record
from tests.support import form_values, links_in, text_of

NAMES = {"A": "Ada", "B": "Ben", "C": "Cas", "D": "Dee"}
DAY = datetime.date(2024, 3, 9)


def games(results, **details):
    """In `results`, AB is a game in which Ada beat Ben, and A=B their draw."""
    return [
        record(
            "draw" if "=" in game else "win",
            player=NAMES[game[0]],
            opponent=NAMES[game[-1]],
            me=game[0] == "A",
            **details,
        )
        for game in results.split()
    ]


def rematch_link(page):
    return html.unescape(re.search(r'href="([^"#]*rematch=[^"#]*)', page.text)[1])


@pytest.fixture
def family(owner):
    log_games(owner, games("AB CB BC BA"))
    people = owner.own_log.players.filter(user=None)
    start_family(founder=owner, name="The Smits", people=list(people))
    return owner.family_log()


@pytest.mark.parametrize(
    ("results", "sentence"),
    [
        ("AB AB BA", "That is Ben’s very first win!"),
        ("AB BC BC", "Ben takes the lead, with more wins than anyone!"),
        ("AB AB AC BC BA", "Ben beat Ada for the first time!"),
        ("BA AB AB AC BA", "Ben stopped Ada after 3 wins in a row."),
        ("AB AB CB AB", "Ada has won 3 games in a row!"),
        ("AC AC AC BA AB CA CB BA", "Ben goes ahead of Ada, 2–1."),
        ("AC BA AB AB C=A BA", "Ben has caught up with Ada: 2 wins each."),
        ("AB AB BC A=B", "Ben needs just 1 win to catch Ada."),
        ("AB AB A=B AB", "Ben needs just 3 wins to catch Ada."),
        ("AB AB A=B AB AB", "Ada now leads Ben 4–0."),
        ("BA AB AB AB AB AB AB A=B BA", "Ben wins one back from Ada: 2–6."),
        ("AB BA A=B", "That makes 3 games. Who wins the next?"),
        ("A=B", "That makes 1 game. Who wins the next?"),
    ],
)
def test_the_news_is_the_first_true_thing_on_the_list(ada, owner, results, sentence):
    log_games(owner, games(results))
    assert ada.get("/").context["news"] == sentence


@pytest.mark.parametrize(
    ("results", "heading"),
    [
        ("AB", "You lead"),
        ("AB BC BA", "Ben leads"),
        ("AB BA", "You and Ben lead"),
        ("CA BA", "Ben and Cas lead"),
        ("AB BC CA", "3 players share the lead"),
        ("A=B", "Nobody leads yet"),
    ],
)
def test_the_heading_says_who_has_won_most(ada, owner, results, heading):
    log_games(owner, games(results))
    assert re.search(r"<h1[^>]*>\s*(.*?)\s*</h1>", ada.get("/").text)[1] == heading


def test_the_last_game_is_anyones_and_a_rematch_seats_those_two(ada, owner):
    *_, last = log_games(owner, [*games("AB", date=DAY), *games("CB", date=DAY, ending="flag")])
    log_games(owner, games("AC", date=DAY - datetime.timedelta(1)))
    page = ada.get("/")
    assert "Last game · 9 Mar 2024 Cas Ben Cas captured Ben’s flag Rematch" in text_of(page)
    form = form_values(ada.get(rematch_link(page)))
    assert (form["player"], form["opponent"]) == ("Cas", "Ben")
    delete_game(game=last)
    assert "You beat Ben" in text_of(ada.get("/"))


def test_the_running_scores_are_the_readers_with_the_latest_first(ada, owner):
    log_games(owner, games("AB AB CA BA A=C BC"))
    assert "Your running score You 0–1 Cas You 2–1 Ben Your" in text_of(ada.get("/"))


def test_a_parent_who_never_plays_has_the_childrens_table_at_once(ada, owner):
    log_games(owner, games("BC BC CD DB BD"))
    page = text_of(ada.get("/"))
    assert "The running scores Ben 1–1 Dee Cas 1–0 Dee Ben 2–0 Cas" in page
    assert "Ben’s milestones" in page
    assert "Wins Games 1 Ben 3 4 2 Cas 1 3 2 Dee 1 3" in page
    assert "Ben Cas Dee Ben 2–0 1–1 Cas 0–2 1–0 Dee 1–1 0–1" in page


def test_a_card_game_counts_in_the_table_and_in_no_running_score(ada, owner):
    log_games(owner, [party("first_flag", "LLW", "001")])
    page = ada.get("/")
    assert "1 Cas 1 1 2 Ada 0 1 2 Ben 0 1" in text_of(page)
    assert "running score" not in page.text
    assert rematch_link(page).startswith("/games/new/cards/")


def test_an_archived_player_is_in_no_table_or_news_and_games_against_them_count(ada, owner):
    log_games(owner, games("AC CA CB CB AB"))
    set_archived(player=owner.own_log.players.get(name="Cas"), is_archived=True)
    assert "Cas" not in text_of(ada.get("/")) + text_of(ada.get("/leaderboard/"))
    assert "1 Ada 2 3" in text_of(ada.get("/"))
    log_games(owner, games("CB"))
    assert "Cas" not in ada.get("/").context["news"]


def test_a_reader_far_down_a_long_table_still_finds_themselves(ada, owner):
    log_games(owner, [record("loss", opponent=f"p{number}") for number in range(12)])
    assert "1 p3 1 1 13 Ada 0 12 6 more players" in text_of(ada.get("/"))
    second_page = text_of(ada.get("/leaderboard/?page=2&down=2"))
    assert "1 p9 1 1 13 Ada 0 12" in second_page
    assert "Ada" + " 0–1" * 10 in second_page


def test_the_leaderboard_and_the_grid_follow_the_period(ada, owner, clock):
    clock("2024-03-20T12:00")
    log_games(owner, [*games("AB AB AC", date=DAY.replace(month=1)), *games("BA CB BA", date=DAY)])
    log_games(owner, games("CA"))
    page = text_of(ada.get("/leaderboard/?period=month"))
    assert "1 Ben 2 3 2 Cas 1 1 3 Ada 0 2" in page
    assert "Ben Cas Ada Ben 0–1 2–0 Cas 1–0 Ada 0–2" in page
    assert "1 game without a date is in no period" in page
    assert "No game fits" in text_of(ada.get("/leaderboard/?period=last_year"))
    assert "cannot be read" in text_of(ada.get("/leaderboard/?period=ever"))


def test_a_name_leads_to_that_players_page_and_renaming_is_one_tap_further(ada, owner):
    log_games(owner, games("AB BC BC"))
    for path in ("/", "/leaderboard/", "/players/", "/versus/?opponent=Ben"):
        assert "/figures/?player=Ben" in links_in(ada.get(path))
    page = ada.get("/figures/?player=Ben")
    assert "Wins 2 Draws 0 Losses 1" in text_of(page)
    (edit,) = set(links_in(page, "/players/")) - {"/players/"}
    assert "Rename" in text_of(ada.get(edit))


def test_an_old_address_with_a_filter_shows_those_figures_and_its_parts_keep_it(ada, owner):
    log_games(owner, [*games("BA BC", date=DAY), *games("CB", date=DAY.replace(year=2023))])
    page = ada.get("/?player=Ben&year=2024")
    assert "Wins 2 Draws 0 Losses 0" in text_of(page)
    (rivals,) = links_in(page, "/rivals/")
    assert "Cas 1 0 0" in text_of(ada.get(rivals))


def test_score_rating_and_provisional_are_explained_where_they_stand(ada, owner):
    log_games(owner, games("AB"))
    assert "The score counts a draw as half a win" in text_of(ada.get("/figures/"))
    for path in ("/figures/", "/versus/?opponent=Ben"):
        page = text_of(ada.get(path))
        assert "The ± is how far off it may be. Provisional means" in page


def test_a_child_opens_on_her_family_and_a_rematch_is_logged_there(owner, family, signed_in):
    make_child(adult=owner, club=family, name="Ben", handle="ben", password=PASSWORD)
    ben = signed_in(owner.children.get().user)
    page = ben.get("/")
    assert "You lead The Smits" in text_of(page)
    assert "You beat Ada" in text_of(page)
    assert rematch_link(page).startswith(f"/games/new/?log={family.pk}&")
    add_game(me=player_in(owner, family), record=games("CA")[0])
    assert "Cas beat Ada" in text_of(ben.get("/"))


def test_a_member_of_a_family_finds_their_own_games_and_the_way_back(ada, owner, family):
    log_games(owner, games("AD"))
    assert "Dee" not in text_of(ada.get("/"))
    (own,) = set(links_in(ada.get("/"), "/?log=")) - {f"/?{family.query}"}
    page = ada.get(own)
    assert "You beat Dee" in text_of(page)
    assert f"/?{family.query}" in links_in(page)
    assert "Wins 0 Draws 0 Losses 1" in text_of(ada.get("/?player=Dee"))


def test_a_clubs_home_is_the_same_page_for_its_members_alone(ada, owner, club, signed_in):
    add_game(me=player_in(owner, club.log), record=games("CD")[0])
    assert "Cas leads Kitchen" in text_of(ada.get(f"/?{club.log.query}"))
    assert "Cas" not in text_of(ada.get("/"))
    outsider = signed_in(UserFactory())
    for path in ("/", "/leaderboard/", "/figures/"):
        assert outsider.get(f"{path}?{club.log.query}").status_code == 404


def test_a_page_without_a_chart_does_not_load_chart_js(ada, owner):
    log_games(owner, games("AB"))
    assert "chart.umd" not in ada.get("/").text
    assert "chart.umd" in ada.get("/progress/").text


def test_the_demo_is_a_family_whose_members_all_play_each_other():
    played = demo_games(200, me="sam", today=DAY, with_boards=False)
    pairs = [frozenset(side.name for side in game.sides) for game in played]
    assert len(pairs) == 200
    assert set().union(*pairs) == {"sam", "Noor", "Zoë", "Willem"}
    assert len(set(pairs)) == 6


@pytest.mark.parametrize("subject", ["stats/", "year/?year=2024"])
def test_a_frozen_link_has_every_part_on_its_one_page(ada, client, owner, subject):
    details = {"date": DAY, "colour": "red", "ending": "time", "moves": 9, "lost": "scout:2"}
    log_games(owner, games("AB AB BA", **details))
    ada.post(ada.post(f"/shares/new/{subject}")["Location"] + "change/", {"frozen": "on"})
    page = client.get(owner.shares.get(frozen_on__isnull=False).link)
    charts = re.findall(r'data-chart="(\w+)"', page.text)
    assert charts == ["results", "rating", "endings", "length"]
    assert "Pieces Rank Captured 2 1 game Lost 4 2 games Scout 2 4" in text_of(page)
    for words in ("Win rate 67%", "Quickest win", "1 opponent", "Red against Blue", "Activity"):
        assert words in text_of(page)


def test_a_demo_of_so_many_games_has_the_user_in_each(db):
    run("seed_demo", "--games", "6")
    games = games_of(User.objects.get())
    assert [any(side.me for side in game.sides) for game in games] == [True] * 6
