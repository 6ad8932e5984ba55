import datetime
import html
import io
import logging
import re
from dataclasses import replace
from unittest import mock
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client
from PIL import Image

from games.services import change_game, delete_game
from players.access import own_player
from players.services import rename_player, set_archived
from stratego_stats.sharing.cards.canvas import Canvas
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.snapshot import thaw
from tests.factories import GameFactory, UserFactory, log_games
from tests.records import record
from tests.support import links_in, text_of

FIGURES = ["stats/", "versus/?opponent=Benedict", "year/?year=2024"]
DAY = datetime.date(2024, 3, 9)


def tags(response):
    found = re.findall(r'<meta (?:property|name)="([^"]+)" content="([^"]*)">', response.text)
    return {name: html.unescape(value) for name, value in found}


def picture(client, link):
    return client.get(f"{link.link}card.png").content


@pytest.mark.parametrize(
    ("subject", "title"),
    [
        (None, "Ada captured Benedict’s flag"),
        (FIGURES[0], "Ada’s Stratego statistics"),
        (FIGURES[1], "Ada 1–0 Benedict"),
        (FIGURES[2], "Ada’s 2024 in Stratego"),
    ],
)
def test_a_link_has_a_preview_that_loads_signed_out(share, game, settings, subject, title):
    settings.ALLOWED_HOSTS = ["*"]
    visitor = Client(HTTP_HOST="evil.example")
    page = visitor.get(share(subject or game).link)
    found = tags(page)
    assert found["og:title"] == found["twitter:title"] == title
    assert found["og:description"]
    assert found["og:image"].startswith(f"{settings.SITE_URL}/s/")
    image = visitor.get(found["og:image"])
    assert Image.open(io.BytesIO(image.content)).size == (1200, 630)
    for response in (page, image):
        assert "noindex" in response["X-Robots-Tag"]
        assert "no-store" in response["Cache-Control"]
        assert response["Referrer-Policy"] == "no-referrer"
    assert "Keep your own games" in text_of(page)
    assert not [
        link for link in links_in(page) if re.match("/(games|insights|versus|players)", link)
    ]


def test_a_game_link_shows_no_other_game_and_at_first_no_place_or_notes(client, share, game, owner):
    GameFactory(owner=owner, opponent="Cassandra")
    page = client.get(share(game).link).text
    assert [word for word in ("Cassandra", "Attic", "He cried") if word in page] == []
    page = client.get(share(game, show_names=True, show_place=True, show_notes=True).link).text
    assert [word for word in ("Cassandra", "Attic", "He cried") if word in page] == [
        "Attic",
        "He cried",
    ]


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize(
    "subject", [None, *FIGURES, "stats/?opponent=Benedict", "stats/?player=Benedict"]
)
def test_a_hidden_name_is_absent_from_page_tags_and_picture(
    client, share, game, owner, subject, frozen
):
    log_games(owner, [record("loss", opponent="Benedict", date=DAY)] * 4)
    assert "Benedict" in client.get(share(subject or game).link).text
    link = share(subject or game, show_names=False, frozen=frozen)
    page = client.get(link.link).text
    before = picture(client, link)
    assert ("Benedict" in page, "Opponent" in page, "Attic" in page) == (False, True, False)
    rename_player(player=owner.own_log.players.get(name="Benedict"), name="Zed")
    assert picture(client, link) == before


@pytest.mark.parametrize(
    ("subject", "title"),
    [
        ("stats/", "Ada’s Stratego statistics"),
        ("stats/?player=Benedict", "A player’s Stratego statistics"),
        ("year/?player=Benedict&year=2024", "A player’s 2024 in Stratego"),
    ],
)
def test_a_stand_in_for_a_hidden_name_is_in_no_title(client, share, game, subject, title):
    page = client.get(share(subject, show_names=False).link)
    assert tags(page)["og:title"] == title
    assert f"<h1>{title}</h1>" in page.text


@pytest.mark.parametrize(
    ("agent", "heading"),
    [
        ("TelegramBot (like TwitterBot)", "Ada veroverde de vlag van Benedict"),
        ("WhatsApp/2.23", "Ada veroverde de vlag van Benedict"),
        ("Mozilla/5.0 Firefox/140.0", "Ada captured Benedict’s flag"),
        ("Mozilla/5.0 (Linux; Android 12; CUBOT P60)", "Ada captured Benedict’s flag"),
    ],
)
def test_a_preview_is_in_the_makers_language_whatever_the_robot_asks_for(
    client, share, game, owner, agent, heading
):
    link = share(game)
    owner.language = "nl"
    owner.save()
    fetcher = Client(headers={"User-Agent": agent, "Accept-Language": "en-US,en;q=0.9"})
    page = fetcher.get(link.link)
    assert heading in text_of(page)
    assert tags(page)["og:title"] == "Ada veroverde de vlag van Benedict"
    dutch_card = client.get(f"{link.link}card.png", headers={"Accept-Language": "nl"})
    assert fetcher.get(tags(page)["og:image"]).content == dutch_card.content


def test_a_frozen_link_has_no_archived_nemesis(client, share, owner):
    log_games(owner, [record("loss", opponent="Gus")] * 3 + [record()])
    link = share("stats/", show_names=True, frozen=True)
    assert "Nemesis Gus" in text_of(client.get(link.link))
    set_archived(player=owner.own_log.players.get(name="Gus"), is_archived=True)
    assert "Nemesis" not in text_of(client.get(link.link))


def test_a_hidden_place_is_absent_from_the_picture(client, share, game, owner):
    hidden = picture(client, share(game))
    assert picture(client, share(game, show_names=True, show_place=True)) != hidden
    link = share(game)
    me = own_player(owner)
    moved = replace(game.record(me), place="Cellar", notes="He laughed")
    change_game(me=me, game=game, record=moved, version=1)
    assert picture(client, link) == hidden


def test_statistics_are_shared_under_their_filter_and_survive_a_rename(client, share, owner):
    log_games(owner, [record(r, colour="red") for r in ["win"] * 7 + ["draw"] + ["loss"] * 2])
    log_games(owner, [record(colour="blue"), record(opponent="Cassandra", colour="red")])
    link = share("stats/?colour=red&opponent=ben")
    rename_player(player=link.opponent, name="Benjamin")
    page = client.get(link.link)
    description = "10 games: 7 won, 1 drawn, 2 lost. Win rate 70% · against Benjamin · Colour: Red"
    assert tags(page)["og:description"] == description
    assert "Cassandra" not in page.text


@pytest.mark.parametrize("subject", ["stats/?opponent=Nobody", "versus/", "year/"])
def test_a_filter_that_cannot_be_read_shares_nothing(ada, game, subject):
    assert "Nothing is shared" in text_of(ada.post(f"/shares/new/{subject}", follow=True))
    assert not Share.objects.exists()


@pytest.mark.parametrize("subject", FIGURES)
def test_a_live_link_follows_the_log_and_a_frozen_one_does_not(client, share, game, owner, subject):
    frozen = share(subject, show_names=True, frozen=True)
    live = share(subject)
    before = client.get(frozen.link).text, picture(client, frozen)
    shown = [text_of(client.get(link.link)).partition("Form")[2] for link in (frozen, live)]
    assert shown[0] == shown[1]
    log_games(owner, [record("loss", opponent="Benedict", date=DAY)] * 2)
    delete_game(game=game)
    assert "2 games: 0 won" in tags(client.get(live.link))["og:description"]
    assert (client.get(frozen.link).text, picture(client, frozen)) == before


def test_a_snapshot_of_the_first_version_still_opens():
    plays = {
        "game": [1], "date": ["2024-03-09"], "ruleset": ["classic"], "house_rules": [""],
        "ending": ["flag"], "moves": [None], "minutes": [None], "place": [""], "player": [1],
        "result": ["win"], "colour": ["red"], "lost": ["000000000000000002000000"],
        "strikes": [""], "win_condition": [""], "opponent": [2], "captured": [None],
    }  # fmt: skip
    kept = {"version": 1, "plays": plays, "names": [[1, "Ada"], [2, "Ben"]], "today": "2024-03-10"}
    selection = thaw(
        kept
        | {
            "player": 1,
            "opponent": None,
            "ratings": [[1578, 207], None],
            "forecast": None,
            "unknown": {},
        }
    )
    assert selection.plays[0].record(selection.names, 1) == record(
        "win", "flag", colour="red", lost="scout:2", date=DAY
    )


def test_every_dead_link_gets_the_same_404(ada, client, share, owner, clock):
    clock("2025-01-01T12:00")
    games = [GameFactory(owner=owner) for _ in range(3)]
    revoked = share(games[0])
    expired = share(games[1], days="1")
    binned = share(games[2])
    urls = [link.link for link in (revoked, expired, binned)]
    assert {client.get(url + tail).status_code for url in urls for tail in ("", "card.png")} == {
        200
    }
    ada.post(f"{revoked.get_absolute_url()}revoke/")
    delete_game(game=games[2])
    clock("2025-01-02T12:00")
    answers = [client.get(url + tail) for url in [*urls, "/s/never/"] for tail in ("", "card.png")]
    assert len({(a.status_code, a.content, a["Referrer-Policy"]) for a in answers}) == 1
    assert answers[0].status_code == 404
    assert "while the game is in the bin" in text_of(ada.get("/shares/"))
    assert ada.post(f"{binned.get_absolute_url()}revoke/").status_code == 302
    assert "has expired" in text_of(ada.get(expired.get_absolute_url()))


def test_the_list_counts_readers_and_revokes_all_of_ones_own(ada, client, share, game, signed_in):
    link = share(game)
    assert share(game) == link
    for reader in (client, client, ada, Client(HTTP_USER_AGENT="WhatsApp/2.23")):
        reader.get(link.link)
    assert share(game, show_notes=True) != link
    page = text_of(ada.get("/shares/"))
    for words in ("2 views", "0 views", "names hidden", "already sent stays with its reader"):
        assert words in page
    signed_in(UserFactory()).post("/shares/new/stats/")
    ada.post("/shares/revoke/")
    assert Share.objects.get().maker != link.maker


@pytest.mark.parametrize(
    ("site", "warning", "services"),
    [
        ("http://127.0.0.1:8000", "only be reached on this computer", 0),
        ("http://localhost:8000", "only be reached on this computer", 0),
        ("http://192.168.1.20:8000", "only on the same network", 6),
        ("https://stratego.example.org", "", 6),
    ],
)
def test_the_ways_out_fit_the_sites_reach(ada, share, game, settings, site, warning, services):
    settings.SITE_URL = site
    link = share(game)
    page = ada.get(link.get_absolute_url())
    assert (warning or "Anyone who has this link can open it") in text_of(page)
    assert ('class="notice small"' in page.text, "QR code" in page.text) == (
        bool(warning),
        bool(services),
    )
    found = [urlsplit(url) for url in links_in(page, "https://")]
    assert len(found) == services
    for url in found:
        assert link.link in "".join(v[0] for v in parse_qs(url.query or url.fragment).values())


def test_tokens_stay_out_of_the_logs(share, game):
    link = share(game)
    output = io.StringIO()
    (handler,) = [h for h in logging.getLogger().handlers if h.name == "console"]
    with (
        mock.patch.object(handler, "stream", output),
        mock.patch("stratego_stats.sharing.views.public.presentation", side_effect=RuntimeError),
    ):
        Client(raise_request_exception=False).get(link.link)
    assert "Internal Server Error: /s/…/" in output.getvalue()
    assert link.token not in output.getvalue()


def test_the_year_in_review_keeps_to_its_year(ada, owner):
    log_games(owner, [record(date=DAY)] * 3 + [record("loss", date=datetime.date(2023, 12, 31))])
    page = text_of(ada.get("/review/"))
    for words in (
        "Ada’s 2024 in Stratego",
        "Busiest month Mar 2024 3 games",
        "Wins 3 Draws 0 Losses 0",
    ):
        assert words in page
    assert "Losses 1" in text_of(ada.get("/review/?year=2023"))
    assert "No game is dated in this year" in text_of(ada.get("/review/?year=1999"))


def test_this_month_is_the_makers_month(client, share, game, owner, clock):
    owner.time_zone = "Pacific/Tongatapu"
    owner.save()
    link = share("stats/?period=month")
    clock("2024-03-31T11:30")
    assert tags(client.get(link.link))["og:description"].startswith("0 games")


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (
            "stats/?opponent=美玲",
            "Wins|7|Draws|1|Losses|2|W|W|W|W|W|W|W|D|L|L|Win rate|70%|Score|75%",
        ),
        ("stats/?opponent=美玲", "10 games · against Player 2"),
        ("versus/?opponent=美玲", "Ada|Player 2|7–2|1 draw"),
    ],
)
def test_a_card_says_what_the_pages_say(client, share, owner, subject, words):
    log_games(owner, [record(r, opponent="美玲") for r in ["win"] * 7 + ["draw"] + ["loss"] * 2])
    with mock.patch.object(Canvas, "text", autospec=True, side_effect=Canvas.text) as text:
        picture(client, share(subject))
    assert words in "|".join(call.args[3] for call in text.call_args_list)
