"""Dates as people write them. Whether the day or the month comes first is never guessed."""

import datetime
import functools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.formats.entries import DateOrder, FileFault, UnreadableFileError
from games.formats.words import MONTH_NAMES, ROMANCE_MONTH_NAMES, plain

_TIME = re.compile(
    r"[ T,]+(?P<hour>\d{1,2}):(?P<minute>\d\d)(:\d\d(\.\d+)?)? ?(?P<half>[ap]m)? ?"
    r"(?P<zone>z|(utc|gmt)?(?P<sign>[+-])(?P<hours>\d\d?)(:?(?P<minutes>\d\d))?|utc|gmt)?$",
    re.I,
)
_WEEKDAY = re.compile(r"^((mon|tue|wed|thu|fri|sat|sun)[a-z]*|[a-z]+[dt]ag|mittwoch)\.?,? ", re.I)
_OTHER_WEEKDAY = re.compile(
    r"^(ma|di|wo|do|vr|za|zo|mo|mi|fr|sa|so|woe|don|vrij?|zat|zon|sonnabend|"
    r"(lun|mar|mer|jeu|ven|sam|dim|mi[eé]|jue|vie|s[aá]b|dom)[a-z]*)\.?,? ",
    re.I,
)
# The small words of "le 1er mars 2024", "9 de marzo de 2024" and "9th of March 2024".
_SMALL_WORDS = re.compile(r"\b(le|de[ln]?|of) |(?<=1)er\b", re.I)
_HOUR = re.compile(r"(?<=\d{4}),? (\d\d?[:.]\d\d (uur|uhr)|\d\d?(\.\d\d|[hu](\d\d)?))$", re.I)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]?)(\d\d|\d(?=\D))\2(\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[^\W\d_]{3,})"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_MONTH_NAMED = [
    re.compile("[-/., ]+".join(parts), re.I)
    for parts in ((_DAY, _MONTH, _YEAR), (_MONTH, _DAY, _YEAR))
]
_SERIAL = re.compile(r"(?P<days>[2-6]\d{4})(\.\d+)?")  # a spreadsheet's day, 1954 to 2091
_YEAR_LAST_ORDERS = (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
_ALL_MONTH_NAMES = tuple(map(" ".join, zip(MONTH_NAMES, ROMANCE_MONTH_NAMES, strict=True)))
_SERIAL_ZERO = datetime.date(1899, 12, 30)


class _ShortDate(NamedTuple):
    """One like 24-03-09, in which either end can be the year."""

    row: int
    text: str
    first_number: int
    last_number: int


def find_date_order(cells: Iterable[tuple[int, str]]) -> DateOrder:
    """The order that a column's own dates prove, from its rows' numbers and texts."""
    proven: set[DateOrder] = set()
    doubtful = []
    short_dates = []
    for row, text in cells:
        if match := _YEAR_LAST.fullmatch(_without_small_words(_bare(text))):
            first, second, last = match.groups()
            fits = [order for order in _YEAR_LAST_ORDERS if _is_a_date(text, order)]
            if len(fits) == 1:
                proven.update(fits)
            elif fits and int(first) != int(second):
                doubtful.append((row, text))
            if len(last) == 2:
                short_dates.append(_ShortDate(row, text, int(first), int(last)))
    if _may_start_with_the_year(short_dates):
        example = short_dates[0]
        raise UnreadableFileError(FileFault.AMBIGUOUS_DATES, example.row, text=example.text)
    if len(proven) != 1 and doubtful:
        row, text = doubtful[0]
        raise UnreadableFileError(FileFault.AMBIGUOUS_DATES, row, text=text)
    return min(proven, default=DateOrder.DAY_FIRST)


def parse_date(text: str, order: DateOrder) -> datetime.date:
    """The calendar day as written, whatever time or zone follows it. ValueError if it is none."""
    try:
        return _parse(_bare(text), order, MONTH_NAMES)
    except ValueError:
        return _parse(_without_small_words(_bare(text)), order, _ALL_MONTH_NAMES)


def was_read_by_0_2(text: str, order: DateOrder) -> bool:
    """That release left the other dates empty, and the source keys that it stored rest on that."""
    try:
        return bool(_parse(_bare(text), order, MONTH_NAMES))
    except ValueError:
        return False


@functools.lru_cache(256)  # each date is read several times
def _parse(text: str, order: DateOrder, month_names: Sequence[str]) -> datetime.date:
    if match := _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + datetime.timedelta(days=int(match["days"]))
    if (match := _YEAR_FIRST.fullmatch(text)) and len(text) >= len("20240309"):
        year, _separator, month, day = match.groups()
        return datetime.date(int(year), int(month), int(day))
    if match := _YEAR_LAST.fullmatch(text):
        if order is DateOrder.YEAR_FIRST:
            year, month, day = match.groups()
        elif order is DateOrder.DAY_FIRST:
            day, month, year = match.groups()
        else:
            month, day, year = match.groups()
        return datetime.date(_year(year), int(month), int(day))
    for pattern in _MONTH_NAMED:
        if match := pattern.fullmatch(text):
            number = _month_number(match["month"], month_names)
            return datetime.date(_year(match["year"]), number, int(match["day"]))
    raise ValueError(text)


def _month_number(word: str, month_names: Sequence[str]) -> int:
    """For a month's name, or the start of one."""
    for number, names in enumerate(month_names, 1):
        if any(name.startswith(plain(word)) for name in names.split()):
            return number
    raise ValueError(word)


def looks_like_a_date(text: str) -> bool:
    return any(_is_a_date(text, order) for order in _YEAR_LAST_ORDERS)


def lacks_only_a_year(text: str) -> bool:
    """As "March 9" does."""
    return looks_like_a_date(f"{text} 2024")


def day_in_zone(text: str, written: datetime.date, zone: datetime.tzinfo) -> datetime.date:
    """For a time stamp that has a zone, the day that it was then in `zone`."""
    time = _TIME.search(" ".join(text[:100].split()))
    if not (time and time["zone"]):
        return written
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"].lower() == "pm" else 0)
    offset = datetime.timedelta(hours=int(time["hours"] or 0), minutes=int(time["minutes"] or 0))
    midnight = datetime.datetime.combine(written, datetime.time(), datetime.UTC)
    since_midnight = datetime.timedelta(hours=hour, minutes=int(time["minute"]))
    try:
        moment = midnight + since_midnight + (offset if time["sign"] == "-" else -offset)
        return moment.astimezone(zone).date()
    except OverflowError:  # the year 1 or 9999, which the rules refuse
        return written


def _may_start_with_the_year(dates: list[_ShortDate]) -> bool:
    """In 24-03-09, 24-03-10 the number that changes least is more likely the year."""
    firsts = {date.first_number for date in dates}
    lasts = {date.last_number for date in dates}
    return len(firsts) < len(lasts) and all(
        _is_a_date(date.text, DateOrder.YEAR_FIRST) for date in dates
    )


def _is_a_date(text: str, order: DateOrder) -> bool:
    try:
        return bool(parse_date(text, order))
    except ValueError:
        return False


def _bare(text: str) -> str:
    return _TIME.sub("", _WEEKDAY.sub("", " ".join(text[:100].split())))


def _without_small_words(text: str) -> str:
    text = _OTHER_WEEKDAY.sub("", _HOUR.sub("", text))
    return _SMALL_WORDS.sub("", text)


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 69 else 1900)
