"""One true sentence about the last game: the first on a list that has something to say."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.counts import Count
from stratego_stats.dashboards.everyone import Everyone, short
from stratego_stats.dashboards.figures.rows import GameRow
from stratego_stats.dashboards.figures.standings import leaders
from stratego_stats.dashboards.figures.tally import Tally

SHORTEST_STREAK = 3
WITHIN_REACH = 3  # wins behind the leader


@dataclass(frozen=True)
class _Win:
    """The last game, where one player beat another."""

    everyone: Everyone
    winner: int
    loser: int

    @property
    def names(self) -> dict[str, str]:
        return {
            "winner": short(self.everyone.name(self.winner)),
            "loser": short(self.everyone.name(self.loser)),
        }

    @property
    def wins(self) -> int:
        return next(line.points for line in self.everyone.table if line.player == self.winner)

    @property
    def most_wins_of_others(self) -> int:
        return max(line.points for line in self.everyone.table if line.player != self.winner)

    @property
    def against_loser(self) -> Tally:
        return self.everyone.head_to_heads.tally(self.winner, self.loser)


def news(everyone: Everyone) -> str:
    win = _last_win(everyone)
    if win is None:
        return _race(everyone) or _games_so_far(everyone)
    for story in _STORIES:
        if sentence := story(win):
            return sentence
    return _race(everyone) or _running_score(win)


def _last_win(everyone: Everyone) -> _Win | None:
    last = everyone.rows[-1]
    by_result = {side.result: side.player for side in last.sides}
    has_archived = any(side.player in everyone.archived for side in last.sides)
    if last.win_condition or has_archived or "win" not in by_result:
        return None
    return _Win(everyone, winner=by_result["win"], loser=by_result["loss"])


def _first_win(win: _Win) -> str | None:
    if win.wins != 1:
        return None
    return _("That is %(winner)s’s very first win!") % win.names


def _takes_the_top(win: _Win) -> str | None:
    if win.wins != win.most_wins_of_others + 1:
        return None
    return _("%(winner)s takes the lead, with more wins than anyone!") % win.names


def _first_win_against(win: _Win) -> str | None:
    record = win.against_loser
    if record.wins != 1 or record.games == 1:
        return None
    return _("%(winner)s beat %(loser)s for the first time!") % win.names


def _ends_a_streak(win: _Win) -> str | None:
    wins = _wins_in_a_row(win.everyone.rows[:-1], win.loser)
    if wins < SHORTEST_STREAK:
        return None
    sentence = _("%(winner)s stopped %(loser)s after %(wins)s wins in a row.")
    return sentence % {"wins": Count(wins), **win.names}


def _streak(win: _Win) -> str | None:
    wins = _wins_in_a_row(win.everyone.rows, win.winner)
    if wins < SHORTEST_STREAK:
        return None
    return _("%(winner)s has won %(wins)s games in a row!") % {"wins": Count(wins), **win.names}


def _passes_a_rival(win: _Win) -> str | None:
    record = win.against_loser
    if record.wins != record.losses + 1 or not record.losses:
        return None
    sentence = _("%(winner)s goes ahead of %(loser)s, %(wins)s–%(losses)s.")
    return sentence % {"wins": Count(record.wins), "losses": Count(record.losses), **win.names}


def _catches_a_rival(win: _Win) -> str | None:
    record = win.against_loser
    if record.wins != record.losses:
        return None
    sentence = _("%(winner)s has caught up with %(loser)s: %(wins)s wins each.")
    return sentence % {"wins": Count(record.wins), **win.names}


_STORIES: Sequence[Callable[[_Win], str | None]] = (
    _first_win,
    _takes_the_top,
    _first_win_against,
    _ends_a_streak,
    _streak,
    _passes_a_rival,
    _catches_a_rival,
)


def _race(everyone: Everyone) -> str | None:
    if len(everyone.table) < 2 or not leaders(everyone.table):
        return None
    first, second = everyone.table[:2]
    gap = first.points - second.points
    if not 0 < gap <= WITHIN_REACH:
        return None
    sentence = ngettext(
        "%(second)s needs just %(gap)d win to catch %(first)s.",
        "%(second)s needs just %(gap)d wins to catch %(first)s.",
        gap,
    )
    return sentence % {"first": short(first.name), "second": short(second.name), "gap": gap}


def _running_score(win: _Win) -> str:
    record = win.against_loser
    if record.wins > record.losses:
        sentence = _("%(winner)s now leads %(loser)s %(wins)s–%(losses)s.")
    else:
        sentence = _("%(winner)s wins one back from %(loser)s: %(wins)s–%(losses)s.")
    return sentence % {"wins": Count(record.wins), "losses": Count(record.losses), **win.names}


def _games_so_far(everyone: Everyone) -> str:
    games = Count(len(everyone.rows))
    sentence = ngettext(
        "That makes %(games)s game. Who wins the next?",
        "That makes %(games)s games. Who wins the next?",
        games,
    )
    return sentence % {"games": games}


def _wins_in_a_row(rows: Sequence[GameRow], player: int) -> int:
    wins = takewhile(lambda result: result == "win", _results_backwards(rows, player))
    return len(list(wins))


def _results_backwards(rows: Sequence[GameRow], player: int) -> Iterator[str]:
    for row in reversed(rows):
        for side in row.sides:
            if side.player == player:
                yield side.result
