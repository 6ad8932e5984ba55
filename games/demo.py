"""A family's generated history that could have happened, to try the site with."""

import datetime
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules import BOARD_RULES, RULESETS, GameRecord, Rank, Rules
from games.rules.playing import play_out
from games.rules.simulation import simulate_game
from players.names import name_key


class Member(NamedTuple):
    keenness: int  # how often they play, compared with the others
    strength: float  # the odds of a win are one's strength to the other's
    emblem: str = ""


_USER = Member(keenness=12, strength=1)
FAMILY = {
    "Sam": Member(keenness=7, strength=0.8, emblem=Rank.SCOUT),
    "Noor": Member(keenness=7, strength=2.2, emblem=Rank.SPY),
    "Zoë": Member(keenness=4, strength=0.5, emblem=Rank.BOMB),
    "Willem": Member(keenness=3, strength=1, emblem=Rank.MINER),
}
_RULESETS = {"classic": 14, "barrage": 3, "duel": 1, "compact": 1, "dvorak": 1}
_DAYS = 600
_ENOUGH_TRACKED = 100
_MOST_ON_THE_BOARD = 15  # playing a game out takes a hundred times as long as only its strikes


def demo_games(
    count: int, *, me: str, today: datetime.date, with_boards: bool = True, all_mine: bool = False
) -> Iterator[GameRecord]:
    """The same games for the same arguments, oldest first."""
    rng = random.Random(count)  # noqa: S311
    family = {name: member for name, member in FAMILY.items() if name_key(name) != name_key(me)}
    family[me] = _USER
    places = [_("Kitchen table"), _("Club"), _("Holiday cottage"), ""]
    tracked_share = _tracked_share(count)
    days = sorted((rng.randrange(_DAYS) for _number in range(count)), reverse=True)
    for number, days_ago in enumerate(days):
        # The user plays the first game, so that even the shortest history has one of theirs.
        first = _pick(rng, family) if number and not all_mine else me
        second = _pick(rng, family, but=first)
        # Every third of the latest games has a move record.
        from_the_end = count - number
        on_the_board = from_the_end < 3 * _MOST_ON_THE_BOARD and from_the_end % 3 == 1
        game = _game(rng, on_the_board=with_boards and on_the_board)
        names = _seated(rng, game, {first: family[first], second: family[second]})
        yield replace(
            game,
            sides=tuple(
                replace(side, name=name, me=name == me)
                for side, name in zip(game.sides, names, strict=True)
            ),
            date=today - datetime.timedelta(days=days_ago),
            minutes=5 + (game.moves or 0) // rng.randint(6, 10),
            place=rng.choice(places),
            strikes=game.strikes if game.board or rng.random() < tracked_share else (),
            notes=_("A generated demo game."),
        )


def _tracked_share(count: int) -> float:
    """A tenth of the games have their strikes. A short history gets up to half, to show enough."""
    return min(max(_ENOUGH_TRACKED / max(count, 1), 0.1), 0.5)


def _pick(rng: random.Random, family: Mapping[str, Member], but: str = "") -> str:
    names = [name for name in family if name != but]
    return rng.choices(names, [family[name].keenness for name in names])[0]


def _game(rng: random.Random, *, on_the_board: bool) -> GameRecord:
    (key,) = rng.choices(list(_RULESETS), list(_RULESETS.values()))
    has_house_rule = RULESETS[key].has_board and rng.random() < 0.15
    house_rules = frozenset([rng.choice(BOARD_RULES)] if has_house_rule else [])
    if on_the_board:
        return play_out(Rules(RULESETS["barrage" if key == "dvorak" else key]), ["", ""], rng)
    return simulate_game(Rules(RULESETS[key], house_rules), ["", ""], rng)


def _seated(rng: random.Random, game: GameRecord, pair: Mapping[str, Member]) -> list[str]:
    """Their names by seat, with the stronger more often in the winner's."""
    (winner,) = rng.choices(list(pair), [member.strength for member in pair.values()])
    (other,) = (name for name in pair if name != winner)
    winners_seat = game.sides.index(game.winner) if game.winner else rng.randrange(2)
    return [winner, other] if winners_seat == 0 else [other, winner]
