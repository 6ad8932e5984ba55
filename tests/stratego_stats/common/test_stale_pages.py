import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from stratego_stats.clubs.services import found_club
from tests.factories import GameFactory
from tests.support import text_of

BUTTONS_OF_0_2_0 = {
    "player": "archive trust disconnect",
    "invite": "make withdraw",
    "members": "trust renew unshare remove admin member",
    "tokens": "revoke",
}


@pytest.mark.parametrize("page", BUTTONS_OF_0_2_0)
def test_a_button_of_an_old_page_changes_nothing_and_says_so(ada, owner, page):
    GameFactory(owner=owner, opponent="Ben")
    guest = owner.own_log.players.get(name="Ben")
    guest.invitations.create(maker=owner)
    club = found_club(founder=owner, name="Club")
    url = {
        "player": f"/players/{guest.pk}/",
        "invite": f"/players/{guest.pk}/invite/",
        "members": f"/clubs/{club.uuid}/members/",
        "tokens": "/accounts/tokens/",
    }[page]
    for button in BUTTONS_OF_0_2_0[page].split():
        with CaptureQueriesContext(connection) as queries:
            response = ada.post(url, {button: "1", "csrfmiddlewaretoken": "x"})
        assert all(query["sql"].startswith("SELECT") for query in queries)
        assert response["Location"] == url
        assert "That page was out of date" in text_of(ada.get(url))
