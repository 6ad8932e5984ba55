from collections.abc import Sequence

from django.template.defaultfilters import floatformat
from django.utils.translation import ngettext

from stratego_stats.sharing.cards.canvas import WIDTH, Canvas
from stratego_stats.tournaments.display import Step

STEP_WIDTH = 330
MOST_NAMES = 3  # on one step
_METALS = {1: "gold", 2: "silver", 3: "bronze"}
_HEIGHTS = {1: 180, 2: 140, 3: 112}


def draw_podium(canvas: Canvas, steps: Sequence[Step], *, floor: int) -> None:
    """The winner stands between the second and the third."""
    from_the_left = [*steps[1:2], *steps[:1], *steps[2:]]
    for index, step in enumerate(from_the_left):
        middle = WIDTH // 2 + (2 * index + 1 - len(steps)) * (STEP_WIDTH + 12) // 2
        top = floor - _HEIGHTS[step.rank]
        metal = _METALS[step.rank]
        canvas.box(middle - STEP_WIDTH // 2, top, STEP_WIDTH, floor - top, metal, 12)
        centre = (top + floor) // 2
        canvas.text(middle, centre + 6, str(step.rank), 68, "on-metal", align="centre")
        points = ngettext("%(points)s point", "%(points)s points", round(step.score))
        points %= {"points": floatformat(step.score)}
        canvas.text(middle, centre + 40, points, 28, "on-metal", align="centre")
        _names(canvas, step, middle, top - 20)


def _names(canvas: Canvas, step: Step, middle: int, last_baseline: int) -> None:
    lines = [player.name for player in step.players]
    if len(lines) > MOST_NAMES:
        others = len(lines) - MOST_NAMES + 1
        rest = ngettext("and %(count)s other", "and %(count)s others", others) % {"count": others}
        lines = [*lines[: MOST_NAMES - 1], rest]
    size = 34 if len(lines) > 1 else 68 if step.rank == 1 else 50
    for index, line in enumerate(reversed(lines)):
        baseline = last_baseline - index * 38
        canvas.text(middle, baseline, line, size, "on-action", width=STEP_WIDTH, align="centre")
