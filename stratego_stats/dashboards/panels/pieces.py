"""A player's fallen pieces: how many there are, and each rank beside what is usual online."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import RANKS, Rank, Result
from games.wording.labels import RANK_NAMES, RULESET_NAMES
from players.counts import Count
from stratego_stats.dashboards.charts import Figure
from stratego_stats.dashboards.figures.comparable import Comparable, comparable_games, with_pieces
from stratego_stats.dashboards.figures.material import totals_by_rank
from stratego_stats.dashboards.figures.shares import Shares, Standout, shares_of, standout
from stratego_stats.dashboards.figures.usual_pieces import games_counted
from stratego_stats.dashboards.insights import gaps
from stratego_stats.dashboards.panels.falls import FallsPanel, falls
from stratego_stats.dashboards.panels.meters import Meter, Verdict
from stratego_stats.dashboards.panels.pieces_wording import cost_verdict, standout_verdict
from stratego_stats.dashboards.selection import Selection


class Total(NamedTuple):
    label: str
    by_rank: Sequence[int]
    games: int
    url: str

    @property
    def pieces(self) -> int:
        return sum(self.by_rank)


@dataclass(frozen=True)
class Totals:
    """Over every game, whatever its rules and result."""

    columns: list[Total]
    notes: list[Figure]

    @property
    def rows(self) -> list[tuple[Rank, str, list[int]]]:
        return [
            (rank, str(RANK_NAMES[rank]), counts)
            for index, rank in enumerate(RANKS)
            if any(counts := [column.by_rank[index] for column in self.columns])
        ]


class Column(NamedTuple):
    label: str
    games: int
    url: str


class Row(NamedTuple):
    rank: Rank | None  # None for the whole army
    label: str
    meters: list[Meter | None]  # one for each column; None where that army lacked the rank


class Sheet(NamedTuple):
    """The games with one result."""

    label: str
    verdict: Verdict | None
    columns: list[Column]
    rows: list[Row]
    is_open: bool


@dataclass(frozen=True)
class Comparison:
    ruleset: str  # its name
    sheets: list[Sheet]
    falls: FallsPanel | None
    online_games: int  # behind what is usual; 0 where there is nothing to compare with
    notes: list[Figure]
    other_rulesets: list[Figure]


def totals(selection: Selection) -> Totals | None:
    plays = selection.plays
    links = selection.links
    columns = []
    notes = []
    for fate, losses in (
        ("captured", [play.captured for play in plays]),
        ("lost", [play.lost for play in plays]),
    ):
        label = _fate_name(fate)
        by_rank, games = totals_by_rank(losses)
        if games:
            columns.append(Total(label, by_rank, games, links.to("figure_games", metric=fate)))
        if games < len(plays):
            text = f"{label}: {gaps.PIECES % Count(len(plays) - games)}"
            notes.append(Figure(text, links.to("figure_games", metric=fate, missing="metric")))
    return Totals(columns, notes) if columns else None


def comparison(selection: Selection) -> Comparison | None:
    """Of the largest set of games, if it has enough wins or losses."""
    sets = comparable_games(selection.plays)
    all_shares = shares_of(sets[0]) if sets else []
    if not all_shares:
        return None
    games = sets[0]
    # It opens on the games with the most unusual share, or else on those of which there are most.
    unusual = standout(games, all_shares)
    opening = unusual.shares if unusual else max(all_shares, key=lambda shares: shares.games)
    sheets = [
        _sheet(selection, columns, standout(games, columns), is_open=result is opening.result)
        for result in (Result.WIN, Result.LOSS)
        if (columns := [shares for shares in all_shares if shares.result is result])
    ]
    return Comparison(
        ruleset=str(RULESET_NAMES[games.ruleset]),
        sheets=sheets,
        falls=falls(selection, games),
        online_games=games_counted(games.reference) if games.reference else 0,
        notes=_notes(selection, games),
        other_rulesets=_other_rulesets(selection, sets),
    )


def _fate_name(fate: str) -> str:
    return _("Lost") if fate == "lost" else _("Captured")


def _sheet(
    selection: Selection, all_shares: Sequence[Shares], unusual: Standout | None, is_open: bool
) -> Sheet:
    def meter(shares: Shares, rank: Rank | None) -> Meter | None:
        share = shares.by_rank.get(rank) if rank else shares.whole_army
        if share is None:
            return None
        stands_out = unusual is not None and unusual.share is share
        return Meter(share.fell, share.began, share.usual_rate, stands_out)

    result = all_shares[0].result
    link = functools.partial(selection.links.to, "figure_games", compared="pieces", result=result)
    columns = [
        Column(_fate_name(shares.fate), shares.games, link(metric=shares.fate))
        for shares in all_shares
    ]
    # The flag has no row, since the ending says all there is to say about it.
    labels: dict[Rank | None, str] = {
        rank: str(RANK_NAMES[rank])
        for rank in RANKS
        if rank is not Rank.FLAG and any(rank in shares.by_rank for shares in all_shares)
    }
    labels[None] = _("Whole army")
    rows = [
        Row(rank, label, [meter(shares, rank) for shares in all_shares])
        for rank, label in labels.items()
    ]
    label = _("In wins") if result is Result.WIN else _("In losses")
    return Sheet(label, _verdict(selection, all_shares, unusual), columns, rows, is_open)


def _verdict(
    selection: Selection, all_shares: Sequence[Shares], unusual: Standout | None
) -> Verdict | None:
    if unusual:
        return standout_verdict(selection, unusual)
    lost = next((shares for shares in all_shares if shares.fate == "lost"), None)
    return cost_verdict(selection, lost) if lost else None


def _notes(selection: Selection, games: Comparable) -> list[Figure]:
    notes = []
    if not games.reference:
        notes.append(
            Figure(_("These rules change which pieces fall, so online games are no comparison."))
        )
    elif games.estimated_games:
        text = ngettext(
            "What is usual is an estimate for %(count)s game with other armies or house rules.",
            "What is usual is an estimate for %(count)s games with other armies or house rules.",
            games.estimated_games,
        )
        notes.append(Figure(text % {"count": Count(games.estimated_games)}))
    if left_out := len(with_pieces(selection.plays)) - games.games:
        url = selection.links.to("figure_games", compared="left_out")
        notes.append(Figure(gaps.OTHER_RULES % Count(left_out), url))
    return notes


def _other_rulesets(selection: Selection, sets: Sequence[Comparable]) -> list[Figure]:
    """Links to those that have a comparison of their own."""
    keys = dict.fromkeys(
        games.ruleset for games in sets if games.ruleset != sets[0].ruleset and shares_of(games)
    )
    links = [Figure(RULESET_NAMES[key], selection.links.to("battles", ruleset=key)) for key in keys]
    return [link for link in links if link.url]
