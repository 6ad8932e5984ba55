"""A tracked game's strikes, for drawing."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.rules import Event, GameRecord, Rank, Rescue, SideRecord
from games.rules.events import balances
from games.wording.labels import RANK_NAMES
from games.wording.tracker import EVENT_SENTENCES

_WIDTH = 1000
_HALF_HEIGHT = 100


@dataclass(frozen=True)
class Step:
    pieces: list[tuple[Rank | None, str]]  # each with its CSS classes
    sentence: str
    balance: int


@dataclass(frozen=True)
class Timeline:
    above: SideRecord  # whose lead the balance is
    below: SideRecord
    steps: list[Step]
    outline: str  # the balance as an SVG path around the axis


def timeline(record: GameRecord) -> Timeline:
    record = record.swapped() if record.sides[1].me else record
    leads = balances(record.strikes, 0)
    steps = [step(record, event, lead) for event, lead in zip(record.strikes, leads, strict=True)]
    above, below = record.sides
    return Timeline(above, below, steps, outline(leads))


def outline(leads: Sequence[int]) -> str:
    scale = 0.95 * _HALF_HEIGHT / max([20, *map(abs, leads)])
    line = "".join(
        f"V{_HALF_HEIGHT - lead * scale:.0f}H{_WIDTH * number / len(leads):.1f}"
        for number, lead in enumerate(leads, 1)
        if number == len(leads) or lead != leads[number]
    )
    return f"M0 {_HALF_HEIGHT}{line}V{_HALF_HEIGHT}z"


def step(record: GameRecord, event: Event, lead: int) -> Step:
    side = record.sides[event.seat]
    other = record.sides[1 - event.seat]
    if isinstance(event, Rescue):
        sentence = EVENT_SENTENCES["rescue"] % {"name": side.name, "attacker": _name(event.rank)}
        return Step([(event.rank, side.colour or "")], sentence, lead)
    pieces = [
        (event.attacker, "fallen" if event.result.attacker_falls else side.colour or ""),
        (event.defender, "fallen" if event.result.defender_falls else other.colour or ""),
    ]
    names = {
        "name": side.name,
        "attacker": _name(event.attacker),
        "defender": _name(event.defender),
    }
    return Step(pieces, EVENT_SENTENCES[event.result] % names, lead)


def _name(rank: Rank | None) -> str:
    return RANK_NAMES[rank].lower() if rank else _("hidden piece")
