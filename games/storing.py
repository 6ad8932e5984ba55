"""A record as rows. Only `games.services` calls this, with records that it has validated."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.models import Game, Side
from games.rules import GameRecord
from games.rules.packing import pack_events, pack_losses
from jobs.batches import ROWS_A_STEP, in_batches
from players.models import Log, Player
from players.names import name_key


def columns_of(record: GameRecord) -> dict[str, Any]:
    return {
        "date": record.date,
        "ruleset": record.ruleset,
        "house_rules": " ".join(sorted(record.house_rules)),
        "ending": record.ending,
        "moves": record.moves,
        "minutes": record.minutes,
        "place": record.place,
        "notes": record.notes,
        "strikes": pack_events(record.strikes),
        "setup": record.board.setup if record.board else b"",
        "played_moves": record.board.moves if record.board else b"",
        "win_condition": record.win_condition or "",
        "flags_agreed": record.flags_agreed,
    }


def insert_games(
    log: Log, games: Sequence[Game], records: Sequence[GameRecord], known: Iterable[Player] = ()
) -> None:
    """`known` are players of the log that need not be looked up."""
    Game.objects.bulk_create(games)
    insert_sides(log, games, records, known)


def insert_sides(
    log: Log, games: Sequence[Game], records: Sequence[GameRecord], known: Iterable[Player] = ()
) -> None:
    players = _player_ids(log, [side.name for record in records for side in record.sides], known)
    Side.objects.bulk_create(
        Side(
            game=game,
            seat=seat,
            player_id=players[side.name],
            result=side.result,
            colour=side.colour or "",
            lost=pack_losses(side.lost),
            flags_taken=side.flags_taken,
        )
        for game, record in zip(games, records, strict=True)
        for seat, side in enumerate(record.sides)
    )


def _player_ids(log: Log, names: Sequence[str], known: Iterable[Player]) -> dict[str, int]:
    """Each name's player. A name that is new to the log becomes a guest, as first spelled."""
    keys = {name: name_key(name) for name in dict.fromkeys(names)}
    ids = {player.key: player.pk for player in known}
    for batch in in_batches([key for key in keys.values() if key not in ids], ROWS_A_STEP):
        ids.update(log.players.filter(key__in=batch).values_list("key", "pk"))
    guests: dict[str, Player] = {}
    for name, key in keys.items():
        if key not in ids:
            guests.setdefault(key, Player(log=log, name=name, key=key))
    ids |= {guest.key: guest.pk for guest in Player.objects.bulk_create(guests.values())}
    return {name: ids[key] for name, key in keys.items()}
