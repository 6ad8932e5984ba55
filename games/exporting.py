"""A log's games as a file, in parts that can be sent as they are made."""

import codecs
from collections.abc import Iterator, Sequence
from itertools import chain

from games.formats.csv_text import write_table
from games.formats.json_files import write_export
from games.formats.sheet_export import ARMY_COLUMNS, COLUMNS, EDITION_COLUMNS, sheet_rows
from games.formats.workbook import stream_workbook
from games.models import GameQuerySet
from games.opponents import known_players
from games.rules import GameRecord
from players.models import Player

FORMATS = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def export(me: Player, games: GameQuerySet, kind: str) -> Iterator[bytes]:
    records = _records(me, games)
    if kind == "xlsx":
        yield from stream_workbook(sheet_rows(records, _columns(games)))
    elif kind == "json":
        yield from (part.encode() for part in write_export(records, _account(me)))
    else:
        yield codecs.BOM_UTF8  # by which Excel recognises UTF-8
        yield from (line.encode() for line in write_table(sheet_rows(records, _columns(games))))


def export_with_clubs(me: Player, in_clubs: Sequence[Player]) -> Iterator[bytes]:
    """As JSON: the user's own games, and those of some clubs that are not among them."""
    own = me.log.games.counted()
    parts = [_records(me, own)]
    included = own
    for player in in_clubs:
        games = player.log.games.counted()
        parts.append(_records(player, games.exclude(common_key__in=included.values("common_key"))))
        included |= games
    yield from (part.encode() for part in write_export(chain(*parts), _account(me)))


def _columns(games: GameQuerySet) -> list[str]:
    """The optional ones only where a game needs them."""
    columns: list[str] = [*COLUMNS]
    if games.filter(sides__army__isnull=False).exists():
        columns += ARMY_COLUMNS
    if games.exclude(edition="").exists():
        columns += EDITION_COLUMNS
    return columns


def _records(me: Player, games: GameQuerySet) -> Iterator[tuple[str, GameRecord]]:
    for game in games.in_order_of_play().with_sides().iterator(500):
        yield str(game.uuid), game.record(me)


def _account(me: Player) -> dict[str, object]:
    fields = ("username", "email", "language", "time_zone", "numbering", "wants_offer_mail")
    players = known_players(me).prefetch_related("spellings")
    clubs = me.user.club_logs().values_list("name", flat=True) if me.user else []
    return {
        "account": {"name": me.name, **{name: getattr(me.user, name) for name in fields}},
        "players": [
            {
                "name": player.name,
                "archived": player.is_archived,
                "has_account": bool(player.user_id),
                "spellings": sorted(spelling.name for spelling in player.spellings.all()),
            }
            for player in players
        ],
        "clubs": list(clubs),
    }
