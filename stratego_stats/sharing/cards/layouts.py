from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.template.defaultfilters import floatformat
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import RANKS, Ending, GameRecord, Rank, Result, SideRecord
from games.story import Graph, story
from games.wording.headlines import headline
from games.wording.labels import COLOUR_NAMES, ENDING_NAMES, RESULT_LETTERS, RESULT_NAMES
from players import choices
from players.counts import Count
from players.faces import Face
from stratego_stats.dashboards.figures.ratings import Rating
from stratego_stats.dashboards.figures.tally import Tally, best_streak, tally
from stratego_stats.dashboards.numbers import games_text, percent
from stratego_stats.dashboards.panels.record import FORM_GAMES
from stratego_stats.dashboards.panels.went_well import best_news, went_well
from stratego_stats.dashboards.running_score import RunningScore
from stratego_stats.dashboards.selection import Selection
from stratego_stats.sharing.cards.canvas import HEIGHT, WIDTH, Canvas
from stratego_stats.sharing.cards.chance_graph import draw_graph
from stratego_stats.sharing.cards.fonts import drawable
from stratego_stats.sharing.cards.podium import draw_podium
from stratego_stats.sharing.cards.setup_rows import draw_setup
from stratego_stats.sharing.club_content import SharedEvent, SharedSeason
from stratego_stats.sharing.content import (
    Content,
    SharedFigures,
    SharedGame,
    SharedLadder,
    SharedSetup,
)
from stratego_stats.sharing.models import Share

MARGIN = 48
GAP = 24
PADDING = 28
INNER = WIDTH - 2 * MARGIN
PANEL_TOP = 200
PANEL_HEIGHT = 340
# Columns and rows for the fallen pieces. The first that holds them all is used.
_GRIDS = ((5, 1), (8, 2), (10, 3), (12, 3), (14, 3))


def draw_card(content: Content) -> bytes:
    canvas = Canvas()
    content = with_drawable_names(content)
    canvas.box(0, 0, WIDTH // 2, 12, "red")
    canvas.box(WIDTH // 2, 0, WIDTH // 2, 12, "blue")
    is_versus = isinstance(content, SharedFigures) and content.kind == Share.Kind.VERSUS
    canvas.heading(MARGIN, 88, _("Head to head") if is_versus else _title(content), 68, width=INNER)
    scope = list(filter(None, (drawable(part, "") for part in content.scope)))
    shares_the_line = isinstance(content, SharedEvent)  # the one that the site's name is on
    if isinstance(content, SharedGame):
        if content.record.ending is not Ending.UNKNOWN:
            scope.insert(0, str(ENDING_NAMES[content.record.ending]))
        told = story(_with_short_names(content.record))
        if content.record.is_party:
            _party(canvas, content.record.sides)
        elif told.graph:
            _game_with_graph(canvas, told.graph, is_estimate=told.is_estimate)
        else:
            _game(canvas, content.record.sides)
        shares_the_line = bool(content.score or told.verdict)
        if score := content.score:
            _running_score(canvas, score)
        elif told.verdict:
            canvas.text(WIDTH - MARGIN, HEIGHT - 36, told.verdict, 32, width=820, align="right")
    elif isinstance(content, SharedLadder):
        _ranking(canvas, [(r.place, r.name, _rating_text(r.rating)) for r in content.rungs[:8]])
    elif isinstance(content, SharedSeason):
        _ranking(canvas, [(r.place, r.name, str(Count(r.points))) for r in content.rows[:8]])
    elif isinstance(content, SharedEvent):
        _event(canvas, content)
    elif isinstance(content, SharedSetup):
        draw_setup(canvas, content.setup, top=PANEL_TOP - 8)
    else:
        scope.insert(0, games_text(len(content.selection.plays)))
        canvas.box(MARGIN, PANEL_TOP, INNER, PANEL_HEIGHT, "surface", 24)
        if is_versus:
            _versus(canvas, content.selection)
        elif content.kind == Share.Kind.YEAR and content.selection.plays:
            _year(canvas, content.selection)
        else:
            _record(canvas, content.selection)
    canvas.text(MARGIN, 170, " · ".join(scope), 30, "muted", width=INNER)
    canvas.piece(MARGIN, HEIGHT - 66, 32, Rank.FLAG, "red")
    site_name = drawable(choices.in_force().name, choices.DEFAULT_NAME)
    canvas.text(MARGIN + 46, HEIGHT - 36, site_name, 30, width=226 if shares_the_line else 800)
    return canvas.png()


def with_drawable_names(content: Content) -> Content:
    def numbered(number: int) -> str:
        return _("Player %(number)d") % {"number": number}

    if isinstance(content, SharedGame):
        sides = tuple(
            replace(
                s, name=drawable(s.name, str(COLOUR_NAMES[s.colour]) if s.colour else numbered(n))
            )
            for n, s in enumerate(content.record.sides, 1)
        )
        return replace(content, record=replace(content.record, sides=sides))
    if isinstance(content, SharedLadder):
        rungs = [
            rung._replace(name=drawable(rung.name, numbered(rung.place))) for rung in content.rungs
        ]
        return replace(content, club=drawable(content.club, _("the club")), rungs=rungs)
    if isinstance(content, SharedSeason):
        rows = [row._replace(name=drawable(row.name, numbered(row.place))) for row in content.rows]
        return replace(content, club=drawable(content.club, _("the club")), rows=rows)
    if isinstance(content, SharedEvent):
        display = content.display
        leaders = tuple(
            replace(r, player=Face.of_name(drawable(r.player.name, numbered(number))))
            for number, r in enumerate(display.rows, 1)
        )
        display = replace(display, name=drawable(display.name, _("Tournament")), rows=leaders)
        return replace(content, display=display)
    if isinstance(content, SharedSetup):
        name = drawable(content.name, _("Set-up"))
        return replace(content, name=name, maker=drawable(content.maker, numbered(1)))
    selection = content.selection
    named = enumerate(filter(None, (selection.player, selection.opponent)), 1)
    names = {pk: drawable(selection.names[pk], numbered(number)) for number, pk in named}
    return replace(content, selection=replace(selection, names=names))


def _title(content: Content) -> str:
    """A game's sentence with long names cut short, as they stand in full below it."""
    if isinstance(content, SharedGame):
        return headline(_with_short_names(content.record))
    return content.title


def _with_short_names(record: GameRecord) -> GameRecord:
    sides = tuple(replace(s, name=Truncator(s.name).chars(24)) for s in record.sides)
    return replace(record, sides=sides)


def _game(canvas: Canvas, sides: Sequence[SideRecord]) -> None:
    width = (INNER - GAP) // 2
    most = max(sum((side.lost or {}).values()) for side in sides)
    for index, side in enumerate(sorted(sides, key=lambda side: side.result is not Result.WIN)):
        left = MARGIN + index * (width + GAP)
        canvas.box(left, PANEL_TOP, width, PANEL_HEIGHT, "surface", 24)
        _side(canvas, side, left + PADDING, width - 2 * PADDING, most)


def _game_with_graph(canvas: Canvas, graph: Graph, *, is_estimate: bool) -> None:
    """Each side's panel is level with its half of the graph."""
    graph_width = 680
    canvas.box(MARGIN, PANEL_TOP, graph_width, PANEL_HEIGHT, "surface", 24)
    draw_graph(
        canvas,
        graph,
        MARGIN + PADDING,
        PANEL_TOP,
        graph_width - 2 * PADDING,
        is_estimate=is_estimate,
    )
    left = MARGIN + graph_width + GAP
    width = WIDTH - MARGIN - left
    height = (PANEL_HEIGHT - GAP) // 2
    most = max(len(_fallen(graph.above)), len(_fallen(graph.below)))
    columns = max(12, (most + 1) // 2)
    step = (width - 40) // columns
    for side, top in ((graph.above, PANEL_TOP), (graph.below, PANEL_TOP + height + GAP)):
        canvas.box(left, top, width, height, "surface", 24)
        _mark(canvas, left + 20, top + 14, 42, side.result)
        canvas.text(left + 74, top + 46, side.name, 34, width=width - 200)
        fallen = _fallen(side)
        lost = _("%(count)s lost") % {"count": len(fallen)}
        canvas.text(left + width - 20, top + 46, lost, 24, "muted", width=100, align="right")
        for index, rank in enumerate(fallen):
            row, column = divmod(index, columns)
            y = top + 70 + row * (step * 5 // 4)
            canvas.piece(left + 20 + column * step, y, step - 2, rank, side.colour or "neutral")


def _fallen(side: SideRecord) -> list[Rank]:
    return [rank for rank in RANKS for _piece in range((side.lost or {}).get(rank, 0))]


def _running_score(canvas: Canvas, score: RunningScore) -> None:
    """A band under the two panels, beside the site's name."""
    left = 330
    top = PANEL_TOP + PANEL_HEIGHT + 12
    width = WIDTH - MARGIN - left
    canvas.box(left, top, width, 66, "ink", 24)
    canvas.text(left + PADDING, top + 42, _("Running score"), 26, "series-6", width=170)
    middle = left + 500
    figures = f"{Count(score.tally.wins)}–{Count(score.tally.losses)}"
    canvas.text(middle, top + 50, figures, 54, "on-action", width=150, align="centre")
    canvas.text(middle - 85, top + 45, score.first.name, 36, "on-action", width=200, align="right")
    canvas.text(middle + 85, top + 45, score.second.name, 36, "on-action", width=200)


def _two_columns(canvas: Canvas, count: int) -> Iterator[tuple[int, int]]:
    """Draws a panel, and gives the corner of each of its lines."""
    canvas.box(MARGIN, PANEL_TOP, INNER, PANEL_HEIGHT, "surface", 24)
    rows = (count + 1) // 2
    for index in range(count):
        column, row = divmod(index, rows)
        yield (
            MARGIN + PADDING + column * INNER // 2,
            PANEL_TOP + PANEL_HEIGHT * (2 * row + 1) // (2 * rows) - 27,
        )


def _ranking(canvas: Canvas, lines: Sequence[tuple[int, str, str]]) -> None:
    corners = _two_columns(canvas, len(lines))
    for (left, top), (place, name, figure) in zip(corners, lines, strict=True):
        canvas.text(left + 40, top + 40, str(place), 42, "brass", align="right")
        canvas.text(left + 60, top + 40, name, 42, width=295)
        canvas.text(left + 490, top + 40, figure, 36, "muted", align="right")


def _event(canvas: Canvas, content: SharedEvent) -> None:
    """The podium, or the leaders while it runs."""
    display = content.display
    if not display.has_results:
        canvas.box(MARGIN, PANEL_TOP, INNER, PANEL_HEIGHT, "felt", 24)
        baseline = PANEL_TOP + PANEL_HEIGHT // 2 + 24
        canvas.text(WIDTH / 2, baseline, content.progress, 76, "gold", width=1000, align="centre")
        return
    if display.is_finished:
        canvas.box(MARGIN, PANEL_TOP, INNER, PANEL_HEIGHT, "felt", 24)
        draw_podium(canvas, display.podium, floor=PANEL_TOP + PANEL_HEIGHT - GAP)
    else:
        _ranking(canvas, [(r.rank, r.player.name, floatformat(r.score)) for r in display.rows[:8]])
    canvas.text(WIDTH - MARGIN, HEIGHT - 36, content.progress, 32, width=820, align="right")


def _rating_text(rating: Rating) -> str:
    return f"{rating.points}?" if rating.is_provisional else str(rating.points)


def _party(canvas: Canvas, sides: Sequence[SideRecord]) -> None:
    ranked = sorted(sides, key=lambda side: (side.result is Result.LOSS, -(side.flags_taken or 0)))
    for (left, top), side in zip(_two_columns(canvas, len(sides)), ranked, strict=True):
        _mark(canvas, left, top, 54, side.result)
        canvas.text(left + 70, top + 40, side.name, 42, width=300)
        canvas.piece(left + 384, top + 2, 40, Rank.FLAG, "neutral")
        canvas.text(left + 432, top + 40, f"×{side.flags_taken}", 36, width=64)


def _side(canvas: Canvas, side: SideRecord, left: int, width: int, most: int) -> None:
    colour = side.colour or "neutral"
    _mark(canvas, left, PANEL_TOP + 26, 56, side.result)
    canvas.heading(left + 72, PANEL_TOP + 54, side.name, 42, width=width - 72)
    fallen = _fallen(side)
    if not most:
        emblem = Rank.MARSHAL if side.result is Result.WIN else Rank.FLAG
        canvas.piece(left, PANEL_TOP + 130, 128, emblem, colour)
        canvas.text(left + 160, PANEL_TOP + 225, str(RESULT_NAMES[side.result]), 68, side.result)
        return
    caption = ngettext("%d piece lost", "%d pieces lost", len(fallen)) % len(fallen)
    caption = _("Lost pieces were not recorded") if side.lost is None else caption
    canvas.text(left, PANEL_TOP + 130, caption, 28, "muted")
    fitting = ((columns, rows) for columns, rows in _GRIDS if columns * rows >= most)
    columns, rows = next(fitting, _GRIDS[-1])
    step = width // columns
    for index, rank in enumerate(fallen[: columns * rows]):
        row, column = divmod(index, columns)
        top = PANEL_TOP + 150 + row * (step * 5 // 4)
        canvas.piece(left + column * step, top, step - 4, rank, colour)


def _record(canvas: Canvas, selection: Selection) -> None:
    record = tally(selection.plays)
    left = MARGIN + 40
    for index, (result, label) in enumerate(
        zip(Result, (_("Wins"), _("Draws"), _("Losses")), strict=True)
    ):
        canvas.text(left + index * 210, PANEL_TOP + 62, label, 28, "muted", width=190)
        canvas.text(
            left + index * 210,
            PANEL_TOP + 160,
            str(Count(record.of(result))),
            104,
            result,
            width=190,
        )
    if not record.games:
        return
    _bar(canvas, left, PANEL_TOP + 196, 612, record)
    _form(canvas, left, selection)
    best = best_streak(selection.plays)
    figures = {
        _("Win rate"): percent(record.win_rate),
        _("Score"): percent(record.score),
        _("Best streak"): str(Count(best.length if best else 0)),
    }
    if rating := selection.rating:
        figures[_("Rating")] = _rating_text(rating)
    canvas.box(750, PANEL_TOP + 36, 2, PANEL_HEIGHT - 72, "line")
    for index, (label, figure) in enumerate(figures.items()):
        row, column = divmod(index, 2)
        x = 790 + column * 180
        y = PANEL_TOP + 80 + row * 140
        canvas.text(x, y, label, 26, "muted", width=165)
        canvas.text(x, y + 62, figure, 58, width=165)


def _year(canvas: Canvas, selection: Selection) -> None:
    news = best_news(selection)
    canvas.text(WIDTH / 2, PANEL_TOP + 100, news, 68, width=INNER - 2 * PADDING, align="centre")
    highlights = went_well(selection)
    for index, highlight in enumerate(highlights):
        width = (INNER - GAP) // len(highlights)
        x = MARGIN + GAP // 2 + width * (index + 0.5)
        room = width - GAP
        canvas.text(x, PANEL_TOP + 230, highlight.figure, 88, "brass", width=room, align="centre")
        canvas.text(x, PANEL_TOP + 280, highlight.label, 28, "muted", width=room, align="centre")


def _versus(canvas: Canvas, selection: Selection) -> None:
    record = tally(selection.plays)
    middle = WIDTH // 2
    for player, x in (
        (selection.player, MARGIN + 200),
        (selection.opponent or 0, WIDTH - MARGIN - 200),
    ):
        canvas.heading(x, PANEL_TOP + 96, selection.names[player], 56, width=350, align="centre")
    score = f"{Count(record.wins)}–{Count(record.losses)}"
    canvas.text(middle, PANEL_TOP + 134, score, 120, width=320, align="centre")
    if record.draws:
        draws = ngettext("%s draw", "%s draws", record.draws) % Count(record.draws)
        canvas.text(middle, PANEL_TOP + 176, draws, 28, "muted", align="centre")
    if record.games:
        _bar(canvas, MARGIN + 40, PANEL_TOP + 196, INNER - 80, record)
        _form(canvas, middle - 31 * min(record.games, FORM_GAMES) + 4, selection)


def _bar(canvas: Canvas, left: int, top: int, width: int, record: Tally) -> None:
    for result, count in zip(Result, record, strict=True):
        if count:
            length = max(width * count // record.games, 12)
            canvas.box(left, top, length - 4, 20, result, 4)
            left += length


def _form(canvas: Canvas, left: int, selection: Selection) -> None:
    for index, play in enumerate(selection.plays[-FORM_GAMES:]):
        _mark(canvas, left + index * 62, PANEL_TOP + 248, 54, Result(play.result))


def _mark(canvas: Canvas, left: int, top: int, size: int, result: Result) -> None:
    canvas.box(left, top, size, size, result, size // 2)
    letter = str(RESULT_LETTERS[result])
    canvas.text(left + size / 2, top + size * 0.68, letter, size // 2, "on-result", align="centre")
