"""A tournament's wall and table for the readers of a link, and its podium as a picture."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from players import choices
from players.access import SignedInRequest
from players.caching import derived
from stratego_stats.common.tokens import by_token
from stratego_stats.sharing.cards.layouts import draw_card
from stratego_stats.sharing.club_content import SharedEvent
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.presenting import event_wall
from stratego_stats.sharing.views.public import open_share, shared_page, shared_wall_page
from stratego_stats.tournaments.access import visible_event
from stratego_stats.tournaments.display import display_for_members
from stratego_stats.tournaments.state import read_event
from stratego_stats.tournaments.wall import Corner, wall_update


def _open_event_share(request: HttpRequest, token: str) -> Share:
    share = open_share(request, token)
    if share.event is None:
        raise Http404
    return share


@require_safe
@by_token
def shared_wall(request: HttpRequest, token: str) -> HttpResponse:
    return shared_wall_page(request, _open_event_share(request, token))


@require_safe
@by_token
def shared_wall_update(request: HttpRequest, token: str) -> HttpResponse:
    share = _open_event_share(request, token)
    return wall_update(request, event_wall(share), corner=Corner(share.link))


@require_safe
@by_token
def shared_table(request: HttpRequest, token: str) -> HttpResponse:
    return shared_page(request, _open_event_share(request, token))


@require_safe
def podium_picture(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    """For members, with every name and without making a link."""
    event = visible_event(request, uuid)

    def draw() -> bytes:
        return draw_card(SharedEvent(event.log.name, display_for_members(read_event(event))))

    picture = derived(event.log, "podium card", event.pk, choices.in_force().name, make=draw)
    return HttpResponse(picture, "image/png")
