"""A game as JSON: the one shape that programs outside the site rely on."""

import datetime
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from games.rules import (
    RANKS,
    Army,
    Colour,
    Ending,
    Event,
    GameRecord,
    HouseRule,
    Losses,
    MoveRecord,
    Rank,
    Rescue,
    Result,
    Setup,
    SideRecord,
    Strike,
    StrikeResult,
    WinCondition,
)
from games.rules.board import PIECES, SIZE, Piece, square_name

Value = TypeVar("Value")
_SIDES_READ = 20  # enough to show that a game has too many
_SQUARES = {square_name(square): square for square in range(SIZE * SIZE)}


class BadFieldError(ValueError):
    def __init__(self, field: str) -> None:
        super().__init__(field)
        self.field = field


def game_from_json(game: Any) -> GameRecord:
    """BadFieldError names what is not in shape. Whether the game is possible is for `validate`."""
    return GameRecord(
        sides=_read(game, "sides", lambda sides: tuple(map(_side_from_json, sides[:_SIDES_READ])))
        or (),
        date=_read(game, "date", _date),
        ruleset=_read(game, "ruleset", _key) or "classic",
        house_rules=_read(
            game, "house_rules", lambda keys: frozenset(map(_one_of(HouseRule), keys))
        )
        or frozenset(),
        ending=_read(game, "ending", _one_of(Ending)) or Ending.UNKNOWN,
        moves=_read(game, "moves", _integer),
        minutes=_read(game, "minutes", _integer),
        place=_read(game, "place", _string) or "",
        notes=_read(game, "notes", _string) or "",
        strikes=_read(game, "strikes", events_from_json) or (),
        board=_read(game, "board", _board_from_json),
        win_condition=_read(game, "win_condition", _one_of(WinCondition)),
        flags_agreed=_read(game, "flags_agreed", _integer),
        edition=_read(game, "edition", _string) or "",
        event=_read(game, "event", _string) or "",
        round=_read(game, "round", _integer),
    )


def game_as_json(record: GameRecord) -> dict[str, Any]:
    party = {"win_condition": record.win_condition, "flags_agreed": record.flags_agreed}
    return {
        "date": record.date.isoformat() if record.date else None,
        "ruleset": record.ruleset,
        **({"edition": record.edition} if record.edition else {}),
        "house_rules": sorted(record.house_rules),
        "ending": record.ending,
        "moves": record.moves,
        "minutes": record.minutes,
        "place": record.place or None,
        "event": record.event or None,
        "round": record.round,
        "notes": record.notes or None,
        "sides": [_side(side, record.setup_of(side)) for side in record.sides],
        "strikes": events_as_json(record.strikes) or None,
        "board": _board_as_json(record.board) if record.board else None,
        **(party if record.is_party else {}),
    }


def army_from_json(counts: Any) -> Army:
    return Army(_counts(counts))


def events_as_json(events: Sequence[Event]) -> list[dict[str, Any]]:
    return [
        {"side": event.seat, "rescued": event.rank}
        if isinstance(event, Rescue)
        else {
            "side": event.seat,
            "attacker": event.attacker,
            "defender": event.defender,
            "result": event.result,
        }
        for event in events
    ]


def events_from_json(items: Any) -> tuple[Event, ...]:
    """ValueError if they are not in that shape. Whether they are possible is for `validate`."""
    try:
        return tuple(map(_event, items))
    except (KeyError, TypeError) as error:
        raise ValueError(items) from error


def _event(item: Any) -> Event:
    seat = (0, 1).index(_integer(item["side"]))
    if "rescued" in item:
        return Rescue(seat, Rank(_key(item["rescued"])))
    defender = None if item["defender"] is None else Rank(_key(item["defender"]))
    attacker = Rank(_key(item["attacker"]))
    return Strike(seat, attacker, defender, StrikeResult(_key(item["result"])))


def _side(side: SideRecord, setup: Setup | None) -> dict[str, Any]:
    lost = side.lost
    return {
        "name": side.name,
        "me": side.me,
        "colour": side.colour,
        "result": side.result,
        "lost": None if lost is None else {rank: lost[rank] for rank in RANKS if lost.get(rank)},
        **({} if side.flags_taken is None else {"flags_taken": side.flags_taken}),
        **({} if side.army is None else {"army": dict(side.army)}),
        **({} if setup is None else {"setup": str(setup)}),
    }


def _board_as_json(board: MoveRecord) -> dict[str, Any]:
    pieces = [
        (square_name(at), piece) for at, code in enumerate(board.setup) if (piece := PIECES[code])
    ]
    return {
        **{
            colour: {at: p.rank for at, p in pieces if p.seat == seat}
            for seat, colour in enumerate(Colour)
        },
        "moves": " ".join(
            f"{square_name(source)}-{square_name(target)}" for source, target in board.pairs()
        ),
    }


def _board_from_json(board: Any) -> MoveRecord:
    setup = bytearray(SIZE * SIZE)
    for seat, colour in enumerate(Colour):
        for square, rank in board[colour].items():
            setup[_SQUARES[square]] = PIECES.index(Piece(seat, Rank(_key(rank))))
    moves = (move.partition("-")[::2] for move in board["moves"].split())
    return MoveRecord(bytes(setup), bytes(_SQUARES[square] for move in moves for square in move))


def _side_from_json(side: Any) -> SideRecord:
    if (result := _read(side, "result", _one_of(Result))) is None:
        raise BadFieldError("result")
    return SideRecord(
        name=_read(side, "name", _string) or "",
        result=result,
        colour=_read(side, "colour", _one_of(Colour)),
        lost=_read(side, "lost", _counts),
        me=side.get("me") is True,
        flags_taken=_read(side, "flags_taken", _integer),
        army=_read(side, "army", army_from_json),
        setup=_read(side, "setup", lambda text: Setup.parse(_string(text))),
    )


def _counts(counts: Any) -> Losses:
    return {Rank(rank): _integer(count) for rank, count in counts.items()}


def _read(item: Any, key: str, convert: Callable[[Any], Value]) -> Value | None:
    try:
        return None if item.get(key) is None else convert(item[key])
    except BadFieldError as error:
        raise BadFieldError(f"{key}.{error.field}") from error
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise BadFieldError(key) from error


def _key(value: object) -> str:
    """Such as "flag", in a file that someone has edited also "Flag"."""
    return _string(value).strip().lower()


def _one_of(choices: Callable[[str], Value]) -> Callable[[object], Value]:
    return lambda value: choices(_key(value))


def _date(value: object) -> datetime.date:
    return datetime.date.fromisoformat(_string(value).strip().replace("/", "-"))


def _integer(value: object) -> int:
    if isinstance(value, str) and value.isdecimal():
        return int(value)
    if type(value) is not int:
        raise TypeError(value)
    return value


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value.encode().decode()  # raises on half of an emoji, which no database stores
