"""Figures as text, the same on every page."""

import datetime
import functools

from django.utils.formats import date_format, number_format
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from stratego_stats.dashboards.figures.chance import SMALL_SAMPLE, interval
from stratego_stats.dashboards.figures.tally import Tally


def whole_percent(rate: float) -> int:
    """Rounded half up, but 0 and 100 are kept for never and always."""
    rounded = int(rate * 100 + 0.5 + 1e-9)
    return min(max(rounded, 1), 99) if 0 < rate < 1 else rounded


def percent(rate: float) -> str:
    return f"{whole_percent(rate)}%"


def likely_range(rate: float, games: int) -> str:
    """Empty where the sample is large enough to do without."""
    if games >= SMALL_SAMPLE:
        return ""
    low, high = (round(100 * bound) for bound in interval(rate, games))
    return _("likely %(low)d–%(high)d%%") % {"low": low, "high": high}


def decimal(value: float, places: int = 1) -> str:
    return number_format(f"{value:.{places}f}", places)


def signed(value: float) -> str:
    return f"{value:+.0f}".replace("-", "−") if round(value) else "0"


def games_text(count: int) -> str:
    return ngettext("%(count)d game", "%(count)d games", count) % {"count": count}


def record_text(record: Tally) -> str:
    """Such as "8–3", or "8–3, 1 draw"."""
    if not record.draws:
        return f"{record.wins}–{record.losses}"
    text = ngettext(
        "%(wins)d–%(losses)d, %(draws)d draw", "%(wins)d–%(losses)d, %(draws)d draws", record.draws
    )
    return text % record._asdict()


def day_text(day: datetime.date, pattern: str) -> str:
    """Kept, since a dashboard writes the same hundred days each time that it is drawn."""
    return _day_text(day, pattern, get_language())


@functools.lru_cache(2048)
def _day_text(day: datetime.date, pattern: str, language: str) -> str:
    return date_format(day, pattern)
