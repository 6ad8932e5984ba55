"""The tournaments in an import's files, with the games and names that the club has for them."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.formats.entries import Bye
from games.formats.event_json import EventRecord, TableRecord
from games.importing.checking import CheckedFile, CheckedGame, id_key
from games.importing.planning import Proposal
from games.models import Side
from games.rules import Colour, Result
from players.models import Player
from players.names import name_key
from stratego_stats.tournaments.past.occasions import (
    Occasion,
    Row,
    occasion_for_a_bye,
    occasions_of,
)


class _StoredSide(NamedTuple):
    name: str
    result: Result
    colour: Colour | None


def occasions_in(me: Player, proposal: Proposal) -> list[Occasion]:
    """The same before the import's games are stored and after, but for `Row.game`."""
    files = [plan.file for plan in proposal.plans]
    if not any(map(_has_events, files)):
        return []
    club = _Club(me, proposal)
    return [*_from_exports(club, files), *_from_sheets(club, proposal)]


def _has_events(file: CheckedFile) -> bool:
    if file.events is not None:
        return bool(file.events)
    return any(game.record.event for game in file.games)


class _Club:
    def __init__(self, me: Player, proposal: Proposal) -> None:
        self._me = me
        self._names = dict(me.log.players.values_list("key", "name"))
        self._new = {game.source_key for plan in proposal.plans for game in plan.new}
        self._given: set[int | str] = set()
        self._kept = proposal.replacement.kept
        removed = {game.pk for game in proposal.replacement.removed if proposal.replaces}

        self._games: dict[str, int] = {}  # by each key under which a file may have them
        self._events: dict[int, int | None] = {}
        games = me.log.games.counted()
        for pk, uuid, key, event in games.values_list(
            "pk", "uuid", "source_key", "pairing__round__event"
        ):
            if pk not in removed:
                self._games[key] = self._games[id_key(str(uuid))] = pk
                self._events[pk] = event
        self._games.pop("", None)

        self._sides: dict[int, list[_StoredSide]] = defaultdict(list)
        sides = Side.objects.filter(game__in=games)
        for game, name, result, colour in sides.values_list(
            "game", "player__name", "result", "colour"
        ):
            side = _StoredSide(name, Result(result), Colour(colour) if colour else None)
            self._sides[game].append(side)

    def name(self, name: str) -> str:
        """One spelling for each player, also for those whom the club does not have yet."""
        return self._names.setdefault(name_key(name), name)

    def row(self, game: CheckedGame, number: int) -> Row | None:
        """As the club has the game, which may have been edited. None if it was deleted there.

        Also None the second time, since two files may have one game and it fits one table.
        """
        record = game.record
        stored = self._stored(game)
        if (stored or game.source_key) in self._given:
            return None
        self._given.add(stored or game.source_key)
        if stored:
            sides = self._sides[stored]
        elif game.source_key in self._new:
            sides = [
                _StoredSide(self._me.name if s.me else self.name(s.name), s.result, s.colour)
                for s in record.sides
            ]
        else:
            return None
        if len(sides) != 2:
            return None
        red, blue = sides[::-1] if sides[0].colour is Colour.BLUE else sides
        return Row(
            round=number,
            red=red.name,
            blue=blue.name,
            result=red.result,
            date=record.date,
            game=stored,
            event=self._events.get(stored or 0),
            rules=(record.ruleset, " ".join(sorted(record.house_rules))),
        )

    def _stored(self, game: CheckedGame) -> int | None:
        keys = [game.source_key, *game.other_keys]
        if kept := self._kept.get(game.source_key):
            return kept.pk if kept.pk in self._events else None
        return next((self._games[key] for key in keys if key in self._games), None)


def _from_sheets(club: _Club, proposal: Proposal) -> Iterator[Occasion]:
    """And from any other file that names events on its games, but does not describe them."""
    plans = [plan for plan in proposal.plans if plan.file.events is None]
    names: dict[str, str] = {}
    games: dict[str, list[Row]] = defaultdict(list)
    for game in (game for plan in plans for game in plan.games):
        record = game.record
        if record.event and (row := club.row(game, record.round or 0)):
            names.setdefault(name_key(record.event), record.event)
            games[name_key(record.event)].append(row)
    byes: dict[str, list[Bye]] = defaultdict(list)
    for plan in plans:
        for bye in plan.file.byes:
            byes[name_key(bye.event)].append(bye)

    for key, name in names.items():
        occasions = occasions_of(name, [row for row in games[key] if row.round]) or [Occasion(name)]
        for day in (row.date for row in games[key] if not row.round):
            nearest = min(occasions, key=lambda occasion: occasion.days_from(day))
            nearest.without_a_round += 1
        for bye in byes[key]:
            _add_bye(club, occasions, bye)
        yield from occasions


def _add_bye(club: _Club, occasions: Sequence[Occasion], bye: Bye) -> None:
    row = Row(bye.round, club.name(bye.player), None, date=bye.date)
    if occasion := occasion_for_a_bye(occasions, row):
        if bye.is_won:
            occasion.add([row])
        else:
            occasion.missed.append(row)


def _from_exports(club: _Club, files: Sequence[CheckedFile]) -> Iterator[Occasion]:
    """Of an event that several exports have, the one with the most games speaks."""
    seen: set[tuple[str, datetime.date | None]] = set()
    for file in sorted(files, key=lambda file: len(file.games), reverse=True):
        records = [e for e in file.events or () if (e.name, e.first_day) not in seen]
        seen.update((record.name, record.first_day) for record in records)
        yield from _from_an_export(club, file, records)


def _from_an_export(
    club: _Club, file: CheckedFile, records: Sequence[EventRecord]
) -> Iterator[Occasion]:
    games = {game.identity: game for game in reversed(file.games)}
    for record in (event.renamed(club.name) for event in records):
        occasion = Occasion(record.name, record)
        occasion.add(
            _recorded_row(club, number, table, games.get(table.game) if table.game else None)
            for number, tables in enumerate(record.rounds, 1)
            for table in tables
        )
        occasion.days = {day for day in (record.first_day, record.last_day) if day}
        yield occasion


def _recorded_row(club: _Club, number: int, table: TableRecord, game: CheckedGame | None) -> Row:
    played = club.row(game, number) if game else None
    if played is None:
        return Row(number, table.red, table.blue, table=table.table)
    return played.with_red(table.red)._replace(table=table.table)
