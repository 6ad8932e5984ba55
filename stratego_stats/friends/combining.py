"""Making one record of two accounts of a game."""

from collections.abc import Iterator
from dataclasses import replace

from games.rules import Ending, GameRecord


def seated_like(record: GameRecord, model: GameRecord) -> GameRecord:
    is_reversed = len(record.sides) == 2 and record.sides[0].name != model.sides[0].name
    return record.swapped() if is_reversed else record


def with_own_moves(record: GameRecord, own: GameRecord) -> GameRecord:
    return replace(record, strikes=record.strikes or own.strikes, board=own.board)


def with_own_event(record: GameRecord, own: GameRecord) -> GameRecord:
    """One's own event and round stand. The record's round is of use only for the same event."""
    if own.event and own.event != record.event:
        return replace(record, event=own.event, round=own.round)
    return replace(record, round=record.round if own.round is None else own.round)


def fuller(own: GameRecord, other: GameRecord) -> GameRecord:
    """One's own account, with what it leaves open taken from the other."""
    other = seated_like(other, own)
    theirs = {side.name: side for side in other.sides}
    is_same_ruleset = own.ruleset == other.ruleset
    sides = tuple(
        replace(
            side,
            colour=side.colour or theirs[side.name].colour,
            lost=theirs[side.name].lost if side.lost is None else side.lost,
            army=side.army or (theirs[side.name].army if is_same_ruleset else None),
        )
        for side in own.sides
    )
    occasion = with_own_event(other, own)
    return replace(
        own,
        sides=sides,
        date=own.date or other.date,
        edition=own.edition or (other.edition if is_same_ruleset else ""),
        house_rules=own.house_rules or other.house_rules,
        ending=other.ending if own.ending is Ending.UNKNOWN else own.ending,
        moves=other.moves if own.moves is None else own.moves,
        minutes=other.minutes if own.minutes is None else own.minutes,
        strikes=own.strikes or other.strikes,
        event=occasion.event,
        round=occasion.round,
    )


def combinations(kept: GameRecord, spare: GameRecord) -> Iterator[GameRecord]:
    """Ways to make one of two games in one log, the fullest first. Not each is a possible game."""
    notes = "\n\n".join(dict.fromkeys(filter(None, [kept.notes, spare.notes])))
    place = kept.place or spare.place
    occasion = with_own_event(spare, kept)
    records = [kept]
    if results_of(kept).keys() == results_of(spare).keys():
        records.insert(0, fuller(kept, spare))
    if results_of(kept) == results_of(spare):
        from_the_spare = fuller(seated_like(spare, kept), kept)
        has_the_moves = (bool(spare.board), bool(spare.strikes)) > (
            bool(kept.board),
            bool(kept.strikes),
        )
        records.insert(0 if has_the_moves else 1, from_the_spare)
    for record in records:
        combined = replace(record, date=kept.date, place=place, notes=notes)
        yield replace(combined, event=occasion.event, round=occasion.round)


def results_of(record: GameRecord) -> dict[str, str]:
    return {side.name: side.result for side in record.sides}
