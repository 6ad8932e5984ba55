"""Comebacks and leads, from the chance of winning along a tracked game's strikes."""

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.rules import RULESETS, Army, HouseRule, Rules
from games.rules.chance import chance_model
from games.rules.events import Event
from games.rules.packing import unpack_events
from games.rules.story import FAR_AHEAD, FAR_BEHIND, while_open
from stratego_stats.dashboards.figures.plays import Play

# How often players on gravon.de won after a clear lead, and from far behind.
# `python -m fitting.leads` counts them.
USUAL_LEADS_KEPT = 0.80
USUAL_COMEBACKS = 0.17

MOST_GAMES_KEPT = 20_000  # more than a worker keeps rows of, at about 0.5 kB each


class Extremes(NamedTuple):
    """A side's worst and best chance of winning while the game was still open."""

    lowest: float
    highest: float

    @property
    def was_behind(self) -> bool:
        return self.lowest <= FAR_BEHIND

    @property
    def was_ahead(self) -> bool:
        return self.highest >= FAR_AHEAD


def extremes_by_seat(
    events: Sequence[Event], rules: Rules, armies: tuple[Army | None, ...]
) -> tuple[Extremes, Extremes] | None:
    """None where the rules give no chance of winning."""
    model = chance_model(rules, armies)
    if model is None:
        return None
    chances = while_open(model.along(events))
    lowest = min(chances)
    highest = max(chances)
    return Extremes(lowest, highest), Extremes(1 - highest, 1 - lowest)


def extremes(play: Play) -> Extremes | None:
    """None also for a game that was not tracked."""
    if not play.strikes:
        return None
    armies = (play.opponent_army, play.army) if play.seat else (play.army, play.opponent_army)
    by_seat = _kept_extremes(play.strikes, play.ruleset, play.house_rules, armies)
    return by_seat[play.seat] if by_seat else None


def came_back(play: Play) -> bool | None:
    """None unless the player was far behind."""
    chances = extremes(play)
    return play.result == "win" if chances and chances.was_behind else None


def kept_lead(play: Play) -> bool | None:
    """None unless the player had a clear lead."""
    chances = extremes(play)
    return play.result == "win" if chances and chances.was_ahead else None


def threw_lead_away(play: Play) -> bool | None:
    """By a loss or by a draw. None unless the player had a clear lead."""
    kept = kept_lead(play)
    return None if kept is None else not kept


def comeback_from(play: Play) -> float | None:
    """The lowest chance in a comeback. A win by forfeit is no feat, and gives None."""
    if play.result != "win" or play.ending == "forfeit":
        return None
    chances = extremes(play)
    return chances.lowest if chances and chances.was_behind else None


def greatest_comeback(plays: Iterable[Play]) -> Play | None:
    comebacks = [play for play in plays if play.strikes and comeback_from(play) is not None]
    return min(comebacks, key=lambda play: comeback_from(play) or 0, default=None)


@functools.lru_cache(MOST_GAMES_KEPT)  # a game takes a millisecond, and a log may have thousands
def _kept_extremes(
    strikes: bytes, ruleset: str, house_rules: str, armies: tuple[Army | None, ...]
) -> tuple[Extremes, Extremes] | None:
    rules = Rules(RULESETS[ruleset], frozenset(map(HouseRule, house_rules.split())))
    return extremes_by_seat(unpack_events(strikes), rules, armies)
