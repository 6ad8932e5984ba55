"""What a set-up is like, beside the real ones."""

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from fitting.setups import as_text, table_of
from games.rules import RULESETS, Rank, Setup
from games.rules.setup_traits import TRAITS
from games.rules.setups import BLANK
from stratego_stats.dashboards.figures import usual_setups
from tests.setups import BARRAGE, CLASSIC, FLAG_IN_THE_CORNER


def shown(setup, **context):
    html = render_to_string("dashboards/setup_traits.html", {"setup": setup, **context})
    return " ".join(strip_tags(html).split())


def test_a_classic_set_up_has_its_facts_with_their_counts():
    text = shown(CLASSIC)
    assert "21,888 Classic set-ups on gravon.de" in text
    assert "Flag back right On this very square: 2% (474) 23% (4,968)" in text
    assert "Flag sealed in by bombs 43% (9,486)" in text
    assert "No lane blocked 93% (20,310)" in text
    assert "5 scouts in the front row 9% (1,929)" in text


def test_a_barrage_set_up_stands_beside_barrage_ones_without_what_all_of_them_have():
    text = shown(BARRAGE)
    assert "2,166 Barrage set-ups" in text
    assert "2 scouts in the front row 19% (408)" in text
    assert "lane" not in text


def test_another_army_gets_its_facts_without_a_comparison():
    text = shown(Setup(CLASSIC.squares.replace("M", ".")))
    assert "Flag back right Flag sealed in by bombs" in text
    assert "Only Classic and Barrage armies are compared" in text
    assert "%" not in text
    assert "Marshal" not in text


def test_a_partial_set_up_shows_what_is_settled_and_is_compared_once_its_army_is_known():
    assert shown(FLAG_IN_THE_CORNER) == "What it is like Flag back left"
    assert shown(FLAG_IN_THE_CORNER, army=RULESETS["classic"].army).endswith("17% (3,783)")
    assert shown(BLANK) == ""


@pytest.mark.parametrize("reference", ["classic", "barrage"])
def test_the_table_accounts_for_every_set_up_and_piece(reference):
    total = usual_setups.setups_counted(reference)
    for key, trait in TRAITS.items():
        assert sum(usual_setups.setups_with(reference, key, v) for v in trait.values) == total
    for rank in usual_setups.MAPPED_RANKS:
        pieces = total * RULESETS[reference].army[rank]
        assert sum(usual_setups.usual_squares(reference, rank)) == pieces


@pytest.mark.slow
def test_the_shipped_table_is_what_its_script_makes(gravon_games):
    assert usual_setups.TABLE.read_text(encoding="utf-8") == as_text(table_of(gravon_games))


@pytest.mark.slow
def test_the_table_agrees_with_a_plain_count_of_the_archives_text(gravon_games):
    texts = [s for game in gravon_games if game.record.ruleset == "classic" for s in game.setups]
    in_the_corner = sum(text.endswith("F") for text in texts)
    without_scouts = sum("2" not in text[:10] for text in texts)
    assert usual_setups.usual_squares("classic", Rank.FLAG)[-1] == in_the_corner
    assert usual_setups.setups_with("classic", "scouts_in_front", 0) == without_scouts
    assert len(texts) + usual_setups.setups_counted("barrage") == 24_054
