import pytest
from django.template import RequestContext, Template

from players.models import Log

CLUB = Log(pk=7, name="De Mineur")
OWN = Log(pk=3, owner_id=1)


@pytest.mark.parametrize(
    ("arguments", "log", "address"),
    [
        ("'games'", None, "/games/"),
        ("'games'", OWN, "/games/"),
        ("'games'", CLUB, "/games/?log=7"),
        ("'games' log=club", OWN, "/games/?log=7"),
        ("", CLUB, "/players/?log=7"),
        ("'versus' opponent=name", OWN, "/versus/?opponent=Zo%C3%AB%20%26%20%22Co%22"),
        ("'versus' opponent='Sam'", CLUB, "/versus/?log=7&amp;opponent=Sam"),
    ],
)
def test_a_link_stays_in_the_log_of_its_page(rf, arguments, log, address):
    values = {"log": log, "club": CLUB, "name": 'Zoë & "Co"'}
    context = RequestContext(rf.get("/players/?page=2"), values)
    assert Template(f"{{% load log_urls %}}{{% log_url {arguments} %}}").render(context) == address
