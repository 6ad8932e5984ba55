"""The title of a link, and the words under it. Its page and the list of links use the same."""

import datetime

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.forms.filters import GameFilter
from players.counts import Count
from stratego_stats.sharing.models import Share


def versus_title(name: str, opponent: str, *, wins: int, losses: int) -> str:
    values = {"name": name, "opponent": opponent, "wins": Count(wins), "losses": Count(losses)}
    return _("%(name)s %(wins)s–%(losses)s %(opponent)s") % values


def figures_title(kind: str, name: str, year: int | None) -> str:
    if kind == Share.Kind.YEAR:
        return _("%(name)s’s %(year)d in Stratego") % {"name": name, "year": year}
    return _("%(name)s’s Stratego statistics") % {"name": name}


def nameless_title(kind: str, year: int | None) -> str:
    """For the figures of a player whose name is hidden."""
    if kind == Share.Kind.YEAR:
        return _("A player’s %(year)d in Stratego") % {"year": year}
    return _("A player’s Stratego statistics")


def filter_words(share: Share, chosen: GameFilter) -> list[str]:
    """The filters that name no player and are not in the title, and the day of freezing."""
    left_out = {"player", "opponent"}
    if share.kind == Share.Kind.YEAR:
        left_out.add("year")
    hides_event = "event" in chosen.active and not share.show_names  # it may have someone's name
    if hides_event:
        left_out.add("event")
    words = [chosen.worded(name) for name in chosen.active if name not in left_out]
    if hides_event:
        words.append(_("in one tournament"))
    if share.frozen_on:
        words.append(_("as of %(date)s") % {"date": date_format(share.frozen_on)})
    return words


def figures_scope(kind: str, opponent: str | None, filters: list[str]) -> list[str]:
    if not opponent or kind == Share.Kind.VERSUS:
        return filters
    return [_("against %(name)s") % {"name": opponent}, *filters]


def ladder_title(club: str) -> str:
    return _("The ladder of %(club)s") % {"club": club}


def ladder_scope(players: int, filters: list[str]) -> list[str]:
    return [players_text(players), *filters]


def players_text(players: int) -> str:
    return ngettext("%s player", "%s players", players) % Count(players)


def season_title(club: str, season: str) -> str:
    return _("The %(season)s standings of %(club)s") % {"club": club, "season": season}


def event_scope(club: str, first_day: datetime.date | None) -> list[str]:
    return [club, date_format(first_day)] if first_day else [club]
