"""Being in one club opens its games and tables to a member, and nothing more."""

import pytest
from django.urls import reverse

from stratego_stats.clubs.services import found_club
from stratego_stats.sharing.models import Share
from tests.support import links_in, text_of
from tests.together import log_in_club


@pytest.fixture
def game(ada, club):
    return log_in_club(ada, club, opponent="Guest")


def test_a_member_cannot_rename_the_clubs_players(ben, club, game):
    guest = club.log.players.get(name="Guest")
    assert ben.post(f"/players/{guest.pk}/", {"name": "Fool"}).status_code == 403


def test_a_member_cannot_take_a_club_game_elsewhere(ben, friend, game):
    other = found_club(founder=friend, name="Elsewhere")
    assert ben.post(reverse("send_to_club", args=[other.uuid, game.uuid])).status_code == 404
    assert ben.post(reverse("share_game", args=[game.uuid])).status_code == 404
    assert ben.get(f"/api/v1/games/{game.uuid}").status_code == 404
    assert ben.delete(f"/api/v1/games/{game.uuid}").status_code == 404


@pytest.mark.parametrize("route", ["share", "change_share", "unfreeze_share"])
def test_a_member_cannot_touch_anothers_link_to_the_ladder(ada, ben, club, route):
    ada.post(reverse("share_ladder", args=[club.uuid]))
    assert ben.post(reverse(route, args=[Share.objects.get().uuid])).status_code == 404


def test_each_member_is_served_their_own_view_of_a_kept_page(ada, ben, club, game):
    path = f"/games/?{club.log.query}"
    assert "You beat Guest" in text_of(ada.get(path))
    assert "Ada beat Guest" in text_of(ben.get(path))


def test_inside_a_club_the_main_button_logs_a_club_game(ada, club, game):
    form = f"/games/new/?{club.log.query}"
    for path in (club.get_absolute_url(), game.get_absolute_url(), form):
        assert links_in(ada.get(path), "/games/new/")[0] == form
    assert "Goes into My games Kitchen" in text_of(ada.get("/games/new/"))
