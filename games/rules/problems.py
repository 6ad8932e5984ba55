import dataclasses
from collections.abc import Mapping
from enum import StrEnum, auto


class Fault(StrEnum):
    """What can be wrong with a record. docs/rules.md says when each applies."""

    UNKNOWN_RULESET = auto()
    NOT_TWO_SIDES = auto()
    RESULTS_DISAGREE = auto()
    NO_NAME = auto()
    SAME_PLAYER = auto()
    SAME_COLOUR = auto()
    FUTURE_DATE = auto()
    ANCIENT_DATE = auto()
    TOO_LONG = auto()
    OUT_OF_RANGE = auto()
    WINNER_IN_DRAW = auto()
    NO_WINNER = auto()
    DECK_HAS_NO_COLOURS = auto()
    DECK_HAS_NO_HOUSE_RULES = auto()
    DECK_HAS_NO_IMMOBILIZATION = auto()
    NEGATIVE_LOSS = auto()
    RANK_NOT_IN_ARMY = auto()
    MORE_THAN_ARMY = auto()
    TOO_MANY_CARDS = auto()
    WINNER_LOST_FLAG = auto()
    FLAG_LOST_IN_DRAW = auto()
    FLAG_LOST_OTHER_ENDING = auto()
    WINNER_CANNOT_MOVE = auto()
    TOO_FEW_MOVES = auto()
    STRIKE_AFTER_THE_END = auto()
    STRIKE_AGAINST_THE_RULES = auto()
    STRIKE_WITH_FALLEN_PIECE = auto()
    STRUCK_PIECE_UNKNOWN = auto()
    IMPOSSIBLE_RESCUE = auto()
    STRIKES_DISAGREE = auto()
    MOVES_DISAGREE = auto()
    OPTION_NEEDS_DECK = auto()
    NEEDS_THREE_PLAYERS = auto()
    NO_WIN_CONDITION = auto()
    PARTY_ENDS_BY_FLAGS = auto()
    NO_FLAGS_TO_AGREE_ON = auto()
    NOT_ONE_WINNER = auto()
    WRONG_NUMBER_OF_FLAGS = auto()
    MORE_FLAGS_LOST_THAN_TAKEN = auto()
    WINNER_TOOK_NO_FLAG = auto()
    WINNER_HAS_NOT_MOST_FLAGS = auto()
    NOT_ONE_FLAG = auto()
    ARMY_CANNOT_MOVE = auto()
    ARMY_TOO_LARGE = auto()
    DECK_HAS_NO_ARMY = auto()
    EDITION_NEEDS_OTHER = auto()
    EDITION_HAS_NO_STRIKES = auto()
    SETUP_HAS_TOO_MANY = auto()
    SETUP_HAS_OTHER_RANK = auto()
    SETUP_LACKS_PIECES = auto()
    SETUP_NEEDS_BOARD = auto()
    SETUP_DISAGREES = auto()
    BOXED_IN = auto()
    REPEATED_MOVES = auto()


@dataclasses.dataclass(frozen=True, slots=True)
class Problem:
    code: StrEnum
    field: str  # an attribute of the record or, where `side` is set, of that side
    side: int | None = None
    values: Mapping[str, object] = dataclasses.field(default_factory=dict)

    @property
    def is_warning(self) -> bool:
        """Possible but unusual: worth asking about, never a reason to refuse."""
        return self.code in (Fault.BOXED_IN, Fault.REPEATED_MOVES)
