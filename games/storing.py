"""A record as rows. Only `games.services` calls this, with records that it has validated."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games.models import Game, Side
from games.rules import Fault, GameRecord, Problem
from games.rules.packing import pack_army, pack_events, pack_losses
from games.setups.noted import insert_setups
from players.faces import free_colours
from players.models import Log, Player
from players.names import name_key
from players.spellings import resolve_names


class ImpossibleGameError(Exception):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems


def columns_of(record: GameRecord) -> dict[str, Any]:
    return {
        "date": record.date,
        "ruleset": record.ruleset,
        "edition": record.edition,
        "house_rules": " ".join(sorted(record.house_rules)),
        "ending": record.ending,
        "moves": record.moves,
        "minutes": record.minutes,
        "place": record.place,
        "event": record.event,
        "round": record.round,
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
    players = _player_ids(log, records, known)
    Game.objects.bulk_create(games)
    _insert_sides(games, records, players)
    insert_setups(games, records)


def replace_sides(log: Log, game: Game, record: GameRecord) -> None:
    players = _player_ids(log, [record], known=())
    Side.objects.filter(game=game).delete()
    _insert_sides([game], [record], players)


def _insert_sides(
    games: Sequence[Game], records: Sequence[GameRecord], players: Mapping[str, int]
) -> None:
    Side.objects.bulk_create(
        Side(
            game=game,
            seat=seat,
            player_id=players[side.name],
            result=side.result,
            colour=side.colour or "",
            lost=pack_losses(side.lost),
            flags_taken=side.flags_taken,
            army=pack_army(side.army),
        )
        for game, record in zip(games, records, strict=True)
        for seat, side in enumerate(record.sides)
    )


def _player_ids(log: Log, records: Sequence[GameRecord], known: Iterable[Player]) -> dict[str, int]:
    """Each name's player. A name that is new to the log becomes a guest, as first spelled."""
    names = dict.fromkeys(side.name for record in records for side in record.sides)
    keys = {name: name_key(name) for name in names}
    players = {player.key: player for player in known}
    resolved = resolve_names(log, [name for name, key in keys.items() if key not in players])
    for record in records:
        _refuse_one_player_twice(record, resolved)
    players |= {keys[name]: player for name, player in resolved.items()}
    guests: dict[str, Player] = {}
    for name, key in keys.items():
        if key not in players:
            guests.setdefault(key, Player(log=log, name=name, key=key))
    # No query is made unless there is a guest.
    for guest, colour in zip(guests.values(), free_colours(log), strict=False):
        guest.face_colour = colour
    players |= {guest.key: guest for guest in Player.objects.bulk_create(guests.values())}
    return {name: players[key].pk for name, key in keys.items()}


def _refuse_one_player_twice(record: GameRecord, players: Mapping[str, Player]) -> None:
    """Two names can be spellings of one player, which only the locked log can tell for sure."""
    seated = set()
    for seat, side in enumerate(record.sides):
        if player := players.get(side.name):
            if player.pk in seated:
                problem = Problem(Fault.SAME_PLAYER, "name", seat, {"name": player.name})
                raise ImpossibleGameError([problem])
            seated.add(player.pk)
