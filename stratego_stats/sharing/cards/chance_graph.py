"""A game's chance of winning on its card, with the strike that turned it most."""

from django.utils.translation import gettext as _

from games.story import Graph
from stratego_stats.sharing.cards.canvas import Canvas

_HEIGHT = 184
_HALF = _HEIGHT // 2


def draw_graph(
    canvas: Canvas, graph: Graph, left: int, top: int, width: int, *, is_estimate: bool
) -> None:
    title = _("%(title)s (an estimate)") % {"title": graph.title} if is_estimate else graph.title
    canvas.text(left, top + 42, title, 26, "muted", width=width)
    top += 62
    line = [(x * width, y * _HEIGHT) for x, y in graph.points]
    outline = [(0, _HALF), *line, (width, _HALF)]
    canvas.box(left, top, width, _HEIGHT, "ground")
    canvas.area(left, top, width, _HALF, outline, graph.above.colour or "series-2")
    lower = [(x, y - _HALF) for x, y in outline]
    canvas.area(left, top + _HALF, width, _HALF, lower, graph.below.colour or "series-8")
    canvas.box(left, top + _HALF, width, 1, "edge")
    canvas.line([(left + x, top + y) for x, y in line], "ink", 2)
    if not graph.turns:
        return
    turn = max(graph.turns, key=lambda turn: turn.size)
    x = left + round(turn.point.x * width)
    y = top + round(turn.point.y * _HEIGHT)
    canvas.box(x - 13, y - 13, 26, 26, "ink", 13)
    canvas.box(x - 10, y - 10, 20, 20, "gold", 10)
    canvas.text(left, top + _HEIGHT + 38, f"{turn.when}: {turn.what}.", 26, width=width)
    canvas.text(left, top + _HEIGHT + 72, f"{turn.swing}.", 26, "brass", width=width)
