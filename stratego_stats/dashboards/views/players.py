from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.filters import GameFilter
from games.views.filtered import filtered_page
from players.access import SignedInRequest
from players.faces import Faces
from stratego_stats.dashboards.figures.history import tallies_against, tallies_by_player
from stratego_stats.dashboards.figures.ratings import Rating
from stratego_stats.dashboards.figures.ruleset_ratings import LiveRatings
from stratego_stats.dashboards.figures.tally import NO_GAMES, Tally
from stratego_stats.dashboards.links import OwnLinks
from stratego_stats.dashboards.panels.record import Record, record_of
from stratego_stats.dashboards.panels.rulesets import tabs
from stratego_stats.dashboards.reading import read_history
from stratego_stats.dashboards.selection import filtered_games, rated_under
from stratego_stats.dashboards.views.overviews import FRAME

PLAYERS_A_PAGE = 25


class Line(NamedTuple):
    record: Record
    rating: Rating | None
    ruleset_rating: Rating | None  # in the filter's ruleset
    url: str
    card_games: Tally  # their own results in games of three or more, which are in no head to head


@require_safe
def players(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        history = read_history(chosen.me.log)
        subject = chosen.subject.pk
        everyone = list(chosen.me.log.players.order_by("key"))
        names = {player.pk: player.name for player in everyone}
        asked_for = chosen.active.get("opponent")
        archived = [player for player in everyone if player.is_archived and player != asked_for]
        own_tallies = tallies_by_player(history.rows)

        wanted = filtered_games(chosen)
        games = [row for row in history.rows if wanted is None or row.game in wanted]
        met = tallies_against(subject, (row for row in games if not row.win_condition))
        card_games = tallies_by_player(row for row in games if row.win_condition)
        if wanted is None:
            linked = [player.pk for player in everyone if player.user_id]
            found = {*own_tallies, *linked} - {subject}
        else:
            found = {*met, *card_games} - {subject}
        is_whole_family = chosen.me.log.is_family and not chosen.active
        if is_whole_family:
            found.add(subject)
        listed = found - {player.pk for player in archived}
        order = sorted(listed, key=lambda pk: (-met.get(pk, NO_GAMES).games, names[pk].casefold()))
        page = Paginator(order, PLAYERS_A_PAGE).get_page(request.GET.get("page"))

        # Someone who only keeps the score has no record against anyone.
        only_keeps_score = subject not in own_tallies
        shows_their_own = is_whole_family or (wanted is None and only_keeps_score)
        links = OwnLinks(chosen)
        rated = rated_under(chosen, history)
        rulesets = LiveRatings(rated).rulesets
        ruleset = next((key for key in rulesets if key == chosen.active.get("ruleset")), None)
        lines = []
        for pk in page:
            name = names[pk]
            if shows_their_own:
                record = record_of(links, own_tallies.get(pk, NO_GAMES), name, player=name)
            else:
                record = record_of(links, met.get(pk, NO_GAMES), name, opponent=name)
            line = Line(
                record=record,
                rating=rated.ratings.rating(pk),
                ruleset_rating=rated.of_ruleset(ruleset).ratings.rating(pk) if ruleset else None,
                url=links.to("figures", player=name, opponent=None, colour=None),
                card_games=card_games.get(pk, NO_GAMES),
            )
            lines.append(line)
        return {
            "page": page,
            "players": lines,
            "tabs": tabs(chosen, rulesets),
            "rated_ruleset": ruleset,
            "faces": Faces(everyone),
            "archived": archived,
            "has_only_archived": bool(found) and not listed,
            "shows_their_own": shows_their_own,
            "shows_mine": not shows_their_own and subject == chosen.me.pk,
        }

    return filtered_page(
        request, "dashboards/players.html", content, title=_("Players"), frame=FRAME
    )
