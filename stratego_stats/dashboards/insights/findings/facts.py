"""One side of a game, with the questions that a habit asks of it."""

from typing import NamedTuple

from games.rules import RANKS, RULESETS, Army, Rank

_INDEX = {rank: index for index, rank in enumerate(RANKS)}
_MOVABLE = slice(_INDEX[Rank.BOMB])
_STRIKE_BYTES = 4
_ATTACKER_WINS = 0
_DEFENDER_WINS = 1


class Facts(NamedTuple):
    """Of a decided game between the ruleset's own armies. Losses and strikes stay packed."""

    ruleset: str
    result: str
    ending: str
    own_losses: bytes
    other_losses: bytes
    strikes: bytes
    seat: int

    @property
    def army(self) -> Army:
        return _ARMIES[self.ruleset]

    @property
    def pieces_left(self) -> tuple[int, int]:
        """The movable ones: the player's, then the opponent's."""
        movable = _MOVABLE_PIECES[self.ruleset]
        return movable - sum(self.own_losses[_MOVABLE]), movable - sum(self.other_losses[_MOVABLE])

    def lost(self, *ranks: Rank) -> int:
        return sum(self.own_losses[_INDEX[rank]] for rank in ranks)

    def took(self, *ranks: Rank) -> int:
        return sum(self.other_losses[_INDEX[rank]] for rank in ranks)

    def struck(self, attacker: Rank, defender: Rank) -> bool:
        return self._has_strike(self.seat, attacker, defender)

    def was_struck(self, attacker: Rank, defender: Rank) -> bool:
        return self._has_strike(1 - self.seat, attacker, defender)

    def lost_early(self, rank: Rank) -> bool:
        """Within as many strikes as a quarter of the army has pieces: ten in classic."""
        index = _INDEX[rank]
        for start in range(0, len(self.strikes), _STRIKE_BYTES)[: self.army.size // 4]:
            seat, attacker, defender, result = self.strikes[start : start + _STRIKE_BYTES]
            if seat == self.seat and attacker == index and result != _ATTACKER_WINS:
                return True
            if seat != self.seat and defender == index and result != _DEFENDER_WINS:
                return True
        return False

    def _has_strike(self, seat: int, attacker: Rank, defender: Rank) -> bool:
        wanted = bytes((seat, _INDEX[attacker], _INDEX[defender]))
        start = self.strikes.find(wanted)
        while start > 0 and start % _STRIKE_BYTES:  # those bytes belong to two strikes
            start = self.strikes.find(wanted, start + 1)
        return start >= 0


_ARMIES = {key: ruleset.army for key, ruleset in RULESETS.items() if ruleset.army}
_MOVABLE_PIECES = {
    key: sum(army.get(rank, 0) for rank in RANKS[_MOVABLE]) for key, army in _ARMIES.items()
}
