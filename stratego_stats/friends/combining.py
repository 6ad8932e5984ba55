"""Making one record of two accounts of a game."""

from dataclasses import replace

from games.rules import Ending, GameRecord


def seated_like(record: GameRecord, model: GameRecord) -> GameRecord:
    is_reversed = len(record.sides) == 2 and record.sides[0].name != model.sides[0].name
    return record.swapped() if is_reversed else record


def with_own_moves(record: GameRecord, own: GameRecord) -> GameRecord:
    return replace(record, strikes=record.strikes or own.strikes, board=own.board)


def fuller(own: GameRecord, other: GameRecord) -> GameRecord:
    """One's own account, with what it leaves open taken from the other."""
    other = seated_like(other, own)
    theirs = {side.name: side for side in other.sides}
    sides = tuple(
        replace(
            side,
            colour=side.colour or theirs[side.name].colour,
            lost=theirs[side.name].lost if side.lost is None else side.lost,
        )
        for side in own.sides
    )
    return replace(
        own,
        sides=sides,
        date=own.date or other.date,
        house_rules=own.house_rules or other.house_rules,
        ending=other.ending if own.ending is Ending.UNKNOWN else own.ending,
        moves=other.moves if own.moves is None else own.moves,
        minutes=other.minutes if own.minutes is None else own.minutes,
        strikes=own.strikes or other.strikes,
    )
