import pytest

from stratego_stats.clubs.services import found_club
from tests.events import make_event


@pytest.fixture
def club(owner):
    return found_club(founder=owner, name="De Maarschalk")


@pytest.fixture
def event(owner, club):
    """A Swiss event of three rounds and seven players, of which the owner is one."""
    return make_event(owner, club)
