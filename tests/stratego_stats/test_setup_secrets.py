"""No square of Ada's set-ups reaches a friend, her club, the site's operator or a link's reader.

There are two checks. One looks for each form that a set-up takes. The other changes the set-ups in
the database and expects every answer to stay the same, which also catches a card, a heat map or a
figure made from them. Both are tried on Ada herself, for whom they must fail.
"""

import io
import json
import re
import zipfile
from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import pytest
from django.core.cache import caches
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from games.formats.game_json import game_as_json
from games.models import Game, NotedSetups, SavedSetup
from games.rules import Colour, Setup
from games.rules.board import SIZE
from games.services import add_game, change_game, delete_game
from games.setups.saved import save_setup
from games.templatetags.setups import setup_picture
from jobs.services import run_due_jobs
from players.access import own_player, player_in
from players.models import Player, User
from stratego_stats.clubs.services import found_club, join
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS
from stratego_stats.dashboards.reading import forget_histories
from stratego_stats.friends import offers
from stratego_stats.friends.models import Answer, Effect, Offer
from stratego_stats.sharing import services as sharing
from stratego_stats.sharing.models import Share
from tests.factories import UserFactory, games_of
from tests.games.importing.steps import bring
from tests.games.rules.test_setups import GRAVON_GAME, recorded
from tests.records import record
from tests.setups import CLASSIC, with_typed
from tests.support import form_values, text_of
from tests.together import days

NOTED_OF_BEN = Setup.parse("??????????/??M??S????/?B????????/BFB???????")
ON_THE_BOARD = [recorded().board.setup_of(colour) for colour in Colour]
_CHANGES_EVERY_TIME = re.compile(rb"\b[A-Za-z0-9]{64}\b|[0-9a-f]{32}|[0-9a-f-]{36}")


def forms_of(setup):
    """In notation, as it is stored and as it is drawn, and its mirror image likewise."""
    for each in (setup, setup.mirrored()):
        yield from (row for row in each.rows if len(set(row) - set(".?")) > 1)
        for size in ("small", "large"):
            yield str(setup_picture(each, size=size)).partition('class="lakes"')[2]


TYPED = [*forms_of(CLASSIC), *forms_of(NOTED_OF_BEN)]
RECORDED = [
    *(form for setup in ON_THE_BOARD for form in forms_of(setup)),
    '"pieces": [{"square"',  # for the board's script
    *(json.dumps(game_as_json(recorded())["board"][colour]) for colour in Colour),
]


def found_in(content, forms=(*TYPED, *RECORDED)):
    content = content.encode() if isinstance(content, str) else content
    return [form for form in forms if form.encode() in content]


def unpacked(content):
    """A ZIP's members, as of a workbook, without the time at which it was made."""
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = [name for name in archive.namelist() if name != "docProps/core.xml"]
        return b"".join(unpacked(archive.read(name)) for name in names)


@pytest.fixture
def world(owner, friend, ada, smtp):
    """Ada's typed and imported set-ups, in games at each stage of their way to Ben and the club."""
    User.objects.filter(pk=friend.pk).update(wants_offer_mail=True)
    admin = UserFactory(username="Cas", is_staff=True, is_superuser=True)
    club = found_club(founder=admin, name="Kitchen")
    for user in (owner, friend):
        join(club=club, user=user)
    me = own_player(owner)
    typed = [with_typed(record(date=day, colour="red"), CLASSIC, NOTED_OF_BEN) for day in days(6)]

    bring(ada, GRAVON_GAME)
    imported = owner.own_log.games.get()
    ada.post(reverse("send_to_club", args=[club.uuid, imported.uuid]))
    accepted, changed = (add_game(me=me, record=game)[0] for game in typed[:2])
    for offer in list(Offer.objects.open().filter(game__log=me.log, target=friend.own_log)):
        offers.accept(offer=offer, by=friend)
    for minutes in (30, 45):  # Ben accepts the first correction, and the second one waits
        for offer in changed.offers.open():
            offers.accept(offer=offer, by=friend)
        corrected = replace(typed[1], minutes=minutes)
        change_game(me=me, game=changed, record=corrected, version=changed.version)
    add_game(me=me, record=typed[2])  # which waits in his inbox
    in_club, binned = (add_game(me=player_in(owner, club.log), record=g)[0] for g in typed[3:5])
    delete_game(game=binned)
    save_setup(owner, "Fort", CLASSIC)

    for game in (imported, accepted):
        sharing.share_game(maker=owner, game=game)
    for path in ("stats/", "versus/?opponent=Ben", "year/?year=2024", f"ladder/{club.uuid}/"):
        ada.post(f"/shares/new/{path}")
    sharing.set_frozen(share=owner.shares.get(kind="stats"), frozen=True)
    run_due_jobs()
    assert owner.shares.count() == 6
    assert friend.own_log.games.filter(common_key=imported.common_key).exists()
    assert club.log.games.filter(common_key=imported.common_key).exists()
    return SimpleNamespace(
        admin=admin, club=club, imported=imported, in_club=in_club, binned=binned
    )


def change_every_setup():
    """Behind the site's back, so that nothing else about a game changes."""
    other = Setup(CLASSIC.squares[::-1])
    NotedSetups.objects.update(first=other.squares, second=NOTED_OF_BEN.squares[::-1])
    SavedSetup.objects.update(squares=other.squares)
    mirror = [row + SIZE - 1 - column for row in range(0, SIZE**2, SIZE) for column in range(SIZE)]
    for game in Game.objects.exclude(setup=b""):
        Game.objects.filter(pk=game.pk).update(
            setup=bytes(bytes(game.setup)[square] for square in mirror),
            played_moves=bytes(mirror[square] for square in bytes(game.played_moves)),
        )
    caches["derived"].clear()
    forget_histories()


def routes(patterns, prefix="/"):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def addresses(world, user):
    """The URL table, filled with the keys of all that holds or leads to one of Ada's set-ups."""
    keys_of_games = [game.common_key for game in (world.imported, world.in_club, world.binned)]
    games = Game.objects.filter(common_key__in=keys_of_games, log__memberships__user=user)
    uuids = [
        thing.uuid for thing in {*games, world.imported, *SavedSetup.objects.all(), world.club}
    ]
    players = Player.objects.filter(log__memberships__user=user, name__in=["Ada", "Ben"])
    keys = {
        "uuid": uuids,
        "game_id": uuids,
        "pk": [player.pk for player in players],
        "kind": ["json", "csv", "xlsx"],
        "path": [*{thing.pk for thing in (world.imported.entered_by, *Share.objects.all())}],
    }
    about_ada = ["", f"{world.club.log.query}&player=Ada"]
    for route in routes(get_resolver().url_patterns):
        slots = [slot.split(":") for slot in re.findall(r"<([^>]+)>", route)]
        if (route.startswith("/accounts/") and slots) or "^" in route:
            continue  # allauth's own, and the admin's catch-all
        if not slots:
            yield from (f"{route}?{query}" for query in about_ada)
            continue
        choices = [
            keys.get(slot[0]) or keys.get(slot[-1]) or keys["pk"] * (slot[0] == "int")
            for slot in slots
        ]
        for values in product(*choices):
            yield re.sub(r"<[^>]+>", "{}", route).format(*values)
    yield "/insights/setups/?player=Ada"
    for key in DIMENSIONS:
        yield f"/insights/?by={key}&{about_ada[1]}"


def link_addresses():
    for share, ending in product(Share.objects.all(), ("", "card.png")):
        yield reverse("shared", args=[share.token]) + ending


def answers(client, paths):
    """What each address gives, of those that give anything."""
    responses = {}
    for path in paths:
        responses[path] = client.get(path)
        client.cookies.pop("messages", None)  # or the next page would show a redirect's message
    assert [path for path, response in responses.items() if response.status_code >= 500] == []
    return {
        path: unpacked(response.getvalue())
        for path, response in responses.items()
        # The page of a game in the bin is a 404 with the game on it.
        if response.status_code == 200 or b"/restore/" in response.getvalue()
    }


def sweep(client, paths):
    """Where a set-up is to be seen, where the answer depends on one, and all that was read."""
    before = answers(client, paths)
    change_every_setup()
    after = answers(client, before)
    dependent = [
        path
        for path, content in before.items()
        if _CHANGES_EVERY_TIME.sub(b"", content) != _CHANGES_EVERY_TIME.sub(b"", after[path])
    ]
    return [path for path, content in before.items() if found_in(content)], dependent, before


@pytest.fixture
def browser_of(world, signed_in, clock):
    """Time stands still, so that a page reads the same twice."""
    clock(timezone.now().replace(tzinfo=None).isoformat())
    return signed_in


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Ben", "Cas"], ids=["friend and member", "admin and operator"])
def test_no_page_export_or_api_answer_gives_another_user_a_square(browser_of, world, name):
    user = User.objects.get(username=name)
    showing, dependent, read = sweep(browser_of(user), addresses(world, user))
    assert (showing, dependent) == ([], [])
    game = world.in_club.get_absolute_url()
    expected = {game, "/inbox/?", "/inbox/answered/?", "/api/v1/games?", "/games/export.xlsx"}
    if user == world.admin:
        expected |= {f"{game}edit/", reverse("admin:sharing_share_changelist") + "?"}
    assert expected - set(read) == set()


@pytest.mark.slow
def test_the_same_sweep_finds_them_for_their_owner(browser_of, world, owner):
    showing, dependent, read = sweep(browser_of(owner), addresses(world, owner))
    typed, imported = (game.get_absolute_url() for game in (world.in_club, world.imported))
    assert {typed, imported, "/setups/?", "/games/export.json"} <= set(showing) <= set(dependent)
    assert found_in(read[typed], TYPED)
    assert found_in(read[imported], RECORDED)
    assert found_in(read["/games/export.json"], RECORDED)
    assert "/insights/setups/?" in dependent  # a heat map, which has none of the forms


def test_a_links_page_and_card_give_no_square(world):
    showing, dependent, read = sweep(Client(), link_addresses())
    assert (showing, dependent, len(read)) == ([], [], 12)


@pytest.mark.parametrize(("choice", "pages"), [("show_setup", 2), ("show_board", 1)])
def test_a_games_link_gives_them_once_its_maker_chooses_that(world, owner, choice, pages):
    for share in owner.shares.filter(kind="game"):
        sharing.change_choices(share=share, **{choice: True})
    showing, dependent, read = sweep(Client(), link_addresses())
    assert len(showing) == pages
    assert showing == dependent
    assert not [path for path in read if found_in(read[path], list(forms_of(NOTED_OF_BEN)))]


def test_a_link_from_the_api_has_no_board_and_its_page_says_why(world, ada):
    body = {"kind": "game", "game": str(world.imported.uuid)}
    made = ada.post("/api/v1/shares", body, content_type="application/json").json()
    assert found_in(Client().get(made["url"]).text) == []
    assert "It gives away both set-ups" in text_of(ada.get(f"/shares/{made['id']}/"))


def test_no_email_has_a_square(world, owner, ada, smtp):
    for share in owner.shares.filter(kind="game"):
        ada.post(share.get_absolute_url(), {"to": "gran@example.com"})
    assert smtp.recipients == ["ben@example.com", "gran@example.com", "gran@example.com"]
    parts = [part for message in smtp.messages for part in message.walk()]
    texts = [part.get_content() for part in parts if part.get_content_maintype() == "text"]
    assert found_in("".join(texts)) == []


def test_no_square_is_stored_in_another_log_or_for_undoing(world, owner, friend):
    assert not Game.objects.exclude(log=owner.own_log).exclude(setup=b"").exists()
    assert not NotedSetups.objects.exclude(noted_by=owner).exists()
    assert Effect.objects.filter(deed=Effect.Deed.CHANGED).exists()
    rows = [list(model.objects.values()) for model in (Offer, Answer, Effect, Share)]
    assert found_in(json.dumps(rows, default=str) + repr(games_of(friend))) == []


def test_a_conflict_with_adas_edit_shows_the_clubs_admin_no_square(world, ada, signed_in):
    url = f"{world.in_club.get_absolute_url()}edit/"
    cas = signed_in(world.admin)
    slow = form_values(cas.get(url)) | {"notes": "Slow"}
    own_form = ada.get(url)
    ada.post(url, form_values(own_form) | {"notes": "Quick"})
    conflict = cas.post(url, slow)
    assert "Quick → Slow" in text_of(conflict)
    assert found_in(conflict.text) == []
    cas.post(url, form_values(conflict))
    assert Game.objects.get(pk=world.in_club.pk).notes == "Slow"
    assert found_in(ada.get(world.in_club.get_absolute_url()).text, TYPED)
