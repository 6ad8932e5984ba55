import zlib
from uuid import UUID

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from games.views.downloads import table_download, workbook_download
from players.access import SignedInRequest, player_in
from players.caching import derived
from stratego_stats.tournaments.access import visible_event
from stratego_stats.tournaments.display import display_for_members
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.state import EventState, read_event
from stratego_stats.tournaments.table_sheet import table_rows
from stratego_stats.tournaments.views.frame import event_page


@require_safe
def table_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    event = visible_event(request, uuid)
    state = read_event(event)
    me = player_in(request.user, event.log)
    body = _body(state).replace(f'data-player="{me.pk}"', 'class="is-me"')
    return event_page(request, state, "tournaments/table.html", body=SafeString(body))


def _body(state: EventState) -> str:
    """Cached once for all members, and packed: a large event's runs to megabytes."""

    def draw() -> bytes:
        context = {"display": display_for_members(state), "is_framed": True}
        return zlib.compress(render_to_string("tournaments/table_body.html", context).encode())

    packed = derived(state.event.log, "event table", state.event.pk, make=draw)
    return zlib.decompress(packed).decode()


@require_safe
def table_csv(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    event = visible_event(request, uuid)
    return table_download(_file_name(event), table_rows(display_for_members(read_event(event))))


@require_safe
def table_xlsx(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    event = visible_event(request, uuid)
    rows = table_rows(display_for_members(read_event(event)))
    return workbook_download(_file_name(event), rows, tab=_("Standings"))


def _file_name(event: Event) -> str:
    return slugify(f"{pgettext('file name', 'standings')} {event.name}", allow_unicode=True)
