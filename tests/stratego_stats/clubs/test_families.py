"""Turning the people in one's log into a family."""

import json
import re

import pytest

from games.photos import add_photo, bytes_used
from games.services import add_game
from jobs.services import run_due_jobs
from players.access import player_in
from stratego_stats.clubs.children import make_child
from stratego_stats.friends.models import Offer
from tests.factories import edit, games_of, log_games
from tests.pictures import jpeg, unzipped
from tests.records import record
from tests.support import links_in, text_of
from tests.together import DAY

SHARE_FORM = r'action="[^"]*share[^"]*"'


@pytest.fixture
def logged(owner):
    at_home = [
        record(opponent="Kim", date=DAY, notes="Private"),
        record(opponent="Kim", date=DAY),
        record(player="Kim", me=False, opponent="Lou"),
    ]
    return log_games(owner, [*at_home, record(opponent="Colleague")])


def start(client, owner, **choices):
    people = owner.own_log.players.filter(name__in=["Kim", "Lou"]).values_list("pk", flat=True)
    return client.post(
        "/clubs/family/", {"name": "The Smiths", "people": list(people), **choices}, follow=True
    )


def test_one_step_makes_the_family_with_its_peoples_games(ada, owner, logged):
    page = text_of(start(ada, owner))
    assert "Your family is started, with 3 games" in page
    assert "Kim Make an account Lou Make an account" in page
    games = games_of(owner, owner.family_log())
    assert [(game.sides[1].name, game.notes) for game in games] == [
        ("Lou", ""),
        ("Kim", ""),
        ("Kim", ""),
    ]
    assert (len(games_of(owner)), Offer.objects.count_for(owner)) == (4, 0)


def test_doing_it_twice_adds_nothing(ada, owner, logged):
    start(ada, owner)
    start(ada, owner)
    assert (owner.club_logs().count(), owner.family_log().games.count()) == (1, 3)


def test_a_correction_follows_into_the_family(ada, owner, logged):
    start(ada, owner)
    edit(owner, logged[1], result="loss", opponent="Kim", date=DAY)
    assert games_of(owner, owner.family_log())[-1].winner.name == "Kim"


def test_years_of_games_go_in_a_job(ada, owner, monkeypatch):
    monkeypatch.setattr("stratego_stats.clubs.families.SMALL", 100)
    log_games(owner, [record(opponent="Kim")] * 250)
    assert "Starting your family" in text_of(start(ada, owner))
    run_due_jobs()
    assert owner.family_log().games.count() == 250


def test_only_ones_own_players_can_be_chosen(ben, owner, friend, logged):
    assert "Select a valid choice" in text_of(start(ben, owner))
    assert friend.family_log() is None


def tabs_of(page):
    tabs = re.search(r'<nav class="tabs".*?</nav>', page.text, re.DOTALL)[0]
    return set(re.findall(r'href="(/(?:games|insights|players)/(?:\?[^"]*)?)"', tabs))


def test_the_tabs_stay_in_the_family(ada, owner, logged):
    start(ada, owner)
    tabs = {f"/{tab}/?{owner.family_log().query}" for tab in ("games", "insights", "players")}
    for path in ("/", "/inbox/", "/clubs/", *tabs):
        assert tabs_of(ada.get(path)) == tabs, path
    people = ada.get(f"/players/?{owner.family_log().query}")
    assert {"/inbox/", "/clubs/"} <= set(links_in(people))


def test_a_family_finds_tournaments_under_people_and_not_on_every_tab(ada, owner, logged):
    start(ada, owner)
    family = owner.family_log()
    tournaments = f"/clubs/{family.club.uuid}/events/"
    assert tournaments in links_in(ada.get(f"/players/?{family.query}"))
    for tab in ("games", "insights"):
        assert tournaments not in links_in(ada.get(f"/{tab}/?{family.query}"))


def test_ones_own_games_say_so_and_lead_back_to_the_family(ada, owner, logged):
    assert "My own games" not in text_of(ada.get("/games/"))
    start(ada, owner)
    tabs = {"/games/", "/insights/", "/players/"}
    for path in tabs:
        page = ada.get(path)
        assert "My own games" in text_of(page)
        assert f"{path}?{owner.family_log().query}" in links_in(page)
        assert tabs_of(page) == tabs
        assert path in links_in(ada.get(f"{path}?{owner.family_log().query}"))


def test_the_list_of_players_says_whose_wins_it_counts(ada, owner, logged):
    assert "Rating I won Drawn I lost" in text_of(ada.get("/players/"))
    start(ada, owner)
    page = text_of(ada.get(f"/players/?{owner.family_log().query}"))
    assert "Rating Won Drawn Lost" in page
    assert re.search(r"Kim \S+ 1 0 2", page)
    assert re.search(r"Ada \S+ 2 0 0", page)


def test_a_family_game_is_shared_by_way_of_ones_own_copy(ada, owner, logged):
    start(ada, owner)
    family = owner.family_log()
    played = family.games.get(common_key=logged[0].common_key)
    assert (
        f"/{logged[0].uuid}/" in re.search(SHARE_FORM, ada.get(played.get_absolute_url()).text)[0]
    )
    logged[0].delete()
    assert not re.search(SHARE_FORM, ada.get(played.get_absolute_url()).text)


def test_photos_come_into_the_family_only_if_that_is_ticked(ada, owner, logged):
    add_photo(game=logged[0], user=owner, data=jpeg())
    add_photo(game=logged[3], user=owner, data=jpeg("red"))
    assert "Copy the photos" in text_of(ada.get("/clubs/family/"))
    start(ada, owner)
    photos = owner.photos.filter(game__log=owner.family_log())
    assert not photos.exists()
    start(ada, owner, with_photos="on")
    start(ada, owner, with_photos="on")
    assert photos.get().game.common_key == logged[0].common_key
    assert bytes(photos.get().file.jpeg) == bytes(logged[0].photos.get().file.jpeg)


def test_a_family_is_started_though_the_quota_for_photos_is_full(ada, owner, logged, settings):
    add_photo(game=logged[0], user=owner, data=jpeg())
    settings.PHOTO_QUOTA_BYTES = bytes_used(owner)
    assert "Your family is started" in text_of(start(ada, owner, with_photos="on"))
    assert owner.photos.count() == 1


def test_a_childs_game_needs_no_confirming_by_the_founder(
    ada, owner, logged, django_capture_on_commit_callbacks
):
    start(ada, owner)
    family = owner.family_log()
    make_child(adult=owner, club=family, name="Kim", handle="kim", password="horse-tower-771")
    kim = player_in(owner.children.get().user, family)
    with django_capture_on_commit_callbacks(execute=True):
        add_game(me=kim, record=record(player="Kim", opponent="Ada", minutes=7))
    assert (len(games_of(owner)), Offer.objects.count_for(owner)) == (5, 0)


def test_who_joins_a_family_lands_on_its_home_page(ada, ben, owner, logged):
    start(ada, owner)
    link = f"/clubs/join/{owner.family_log().club.join_token}/"
    assert "The family sees its games" in text_of(ben.get(link))
    page = text_of(ben.post(link, follow=True))
    assert "You are a member of the family" in page
    assert "Ada leads" in page


def test_ones_year_in_the_family_leads_to_where_it_can_be_shared(ada, owner, logged):
    start(ada, owner)
    review = f"/review/?{owner.family_log().query}"
    assert f"/review/?year={DAY.year}" in links_in(ada.get(review))
    assert "Share from my own games" not in text_of(ada.get(f"{review}&player=Kim"))


def test_taking_everything_out_offers_the_familys_games_too(ada, owner, logged):
    assert links_in(ada.get("/games/files/"), "/games/export.zip?") == []
    start(ada, owner)
    (link,) = links_in(ada.get("/games/files/"), "/games/export.zip?")
    assert len(json.loads(unzipped(ada.get(link))["games.json"])["games"]) == 3
