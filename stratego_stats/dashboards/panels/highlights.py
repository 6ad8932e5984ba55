"""Personal bests and opponents."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.counts import Count
from stratego_stats.dashboards.charts import Figure
from stratego_stats.dashboards.figures import bests, leads, material
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.tally import tally
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS
from stratego_stats.dashboards.numbers import games_text, percent, record_text
from stratego_stats.dashboards.panels.record import Record, record_of
from stratego_stats.dashboards.panels.results import left_out
from stratego_stats.dashboards.selection import Selection

OPPONENTS_SHOWN = 8


@dataclass(frozen=True)
class Highlight:
    label: str
    figure: str
    detail: str
    url: str
    is_a_name: bool = False  # the figure is a player's name


@dataclass(frozen=True)
class Opponents:
    count: int
    rivals: list[Highlight]
    most_played: list[tuple[Record, str]]  # each with its head to head
    notes: list[Figure]


def personal_bests(
    selection: Selection, held: Mapping[str, Play], game_urls: Mapping[int, str]
) -> list[Highlight]:
    labels = {
        "comeback": _("Greatest comeback"),
        "quickest": _("Quickest win"),
        "cleanest": _("Cleanest win"),
        "costliest": _("Costliest win"),
        "upset": _("Best upset"),
    }
    return [
        Highlight(
            labels[key],
            _feat(key, play),
            _occasion(selection, play),
            game_urls[play.game],
        )
        for key, play in held.items()
    ]


def moments(selection: Selection) -> list[Highlight]:
    """What a year is remembered by."""
    found = []
    for label, key in (
        (_("Busiest month"), "month"),
        (_("Most played"), "opponent"),
        (_("Favourite day"), "weekday"),
    ):
        dimension = DIMENSIONS[key]
        groups = dimension.split(selection.plays).groups
        games = Counter({group: len(plays) for group, plays in groups.items()})
        if key == "opponent":
            games = Counter({pk: n for pk, n in games.items() if pk not in selection.archived})
        if max(games.values(), default=0) < bests.RIVAL_GAMES:
            continue
        ((group, count),) = games.most_common(1)
        url = selection.links.to("figure_games", by=key, group=str(group))
        found.append(
            Highlight(label, dimension.name(group, selection.names), games_text(count), url)
        )
    return found


def opponents(selection: Selection) -> Opponents:
    names = selection.names
    groups, parties = DIMENSIONS["opponent"].split(selection.plays)
    records = {pk: tally(plays) for pk, plays in groups.items() if pk not in selection.archived}

    def versus(opponent: int) -> str:
        return selection.links.to("versus", opponent=names[opponent])

    by_games = list(records)
    rivals = [
        Highlight(label, names[rival], record_text(records[rival]), versus(rival), is_a_name=True)
        for label, rival in (
            (_("Most played"), by_games[0] if len(by_games) > OPPONENTS_SHOWN else None),
            (_("Nemesis"), bests.nemesis(records)),
            (_("Favourite opponent"), bests.favourite_opponent(records)),
        )
        if rival
    ]
    most_played = [
        (record_of(selection.links, records[pk], names[pk], opponent=names[pk]), versus(pk))
        for pk in by_games[:OPPONENTS_SHOWN]
    ]
    return Opponents(
        len(groups), rivals, most_played, left_out(selection, DIMENSIONS["opponent"], parties)
    )


def _occasion(selection: Selection, play: Play) -> str:
    """A game against an archived player still holds its record, and goes by its date."""
    if play.opponent in selection.archived:
        return date_format(play.date) if play.date else ""
    return _("against %(name)s") % {"name": selection.names[play.opponent or 0]}


def _feat(key: str, play: Play) -> str:
    if key == "comeback":
        return _("From a %(chance)s chance") % {"chance": percent(leads.comeback_from(play) or 0)}
    if key == "quickest":
        moves = Count(play.moves or 0)
        return ngettext("%s move", "%s moves", moves) % moves
    if key == "upset":
        points = -(play.lead or 0)
        text = ngettext("%(points)d point behind", "%(points)d points behind", points)
        return text % {"points": points}
    counts = {"lost": material.count(play.lost), "army": play.army and play.army.size}
    return _("%(lost)d of %(army)d lost") % counts
