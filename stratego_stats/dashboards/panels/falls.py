"""What a player's pieces fall to, and what bombs cost them, from their tracked games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules import Rank
from games.rules.pieces import STRENGTH
from games.wording.labels import RANK_NAMES
from stratego_stats.dashboards.figures.comparable import Comparable
from stratego_stats.dashboards.figures.falls import Falls, falls_of
from stratego_stats.dashboards.figures.shares import FEWEST_GAMES_SHOWN
from stratego_stats.dashboards.numbers import decimal
from stratego_stats.dashboards.panels.meters import Meter, Verdict
from stratego_stats.dashboards.selection import Selection

MOST_ROWS = 6


class Line(NamedTuple):
    rank: Rank | None  # None for the rest together
    label: str
    meter: Meter


class Choice(NamedTuple):
    """A piece that the reader can tap, and what it then shows."""

    rank: Rank
    label: str
    heading: str
    lines: list[Line]


@dataclass(frozen=True)
class FallsPanel:
    verdict: Verdict
    choices: list[Choice]
    games: int
    url: str


def falls(selection: Selection, games: Comparable) -> FallsPanel | None:
    """None until enough of the games were tracked."""
    found = falls_of(games)
    if found.games < FEWEST_GAMES_SHOWN:
        return None
    choices = [_fell_to(rank, found) for rank in STRENGTH if rank in found.actual]
    on_bombs = Counter({rank: by[Rank.BOMB] for rank, by in found.actual.items() if by[Rank.BOMB]})
    usual_on_bombs = {rank: by.get(Rank.BOMB, 0) for rank, by in found.usual.items()}
    if on_bombs:
        lines = _lines(on_bombs, usual_on_bombs)
        choices.insert(0, Choice(Rank.BOMB, _("Bombs"), _("Lost on bombs"), lines))
    usually = sum(usual_on_bombs.values()) / found.games if found.usual else None
    return FallsPanel(
        verdict=_bombs_verdict(selection, on_bombs.total() / found.games, usually),
        choices=choices,
        games=found.games,
        url=selection.links.to("figure_games", compared="strikes"),
    )


def _fell_to(rank: Rank, found: Falls) -> Choice:
    name = str(RANK_NAMES[rank])
    lines = [
        line._replace(label=_("Even trade")) if line.rank is rank else line
        for line in _lines(found.actual[rank], found.usual.get(rank, {}))
    ]
    return Choice(rank, name, _("%(rank)s falls to") % {"rank": name}, lines)


def _lines(counts: Counter[Rank], usual: Mapping[Rank, float]) -> list[Line]:
    """The most frequent ranks, and then the rest together."""
    usual_total = sum(usual.values())

    def meter(ranks: Sequence[Rank]) -> Meter:
        usually = sum(usual.get(rank, 0) for rank in ranks) / usual_total if usual_total else None
        return Meter(sum(counts[rank] for rank in ranks), counts.total(), usually)

    ranks = [rank for rank in Rank if counts[rank] or usual.get(rank)]
    ranks.sort(key=lambda rank: (-counts[rank], -usual.get(rank, 0)))
    named = ranks if len(ranks) <= MOST_ROWS else ranks[: MOST_ROWS - 1]
    lines = [Line(rank, str(RANK_NAMES[rank]), meter([rank])) for rank in named]
    if rest := ranks[len(named) :]:
        lines.append(Line(None, _("Other ranks"), meter(rest)))
    return lines


def _bombs_verdict(selection: Selection, a_game: float, usually: float | None) -> Verdict:
    if selection.reader == selection.player:
        sentence = _("Bombs cost you %(count)s pieces a game.")
    else:
        sentence = _("Bombs cost %(name)s %(count)s pieces a game.")
    detail = "" if usually is None else _("Usual is %(usual)s.") % {"usual": decimal(usually)}
    return Verdict(sentence % {"name": selection.name, "count": decimal(a_game)}, detail, Rank.BOMB)
