"""Drawing in the site's look: its colours, type and insignia."""

import functools
import io
import re
from collections.abc import Sequence
from typing import Literal
from xml.etree import ElementTree

from django.conf import settings
from PIL import Image, ImageDraw

from stratego_stats.common.colours import palette
from stratego_stats.sharing.cards import fonts

WIDTH = 1200
HEIGHT = 630
_FINER = 4  # Pillow does not smooth shapes, so they are drawn larger and reduced
Position = tuple[float, float]


class Canvas:
    def __init__(self) -> None:
        self._image = Image.new("RGB", (WIDTH, HEIGHT), palette()["ground"])
        self._draw = ImageDraw.Draw(self._image)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.save(file, "PNG", compress_level=3)
        return file.getvalue()

    def box(self, x: int, y: int, width: int, height: int, colour: str, radius: int = 0) -> None:
        self._image.paste(palette()[colour], (x, y), _rounded(width, height, radius))

    def piece(self, x: int, y: int, width: int, rank: str, colour: str) -> None:
        height = width * 5 // 4
        size = width * 7 // 10
        self.box(x, y, width, height, colour, width // 7)
        corner = (x + (width - size) // 2, y + (height - size) // 2)
        self._image.paste(palette()["on-side"], corner, _insignia(rank, size))

    def area(
        self, x: int, y: int, width: int, height: int, points: Sequence[Position], colour: str
    ) -> None:
        """The part of a polygon inside that box. Its points are measured from the box's corner."""
        mask = Image.new("L", (width * _FINER, height * _FINER))
        ImageDraw.Draw(mask).polygon(_finer(points), 255)
        self._image.paste(palette()[colour], (x, y), mask.reduce(_FINER))

    def line(self, points: Sequence[Position], colour: str, thickness: int) -> None:
        left, top = (int(min(axis)) - thickness for axis in zip(*points, strict=True))
        right, bottom = (int(max(axis)) + thickness for axis in zip(*points, strict=True))
        mask = Image.new("L", ((right - left) * _FINER, (bottom - top) * _FINER))
        inside = [(x - left, y - top) for x, y in points]
        ImageDraw.Draw(mask).line(_finer(inside), 255, thickness * _FINER, "curve")
        self._image.paste(palette()[colour], (left, top), mask.reduce(_FINER))

    def text(
        self,
        x: float,
        baseline: float,
        text: str,
        size: int,
        colour: str = "ink",
        *,
        width: int = WIDTH,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """One line, set smaller and then cut short until it fits the width."""
        size = _fitting_size([text], width, size, max(size * 3 // 5, 20))
        text = _shortened(text, width, size)
        x -= _width(text, size) * {"left": 0, "centre": 0.5, "right": 1}[align]
        for path, run in fonts.runs(text):
            font = fonts.font(path, size)
            self._draw.text(
                (x, baseline), run, palette()[colour], font, "ls", features=fonts.FEATURES
            )
            x += font.getlength(run, features=fonts.FEATURES)

    def heading(
        self,
        x: float,
        middle: float,
        text: str,
        size: int,
        *,
        width: int,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """On one line if that can be large, and else on two."""
        lines = [text]
        fitted = _fitting_size(lines, width, size, 0)
        if fitted < size * 2 // 3:
            lines = _halves(text)
            fitted = _fitting_size(lines, width, size * 2 // 3, 20)
        for index, line in enumerate(lines):
            baseline = middle + fitted * (0.32 + 1.15 * (index - (len(lines) - 1) / 2))
            self.text(x, baseline, line, fitted, width=width, align=align)


def _finer(points: Sequence[Position]) -> list[Position]:
    return [(x * _FINER, y * _FINER) for x, y in points]


def _width(text: str, size: int) -> float:
    parts = fonts.runs(text)
    return sum(fonts.font(p, size).getlength(run, features=fonts.FEATURES) for p, run in parts)


def _fitting_size(lines: Sequence[str], width: int, largest: int, smallest: int) -> int:
    widest = max(_width(line, largest) for line in lines)
    return largest if widest <= width else max(int(largest * width / widest * 0.98), smallest)


def _shortened(text: str, width: int, size: int) -> str:
    while (too_wide := _width(text, size) / width) > 1 and len(text) > 1:
        text = text[: min(int(len(text) / too_wide), len(text) - 2)].rstrip() + "…"
    return text


def _halves(text: str) -> list[str]:
    middle = len(text) // 2
    spaces = [i for i, letter in enumerate(text) if letter == " " and abs(i - middle) < middle / 2]
    cut = min(spaces, key=lambda index: abs(index - middle), default=middle)
    return [text[:cut], text[cut:].lstrip()]


@functools.lru_cache(32)
def _rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width, height), 255)
    if radius:
        disc = Image.new("L", (2 * radius * _FINER,) * 2)
        ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), 255)
        disc = disc.reduce(_FINER)
        for left, x in ((0, 0), (radius, width - radius)):
            for top, y in ((0, 0), (radius, height - radius)):
                mask.paste(disc.crop((left, top, left + radius, top + radius)), (x, y))
    return mask


@functools.lru_cache(128)
def _insignia(rank: str, size: int) -> Image.Image:
    sprite = ElementTree.parse(settings.STATICFILES_DIRS[0] / "site/insignia.svg")  # noqa: S314
    mask = Image.new("L", (size * _FINER,) * 2)
    draw = ImageDraw.Draw(mask)
    scale = mask.width / 32
    for shape in sprite.iterfind(f"*[@id='{rank}']/*"):
        if points := shape.get("points"):
            draw.polygon([float(n) * scale for n in re.split("[ ,]", points)], 255)
        else:
            x, y, radius = (float(shape.attrib[name]) * scale for name in ("cx", "cy", "r"))
            draw.circle((x, y), radius, 255)
    return mask.reduce(_FINER)
