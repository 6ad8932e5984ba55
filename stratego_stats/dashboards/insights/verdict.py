"""An answer in a sentence or two, to read before its chart."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from stratego_stats.dashboards.charts import Figure
from stratego_stats.dashboards.figures.chance import chance_of_difference
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.insights.answer import Answer, Group
from stratego_stats.dashboards.insights.metrics import Kind, Metric
from stratego_stats.dashboards.insights.questions import Question, Stress
from stratego_stats.dashboards.numbers import games_text, percent
from stratego_stats.dashboards.selection import Selection

FEWEST_GAMES = 5  # a smaller group is named only for want of two of this size
LUCK = 0.05  # a gap that chance makes more often than this could be luck


class Verdict(NamedTuple):
    sentence: str
    remarks: list[str]
    link: Figure  # to the games that the sentence is about


def verdict(selection: Selection, question: Question, found: Answer) -> Verdict | None:
    if not found.groups:
        return None
    metric = question.metric
    remarks = []
    if question.stress is Stress.WHOLE:
        plays = found.measured
        games = games_text(len(plays))
        url = selection.links.to("figure_games", metric=metric.key)
    else:
        first, *others = _ranked(selection, question, found.groups)
        plays = first.plays
        games = _games_of(selection, question, first)
        url = first.url
        if others:
            remarks.append(_comparison(selection, question, others[-1]))
            if _could_be_luck(metric, first, others[-1], groups=1 + len(others)):
                remarks.append(_("That gap could be luck."))
    if metric.usual is not None:
        remarks.append(_("On gravon.de, %(rate)s is usual.") % {"rate": percent(metric.usual)})
    if metric.kind is Kind.LOWEST:
        link = _link_to_lowest(selection, metric, plays)
    else:
        link = Figure(_("See %(games)s") % {"games": games}, url)
    return Verdict(_statement(selection, metric, plays, games), remarks, link)


def _link_to_lowest(selection: Selection, metric: Metric, plays: Sequence[Play]) -> Figure:
    play = min(plays, key=lambda play: metric.value_of(play) or 0)
    opponent = selection.names[play.opponent or 0]
    words = _("See the greatest comeback, against %(name)s") % {"name": opponent}
    return Figure(words, selection.links.games([play.game])[play.game])


def _ranked(selection: Selection, question: Question, groups: Sequence[Group]) -> list[Group]:
    """The groups in the running: first the one to name, and last the one to compare it with."""
    metric = question.metric
    if question.dimension.key == "opponent":
        groups = [group for group in groups if group.key not in selection.archived] or groups
    if question.dimension.is_time:
        return list(reversed(groups))[:2]
    largest_first = sorted(groups, key=lambda group: -group.games)
    if named := [group for group in groups if group.key == question.about]:
        others = [group for group in largest_first if group.key != question.about]
        return [*named, *others[:1]]
    if metric.mix_of:
        return largest_first[:2]
    large = [group for group in largest_first if group.games >= FEWEST_GAMES]
    is_an_average = metric.kind not in (Kind.TOTAL, Kind.CHANGE, Kind.LOWEST)
    compared = large if is_an_average and len(large) >= 2 else largest_first
    with_a_value = [group for group in compared if group.cells[0].value is not None]
    lowest_first = question.stress is Stress.LOWEST or metric.kind is Kind.LOWEST
    ranked = sorted(with_a_value, key=lambda g: g.cells[0].value or 0, reverse=not lowest_first)
    if is_an_average and not lowest_first:
        ranked.sort(key=lambda group: group.games < FEWEST_GAMES)  # a large group leads
    return ranked or largest_first[:1]


def _games_of(selection: Selection, question: Question, group: Group) -> str:
    """Such as "12 games against Sam"."""
    return f"{games_text(group.games)} {question.dimension.which(group.key, selection.names)}"


def _statement(selection: Selection, metric: Metric, plays: Sequence[Play], games: str) -> str:
    is_reader = selection.player == selection.reader
    who = pgettext("begins a sentence", "You") if is_reader else selection.name
    return str(metric.statement) % {"who": who, "games": games, "value": _value(metric, plays)}


def _value(metric: Metric, plays: Sequence[Play]) -> str:
    if not metric.mix_of:
        return metric.text(metric.over(plays))
    parts = metric.mix_of.split(plays).groups
    commonest = max(parts, key=lambda part: len(parts[part]))
    return f"{metric.mix_of.name(commonest, {})} ({percent(len(parts[commonest]) / len(plays))})"


def _comparison(selection: Selection, question: Question, group: Group) -> str:
    metric = question.metric
    games = _games_of(selection, question, group)
    if metric.kind is Kind.TOTAL:
        return _statement(selection, metric, group.plays, games)
    words = {"games": games, "value": _value(metric, group.plays)}
    return _("In %(games)s it was %(value)s.") % words


def _could_be_luck(metric: Metric, one: Group, other: Group, groups: int) -> bool:
    """Said of rates alone. The more groups there are, the further apart luck puts two of them."""
    if metric.kind is not Kind.RATE or metric.mix_of or one.cells[0].text == other.cells[0].text:
        return False

    def count(group: Group) -> int:
        return round((group.cells[0].value or 0) / 100 * group.games)

    chance = chance_of_difference(count(one), one.games, count(other), other.games)
    return chance * comb(groups, 2) > LUCK
