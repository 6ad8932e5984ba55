import io
import random
import re
from dataclasses import replace

import pytest
from django.urls import reverse
from PIL import Image

from games.rules import RULESETS, Rules
from games.rules.playing import play_out
from stratego_stats.sharing.cards.canvas import Canvas
from stratego_stats.sharing.cards.layouts import draw_card
from stratego_stats.sharing.content import SharedGame
from tests.factories import log_games
from tests.records import record, strikes
from tests.support import text_of


@pytest.fixture
def game(owner):
    played = play_out(Rules(RULESETS["barrage"]), ["Ada", "Benedict"], random.Random(2))
    ada, benedict = played.sides
    return log_games(owner, [replace(played, sides=(replace(ada, me=True), benedict))])[0]


@pytest.fixture
def words_on(client, monkeypatch):
    """What a link's page says, and what is drawn on its picture."""
    drawn = []
    draw_text = Canvas.text

    def note(canvas, x, baseline, text, *args, **options):
        drawn.append(text)
        draw_text(canvas, x, baseline, text, *args, **options)

    def read(link):
        client.get(reverse("shared_card", args=[link.token]))
        return text_of(client.get(link.link)), " ".join(drawn)

    monkeypatch.setattr(Canvas, "text", note)
    return read


def test_a_link_tells_the_story_without_the_names_and_moves_that_it_hides(game, share, words_on):
    for words in words_on(share(game, show_names=False)):
        assert "Ada’s chance of winning" in words
        assert "Opponent’s" in words
        assert re.search(r"Strike \d+:", words)
        assert not re.search(r"Benedict|Move \d+:|Your chance", words)


def test_a_link_that_shows_the_board_counts_moves(game, share, words_on):
    for words in words_on(share(game, show_names=True, show_board=True)):
        assert "Benedict’s" in words
        assert re.search(r"Move \d+:", words)


def test_the_picture_has_the_graph():
    def card(order):
        game = record(me=False, strikes=strikes(order)).completed()
        png = draw_card(SharedGame(game))
        return Image.open(io.BytesIO(png)).crop((100, 262, 700, 446))

    ahead_first = card("0 marshal+general, 1 marshal+general")
    assert ahead_first != card("1 marshal+general, 0 marshal+general")
