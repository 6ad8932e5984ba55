import functools

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.rules import (
    Colour,
    Ending,
    GameRecord,
    HouseRule,
    Rank,
    Result,
    SideRecord,
    WinCondition,
)
from games.rules.pieces import MODERN_MARKS, OLD_US_MARKS
from games.story import story
from games.survivors import RankState, survivors
from games.viewer import viewer
from games.wording import labels
from games.wording.armies import handicap
from games.wording.headlines import headline

register = template.Library()
register.filter(handicap)
register.filter(headline)
register.filter(labels.occasion)
register.filter(labels.ruleset_title)
register.filter(survivors)
register.filter(viewer)
register.simple_tag(story, name="story_of")


@register.filter
def rank_name(rank: Rank) -> str:
    return str(labels.RANK_NAMES[rank])


@register.filter
def ruleset_name(key: str) -> str:
    return str(labels.RULESET_NAMES[key])


@register.filter
def ending_name(ending: Ending) -> str:
    return str(labels.ENDING_NAMES[ending])


@register.filter
def win_condition_name(condition: WinCondition) -> str:
    return str(labels.WIN_CONDITION_NAMES[condition])


@register.filter
def colour_name(colour: Colour) -> str:
    return str(labels.COLOUR_NAMES[colour])


@register.filter
def house_rule_names(rules: frozenset[HouseRule]) -> str:
    return ", ".join(str(labels.HOUSE_RULE_NAMES[rule]) for rule in HouseRule if rule in rules)


@register.filter
def own_side(record: GameRecord, is_first: bool = False) -> SideRecord | None:
    return record.sides[0] if is_first else next((side for side in record.sides if side.me), None)


@register.simple_tag
def insignia(rank: Rank) -> SafeString:
    return _symbol("insignia.svg", rank, "insignia")


@register.simple_tag
def piece(rank: Rank, css_class: str | None = None) -> SafeString:
    """It carries both numberings, so that a cached page suits a reader of either."""
    html = '<span class="piece {}" data-modern="{}" data-us="{}" aria-hidden="true">{}</span>'
    marks = [labels.PIECE_LETTERS.get(m[rank], m[rank]) for m in (MODERN_MARKS, OLD_US_MARKS)]
    return format_html(html, css_class or "", *marks, insignia(rank))


@register.simple_tag
def rank_state(state: RankState) -> SafeString:
    """An inbox shows hundreds of these, and few of them differ."""
    return _drawn_rank_state(state, get_language())


@functools.lru_cache(1000)
def _drawn_rank_state(state: RankState, language: str) -> SafeString:
    return render_to_string("games/rank_state.html", {"state": state})


@register.simple_tag
def icon(name: str) -> SafeString:
    return _symbol("icons.svg", name, "icon")


@register.simple_tag
def result_mark(result: Result) -> SafeString:
    return format_html(
        '<span class="mark {}" role="img" aria-label="{}">{}</span>',
        result,
        labels.RESULT_NAMES[result],
        labels.RESULT_LETTERS[result],
    )


@functools.cache
def _symbol(sprite: str, name: str, css_class: str) -> SafeString:
    html = '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(html, css_class, static(f"site/{sprite}"), name)
