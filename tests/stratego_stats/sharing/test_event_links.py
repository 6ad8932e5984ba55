import io
import re

import pytest
from django.utils import timezone
from PIL import Image, ImageColor

from players.models import Child, User
from stratego_stats.clubs.services import found_club
from stratego_stats.common.colours import palette
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.services import change_choices, share_event
from tests.events import DAY, make_event, pair, play_out, play_round
from tests.support import text_of

OTHERS = ["Benedict", "Casimir", "Diederik", "Evelien"]
PARTS = ("", "wall/", "wall/update/", "table/", "card.png")


@pytest.fixture
def club(owner):
    return found_club(founder=owner, name="De Maarschalk")


@pytest.fixture
def event(owner, club):
    return make_event(owner, club, ["Ada", *OTHERS], planned_rounds=2, round_minutes=45)


@pytest.fixture
def link(share, event):
    return share(f"event/{event.uuid}/")


def test_a_visitor_follows_the_wall_to_the_final_table(client, event, link):
    change_choices(share=link, show_names=True)
    assert "Not started yet" in text_of(client.get(link.link))
    play_round(event)
    update = client.get(f"{link.link}wall/update/").json()["html"]
    assert ("Round 1 of 2" in update, "Casimir" in update) == (True, True)
    client.get(f"{link.link}table/")
    assert Share.objects.get().views == 1
    play_out(event)
    assert "Final standings" in text_of(client.get(link.link))


def test_hidden_names_and_the_clubs_own_pages_are_in_no_part(client, event, link):
    play_round(event)
    pair(event)
    for part in PARTS[:-1]:
        response = client.get(link.link + part)
        assert "Player 4" in response.text
        assert not re.search("|".join([*OTHERS, str(event.uuid), "/games/[0-9a-f]"]), response.text)
        assert response["X-Robots-Tag"] == "noindex, nofollow"
    wall = text_of(client.get(link.link))
    assert ("45:00" in wall, "Start the clock" in wall) == (True, False)


def test_a_stand_in_is_the_same_player_after_the_seeding(client, event, link):
    event.seeding = "lot"
    event.save()
    play_out(event)
    hidden = client.get(link.link).context["display"].rows
    change_choices(share=link, show_names=True)
    named = client.get(link.link).context["display"].rows
    stand_ins = {a.player.name: b.player.name for a, b in zip(named, hidden, strict=True)}
    assert [stand_ins[name] for name in OTHERS] == [f"Player {n}" for n in (1, 2, 3, 4)]


@pytest.mark.parametrize("end", ["expired", "deleted"])
def test_every_part_closes_with_the_link(client, event, link, end):
    if end == "expired":
        change_choices(share=link, expires_at=timezone.now())
    else:
        event.delete()
    assert {client.get(link.link + part).status_code for part in PARTS} == {404}


def test_another_kind_of_link_has_no_wall(client, share, game):
    assert client.get(f"{share(game).link}wall/").status_code == 404


def test_the_wall_has_the_first_link_that_works_as_a_qr_code(ada, owner, event, settings):
    settings.SITE_URL = "https://stratego.example"
    wall = f"{event.get_absolute_url()}wall/"
    assert "Add a QR code" in text_of(ada.get(wall))
    first = share_event(maker=owner, event=event, show_names=True)
    second = share_event(maker=owner, event=event)
    assert re.search(f'href="{first.link}".*<svg', ada.get(wall).text, re.S)
    change_choices(share=first, expires_at=timezone.now())
    assert second.link in ada.get(f"{wall}update/").json()["html"]


def test_sharing_asks_about_the_names_and_lists_the_links_that_exist(ada, event):
    page = f"/shares/new/event/{event.uuid}/"
    assert "Share with the names" in text_of(ada.get(page))
    assert not Share.objects.exists()
    ada.post(page, {"show_names": ""})
    ada.post(page)
    named, hidden = Share.objects.order_by("pk")
    assert (named.show_names, hidden.show_names) == (True, False)
    assert named.get_absolute_url() in ada.get(page).text


def test_a_child_needs_leave_to_share_a_tournament(ada, owner, friend, event):
    owner.emailaddress_set.all().delete()
    User.objects.filter(pk=owner.pk).update(email="")
    Child.objects.create(user=owner, guardian=friend)
    button = f"/shares/new/event/{event.uuid}/"
    assert button in ada.get(event.get_absolute_url()).text
    assert "Ask Ben first" in text_of(ada.post(button, follow=True))
    assert not Share.objects.exists()


def test_the_card_becomes_the_podium(ada, client, event, link):
    def has_podium(response):
        picture = Image.open(io.BytesIO(response.content))
        return ImageColor.getrgb(palette()["gold"]) in {c for _, c in picture.getcolors(99999)}

    play_round(event)
    assert not has_podium(client.get(f"{link.link}card.png"))
    play_out(event)
    assert has_podium(client.get(f"{link.link}card.png"))
    assert has_podium(ada.get(f"{event.get_absolute_url()}podium.png"))
    assert "Spring Open De Maarschalk" in text_of(ada.get("/shares/"))


def test_the_api_shares_an_event_and_a_season_of_ones_own_club(ada, ben, client, club, event):
    def post(user, **body):
        return user.post("/api/v1/shares", body, content_type="application/json")

    play_out(event)  # after one round, whoever drew the bye has no game in the season
    for subject in ({"kind": "event", "event": event.uuid}, {"kind": "season", "club": club.uuid}):
        assert "Casimir" not in client.get(post(ada, **subject).json()["url"]).text
        assert "Benedict" in client.get(post(ada, **subject, show_names=True).json()["url"]).text
        assert post(ben, **subject).status_code == 404
        assert post(ada, kind=subject["kind"]).status_code == 422
    assert post(ada, kind="season", club=club.uuid, season=DAY.year - 1).status_code == 422
    assert post(ada, kind="stats", show_names=False).status_code == 422
