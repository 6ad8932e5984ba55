"""A log's games as a file, in parts that can be sent as they are made."""

import codecs
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from django.db.models import Q
from django.utils import timezone

from games.exporting_pictures import pictures_of
from games.formats.army_json import named_army_as_json
from games.formats.csv_text import write_table
from games.formats.event_json import event_as_json
from games.formats.full_export import write_full_export
from games.formats.json_files import write_export
from games.formats.library_json import Library, NamedSetup, NoteOnPlayer, library_as_json
from games.formats.sheet_export import (
    ARMY_COLUMNS,
    COLUMNS,
    EDITION_COLUMNS,
    EVENT_COLUMNS,
    SETUP_COLUMNS,
    sheet_rows,
)
from games.formats.workbook import stream_workbook
from games.models import GameQuerySet, Photo
from games.opponents import known_players
from games.player_notes import notes_of
from games.rules import GameRecord, Setup
from games.setups.noted import known_setups, records_with_setups
from games.tournaments import tournaments
from players.models import Player

GAMES_AT_ONCE = 500
FORMATS = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


def export(me: Player, games: GameQuerySet, kind: str) -> Iterator[bytes]:
    records = _records(me, games, with_typed_setups=not me.log.is_club)
    if kind == "xlsx":
        yield from stream_workbook(sheet_rows(records, _columns(me, games)))
    elif kind == "zip":
        pictures = pictures_of({me: games}, Photo.objects.filter(game__in=games))
        yield from write_full_export(export(me, games, "json"), pictures, timezone.localtime())
    elif kind == "json":
        rest = _account(me) | _events(me, games)
        yield from (part.encode() for part in write_export(records, rest))
    else:
        yield codecs.BOM_UTF8  # by which Excel recognises UTF-8
        yield from (line.encode() for line in write_table(sheet_rows(records, _columns(me, games))))


def export_with_clubs(me: Player, in_clubs: Sequence[Player]) -> Iterator[bytes]:
    """In full: the user's own games, and those of some clubs that are not among them.

    It has the photos in these logs, and those that the user added to the same games elsewhere.
    """
    exported = _each_game_once(me, in_clubs)
    records = chain.from_iterable(
        _records(player, games, with_typed_setups=True) for player, games in exported.items()
    )
    as_json = (part.encode() for part in write_export(records, _account(me)))
    logs = [player.log_id for player in exported]
    photos = Photo.objects.filter(
        Q(game__log__in=logs) | Q(added_by=me.user_id), game__deleted_at=None
    )
    return write_full_export(as_json, pictures_of(exported, photos), timezone.localtime())


def _each_game_once(me: Player, in_clubs: Sequence[Player]) -> dict[Player, GameQuerySet]:
    included = me.log.games.counted()
    parts = {me: included}
    for player in in_clubs:
        games = player.log.games.counted()
        parts[player] = games.exclude(common_key__in=included.values("common_key"))
        included |= games
    return parts


def _columns(me: Player, games: GameQuerySet) -> list[str]:
    """The optional ones only where a game needs them."""
    columns: list[str] = [*COLUMNS]
    if games.filter(sides__army__isnull=False).exists():
        columns += ARMY_COLUMNS
    if _has_setups(me, games):
        columns += SETUP_COLUMNS
    if games.exclude(edition="").exists():
        columns += EDITION_COLUMNS
    if games.exclude(event="", round=None).exists():
        columns += EVENT_COLUMNS
    return columns


def _has_setups(me: Player, games: GameQuerySet) -> bool:
    if me.user is None or me.log.is_club:
        return games.exclude(setup=b"").exists()
    return bool(known_setups(me.user, games))


def _records(
    me: Player, games: GameQuerySet, *, with_typed_setups: bool
) -> Iterator[tuple[str, GameRecord]]:
    all_games = games.in_order_of_play().with_sides().iterator(GAMES_AT_ONCE)
    while batch := list(islice(all_games, GAMES_AT_ONCE)):
        if with_typed_setups:
            records = records_with_setups(batch, me)
        else:
            records = [game.record(me) for game in batch]
        for game, record in zip(batch, records, strict=True):
            yield str(game.uuid), record


def _account(me: Player) -> dict[str, object]:
    players = known_players(me).prefetch_related("spellings")
    return {
        **_whose(me),
        "players": [
            {
                "name": player.name,
                "archived": player.is_archived,
                "has_account": bool(player.user_id),
                "spellings": sorted(spelling.name for spelling in player.spellings.all()),
            }
            for player in players
        ],
        "armies": [named_army_as_json(saved.named) for saved in me.log.saved_armies.all()],
        **library_as_json(_library(me)),
    }


def _events(me: Player, games: GameQuerySet) -> dict[str, object]:
    if not me.log.is_club:
        return {}
    events = tournaments().export_events(me.log, games)
    return {"events": [event_as_json(event) for event in events]}


def _whose(me: Player) -> dict[str, object]:
    """A club's export says nothing of the admin who made it."""
    if me.user is None or me.log.is_club:
        return {"club": {"name": me.log.name}}
    fields = ("username", "email", "language", "time_zone", "numbering", "wants_offer_mail")
    return {
        "account": {"name": me.name, **{name: getattr(me.user, name) for name in fields}},
        "clubs": list(me.user.club_logs().values_list("name", flat=True)),
    }


def _library(me: Player) -> Library:
    """A club's export may be passed around, so only that of the user's own log has this."""
    if me.user is None or me.log.is_club:
        return Library()
    setups = [
        NamedSetup(saved.name, saved.setup, saved.notes, list(map(Setup, saved.earlier_squares)))
        for saved in me.log.saved_setups.all()
    ]
    notes = [NoteOnPlayer(note.player.name, note.text) for note in notes_of(me.user)]
    return Library(setups, notes)
