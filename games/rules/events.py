"""What happened in a game, strike by strike, and the losses that follow from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.rules.army import Army
from games.rules.pieces import RANKS, VALUES, Losses, Rank
from games.rules.problems import Fault, Problem
from games.rules.rulesets import HouseRule, Rules
from games.rules.strikes import StrikeResult, resolve_strike

RESCUES_A_SIDE = 2
RESCUABLE = tuple(rank for rank in RANKS if rank not in (Rank.BOMB, Rank.FLAG))
MAX_EVENTS = 500
# The card deck has as many of each rank as its players like.
_ENDLESS_DECK = Army(dict.fromkeys(RANKS, MAX_EVENTS))


@dataclass(frozen=True, slots=True)
class Strike:
    seat: int  # of the side that struck
    attacker: Rank
    defender: Rank | None  # under silent defense, a defender that stood is never known
    result: StrikeResult


@dataclass(frozen=True, slots=True)
class Rescue:
    seat: int
    rank: Rank


Event = Strike | Rescue


def changes(event: Event) -> Iterator[tuple[int, Rank, int]]:
    """The seat, the rank and the change in its losses, for each piece that leaves or returns."""
    if isinstance(event, Rescue):
        yield event.seat, event.rank, -1
        return
    if event.result.attacker_falls:
        yield event.seat, event.attacker, 1
    if event.result.defender_falls and event.defender:
        yield 1 - event.seat, event.defender, 1


def losses_after(events: Sequence[Event]) -> tuple[Losses, Losses]:
    lost: tuple[Counter[Rank], Counter[Rank]] = (Counter(), Counter())
    for event in events:
        for seat, rank, change in changes(event):
            lost[seat][rank] += change
    return dict(+lost[0]), dict(+lost[1])


def balances(events: Sequence[Event], seat: int) -> list[int]:
    """That side's lead in material after each event. Public, though no page uses it."""
    lead = 0
    leads = []
    for event in events:
        for loser, rank, change in changes(event):
            worth = VALUES[rank] * change
            lead += -worth if loser == seat else worth
        leads.append(lead)
    return leads


def first_impossible(
    events: Sequence[Event], rules: Rules, armies: Sequence[Army | None] | None = None
) -> Problem | None:
    """Replay the events, with each seat's army. Those after an impossible one cannot be judged."""
    if len(events) > MAX_EVENTS:
        return Problem(Fault.OUT_OF_RANGE, "strikes", values={"limit": MAX_EVENTS})
    full = [
        Counter(_ENDLESS_DECK if army is None else army) for army in armies or rules.usual_armies
    ]
    standing = [pieces.copy() for pieces in full]
    rescues = [0, 0]
    for number, event in enumerate(events, 1):
        own = standing[event.seat]
        other = standing[1 - event.seat]
        if any(standing[seat][Rank.FLAG] < full[seat][Rank.FLAG] for seat in (0, 1)):
            fault: Fault | None = Fault.STRIKE_AFTER_THE_END
        elif isinstance(event, Rescue):
            rescues[event.seat] += 1
            is_allowed = rules.has(HouseRule.RESCUE) and rescues[event.seat] <= RESCUES_A_SIDE
            has_fallen = event.rank in RESCUABLE and own[event.rank] < full[event.seat][event.rank]
            fault = None if is_allowed and has_fallen else Fault.IMPOSSIBLE_RESCUE
        else:
            fault = _strike_fault(event, own, other, rules)
        if fault:
            return Problem(fault, "strikes", values={"number": number})
        for seat, rank, change in changes(event):
            standing[seat][rank] -= change
    return None


def _strike_fault(
    strike: Strike, own: Counter[Rank], other: Counter[Rank], rules: Rules
) -> Fault | None:
    if not rules.can_strike(strike.attacker):
        return Fault.STRIKE_AGAINST_THE_RULES
    if not strike.defender and (
        strike.result.defender_falls or not rules.has(HouseRule.SILENT_DEFENSE)
    ):
        return Fault.STRUCK_PIECE_UNKNOWN
    defenders = [rank for rank in +other if strike.defender in (rank, None)]
    if not own[strike.attacker] or not defenders:
        return Fault.STRIKE_WITH_FALLEN_PIECE
    if all(resolve_strike(strike.attacker, rank, rules) is not strike.result for rank in defenders):
        return Fault.STRIKE_AGAINST_THE_RULES
    return None
