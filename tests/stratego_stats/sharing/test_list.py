"""The page "Shared links", and the limit on their number."""

import datetime
from importlib import import_module
from unittest import mock

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.demo import demo_games
from games.forms.filters import GameFilter
from games.merging import merge_players
from games.services import add_games, delete_game
from players.access import player_in
from players.services import add_player, rename_player
from stratego_stats.clubs.services import found_club
from stratego_stats.sharing import services
from stratego_stats.sharing.content import content_of
from stratego_stats.sharing.models import Share
from tests.factories import log_games
from tests.records import army, party, record
from tests.support import text_of

DAY = datetime.date(2024, 3, 9)
FIGURES = [
    "stats/",
    "stats/?opponent=Benedict&ruleset=classic",
    "stats/?player=Cas",
    "versus/?opponent=Benedict",
    "versus/?opponent=Cas&player=Benedict",
    "versus/?opponent=Benedict&colour=red&year=2024",
    "year/?year=2024",
]


@pytest.fixture
def links(owner, game, share):
    log_games(
        owner,
        [
            record("loss", opponent="Benedict", date=DAY),
            record("loss", player="Benedict", opponent="Ada", me=False),
            record(player="Cas", opponent="Benedict", me=False),
            party("first_flag", "WLL", "100"),
        ],
    )
    club = found_club(founder=owner, name="Attic club")
    played = {"1": record(), "2": record(opponent="Dee", ruleset="dvorak")}
    delete_game(
        game=add_games(
            me=player_in(owner, club.log), records=played | {"3": record(opponent="Eve")}
        )[-1]
    )
    services.share_ladder(maker=owner, log=club.log)
    share(game, show_place=True, show_names=False)
    share(game)
    for subject in FIGURES:
        share(subject, frozen=True)
        share(subject)


def test_the_list_gives_each_link_the_title_of_its_page_with_every_name(ada, owner, links):
    log_games(owner, [record(opponent="Benedict", date=DAY, colour="red")])
    players = owner.own_log.players
    rename_player(player=players.get(name="Benedict"), name="Zed")
    merge_players(gone=players.get(name="Cas"), kept=add_player(log=owner.own_log, name="Casper"))
    rows = ada.get("/shares/").context["links"]
    assert len(rows) == 17
    for row in rows:
        link = Share.objects.get(pk=row.share.pk)
        link.show_names = True
        content = content_of(link)
        assert (row.title, row.scope) == (content.title, content.scope)


@pytest.mark.parametrize("name", sorted(GameFilter.base_fields.keys() - {"opponent"}))
def test_a_head_to_head_is_listed_with_its_pages_score_under_every_filter(ada, owner, share, name):
    today = timezone.localdate()
    day = today - datetime.timedelta(200)
    values = {
        "player": "Ada",
        "period": "90days",
        "ruleset": "barrage",
        "colour": "blue",
        "ending": "flag",
        "handicap": "without",
        "event": "cup",
        "round": 2,
        "since": day,
        "until": day,
        "year": day.year,
    }
    log_games(owner, demo_games(80, me="Ada", today=today, with_boards=False))
    log_games(owner, [record(opponent="Sam"), record(opponent="Sam", date=day)])
    log_games(owner, [record(opponent="Sam", armies=(army(marshal=0), None))])
    log_games(owner, [record(opponent="Sam", event="Cup", round=number) for number in (1, 2)])
    link = share(f"versus/?opponent=Sam&{name}={values[name]}")
    (row,) = ada.get("/shares/").context["links"]
    assert row.title == content_of(link).title


def test_the_lists_queries_do_not_grow_with_its_links(ada, owner, share):
    counts = []
    for names in (["Ben"], ["Cas", "Dee", "Eve", "Fay"]):
        for name in names:
            (game,) = log_games(owner, [record(opponent=name)])
            share(game)
            share(f"stats/?opponent={name}", frozen=True)
            share(f"versus/?opponent={name}")
        ada.get("/shares/")
        with CaptureQueriesContext(connection) as queries:
            ada.get("/shares/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert not any('"snapshot"' in query["sql"] for query in queries)


def test_links_that_were_frozen_before_the_upgrade_get_their_summary(links):
    summaries = dict(Share.objects.values_list("pk", "frozen_summary"))
    Share.objects.update(frozen_summary=None)
    migration = import_module("stratego_stats.sharing.migrations.0004_frozen_summary")
    migration.summarise_frozen_links(apps, mock.Mock(connection=connection))
    assert dict(Share.objects.values_list("pk", "frozen_summary")) == summaries


def test_at_the_limit_no_link_is_made_and_the_others_keep_working(ada, client, game, share):
    older = [share(game, show_names=True), share("stats/", days="7"), share("year/?year=2024")]
    Share.objects.update(views=1)
    with mock.patch.object(services, "MOST_LINKS", 2):
        page = ada.post("/shares/new/stats/", follow=True)
        assert "You have reached the limit of 2 shared links." in text_of(page)
        answer = ada.post("/api/v1/shares", {"kind": "stats"}, content_type="application/json")
        assert answer.status_code == 422
        assert "limit of 2 shared links" in answer.json()["reasons"][0]
        assert Share.objects.count() == 3
        assert {client.get(link.link).status_code for link in older} == {200}

        older[0].delete()
        older[1].delete()
        assert share("stats/") == share("stats/")  # a double tap on the last place
