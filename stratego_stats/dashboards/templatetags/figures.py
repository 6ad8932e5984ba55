from html import escape

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from players.counts import Count
from stratego_stats.dashboards import numbers
from stratego_stats.dashboards.charts import Chart, Figure
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS
from stratego_stats.dashboards.panels.tables import GridRow
from stratego_stats.dashboards.selection import NEEDED_BY, Selection

register = template.Library()
register.filter(numbers.percent)
register.filter(numbers.likely_range)
register.filter(numbers.games_text)
register.filter(numbers.record_text)
register.filter(numbers.results_text)
register.filter(numbers.signed)
register.filter(numbers.recent_day)


@register.filter
def linked(text: object, url: str) -> SafeString:
    """A link, unless there is nowhere to go or nothing to see. A number is taken for a count."""
    words = escape(str(Count(text) if isinstance(text, int) else text))
    return SafeString(f'<a href="{escape(url)}">{words}</a>' if url and text != 0 else words)


@register.filter
def table_rows(chart: Chart) -> SafeString:
    """A dashboard has hundreds of these cells, and a template loop takes far longer."""
    html = []
    for label, cells in chart.rows:
        data = "".join(f"<td>{linked(cell.text, cell.url)}</td>" for cell in cells)
        html.append(f"<tr><th>{escape(label)}</th>{data}</tr>")
    return SafeString("".join(html))


@register.simple_tag
def grid_cells(row: GridRow, with_draws: bool) -> SafeString:
    html = []
    for record, url in row.cells:
        if record is None:
            html.append('<td class="self"></td>')
        elif not record.games:
            html.append("<td></td>")
        else:
            text = numbers.results_text(record) if with_draws else numbers.score_text(record)
            state = "ahead" if record.wins > record.losses else "met"
            html.append(f'<td class="{state}">{linked(text, url)}</td>')
    return SafeString("".join(html))


@register.filter
def lacks_charts(html: str) -> bool:
    """Chart.js is half of a page's weight, so it is left out where there is nothing to draw."""
    return "data-chart=" not in html


@register.filter
def left_out_by_filter(selection: Selection) -> list[Figure]:
    notes = [
        Figure(
            DIMENSIONS[key].gap % Count(count),
            selection.links.to(
                "figure_games", by=key, missing="group", **dict.fromkeys(NEEDED_BY[key].filters)
            ),
        )
        for key, count in selection.unknown.items()
    ]
    if selection.leaves_out_handicaps:
        notes.append(Figure(_("Games at a handicap are left out, also from the ratings.")))
    return notes
