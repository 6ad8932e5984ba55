"""Pages that show a log under a filter, and change only when the log does."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from games.forms.filters import GameFilter
from games.opponents import known_names
from games.wording import Words
from players.access import SignedInRequest, acting_player
from players.caching import derived
from players.models import Player

Content = Callable[[GameFilter], dict[str, Any]]


def filtered_page(
    request: SignedInRequest,
    template: str,
    content: Content,
    *,
    title: Words,
    frame: str = "games/frame.html",
    filter_class: type[GameFilter] = GameFilter,
    me: Player | None = None,
    cache_key: Sequence[object] = (),
) -> HttpResponse:
    """Draws `template` inside `frame`. It is cached, so it must hold no CSRF token or message.

    `cache_key` is for whatever else it depends on than the log, the reader and the address.
    `me` is the acting player, if the caller has looked that up already.
    """
    me = me or acting_player(request)

    def draw() -> str:
        chosen = filter_class(request.GET, me=me)
        context = {"filter": chosen, "log": me.log, "known_names": known_names(me)}
        context |= content(chosen)
        return render_to_string(template, context, request)

    body = derived(me.log, me.pk, request.get_full_path(), *cache_key, make=draw)
    return render(request, frame, {"title": title, "body": body, "log": me.log})
