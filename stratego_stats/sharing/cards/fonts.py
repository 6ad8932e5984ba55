"""Which font draws which letter. A letter that no font has is never drawn as a box."""

import functools
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from django.conf import settings
from PIL import ImageFont, features

_SHIPPED = "vendor/vollkorn/Vollkorn_700Bold.ttf"
_NO_FONT_HAS = "\U0010fffe"
CAN_SHAPE = bool(features.check("raqm"))
# Without shaping the digits are Vollkorn's old-style ones, which is no worse than quaint.
FEATURES = ["lnum"] if CAN_SHAPE else None


@functools.lru_cache(64)
def font(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


def runs(text: str) -> Iterator[tuple[str, str]]:
    """Stretches of the text, each with the path of its font."""
    path = _paths()[0]
    paths = []
    for letter in text:
        # A space stays with its run, or the words of a right-to-left name would change places.
        path = path if letter == " " else _path_for(letter) or path
        paths.append(path)
    for path, run in groupby(zip(paths, text, strict=True), key=lambda pair: pair[0]):
        yield path, "".join(letter for _, letter in run)


def drawable(text: str, stand_in: str) -> str:
    """The text less any symbols that no font has; the stand-in if a letter would go missing."""
    if any(letter.isalnum() and not _path_for(letter) for letter in text):
        return stand_in
    kept = "".join(letter for letter in text if letter == " " or _path_for(letter))
    return " ".join(kept.split()) or stand_in


def _paths() -> list[str]:
    shipped = str(settings.STATICFILES_DIRS[0] / _SHIPPED)
    return [shipped, settings.CARD_FONT] if settings.CARD_FONT else [shipped]


def _path_for(letter: str) -> str | None:
    if not CAN_SHAPE and unicodedata.bidirectional(letter) in ("R", "AL"):
        return None
    return next((path for path in _paths() if _has(path, letter)), None)


@functools.lru_cache(4096)
def _has(path: str, letter: str) -> bool:
    probe = _probe(path)
    return bytes(probe.getmask(letter)) != bytes(probe.getmask(_NO_FONT_HAS))


@functools.cache
def _probe(path: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 24, layout_engine=ImageFont.Layout.BASIC)
