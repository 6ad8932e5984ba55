"""The published tables in the reference data, in the engine's terms."""

import datetime
import gzip
import json
from dataclasses import dataclass, replace

from games.rules import Result
from stratego_stats.tournaments.engine.history import History, Meeting, Points, System
from stratego_stats.tournaments.engine.pairing import next_round
from stratego_stats.tournaments.engine.standings import score_of

RESULTS = {1: Result.WIN, 0.5: Result.DRAW, 0: Result.LOSS}


@dataclass
class RealEvent:
    history: History
    published: list  # of (player, score, Buchholz, median), best first

    def before(self, number):
        earlier = tuple(meeting for meeting in self.history.meetings if meeting.round < number)
        return replace(self.history, rounds=number - 1, meetings=earlier)

    def squared_gaps(self, number):
        """Of the real round, and of ours for the same players. None if the real one is illegal."""
        before = self.before(number)
        real = [(m.red, m.blue) for m in self.history.meetings if m.round == number]
        if any(before.times_met(*table) for table in real):
            return None
        present = sorted(player for table in real for player in table if player is not None)
        ours = next_round(before, present, later=present, rounds=self.history.rounds)
        return _squared_gaps(before, real), _squared_gaps(before, ours)


def read_real_events(folder):
    with gzip.open(folder / "tournaments" / "tables-1994-2011.jsonl.gz", "rt") as lines:
        return [_event(json.loads(line)) for line in lines]


def as_sheet(events):
    """All under one name, a week apart."""
    scores = {result: score for score, result in RESULTS.items()}
    lines = ["date,event,round,player_a,player_b,score_a"]
    for week, event in enumerate(events):
        day = datetime.date(2000, 1, 1) + datetime.timedelta(weeks=week)
        for number, red, blue, result in event.history.meetings:
            opponent = "" if blue is None else f"p{blue}"
            lines.append(f"{day},Open,{number},p{red},{opponent},{scores.get(result, 1)}")
    return "\n".join(lines)


def _event(data):
    meetings = tuple(
        Meeting(number, _key(a), _key(b) if b else None, RESULTS[score] if b else None)
        for number, a, b, score in data["games"]
    )
    rounds = max(meeting.round for meeting in meetings)
    history = History(System(data["system"]), Points(*data["points"]), rounds, meetings)
    return RealEvent(history, [(_key(name), *figures) for name, *figures in data["published"]])


def _key(name):
    return int(name.removeprefix("p"))


def _squared_gaps(history, tables):
    games = [table for table in tables if table[1] is not None]
    return sum((score_of(history, red) - score_of(history, blue)) ** 2 for red, blue in games)
