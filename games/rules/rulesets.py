from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from games.rules.army import Army
from games.rules.pieces import RANKS, STRENGTH, Losses, Rank


class HouseRule(StrEnum):
    AGGRESSOR_ADVANTAGE = "aggressor_advantage"
    SILENT_DEFENSE = "silent_defense"
    RESCUE = "rescue"
    ONE_TIME_BOMBS = "one_time_bombs"
    MOVABLE_BOMBS = "movable_bombs"
    NO_SCOUT_STRIKE = "no_scout_strike"
    MULTI_DECK = "multi_deck"
    NO_MEMORY = "no_memory"
    PRIVATE_ATTACKS = "private_attacks"


DECK_OPTIONS = (HouseRule.MULTI_DECK, HouseRule.NO_MEMORY, HouseRule.PRIVATE_ATTACKS)
BOARD_RULES = tuple(rule for rule in HouseRule if rule not in DECK_OPTIONS)


@dataclass(frozen=True)
class Ruleset:
    key: str
    army: Army | None  # the usual one; None for the card deck and for other editions
    always: frozenset[HouseRule] = frozenset()
    name: str = ""  # in English
    has_pieces: bool = True  # False for editions whose pieces are not these

    def __post_init__(self) -> None:
        if self.army is not None:  # a caller may give a plain mapping
            object.__setattr__(self, "army", Army(self.army))

    @property
    def has_board(self) -> bool:
        """Whether it is played on the usual board, with armies."""
        return self.army is not None

    @property
    def is_card_deck(self) -> bool:
        return self.has_pieces and not self.has_board


def _army(*counts: int) -> Army:
    return Army(dict(zip(RANKS, counts, strict=True)))


def gettext_noop(name: str) -> str:
    """Marks a name for translation, as Django's does, which the rules may not import."""
    return name


OTHER_EDITION = "other"

RULESETS: Mapping[str, Ruleset] = {
    ruleset.key: ruleset
    for ruleset in (
        Ruleset("classic", _army(1, 1, 2, 3, 4, 4, 4, 5, 8, 1, 6, 1), name=gettext_noop("Classic")),
        Ruleset("compact", _army(1, 1, 2, 3, 3, 2, 2, 4, 5, 1, 5, 1), name=gettext_noop("Compact")),
        Ruleset(
            "ultimate_lightning",
            _army(1, 1, 1, 1, 2, 2, 2, 2, 4, 1, 2, 1),
            always=frozenset(
                {HouseRule.RESCUE, HouseRule.AGGRESSOR_ADVANTAGE, HouseRule.ONE_TIME_BOMBS}
            ),
            name=gettext_noop("Ultimate Lightning"),
        ),
        Ruleset("duel", _army(1, 1, 0, 0, 0, 0, 0, 2, 2, 1, 2, 1), name=gettext_noop("Duel")),
        Ruleset("barrage", _army(1, 1, 0, 0, 0, 0, 0, 1, 2, 1, 1, 1), name=gettext_noop("Barrage")),
        Ruleset("dvorak", army=None, name=gettext_noop("Dvorak card deck")),
        Ruleset(OTHER_EDITION, army=None, name=gettext_noop("Other edition"), has_pieces=False),
    )
}

# The default, and a yardstick for the card deck, which has no army.
CLASSIC_ARMY = Army(RULESETS["classic"].army or {})


@dataclass(frozen=True)
class Rules:
    """What one game is played by: a ruleset, and the house rules that its players added."""

    ruleset: Ruleset
    house_rules: frozenset[HouseRule] = frozenset()

    @property
    def usual_armies(self) -> tuple[Army | None, Army | None]:
        """For two sides that have none of their own."""
        return self.ruleset.army, self.ruleset.army

    def has(self, rule: HouseRule) -> bool:
        return rule in self.house_rules or rule in self.ruleset.always

    def can_strike(self, rank: Rank) -> bool:
        """Whether the rank is movable or, with the card deck, may attack."""
        return rank in STRENGTH or (rank is Rank.BOMB and self.has(HouseRule.MOVABLE_BOMBS))

    def movable_left(self, lost: Losses, army: Army | None = None) -> int | None:
        """How many movable pieces are left of that army, or else of the usual one.

        None with the card deck, which has no fixed size.
        """
        if army is None:
            army = self.ruleset.army
        if army is None:
            return None
        return sum(
            max(count - lost.get(rank, 0), 0)
            for rank, count in army.items()
            if self.can_strike(rank)
        )
