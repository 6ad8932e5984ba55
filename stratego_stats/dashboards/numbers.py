"""Figures as text, the same on every page."""

import datetime
import functools

from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from players.counts import Count, whole_percent
from stratego_stats.dashboards.figures.chance import SMALL_SAMPLE, interval
from stratego_stats.dashboards.figures.tally import Tally


def percent(rate: float) -> str:
    return f"{whole_percent(rate)}%"


def likely_range(rate: float, games: int) -> str:
    """Empty where the sample is large enough to do without."""
    if games >= SMALL_SAMPLE:
        return ""
    low, high = (round(100 * bound) for bound in interval(rate, games))
    return _("likely %(low)d–%(high)d%%") % {"low": low, "high": high}


def decimal(value: float, places: int = 1) -> str:
    return number_format(f"{value:.{places}f}", places, force_grouping=True)


def signed(value: float) -> str:
    whole = round(value)
    if not whole:
        return "0"
    sign = "+" if whole > 0 else "−"
    return f"{sign}{Count(abs(whole))}"


def games_text(count: int) -> str:
    return ngettext("%(count)s game", "%(count)s games", count) % {"count": Count(count)}


def counts_of(record: Tally) -> dict[str, Count]:
    """To fill a sentence's wins, draws and losses."""
    return {name: Count(count) for name, count in record._asdict().items()}


def results_text(record: Tally) -> str:
    """Wins, draws and losses, such as "8–1–3"."""
    return "–".join(str(Count(count)) for count in record)


def score_text(record: Tally) -> str:
    """Wins and losses, such as "8–3"."""
    return f"{Count(record.wins)}–{Count(record.losses)}"


def record_text(record: Tally) -> str:
    """Such as "8–3", or "8–3, 1 draw"."""
    if not record.draws:
        return score_text(record)
    text = ngettext(
        "%(wins)s–%(losses)s, %(draws)s draw", "%(wins)s–%(losses)s, %(draws)s draws", record.draws
    )
    return text % counts_of(record)


def recent_day(day: datetime.date) -> str:
    days_ago = (timezone.localdate() - day).days
    if days_ago == 0:
        return _("Today")
    if days_ago == 1:
        return _("Yesterday")
    return date_format(day, "SHORT_DATE_FORMAT")


def day_text(day: datetime.date, pattern: str) -> str:
    """Kept, since a dashboard writes the same hundred days each time that it is drawn."""
    return _day_text(day, pattern, get_language())


@functools.lru_cache(2048)
def _day_text(day: datetime.date, pattern: str, language: str) -> str:
    return date_format(day, pattern)
