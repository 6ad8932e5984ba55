"""A set-up on its card: four rows as their owner sees them, with the lakes in front."""

from games.rules import Rank, Setup
from games.rules.board import LAKES
from games.rules.setups import COLUMNS, LETTERS, ROWS, SPOTS
from stratego_stats.sharing.cards.canvas import WIDTH, Canvas

_STEP_ACROSS = 108
_STEP_DOWN = 78
_GAP = 6
_EDGE = 12
_LAKE_DEPTH = 20
_LAKE_COLUMNS = sorted({square % COLUMNS for square in LAKES})


def draw_setup(canvas: Canvas, setup: Setup, *, top: int) -> None:
    width = COLUMNS * _STEP_ACROSS - _GAP
    height = ROWS * _STEP_DOWN + _LAKE_DEPTH
    left = (WIDTH - width) // 2
    canvas.box(left - _EDGE, top, width + 2 * _EDGE, height + 2 * _EDGE, "field", 18)
    top += _EDGE
    for column in _LAKE_COLUMNS[::2]:
        x = left + column * _STEP_ACROSS
        canvas.box(x, top, 2 * _STEP_ACROSS - _GAP, _LAKE_DEPTH, "lake", _LAKE_DEPTH // 2)
    for spot in SPOTS:
        row, column = divmod(spot, COLUMNS)
        x = left + column * _STEP_ACROSS
        y = top + _LAKE_DEPTH + _GAP + row * _STEP_DOWN
        _square(canvas, x, y, setup.rank_at(spot))


def _square(canvas: Canvas, x: int, y: int, rank: Rank | None) -> None:
    colour = {None: "sunken", Rank.FLAG: "brass", Rank.BOMB: "ink"}.get(rank, "neutral")
    canvas.box(x, y, _STEP_ACROSS - _GAP, _STEP_DOWN - _GAP, colour, 10)
    if rank:
        canvas.piece(x + 2, y + 1, 56, rank, colour)
        label = "10" if rank is Rank.MARSHAL else LETTERS[rank]
        canvas.text(x + 77, y + 48, label, 34, "on-side", align="centre")
