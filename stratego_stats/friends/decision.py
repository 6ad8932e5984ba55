"""What a change to a game means for one other log. Pure Python."""

from dataclasses import dataclass
from enum import Enum, auto


class Copy(Enum):
    """What the other log holds of the game."""

    NONE = auto()
    DELETED = auto()
    SAME = auto()
    DIFFERENT = auto()


class Offered(Enum):
    """Whether the game was offered to that log before, whatever the answer was."""

    NEVER = auto()
    AS_IT_IS = auto()
    OTHERWISE = auto()


class Step(Enum):
    NOTHING = auto()
    OFFER = auto()  # put it in their inbox
    ACCEPT = auto()  # write their copy without asking
    WITHDRAW = auto()  # take the offer back
    NOTE_AGREED = auto()
    NOTE_DECLINED = auto()


@dataclass(frozen=True, kw_only=True)
class Situation:
    is_concerned: bool  # its owner played in the game, or it is a club that was sent the game
    copy: Copy
    offered: Offered
    is_trusted: bool  # it takes this from the sender without being asked
    is_doubtful: bool  # even so, a person should look


def decide(situation: Situation) -> Step:
    if situation.copy is Copy.DELETED:
        return Step.NOTE_DECLINED
    if situation.copy is Copy.SAME:
        return Step.NOTE_AGREED
    if situation.copy is Copy.NONE and not situation.is_concerned:
        return Step.NOTHING if situation.offered is Offered.NEVER else Step.WITHDRAW
    if situation.offered is Offered.AS_IT_IS:
        return Step.NOTHING  # which is why delivering twice is harmless
    if situation.is_trusted and not situation.is_doubtful:
        return Step.ACCEPT
    return Step.OFFER
