"""A set-up as a user saw it: their own from behind, and anyone else's from across the board."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules import Rank, Setup
from games.rules.setups import COLUMNS, LETTERS, SPOTS, UNKNOWN


class Square(NamedTuple):
    spot: int  # as the set-up's owner counts
    name: str


def row_name(row: int) -> str:
    return (_("Front row"), _("Second row"), _("Third row"), _("Back row"))[row]


def squares_in_view(*, from_across: bool) -> list[Square]:
    """From the reader's top left. From across, the board is turned half round."""
    name = _("%(row)s, square %(number)d from the left")
    spots = reversed(SPOTS) if from_across else SPOTS
    return [
        Square(spot, name % {"row": row_name(spot // COLUMNS), "number": place % COLUMNS + 1})
        for place, spot in enumerate(spots)
    ]


def with_flag_at(setup: Setup, spot: int) -> Setup:
    """The square where the flag was thought to be becomes unknown."""
    flag = LETTERS[Rank.FLAG]
    squares = list(setup.squares.replace(flag, UNKNOWN))
    squares[spot] = flag
    return Setup("".join(squares))
