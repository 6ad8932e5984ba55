"""A write that waited for the lock while its tournament or club was deleted."""

from unittest import mock

import pytest
from django.http import Http404
from django.urls import reverse

from players.models import Log
from players.writing import writing
from stratego_stats.clubs import services
from stratego_stats.clubs.models import Club
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.services import locking
from tests.factories import UserFactory


def test_a_round_of_a_tournament_that_has_just_been_deleted_is_not_found(ada, event):
    def delete_first(log):
        Event.objects.filter(pk=event.pk).delete()
        return writing(log)

    with mock.patch.object(locking, "writing", side_effect=delete_first) as lock:
        answer = ada.post(reverse("pair_round", args=[event.uuid, 1]))
    assert (answer.status_code, lock.call_count) == (404, 1)


def test_a_club_that_has_just_been_deleted_is_not_found(owner):
    club = services.found_club(founder=owner, name="Club")
    membership = club.log.memberships.get()
    club.log.memberships.all().delete()
    Club.objects.filter(pk=club.pk).delete()
    points = {"points_win": 2, "points_draw": 1, "points_loss": 0, "season_month": 1}
    writes = [
        lambda: services.join(club=club, user=UserFactory()),
        lambda: services.renew_link(club=club),
        lambda: services.change_settings(club=club, name="New", is_family=False, **points),
    ]
    services.set_role(membership=membership, role="member")
    for write in writes:
        with pytest.raises(Http404):
            write()
    Log.objects.filter(pk=club.log_id).delete()
    with pytest.raises(Http404), writing(club.log):
        pass
