"""What the last games say about the next one: who plays whom, and in which colour."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

from games.models import Game, Side
from games.rules import Colour
from players.models import Player

_RECENT_GAMES = 40
_MOST_PAIRS = 6
_USUAL = 2 / 3
_ANYONE = ""


class Habits(NamedTuple):
    pairs: list[tuple[str, str]]  # of other people than the user, the likeliest first
    # The first name's usual colour against the second, where "" is anyone else.
    colours: dict[str, dict[str, str]]


class _Seat(NamedTuple):
    name: str
    colour: str
    is_offered: bool


def habits_of(me: Player) -> Habits:
    recent = Game.objects.counted().filter(log=me.log, win_condition="").newest_first()
    sides = Side.objects.filter(game__in=recent[:_RECENT_GAMES]).order_by("-game_id", "seat")
    games = defaultdict(list)
    for side in sides.values("game", "colour", "player", "player__name", "player__is_archived"):
        is_offered = side["player"] != me.pk and not side["player__is_archived"]
        games[side["game"]].append(_Seat(side["player__name"], side["colour"], is_offered))
    latest_first = list(games.values())
    return Habits(_pairs(latest_first, me), _colours(latest_first))


def _pairs(games: list[list[_Seat]], me: Player) -> list[tuple[str, str]]:
    """Those who met lately, and then the others among the people who are at hand."""
    met = [
        (first.name, second.name)
        for first, second in games
        if first.is_offered and second.is_offered
    ]
    at_hand = [seat.name for seats in games for seat in seats if seat.is_offered]
    if me.log.is_family:
        members = me.log.players.filter(is_archived=False).exclude(pk=me.pk)
        at_hand += members.values_list("name", flat=True)[:_MOST_PAIRS]
    people = list(dict.fromkeys(at_hand))
    # Someone with many opponents, who never met, is keeping a logbook and not a family's score.
    could_meet = combinations(people, 2) if len(people) <= 4 else []
    once_each: dict[frozenset[str], tuple[str, str]] = {}
    for pair in (*met, *could_meet):
        once_each.setdefault(frozenset(pair), pair)
    return list(once_each.values())[:_MOST_PAIRS]


def _colours(games: list[list[_Seat]]) -> dict[str, dict[str, str]]:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for seats in games:
        for seat, other in (seats, seats[::-1]):
            colour = seat.colour or (other.colour and Colour(other.colour).opposite)
            if colour:
                counts[seat.name, other.name][colour] += 1
                counts[seat.name, _ANYONE][colour] += 1
    colours: dict[str, dict[str, str]] = defaultdict(dict)
    for (name, against), count in counts.items():
        ((colour, games_in_it),) = count.most_common(1)
        colours[name][against] = colour if games_in_it >= _USUAL * count.total() else ""
    return dict(colours)
