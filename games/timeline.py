"""A tracked game's strikes, for listing."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rules import Event, GameRecord, Rank, Rescue
from games.wording.story import chance_text, piece_name
from games.wording.tracker import EVENT_SENTENCES


@dataclass(frozen=True)
class Step:
    at: int  # the move, or the strike's own number where the moves are unknown
    pieces: list[tuple[Rank | None, str]]  # each with its CSS classes
    sentence: str
    chance: str  # of the first side, after it; empty where there is none


def timeline(record: GameRecord, moments: Sequence[int], chances: Sequence[float]) -> list[Step]:
    """`chances` begins before the first strike, or is empty."""
    return [
        Step(
            at=at,
            pieces=_pieces(record, event),
            sentence=event_sentence(record, event),
            chance=chance_text(chances[number]) if chances else "",
        )
        for number, (event, at) in enumerate(zip(record.strikes, moments, strict=True), 1)
    ]


def event_sentence(record: GameRecord, event: Event) -> str:
    name = record.sides[event.seat].name
    if isinstance(event, Rescue):
        return EVENT_SENTENCES["rescue"] % {"name": name, "attacker": piece_name(event.rank)}
    return EVENT_SENTENCES[event.result] % {
        "name": name,
        "attacker": piece_name(event.attacker),
        "defender": piece_name(event.defender),
    }


def _pieces(record: GameRecord, event: Event) -> list[tuple[Rank | None, str]]:
    colour = record.sides[event.seat].colour or ""
    if isinstance(event, Rescue):
        return [(event.rank, colour)]
    other_colour = record.sides[1 - event.seat].colour or ""
    return [
        (event.attacker, "fallen" if event.result.attacker_falls else colour),
        (event.defender, "fallen" if event.result.defender_falls else other_colour),
    ]
