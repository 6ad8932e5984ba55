"""The generated family and club that the manual's pictures show."""

import random
from dataclasses import replace

from django.urls import reverse
from django.utils import timezone

from games.demo import FAMILY, demo_games
from games.models import Game
from games.rules import Ending, GameRecord, Result, Setup
from games.services import add_games, note_setups
from games.setups.saved import save_setup
from players.access import own_player, player_in
from players.face_services import set_face
from players.models import Player, User
from stratego_stats.clubs.families import start_family
from stratego_stats.clubs.services import found_club
from stratego_stats.tournaments.services.clock import start_clock
from stratego_stats.tournaments.services.results import set_result
from tests.events import make_event, pair

FAMILY_GAMES = 125
FORT = Setup.parse("6225M26292/5872S63853/4B736752B3/B4B2443BFB")
CLUB_GUESTS = "Bram Carmen Daan Emma Farid Greet Hugo Iris Joris Kim Lotte Milan Nora"
ROUND_IN_PLAY = 4


def make_family(handle: str, password: str) -> dict[str, str]:
    """Its founder owns the site. Returns the addresses of the last game and of a set-up."""
    user = User.objects.create_superuser(handle, "owner@example.org", password)
    me = own_player(user)
    games = add_games(me=me, records=_history(handle))
    for game in [game for game in games if _is_own_classic(game.record(me))][-20:]:
        _note_fort(game, me)
    relatives = list(me.log.players.filter(name__in=FAMILY))
    for player in relatives:
        set_face(player=player, colour=player.face_colour, emblem=FAMILY[player.name].emblem)
    start_family(founder=user, name="The Bakkers", people=relatives)
    fort = save_setup(user, "Corner fort", FORT)
    return {"game": games[-1].get_absolute_url(), "setup": reverse("saved_setup", args=[fort.uuid])}


def _history(name: str) -> dict[str, GameRecord]:
    """It ends today, with the longest tracked game in which this player captured the flag."""
    today = timezone.localdate()
    records = list(demo_games(FAMILY_GAMES, me=name, today=today, with_boards=False))
    best = max(filter(_is_own_flag_win, records), key=lambda record: len(record.strikes))
    records.remove(best)
    records.append(replace(best, date=today))
    return {f"picture:{number}": record for number, record in enumerate(records)}


def _is_own_classic(record: GameRecord) -> bool:
    is_classic = record.ruleset == "classic" and not record.house_rules
    return is_classic and any(side.me for side in record.sides)


def _is_own_flag_win(record: GameRecord) -> bool:
    has_won = record.winner is not None and record.winner.me
    return _is_own_classic(record) and has_won and record.ending == Ending.FLAG


def _note_fort(game: Game, me: Player) -> None:
    is_first = game.record(me).sides[0].me
    note_setups(me=me, game=game, setups=(FORT, None) if is_first else (None, FORT))


def make_tournament(handle: str, password: str) -> dict[str, str]:
    """A round is being played, with three results in. Returns the addresses of its pages."""
    organiser = User.objects.create_user(handle, "organiser@example.org", password)
    club = found_club(founder=organiser, name="The Miners")
    me = player_in(organiser, club.log)
    today = timezone.localdate()
    event = make_event(
        organiser,
        club,
        [handle, *CLUB_GUESTS.split()],
        name="Club championship",
        first_day=today,
        last_day=today,
        planned_rounds=5,
        round_minutes=45,
    )
    rng = random.Random(3)  # noqa: S311
    for number in range(1, ROUND_IN_PLAY + 1):
        seatings = pair(event)
        if number == ROUND_IN_PLAY:
            seatings = [seating for seating in seatings if me not in (seating.red, seating.blue)]
            seatings = seatings[1::2]
        for seating in seatings:
            (result,) = rng.choices([Result.WIN, Result.LOSS, Result.DRAW], [5, 5, 1])
            set_result(me=me, pairing=seating.pairing, result=result)
    start_clock(event=event, number=ROUND_IN_PLAY)
    return {
        "round": reverse("event", args=[event.uuid]),
        "standings": reverse("event_table", args=[event.uuid]),
        "wall": reverse("event_wall", args=[event.uuid]),
    }
