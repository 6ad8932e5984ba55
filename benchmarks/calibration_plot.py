"""Forecasts against outcomes, drawn as SVG."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

SIDE = 300  # of one square, in pixels
MARGIN = 55
TOLERANCE = 0.03


class Tenth(NamedTuple):
    forecast: float
    outcome: float


def plot(curves: Mapping[str, Sequence[Tenth]]) -> str:
    """A square for each curve. The grey band is within the tolerance of a perfect forecast."""
    width = len(curves) * (SIDE + MARGIN + 25)
    squares = "".join(
        _square(title, tenths, left=MARGIN + number * (SIDE + MARGIN + 25))
        for number, (title, tenths) in enumerate(curves.items())
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{SIDE + 90}"'
        ' font-family="sans-serif" font-size="13" text-anchor="middle">\n'
        f'<rect width="100%" height="100%" fill="white"/>\n{squares}</svg>\n'
    )


def _square(title: str, tenths: Sequence[Tenth], left: int) -> str:
    band = TOLERANCE * SIDE
    parts = [
        f'<g transform="translate({left} 35)">',
        f'<text x="{SIDE / 2}" y="-14" font-weight="bold">{title}</text>',
        f'<path d="M0 {SIDE}v{-band}L{SIDE - band} 0h{band}v{band}L{band} {SIDE}z" fill="#ddd"/>',
        f'<rect width="{SIDE}" height="{SIDE}" fill="none" stroke="#888"/>',
        f'<text x="{SIDE / 2}" y="{SIDE + 40}">chance shown</text>',
        f'<text transform="translate(-42 {SIDE / 2}) rotate(-90)">share of the points won</text>',
    ]
    for percent in range(0, 101, 25):
        along = SIDE * percent / 100
        parts.append(f'<text x="{along}" y="{SIDE + 18}">{percent}%</text>')
        parts.append(f'<text x="-20" y="{SIDE - along + 4}">{percent}%</text>')
    for forecast, outcome in tenths:
        x = forecast * SIDE
        y = (1 - outcome) * SIDE
        parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="#1c6b4a"/>')
    return "\n".join([*parts, "</g>\n"])
