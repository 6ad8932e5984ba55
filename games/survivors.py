"""Which of a side's pieces still stood when the game ended, and which had fallen, for drawing."""

from dataclasses import dataclass

from games.rules import RANKS, Army, GameRecord, Rank, Result, SideRecord


@dataclass(frozen=True)
class RankState:
    rank: Rank
    standing: int
    fallen: int

    @property
    def total(self) -> int:
        return self.standing + self.fallen

    @property
    def is_fallen(self) -> list[bool]:
        """One value a piece."""
        return [False] * self.standing + [True] * self.fallen


@dataclass(frozen=True)
class Survivors:
    side: SideRecord
    ranks: list[RankState]  # empty where the losses were not recorded
    has_fixed_size: bool

    @property
    def fallen(self) -> int:
        return sum(state.fallen for state in self.ranks)

    @property
    def standing(self) -> int:
        return sum(state.standing for state in self.ranks)


def survivors(record: GameRecord) -> list[Survivors]:
    """The user's own side first; among three or more, the winners before that."""
    sides = sorted(record.sides, key=lambda side: not side.me)
    if record.is_party:
        sides.sort(key=lambda side: side.result is Result.LOSS)
    return [_of_side(side, record.army_of(side)) for side in sides]


def _of_side(side: SideRecord, army: Army | None) -> Survivors:
    ranks = []
    if side.lost is not None:
        # Of a card deck, only the cards that were lost are known.
        began_with = side.lost if army is None else army
        for rank in RANKS:
            if rank in began_with:
                fallen = side.lost.get(rank, 0)
                ranks.append(RankState(rank, standing=began_with[rank] - fallen, fallen=fallen))
    return Survivors(side, ranks, has_fixed_size=army is not None)
