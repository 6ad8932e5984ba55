"""Which of a player's games can be added up, and held against the same online games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rules import RULESETS, Army, Ending, HouseRule, Result
from games.rules.chance import VOIDED_BY, nearest_ruleset
from stratego_stats.dashboards.figures.material import ending_shown, house_rules
from stratego_stats.dashboards.figures.plays import Play


class Batch(NamedTuple):
    """Games with the same rules, armies, result and ending, for which the same is usual."""

    army: Army
    opponent_army: Army
    result: Result
    ending: str
    is_estimate: bool  # its armies or rules are not quite those of the online games
    plays: Sequence[Play]

    @property
    def tracked(self) -> list[Play]:
        """Under silent defense a player never learns what most of their pieces fell to."""
        if HouseRule.SILENT_DEFENSE in house_rules(self.plays[0]):
            return []
        return [play for play in self.plays if play.strikes]


@dataclass(frozen=True)
class Comparable:
    ruleset: str
    reference: str | None  # the ruleset of the online games; None where house rules forbid one
    batches: Sequence[Batch]

    @property
    def games(self) -> int:
        return sum(len(batch.plays) for batch in self.batches)

    @property
    def estimated_games(self) -> int:
        return sum(len(batch.plays) for batch in self.batches if batch.is_estimate)


def comparable_games(plays: Iterable[Play]) -> list[Comparable]:
    """The board games with recorded pieces, less forfeits, in sets. The largest comes first."""
    sets = defaultdict(list)
    for ending, alike in _alike(plays):
        first = alike[0]
        if first.army is None or first.opponent_army is None or ending == Ending.FORFEIT:
            continue
        rules = house_rules(first)
        nearest = nearest_ruleset(first.army, first.opponent_army)
        has_its_armies = first.army == first.opponent_army == RULESETS[nearest].army
        batch = Batch(
            army=first.army,
            opponent_army=first.opponent_army,
            result=Result(first.result),
            ending=ending,
            is_estimate=bool(rules) or not has_its_armies,
            plays=alike,
        )
        sets[first.ruleset, None if rules.intersection(VOIDED_BY) else nearest].append(batch)
    found = [Comparable(*key, batches) for key, batches in sets.items()]
    return sorted(found, key=lambda games: (-games.games, games.reference is None))


def games_behind(plays: Sequence[Play], figure: str) -> list[Play]:
    """Those behind the "pieces" or the "strikes", or those with pieces that were "left_out"."""
    batches = [batch for largest in comparable_games(plays)[:1] for batch in largest.batches]
    compared = {
        play.game
        for batch in batches
        for play in (batch.tracked if figure == "strikes" else batch.plays)
    }
    if figure == "left_out":
        return [play for play in with_pieces(plays) if play.game not in compared]
    return [play for play in plays if play.game in compared]


def with_pieces(plays: Iterable[Play]) -> list[Play]:
    return [play for play in plays if play.lost or play.captured]


def _alike(plays: Iterable[Play]) -> list[tuple[str, list[Play]]]:
    """Each list with its ending. Armies go by identity, since hashing one is slow."""
    groups = defaultdict(list)
    for play in with_pieces(plays):
        ending = ending_shown(play)
        armies = id(play.army), id(play.opponent_army)
        groups[ending, play.result, play.ruleset, play.house_rules, armies].append(play)
    return [(ending, alike) for (ending, *_), alike in groups.items()]
