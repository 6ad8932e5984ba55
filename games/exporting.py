"""A log's games as a file, in parts that can be sent as they are made."""

import codecs
from collections.abc import Iterator

from games.formats.csv_text import write_table
from games.formats.json_files import write_export
from games.formats.sheet_export import sheet_rows
from games.formats.workbook import stream_workbook
from games.models import GameQuerySet
from games.opponents import known_players
from players.models import Player

FORMATS = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def export(me: Player, games: GameQuerySet, kind: str) -> Iterator[bytes]:
    ordered = games.in_order_of_play().with_sides().iterator(500)
    records = ((str(game.uuid), game.record(me)) for game in ordered)
    if kind == "xlsx":
        yield from stream_workbook(sheet_rows(records))
    elif kind == "json":
        yield from (part.encode() for part in write_export(records, _account(me)))
    else:
        yield codecs.BOM_UTF8  # by which Excel recognises UTF-8
        yield from (line.encode() for line in write_table(sheet_rows(records)))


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
