"""An event is seen by its club's members, and changed by those who run it."""

from uuid import UUID

from django.core.exceptions import PermissionDenied

from players.access import SignedInRequest, get_visible_or_404
from players.models import Player
from stratego_stats.tournaments.models import Event, Pairing


def visible_event(request: SignedInRequest, uuid: UUID) -> Event:
    return get_visible_or_404(request.user, Event.objects.select_related("log__club"), uuid=uuid)


def event_run_by(request: SignedInRequest, uuid: UUID) -> Event:
    event = visible_event(request, uuid)
    if not event.is_run_by(request.user):
        raise PermissionDenied
    return event


def may_enter(me: Player, pairing: Pairing) -> bool:
    """A table's result is for its two players, and the organisers."""
    return me.pk in pairing.player_keys or bool(me.user and pairing.round.event.is_run_by(me.user))
