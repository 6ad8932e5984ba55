"""Which rows under one name are one tournament, and by which system it was played."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.formats.event_json import EventRecord
from games.rules import Result
from stratego_stats.tournaments.engine.history import MOST_IN_A_ROUND_ROBIN, System

# A league may rest for a summer, but next year's championship is another one.
LONGEST_BREAK = datetime.timedelta(days=183)


class Row(NamedTuple):
    """A table or a bye. Its players go by the names that they have in the club."""

    round: int
    red: str
    blue: str | None  # None gives `red` the bye
    result: Result | None = None  # Red's; None for a bye, and for a table without a result
    date: datetime.date | None = None
    table: int | None = None
    game: int | None = None  # None as long as the game is not stored
    event: int | None = None  # at whose table that game is already
    rules: tuple[str, str] = ("classic", "")  # the game's ruleset and house rules, as stored

    @property
    def players(self) -> tuple[str, ...]:
        return (self.red,) if self.blue is None else (self.red, self.blue)

    @property
    def seats(self) -> set[tuple[int, str]]:
        return {(self.round, player) for player in self.players}

    def with_red(self, name: str) -> "Row":
        """Players sit as they were paired, whichever colours they took in the end."""
        if name != self.blue:
            return self
        return self._replace(red=name, blue=self.red, result=self.result and self.result.opposite)


@dataclass
class Occasion:
    """One tournament as the files have it."""

    name: str
    record: EventRecord | None = None  # an export has its settings, and a sheet has not
    rows: list[Row] = field(default_factory=list)
    seats: set[tuple[int, str]] = field(default_factory=set)
    players: set[str] = field(default_factory=set)
    rounds: set[int] = field(default_factory=set)
    days: set[datetime.date] = field(default_factory=set)
    without_a_round: int = 0  # games, such as a final
    missed: list[Row] = field(default_factory=list)  # byes that the sheet does not score as a win

    def add(self, rows: Iterable[Row]) -> "Occasion":
        for row in rows:
            self.rows.append(row)
            self.seats |= row.seats
            self.players.update(row.players)
            self.rounds.add(row.round)
            if row.date:
                self.days.add(row.date)
        return self

    @property
    def first_day(self) -> datetime.date | None:
        return min(self.days, default=None)

    @property
    def last_day(self) -> datetime.date | None:
        return max(self.days, default=None)

    def clashes_with(self, other: "Occasion") -> list[Row]:
        """Its rows with someone who has that round in the other too."""
        return [row for row in self.rows if row.seats & other.seats]

    def days_from(self, day: datetime.date | None) -> int:
        if day is None or not self.days:
            return 0
        return max((min(self.days) - day).days, (day - max(self.days)).days, 0)


def occasions_of(name: str, games: Sequence[Row]) -> list[Occasion]:
    """The oldest first. `games` are in the files' order."""
    by_day: dict[datetime.date | None, list[Row]] = defaultdict(list)
    for game in games:
        by_day[game.date].append(game)
    undated = _within_a_day(name, by_day.pop(None, []))

    dated: list[Occasion] = []
    for day in sorted(filter(None, by_day)):
        first, *others = _within_a_day(name, by_day[day])
        if dated and goes_on(dated[-1], first):
            dated[-1].add(first.rows)
        else:
            dated.append(first)
        dated += others

    if len(dated) == len(undated) == 1 and not undated[0].clashes_with(dated[0]):
        return [dated[0].add(undated[0].rows)]
    return undated + dated


def goes_on(earlier: Occasion, later: Occasion) -> bool:
    """Whether the rows of another day are more of the same tournament, and not a new start."""
    if earlier.days and later.days and min(later.days) - max(earlier.days) > LONGEST_BREAK:
        return False
    first_round = min(earlier.rounds)
    if clashes := later.clashes_with(earlier):
        are_most = 2 * len(clashes) > len(later.rows)
        return not are_most and all(row.round != first_round for row in clashes)
    # Without a clash, an early round on a later day was postponed, unless all its players are new.
    both_start = {first_round, first_round + 1} <= earlier.rounds & later.rounds
    return not (both_start and later.players.isdisjoint(earlier.players))


def _within_a_day(name: str, games: Sequence[Row]) -> list[Occasion]:
    """Here it takes clashes in several rounds to start anew. One is a slip, and is reported."""
    occasions: list[Occasion] = []
    for rows in _runs_of_rising_rounds(games):
        run = Occasion(name).add(rows)
        if occasions and len({row.round for row in run.clashes_with(occasions[-1])}) < 2:
            occasions[-1].add(rows)
        else:
            occasions.append(run)
    return occasions


def _runs_of_rising_rounds(games: Sequence[Row]) -> Iterator[list[Row]]:
    run: list[Row] = []
    for game in games:
        if run and game.round < run[-1].round:
            yield run
            run = []
        run.append(game)
    if run:
        yield run


def occasion_for_a_bye(occasions: Sequence[Occasion], bye: Row) -> Occasion | None:
    """The one on its day. Failing that, the nearest in which its player has that round free."""

    def is_wanted(occasion: Occasion) -> bool:
        return bye.red in occasion.players and not bye.seats & occasion.seats

    on_its_day = [occasion for occasion in occasions if occasion.days_from(bye.date) == 0]
    if on_its_day:
        return max(on_its_day, key=is_wanted)
    near = [o for o in occasions if is_wanted(o) and o.days_from(bye.date) <= LONGEST_BREAK.days]
    return min(near, key=lambda occasion: occasion.days_from(bye.date), default=None)


def system_of(rows: Collection[Row]) -> System:
    """A round robin if all have met equally often. Only a Swiss gives points for a bye."""
    players = {player for row in rows for player in row.players}
    meetings = Counter(frozenset(row.players) for row in rows)
    have_all_met = len(meetings) == len(players) * (len(players) - 1) // 2
    has_byes = any(row.blue is None for row in rows)
    if have_all_met and not has_byes and len(players) <= MOST_IN_A_ROUND_ROBIN:
        for system in (System.ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN):
            if set(meetings.values()) == {system.meetings}:
                return system
    return System.SWISS
