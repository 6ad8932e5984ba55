"""What a player can be proud of in a year, also if they lost every game."""

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.counts import Count
from stratego_stats.dashboards.figures import material
from stratego_stats.dashboards.figures.milestones import feats
from stratego_stats.dashboards.figures.tally import best_streak, tally
from stratego_stats.dashboards.numbers import signed
from stratego_stats.dashboards.panels.highlights import Highlight
from stratego_stats.dashboards.selection import Selection

MOST_SHOWN = 4


def best_news(selection: Selection) -> str:
    """One sentence without a name, since a link may hide that."""
    record = tally(selection.plays)
    if wins := Count(record.wins):
        return ngettext("A win to remember!", "%(wins)s wins to remember!", wins) % {"wins": wins}
    if draws := Count(record.draws):
        sentence = ngettext("Held out for a draw!", "Held out for %(draws)s draws!", draws)
        return sentence % {"draws": draws}
    if pieces := Count(sum(map(feats.pieces_captured, selection.plays))):
        sentence = ngettext("%(pieces)s piece captured!", "%(pieces)s pieces captured!", pieces)
        return sentence % {"pieces": pieces}
    games = Count(record.games)
    sentence = ngettext("Took up the challenge!", "%(games)s battles fought!", games)
    return sentence % {"games": games}


def went_well(selection: Selection) -> list[Highlight]:
    """The best first. None is a zero or a fall, and none names a player."""
    found = [*_results(selection), *_pieces(selection), *_stamina(selection)]
    return found[:MOST_SHOWN]


def _results(selection: Selection) -> Iterator[Highlight]:
    plays = selection.plays
    streak = best_streak(plays)
    if streak and streak.length > 1:
        url = selection.links.to("figure_games", first=streak.first, last=streak.last)
        yield Highlight(_("Most wins in a row"), str(Count(streak.length)), "", url)
    if flags := sum(play.result == "win" and play.ending == "flag" for play in plays):
        url = selection.links.to("games", result="win", ending="flag")
        yield Highlight(_("Wins by the flag"), str(Count(flags)), "", url)
    rise = sum(play.rating_change or 0 for play in plays)
    if rise > 0:
        yield Highlight(_("Rating points gained"), signed(rise), "", "")


def _pieces(selection: Selection) -> Iterator[Highlight]:
    plays = selection.plays
    if marshals := sum(map(feats.captured_the_marshal, plays)):
        yield Highlight(_("Marshals captured"), str(Count(marshals)), "", "")
    if bombs := sum(material.bombs_defused(play) or 0 for play in plays):
        yield Highlight(_("Bombs defused"), str(Count(bombs)), "", "")


def _stamina(selection: Selection) -> Iterator[Highlight]:
    plays = selection.plays
    if counted := [play for play in plays if play.moves]:
        longest = max(counted, key=attrgetter("moves"))
        url = selection.links.games([longest.game])[longest.game]
        yield Highlight(_("Moves in the longest battle"), str(Count(longest.moves or 0)), "", url)
    comebacks = sum(play.result == "loss" for play in plays[:-1])
    if comebacks:
        yield Highlight(_("Back for more after a loss"), f"{Count(comebacks)}×", "", "")
    most_in_a_day = max(Counter(play.date for play in plays).values())
    if most_in_a_day > 1:
        yield Highlight(_("Most games in one day"), str(Count(most_in_a_day)), "", "")
