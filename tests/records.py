"""Game records in a line, for tests."""

import datetime
import random
import re
from dataclasses import replace

from hypothesis import strategies as st

from games.rules import (
    BOARD_RULES,
    RANKS,
    RULESETS,
    Army,
    Colour,
    Ending,
    GameRecord,
    HouseRule,
    Rank,
    Rescue,
    Result,
    Rules,
    SideRecord,
    Strike,
    StrikeResult,
    WinCondition,
)
from games.rules.simulation import simulate_game

BARRAGE_MOVABLE = "marshal:1 general:1 miner:1 scout:2 spy:1"


def losses(text):
    if text is None:
        return None
    return {Rank(rank): int(n) for rank, n in (item.split(":") for item in text.split())}


def army(ruleset="classic", **changes):
    """Such as army(marshal=0): the ruleset's, with other counts for some ranks."""
    return Army({**RULESETS[ruleset].army, **changes})


def strikes(text):
    """Such as "0 spy+marshal, 1 scout-?, 0 miner=miner, 1 ^scout": the seat, then what happened."""
    results = dict(zip("+-=", StrikeResult, strict=True))
    return tuple(
        Rescue(int(seat), Rank(second))
        if sign == "^"
        else Strike(int(seat), Rank(first), None if second == "?" else Rank(second), results[sign])
        for seat, first, sign, second in re.findall(r"(\d) (\w*)([-+=^])([\w?]+)", text)
    )


def record(
    result="win",
    ending="unknown",
    *,
    player="Ada",
    opponent="Ben",
    me=True,
    colour=None,
    lost=None,
    captured=None,
    house_rules="",
    armies=(None, None),
    **details,
):
    """A game as `player` saw it."""
    result = Result(result)
    colour = colour and Colour(colour)
    return GameRecord(
        sides=(
            SideRecord(player, result, colour, losses(lost), me=me, army=armies[0]),
            SideRecord(
                opponent,
                result.opposite,
                colour and colour.opposite,
                losses(captured),
                army=armies[1],
            ),
        ),
        ending=Ending(ending),
        house_rules=frozenset(map(HouseRule, house_rules.split())),
        **details,
    )


def any_army(rng):
    """Of up to 34 pieces, which lacks some ranks."""
    counts = {rank: rng.choice([0, 1, 1, 3]) for rank in RANKS}
    return Army(counts | {Rank.SCOUT: rng.randint(1, 3), Rank.FLAG: 1})


def simulate_with_any_armies(rules, names, rng):
    """A third of the sides have an army of their own, and another edition gets a name."""
    armies = [
        any_army(rng) if rules.ruleset.has_board and rng.random() < 1 / 3 else None for _ in names
    ]
    edition = "" if rules.ruleset.has_pieces else rng.choice(["Legends", "Junior", ""])
    return replace(simulate_game(rules, names, rng, armies), edition=edition)


@st.composite
def any_game(draw, names=("Ada", "Ben", "Cas", "Dee")):
    """One possible game between two of a few people, with any of its details left out."""
    first, second, *_ = draw(st.permutations(names))
    ruleset = RULESETS[
        draw(st.sampled_from(["classic", "barrage", "ultimate_lightning", "dvorak", "other"]))
    ]
    house_rules = draw(st.frozensets(st.sampled_from(BOARD_RULES), max_size=2 * ruleset.has_board))
    rng = random.Random(draw(st.integers(0, 10**6)))
    game = simulate_with_any_armies(Rules(ruleset, house_rules), [first, second], rng)

    def maybe(value, otherwise=None):
        return value if rng.random() < 0.75 else otherwise

    has_colours = maybe(True)
    return replace(
        game,
        strikes=(),
        date=maybe(datetime.date(2023, 12, 30) + datetime.timedelta(rng.choice([0, 1, 2, 40, 41]))),
        ending=maybe(game.ending, Ending.UNKNOWN),
        moves=maybe(game.moves),
        minutes=maybe(rng.randrange(90)),
        place=maybe(rng.choice(["Home", "Club & bar"]), ""),
        sides=tuple(
            replace(
                side,
                lost=maybe(side.lost),
                colour=has_colours and side.colour,
                me=side.name == "Ada",
            )
            for side in game.sides
        ),
    )


def party(condition, results, flags, lost=(), **details):
    """A card game between Ada, Ben and so on, such as party("first_flag", "WLL", "100")."""
    names = ["Ada", "Ben", "Cas", "Dee", "Eve", "Fay", "Gus", "Hal", "Ian"]
    lost = [*lost, *[None] * 9]
    outcomes = {"W": Result.WIN, "D": Result.DRAW, "L": Result.LOSS}
    sides = tuple(
        SideRecord(names[n], outcomes[result], None, losses(lost[n]), not n, int(flags[n]))
        for n, result in enumerate(results)
    )
    fields = {"ruleset": "dvorak", "ending": Ending.FLAG, **details}
    return GameRecord(sides=sides, win_condition=condition and WinCondition(condition), **fields)
