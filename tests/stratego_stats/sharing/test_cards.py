import io
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageColor

from stratego_stats.common.colours import palette
from stratego_stats.sharing.cards import layouts
from stratego_stats.sharing.cards.fonts import drawable
from stratego_stats.sharing.content import SharedGame
from tests.records import record
from tests.support import missing


def card(**game):
    return Image.open(io.BytesIO(layouts.draw_card(SharedGame(record(me=False, **game)))))


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë", "Zoë"),
        ("Дарья", "Дарья"),
        ("Νίκος", "Νίκος"),
        ("Tom 🎉", "Tom"),
        ("美玲", "?"),
        ("🎉", "?"),
    ],
)
def test_a_name_is_drawn_or_stood_in_for(name, drawn):
    assert drawable(name, "?") == drawn


def test_a_name_that_no_font_has_is_drawn_as_its_colour():
    assert card(opponent="美玲", colour="red") == card(opponent="Blue", colour="red")


def test_the_operators_font_draws_other_scripts(settings):
    font = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None)
    if not font:
        missing("DejaVu Sans, which has Armenian, is not installed")
    stand_in = card(opponent="Անի")
    settings.CARD_FONT = str(font)
    assert drawable("Անի", "?") == "Անի"
    assert card(opponent="Անի") != stand_in


@pytest.mark.parametrize(
    "name", ["W" * 80, "Wolfgang Maximilian " * 4, "<b>Tom</b>", "Tom\r\nBcc: x"]
)
def test_any_name_stays_inside_the_margins(name):
    image = card(player=name + "a", opponent=name, ending="resignation", place="W" * 120)
    ground = Image.new("RGB", image.size, ImageColor.getrgb(palette()["ground"]))
    left, _, right, _ = ImageChops.difference(image, ground).crop((0, 12, 1200, 630)).getbbox()
    assert (left >= layouts.MARGIN - 4, right <= 1204 - layouts.MARGIN) == (True, True)
    between_panels = ImageChops.difference(image, ground).crop((590, 200, 610, 540))
    assert between_panels.getbbox() is None


def test_each_fallen_piece_shows():
    losses = ["", "spy:1", "scout:1", "scout:2", None]
    assert len({card(lost=lost, captured="bomb:1").tobytes() for lost in losses}) == len(losses)
