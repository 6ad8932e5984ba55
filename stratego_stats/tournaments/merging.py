"""When two players turn out to be one, such as a guest who has since joined the club."""

from collections import defaultdict

from django.db.models import Q

from games.merging import CannotMergeError
from games.models import Game
from players.models import Player
from stratego_stats.tournaments.models import Entrant, Pairing


def merge_entrants(*, gone: Player, kept: Player) -> None:
    """Leaves one entry an event and one seat a round, for the merge to give to `kept`."""
    twice = list(gone.entries.filter(event__entrants__player=kept))
    if not twice:
        return
    both = [gone, kept]
    pairings = Pairing.objects.filter(round__event__in=[entry.event_id for entry in twice])
    pairings.filter(red__in=both, blue__in=both).delete()
    seats = defaultdict(list)
    for pairing in pairings.filter(Q(red__in=both) | Q(blue__in=both)):
        seats[pairing.round_id].append(pairing)
    for in_one_round in seats.values():
        if len(in_one_round) > 1:
            _give_up_a_seat(in_one_round)
    for entry in twice:
        if entry.presence != Entrant.Presence.WITHDRAWN:
            withdrawn = kept.entries.filter(
                event=entry.event_id, presence=Entrant.Presence.WITHDRAWN
            )
            withdrawn.update(presence=entry.presence)
        entry.delete()


def _give_up_a_seat(pairings: list[Pairing]) -> None:
    """A bye if one of the two is, else a table without a result."""
    unplayed = [
        p for p in pairings if not Game.objects.counted().filter(pk=p.game_id or 0).exists()
    ]
    if not unplayed:
        raise CannotMergeError  # nobody plays two games at once, so they are two people
    max(unplayed, key=lambda pairing: pairing.is_bye).delete()
