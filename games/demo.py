"""A generated history that could have happened, to try the site with."""

import datetime
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules import BOARD_RULES, RULESETS, GameRecord, Rules
from games.rules.playing import play_out
from games.rules.simulation import simulate_game


class _Opponent(NamedTuple):
    weight: int  # how often they play, compared with the others
    beaten: float  # the share of the games that the user wins


_OPPONENTS = {
    "Sam": _Opponent(weight=9, beaten=0.6),
    "Noor": _Opponent(weight=6, beaten=0.35),
    "Willem": _Opponent(weight=4, beaten=0.5),
    "Zoë": _Opponent(weight=3, beaten=0.8),
    "Mateo": _Opponent(weight=2, beaten=0.65),
    "Ingrid": _Opponent(weight=1, beaten=0.4),
}
_RULESETS = {"classic": 14, "barrage": 3, "duel": 1, "compact": 1, "dvorak": 1}
_DAYS = 600
_MOST_ON_THE_BOARD = 15  # playing a game out takes a hundred times as long as only its strikes


def demo_games(
    count: int, *, me: str, today: datetime.date, with_boards: bool = True
) -> Iterator[GameRecord]:
    """The same games for the same arguments, oldest first."""
    rng = random.Random(count)  # noqa: S311
    opponents = [name for name in _OPPONENTS if name.casefold() != me.casefold()]
    places = [_("Kitchen table"), _("Club"), _("Holiday cottage"), ""]
    days = sorted((rng.randrange(_DAYS) for _number in range(count)), reverse=True)
    for number, days_ago in enumerate(days):
        (opponent,) = rng.choices(opponents, [_OPPONENTS[name].weight for name in opponents])
        # Every third of the latest games has a move record.
        from_the_end = count - number
        on_the_board = from_the_end < 3 * _MOST_ON_THE_BOARD and from_the_end % 3 == 1
        game = _game(rng, me, opponent, on_the_board=with_boards and on_the_board)
        yield replace(
            game,
            date=today - datetime.timedelta(days=days_ago),
            minutes=5 + (game.moves or 0) // rng.randint(6, 10),
            place=rng.choice(places),
            strikes=game.strikes if game.board or rng.random() < 0.5 else (),
            notes=_("A generated demo game."),
        )


def _game(rng: random.Random, me: str, opponent: str, *, on_the_board: bool) -> GameRecord:
    (key,) = rng.choices(list(_RULESETS), list(_RULESETS.values()))
    has_house_rule = RULESETS[key].has_board and rng.random() < 0.15
    house_rules = frozenset([rng.choice(BOARD_RULES)] if has_house_rule else [])
    if on_the_board:
        game = play_out(Rules(RULESETS["barrage" if key == "dvorak" else key]), ["", ""], rng)
    else:
        game = simulate_game(Rules(RULESETS[key], house_rules), ["", ""], rng)
    winners_seat = game.sides.index(game.winner) if game.winner else rng.randrange(2)
    my_seat = winners_seat if rng.random() < _OPPONENTS[opponent].beaten else 1 - winners_seat
    sides = tuple(
        replace(side, name=me if seat == my_seat else opponent, me=seat == my_seat)
        for seat, side in enumerate(game.sides)
    )
    return replace(game, sides=sides)
