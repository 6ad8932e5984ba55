"""Where a member sits: "Round 3, table 4, Red against Ben"."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game
from games.rules import Colour, Result
from games.wording.labels import COLOUR_NAMES
from players.models import Player, User
from stratego_stats.tournaments.models import Event, Pairing
from stratego_stats.tournaments.state import EventState, Seating


@dataclass(frozen=True)
class OwnSeat:
    event: Event
    seating: Seating
    is_red: bool

    @property
    def player(self) -> Player | None:
        return self.seating.red if self.is_red else self.seating.blue

    @property
    def opponent(self) -> Player | None:
        return self.seating.blue if self.is_red else self.seating.red

    @property
    def colour(self) -> Colour | None:
        if self.opponent is None or not self.event.has_colours:
            return None
        return Colour.RED if self.is_red else Colour.BLUE

    @property
    def result(self) -> Result | None:
        return self._turned(self.seating.outcome.result) if self.seating.outcome else None

    @property
    def choices(self) -> list[tuple[Result, str]]:
        """Each result as Red's, and in the player's own words."""
        words = {Result.WIN: _("I won"), Result.DRAW: _("Draw"), Result.LOSS: _("I lost")}
        return [(self._turned(result), text) for result, text in words.items()]

    @property
    def sentence(self) -> str:
        if self.opponent is None:
            return _("Round %(round)d: you have a bye") % {"round": self.seating.round}
        if self.colour:
            sentence = _("Round %(round)d, table %(table)d, %(colour)s against %(name)s")
        else:
            sentence = _("Round %(round)d, table %(table)d, against %(name)s")
        return sentence % {
            "round": self.seating.round,
            "table": self.seating.pairing.table,
            "colour": self.colour and COLOUR_NAMES[self.colour],
            "name": self.opponent.name,
        }

    def _turned(self, result: Result) -> Result:
        return result if self.is_red else result.opposite


def seat_in(state: EventState, player: int, number: int) -> OwnSeat | None:
    """In that round. On the latest, an earlier game that is still to be played comes first."""
    seating = state.seating_of(player, number)
    if number == len(state.rounds):
        waiting = (s for s in state.open_seatings if player in s.pairing.player_keys)
        seating = next(waiting, seating)
    return OwnSeat(state.event, seating, seating.red.pk == player) if seating else None


def open_seats(user: User, club: UUID | None = None) -> list[OwnSeat]:
    """The user's next table in each event that is going on, in one query."""
    players = user.players.filter(log__club__uuid=club) if club else user.players.all()
    pairings = Pairing.objects.waiting_on(timezone.localdate()).filter(
        Q(red__in=players) | Q(blue__in=players),
        round__event__log__memberships__user=user,
    )
    seats: dict[int, OwnSeat] = {}
    for pairing in pairings.select_related("round__event", "red", "blue").order_by(
        "round__number", "pk"
    ):
        seating = Seating(pairing, pairing.round.number, pairing.red, pairing.blue, None)
        seat = OwnSeat(pairing.round.event, seating, pairing.red.user_id == user.pk)
        seats.setdefault(pairing.round.event_id, seat)
    return list(seats.values())


def table_of(game: Game, user: User) -> Pairing | None:
    """Where it was played, also for a player's own copy, if the user can open that event."""
    if not game.event:
        return None
    tables = Pairing.objects.filter(
        game__common_key=game.common_key, round__event__log__memberships__user=user
    )
    return tables.select_related("round__event").first()
