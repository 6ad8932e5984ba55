"""Random games that could have happened, played as strikes alone, without a board."""

import random
from collections import Counter
from collections.abc import Sequence

from games.rules.army import Army
from games.rules.events import RESCUABLE, RESCUES_A_SIDE, Event, Rescue, Strike
from games.rules.pieces import Rank
from games.rules.record import Colour, Ending, GameRecord, Result, SideRecord
from games.rules.rulesets import CLASSIC_ARMY, HouseRule, Rules
from games.rules.strikes import resolve_strike

_STOPS = {
    Ending.RESIGNATION: 14,
    Ending.TIME: 1,
    Ending.FORFEIT: 1,
    Ending.AGREED_DRAW: 2,
    Ending.MOVE_LIMIT: 1,
}


def simulate_game(
    rules: Rules,
    names: Sequence[str],
    rng: random.Random,
    armies: Sequence[Army | None] = (None, None),
) -> GameRecord:
    """A finished game between two names, of which the first is Red on a board.

    `armies` has each side's own, if it has one.
    """
    full = [Counter(army or rules.ruleset.army or CLASSIC_ARMY) for army in armies]
    fields = [pieces.copy() for pieces in full]
    ending, winner, strikes = _fight(rules, full, fields, rng)
    first = {None: Result.DRAW, 0: Result.WIN, 1: Result.LOSS}[winner]
    colours = tuple(Colour) if rules.ruleset.has_board else (None, None)
    return GameRecord(
        ruleset=rules.ruleset.key,
        house_rules=rules.house_rules,
        ending=ending,
        moves=sum(rng.randint(1, 14) for _ in strikes),
        strikes=tuple(strikes) if rules.ruleset.has_pieces else (),
        sides=tuple(
            SideRecord(
                names[seat],
                result,
                colours[seat],
                dict(full[seat] - fields[seat]),
                army=armies[seat],
            )
            for seat, result in enumerate((first, first.opposite))
        ),
    ).completed()


def _fight(
    rules: Rules, full: Sequence[Counter[Rank]], fields: Sequence[Counter[Rank]], rng: random.Random
) -> tuple[Ending, int | None, list[Event]]:
    rescues = [RESCUES_A_SIDE if rules.has(HouseRule.RESCUE) else 0] * 2
    on_board = rules.ruleset.has_board
    size = max(pieces.total() for pieces in full)
    strikes: list[Event] = []
    while True:
        movable = [
            [rank for rank in field.elements() if rules.can_strike(rank)] for field in fields
        ]
        leader = 1 if len(movable[1]) > len(movable[0]) else 0
        if not any(movable):
            return Ending.BOTH_IMMOBILE if on_board else Ending.AGREED_DRAW, None, strikes
        if not all(movable):
            return Ending.IMMOBILIZATION if on_board else Ending.RESIGNATION, leader, strikes
        if len(strikes) > size // 2 and rng.random() < 1 / size:
            (ending,) = rng.choices(list(_STOPS), list(_STOPS.values()))
            return ending, None if ending.is_draw else leader, strikes

        seat = rng.randrange(2)
        own = fields[seat]
        other = fields[1 - seat]
        attacker = rng.choice(movable[seat])
        # Flags are well hidden, so a strike that would find one is drawn again.
        defender = rng.choice(list(other.elements()))
        if defender is Rank.FLAG and len(movable[1 - seat]) > size // 4:
            defender = rng.choice(list(other.elements()))
        result = resolve_strike(attacker, defender, rules)
        if result.attacker_falls:
            own[attacker] -= 1
        if result.defender_falls:
            other[defender] -= 1
        strikes.append(Strike(seat, attacker, defender, result))
        if defender is Rank.FLAG:
            return Ending.FLAG, seat, strikes

        fallen = [rank for rank in full[seat] - own if rank in RESCUABLE]
        if rescues[seat] and fallen and not result.attacker_falls and rng.random() < 0.1:
            rescued = rng.choice(fallen)
            strikes.append(Rescue(seat, rescued))
            own[rescued] += 1
            rescues[seat] -= 1
