from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.rules import RANKS
from games.wording.labels import RANK_NAMES
from players.counts import Count
from stratego_stats.dashboards.charts import Chart, Figure, Series
from stratego_stats.dashboards.figures.material import totals_by_rank
from stratego_stats.dashboards.insights import gaps
from stratego_stats.dashboards.selection import Selection


@dataclass(frozen=True)
class Total:
    label: str
    pieces: int
    games: int
    url: str


@dataclass(frozen=True)
class Pieces:
    totals: list[Total]
    chart: Chart


def pieces(selection: Selection) -> Pieces | None:
    plays = selection.plays
    links = selection.links
    totals = []
    series = []
    notes = []
    for key, label, tone, losses in (
        ("captured", _("Captured"), "win", [play.captured for play in plays]),
        ("lost", _("Lost"), "loss", [play.lost for play in plays]),
    ):
        by_rank, games = totals_by_rank(losses)
        if games:
            totals.append(Total(label, sum(by_rank), games, links.to("figure_games", metric=key)))
            series.append(Series(label, tone, by_rank))
        if games < len(plays):
            text = f"{label}: {gaps.PIECES % Count(len(plays) - games)}"
            notes.append(Figure(text, links.to("figure_games", metric=key, missing="metric")))
    if not totals:
        return None
    labels = [str(RANK_NAMES[rank]) for rank in RANKS]
    chart = Chart(
        "pieces", _("Pieces"), _("Rank"), labels, series, "bars", notes=notes, ranks=RANKS
    )
    return Pieces(totals, chart)
