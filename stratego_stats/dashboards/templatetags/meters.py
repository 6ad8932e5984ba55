from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from players.counts import Count, whole_percent
from stratego_stats.dashboards.panels.meters import Meter

register = template.Library()

_CELL = (
    '<td class="{css_class}" title="{count}"><span><b>{rate}%</b> {usual}</span>'
    '<svg aria-hidden="true"><rect width="100%" y="3" height="6" rx="3"/>'
    '<rect width="{rate}%" y="3" height="6" rx="3"/>{mark}</svg></td>'
)
_USUAL = "<small><span>{}</span> {}%</small>"
_MARK = '<line x1="{0}%" x2="{0}%" y1="1" y2="11"/>'


@register.filter
def meter_cell(meter: Meter | None) -> SafeString:
    """A page has a hundred of these, and a template for each takes far longer."""
    if meter is None:
        return SafeString("<td></td>")
    usual = mark = ""
    if meter.usual is not None:
        usual = format_html(_USUAL, _("usual"), whole_percent(meter.usual))
        mark = format_html(_MARK, whole_percent(meter.usual))
    counts = {"count": Count(meter.times), "total": Count(meter.out_of)}
    return format_html(
        _CELL,
        css_class="meter stands-out" if meter.stands_out else "meter",
        count=_("%(count)s of %(total)s") % counts,
        rate=whole_percent(meter.rate),
        usual=usual,
        mark=mark,
    )
