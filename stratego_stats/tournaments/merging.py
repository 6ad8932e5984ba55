"""When two players turn out to be one, such as a guest who has since joined the club."""

from collections import defaultdict

from django.db.models import Q
from django.utils.translation import gettext as _

from games.merging import CannotMergeError
from games.models import Game
from players.models import Player
from stratego_stats.tournaments.models import Entrant, Pairing


def merge_obstacle(*, gone: Player, kept: Player) -> str:
    """Why they are two people, if a round says so: nobody plays two games at once."""
    played = Pairing.objects.filter(game__in=Game.objects.counted())
    of_gone = played.filter(Q(red=gone) | Q(blue=gone))
    of_kept = played.filter(Q(red=kept) | Q(blue=kept)).exclude(pk__in=of_gone)
    at_once = of_kept.filter(round__in=of_gone.values("round")).select_related("round__event")
    pairing = at_once.order_by("round_id").first()
    if pairing is None:
        return ""
    message = _(
        "%(gone)s and %(kept)s each played a game in round %(number)d of %(event)s, so they are "
        "two people. If that is a mistake, remove one of those results first."
    )
    paired = pairing.round
    return message % {"gone": gone, "kept": kept, "number": paired.number, "event": paired.event}


def merge_entrants(*, gone: Player, kept: Player) -> None:
    """Leaves one entry an event and one seat a round, for the merge to give to `kept`."""
    if obstacle := merge_obstacle(gone=gone, kept=kept):
        raise CannotMergeError(obstacle)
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
    byes = [pairing for pairing in pairings if pairing.is_bye]
    unplayed = Pairing.objects.without_a_result().filter(pk__in=[p.pk for p in pairings])
    (byes[0] if byes else unplayed[0]).delete()
