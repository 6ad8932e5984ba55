import pytest

from stratego_stats.clubs.services import found_club, join
from stratego_stats.friends.models import Offer
from stratego_stats.friends.waiting import Inbox
from tests.factories import UserFactory, befriend


@pytest.fixture
def club(owner, friend):
    club = found_club(founder=owner, name="Kitchen")
    join(club=club, user=friend)
    return club


@pytest.fixture
def friend(owner):
    user = UserFactory(username="Ben")
    befriend(owner, user)
    return user


@pytest.fixture
def ben(friend, signed_in):
    return signed_in(friend)


@pytest.fixture
def answer(signed_in):
    """Presses a button on the one thing in a user's inbox."""

    def press(user, button="accept", **fields):
        (offer,) = [
            *Offer.objects.filter(pk__in=[offer.key for offer in Inbox(user).offers]),
            *Offer.objects.to_settle(user),
        ]
        url = f"/inbox/{offer.pk}/{button}/"
        return signed_in(user).post(url, {"facts": offer.facts, **fields}, follow=True)

    return press
