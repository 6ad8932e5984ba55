"""The generated family and club that the manual's pictures show."""

import random
from dataclasses import replace

from django.urls import reverse
from django.utils import timezone

from games.demo import FAMILY, demo_games
from games.models import Game
from games.rules import Result, Setup
from games.services import add_games, note_setups
from games.setups.saved import save_setup
from players.access import player_in
from players.face_services import set_face
from players.models import Player, User
from stratego_stats.clubs.services import found_club
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.services.clock import start_clock
from stratego_stats.tournaments.services.results import set_result
from tests.events import make_event, pair

GAMES = 120
FORTRESS = Setup.parse("6225M26292/5872S63853/4B736752B3/B4B2443BFB")
CLUB_GUESTS = ["Ada", "Bram", "Carmen", "Daan", "Emma", "Farid", "Greet", "Hugo", "Iris"]


def fill_site(handle: str, password: str) -> dict[str, str]:
    """Returns the addresses of the pages that have a key in them."""
    user = User.objects.create_superuser(handle, "robin@example.org", password)
    family = found_club(founder=user, name="The Bakkers", is_family=True)
    me = player_in(user, family.log)
    games = _family_games(me)
    own_classics = [game for game in games if _is_own_classic(game, me)]
    for game in own_classics[-14:]:
        _note_fortress(game, me)
    event = _tournament(user)
    return {
        "story": _best_story(own_classics, me).get_absolute_url(),
        "setup": reverse("saved_setup", args=[save_setup(user, "Corner fort", FORTRESS).uuid]),
        "standings": reverse("event_table", args=[event.uuid]),
        "round": reverse("event", args=[event.uuid]),
        "wall": reverse("event_wall", args=[event.uuid]),
    }


def _family_games(me: Player) -> list[Game]:
    records = demo_games(GAMES, me=me.name, today=timezone.localdate(), with_boards=False)
    keyed = {f"picture:{n}": replace(record, notes="") for n, record in enumerate(records)}
    games = add_games(me=me, records=keyed)
    for player in me.log.players.filter(name__in=FAMILY):
        set_face(player=player, colour=player.face_colour, emblem=FAMILY[player.name].emblem)
    return games


def _is_own_classic(game: Game, me: Player) -> bool:
    return game.ruleset == "classic" and game.sides.filter(player=me).exists()


def _note_fortress(game: Game, me: Player) -> None:
    is_first = game.record(me).sides[0].me
    note_setups(me=me, game=game, setups=(FORTRESS, None) if is_first else (None, FORTRESS))


def _best_story(games: list[Game], me: Player) -> Game:
    """The user's win with the most strikes."""
    wins = [game for game in games if game.sides.get(player=me).result == Result.WIN]
    return max(wins, key=lambda game: len(game.record(me).strikes))


def _tournament(user: User) -> Event:
    """In its fourth round, with two results in and the clock running."""
    club = found_club(founder=user, name="The Miners")
    me = player_in(user, club.log)
    today = timezone.localdate()
    event = make_event(
        user,
        club,
        [me.name, *CLUB_GUESTS],
        name="Club championship",
        first_day=today,
        last_day=today,
        planned_rounds=5,
        round_minutes=45,
    )
    rng = random.Random(3)  # noqa: S311
    for number in range(1, 5):
        seatings = pair(event)
        for seating in seatings if number < 4 else seatings[-2:]:
            (result,) = rng.choices([Result.WIN, Result.LOSS, Result.DRAW], [5, 5, 1])
            set_result(me=me, pairing=seating.pairing, result=result)
    start_clock(event=event, number=4)
    return event
