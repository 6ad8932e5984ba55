import datetime

import pytest

from games.services import add_games
from players.access import is_admin, player_in
from players.models import Log, User
from stratego_stats.clubs.models import Club
from stratego_stats.friends.models import Offer
from stratego_stats.sharing.models import Share
from tests.factories import PASSWORD, GameFactory, UserFactory, edit, games_of
from tests.records import record
from tests.stratego_stats.together.conftest import DAY, log_in_club
from tests.support import text_of


def test_the_join_link_can_be_renewed_by_an_admin_alone(ada, ben, club, signed_in):
    old, members, cas = (
        club.join_link,
        f"{club.get_absolute_url()}members/",
        signed_in(UserFactory()),
    )
    assert club.join_token not in ben.get(members).text
    assert ben.post(members.replace("members", "renew-link")).status_code == 403
    ada.post(members.replace("members", "renew-link"))
    assert cas.post(old).status_code == 404
    assert cas.post(Club.objects.get().join_link, follow=True).status_code == 200


def test_a_club_game_reaches_its_players_once_even_when_they_are_friends(
    ada, owner, friend, club, answer
):
    log_in_club(ada, club)
    assert (len(games_of(owner)), Offer.objects.count_for(friend)) == (1, 1)
    answer(friend)
    assert (
        len(games_of(friend)),
        Offer.objects.count_for(friend),
        Offer.objects.count_for(owner),
    ) == (1, 0, 0)


def test_a_game_is_sent_from_ones_own_log_and_a_twin_is_asked_about(
    ada, ben, owner, friend, club, answer
):
    log_in_club(ada, club, player="Ben", opponent="Kid")
    own = GameFactory(owner=friend, opponent="Kid", date=DAY, notes="Private")
    page = ben.post(f"{club.get_absolute_url()}send/{own.uuid}/", follow=True)
    assert "The club may have this game already" in text_of(page)
    other = GameFactory(owner=friend, opponent="Gran", notes="Private")
    ben.post(f"{club.get_absolute_url()}send/{other.uuid}/")
    assert [(game.sides[1].name, game.notes) for game in games_of(owner, club.log)] == [
        ("Gran", ""),
        ("Kid", ""),
    ]


def test_a_member_changes_only_what_they_entered_and_admins_settle_the_rest(
    ada, ben, owner, friend, club, answer
):
    theirs = log_in_club(ada, club, player="Ben", opponent="Kid")
    own = log_in_club(ben, club, player="Kid", opponent="Gran")
    assert ben.post(f"{theirs.get_absolute_url()}delete/").status_code == 403
    assert ben.get(f"{theirs.get_absolute_url()}edit/").status_code == 403
    assert ben.post(f"{own.get_absolute_url()}delete/").status_code == 302
    answer(friend)
    edit(friend, friend.own_log.games.get(), result="draw", opponent="Kid", date=DAY)
    assert games_of(owner, club.log)[0].winner.name == "Ben"
    assert "Ben has this game differently · for Kitchen" in text_of(ada.get("/inbox/"))
    answer(owner)
    assert games_of(owner, club.log)[0].winner is None


@pytest.fixture
def season(owner, club):
    def played(first, second, result, date=DAY):
        return record(result, player=first, opponent=second, me=False, date=date)

    games = [played("Ada", "Ben", "win")] * 3 + [
        played("=Kid", "Ada", "win"),
        played("Ben", "=Kid", "draw"),
    ]
    games.append(played("Ben", "Ada", "win", datetime.date(2023, 12, 31)))
    add_games(me=player_in(owner, club.log), records={str(n): game for n, game in enumerate(games)})


def test_standings_follow_the_points_and_the_season(ada, club, season):
    url = club.get_absolute_url()
    assert ada.get(f"{url}standings.csv").text.splitlines()[1:] == [
        "1,Ada,19,4,3,0,1",
        "2,'=Kid,9,2,1,1,0",
        "3,Ben,6,4,0,1,3",
    ]
    settings = {
        "name": "Kitchen",
        "points_win": 2,
        "points_draw": 1,
        "points_loss": 0,
        "season_month": 9,
    }
    assert "A win is worth most" in text_of(
        ada.post(f"{url}members/", settings | {"points_loss": 5})
    )
    ada.post(f"{url}members/", settings)
    assert "1 Ada 6 3–0–2 2 =Kid 3 1–1–0 2 Ben 3 1–1–3" in text_of(ada.get(f"{url}standings/"))


def test_the_ladder_cross_table_and_records(ada, club, season):
    page = text_of(ada.get(club.get_absolute_url()))
    assert page.index("=Kid") < page.index("2 Ada") < page.index("3 Ben")
    assert "Most wins in a row Ada 3 games" in page
    assert "=Kid 1–0–0 0–1–0 Ada 0–0–1 3–0–1 Ben 0–1–0 1–0–3" in text_of(
        ada.get(f"{club.get_absolute_url()}cross-table/")
    )
    assert "3 – 1" in text_of(ada.get(f"/versus/?log={club.log_id}&opponent=Ben"))


def test_the_ladder_is_shared_until_its_maker_leaves(ben, client, club, season):
    url = ben.post(f"/shares/new/ladder/{club.uuid}/")["Location"]
    link = Share.objects.get().link
    assert "The ladder of Kitchen" in text_of(client.get(link))
    assert client.get(f"{link}card.png").status_code == 200
    ben.post(f"{url}change/", {})
    page = client.get(link).text
    assert ("Ben" in page, "Kid" in page, "/players/" in page) == (True, False, False)
    ben.post(f"{club.get_absolute_url()}leave/")
    assert client.get(link).status_code == 404


def test_leaving_keeps_the_history_and_an_admin_and_ends_the_view(ada, friend, club, season):
    ada.post(f"{club.get_absolute_url()}leave/")
    assert ada.get(club.get_absolute_url()).status_code == 404
    assert ada.get(club.log.games.first().get_absolute_url()).status_code == 404
    assert (len(games_of(friend, club.log)), is_admin(friend, club.log)) == (6, True)


def test_a_clubs_guest_is_invited_into_the_club_with_their_games(ada, ben, club, season, signed_in):
    url, kid = f"/players/{club.log.players.get(name='=Kid').pk}/invite/", UserFactory()
    assert ben.post(f"{url}new/").status_code == 403
    link = ada.post(f"{url}new/", follow=True).context["invitation"].link
    for path in (link, "/inbox/all/"):
        signed_in(kid).post(path)
    assert (len(games_of(kid)), len(games_of(kid, club.log))) == (2, 6)


def test_deleting_an_account_takes_its_own_and_leaves_the_rest(
    ada, ben, client, owner, friend, club, season
):
    game = GameFactory(owner=owner, date=datetime.date(2020, 1, 1))
    ben.post("/inbox/all/")
    ada.post(f"/shares/new/game/{game.uuid}/")
    link, before = Share.objects.get().link, games_of(friend)
    assert "Ada,Ben" in ada.get("/games/export.csv").getvalue().decode()
    ada.post("/accounts/delete/", {"password": "wrong"})
    assert User.objects.count() == 2
    ada.post("/accounts/delete/", {"password": PASSWORD})
    assert (User.objects.get(), Log.objects.count(), client.get(link).status_code) == (
        friend,
        2,
        404,
    )
    assert (games_of(friend), len(before), is_admin(friend, club.log)) == (before, 6, True)
