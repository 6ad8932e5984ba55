"""A chart as data. The page draws it with Chart.js, and prints the same figures as a table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


class Figure(NamedTuple):
    """A number or some words, and where they lead."""

    text: object
    url: str = ""


@dataclass(frozen=True)
class Series:
    label: str
    tone: str  # the CSS custom property that colours it
    values: Sequence[float | None]
    urls: Sequence[str] = ()


@dataclass(frozen=True)
class Chart:
    key: str
    title: str
    heading: str  # of the table's first column
    labels: Sequence[str]
    series: Sequence[Series]
    kind: Literal["columns", "bars", "line"] = "columns"
    stacked: bool = False
    unit: str = ""
    is_rating: bool = False  # which has no thousands separator
    notes: Sequence[Figure] = ()
    marks: Sequence[str] = ()  # for each label, what is special about it, or nothing

    @property
    def drawing(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "stacked": self.stacked,
            "unit": self.unit,
            "useGrouping": not self.is_rating,
            "labels": self.labels,
            "marks": self.marks,
            "series": [
                {"label": series.label, "tone": series.tone, "values": series.values}
                for series in self.series
            ],
        }

    @property
    def rows(self) -> Iterator[tuple[str, list[Figure]]]:
        for index, label in enumerate(self.labels):
            mark = self.marks[index] if self.marks else ""
            heading = f"{label} ({mark})" if mark else label
            yield heading, [self._cell(series, index) for series in self.series]

    def _cell(self, series: Series, index: int) -> Figure:
        value = series.values[index]
        url = series.urls[index] if series.urls else ""
        return Figure(str(value or "–") if self.is_rating else value, url)
