"""A user's library: the set-ups that they saved, and those that they played, with their games."""

import datetime
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, Q
from django.urls import reverse

from games.models import Game, SavedSetup, Side
from games.rules import Result, Setup
from games.rules.setup_groups import either_way, group_setups
from games.setups.noted import known_setups, setups_version
from games.wording.setup_traits import short_name
from players.caching import derived, remembered
from players.models import Player, User


class Opponent(NamedTuple):
    name: str
    key: str  # `name_key` of the name
    user: int | None
    player: int  # in the log of that game

    @property
    def identity(self) -> int | str:
        """The same in each of the user's logs."""
        return self.user or self.key


class Use(NamedTuple):
    """One game in which the user played a set-up."""

    game: int  # of its copies, the one in their own log if there is one
    game_uuid: UUID
    common_key: UUID
    date: datetime.date | None
    opponent: Opponent
    result: Result
    setup: Setup  # as it was played


@dataclass
class Entry:
    """A saved set-up, or a group of like ones that were played and have no name yet."""

    setup: Setup
    saved: SavedSetup | None = None
    uses: list[Use] = field(default_factory=list)  # the newest first
    number: int = 1  # among the groups that would have the same name

    @property
    def name(self) -> str:
        if self.saved:
            return self.saved.name
        name = short_name(self.setup)
        return name if self.number == 1 else f"{name} #{self.number}"

    @property
    def url(self) -> str:
        return self._address("saved_setup", "played_setup")

    @property
    def large_url(self) -> str:
        return self._address("lay_out_saved", "lay_out_played")

    @property
    def vary_url(self) -> str:
        return self._address("vary_saved", "vary_played")

    @property
    def first_exact_use(self) -> Use:
        """Of a group, which always has one."""
        return next(use for use in reversed(self.uses) if use.setup == self.setup)

    def was_played_in(self, game: Game) -> bool:
        return any(use.common_key == game.common_key for use in self.uses)

    def _address(self, saved_route: str, played_route: str) -> str:
        """A group's names one of its games, so that no square is in a browser's history."""
        if self.saved:
            return reverse(saved_route, args=[self.saved.uuid])
        return reverse(played_route, args=[self.first_exact_use.game_uuid])


def library_of(user: User) -> list[Entry]:
    """The saved ones and then the groups, each with the most played first."""
    key = ("set-up library", user.pk, setups_version(user))
    return derived(user.own_log, *key, make=lambda: _entries(user))


def entry_of_game(user: User, game: Game) -> Entry | None:
    """What the user played in this game, in whichever log it is."""
    return next((entry for entry in library_of(user) if entry.was_played_in(game)), None)


def _entries(user: User) -> list[Entry]:
    saved = [Entry(saved.setup, saved) for saved in SavedSetup.objects.filter(log__owner=user)]
    # Where two have the same squares, present ones count before earlier ones, and then the oldest.
    versions = [(entry.setup, entry) for entry in saved]
    for entry in saved:
        earlier = entry.saved.earlier_squares if entry.saved else []
        versions += [(Setup(squares), entry) for squares in earlier]
    entry_of: dict[str, Entry] = {}
    for setup, entry in versions:
        entry_of.setdefault(either_way(setup), entry)

    uses = _uses(user)
    # The oldest first, so that a group keeps its picture until another of it is played more.
    played = [use.setup for use in reversed(uses)]
    heads = _heads(played, saved=[setup for setup, _ in versions])
    groups = []
    for use in uses:
        head = heads[use.setup]
        key = either_way(head)
        if key not in entry_of:
            entry_of[key] = Entry(head)
            groups.append(entry_of[key])
        entry_of[key].uses.append(use)
    _number_namesakes(groups)
    return [*_most_played_first(saved[::-1]), *_most_played_first(groups)]


def _number_namesakes(groups: list[Entry]) -> None:
    """In the order in which they were first played, so that a new group renames no other."""
    named: Counter[str] = Counter()
    for group in sorted(groups, key=lambda group: _when(group.uses[-1])):
        name = short_name(group.setup)
        named[name] += 1
        group.number = named[name]


def _when(use: Use) -> tuple[datetime.date, int]:
    return use.date or datetime.date.min, use.game


def _heads(played: list[Setup], saved: list[Setup]) -> dict[Setup, Setup]:
    """Grouping is the slow step, and most writes to a log change nothing that goes into it."""
    key = ([setup.squares for setup in played], [setup.squares for setup in saved])
    return remembered("set-up groups", key, make=lambda: group_setups(played, saved))


def _most_played_first(entries: list[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: -len(entry.uses))


def _uses(user: User) -> list[Use]:
    """From all of the user's logs, each game once, the newest first."""
    players = user.players.filter(log__memberships__user=user)
    uses: list[Use] = []
    for me in players.order_by(F("log__owner").asc(nulls_last=True), "log"):
        copied = {use.common_key for use in uses}
        uses += [use for use in _uses_in_log(user, me) if use.common_key not in copied]
    return sorted(uses, key=_when, reverse=True)


def _uses_in_log(user: User, me: Player) -> Iterator[Use]:
    is_noted = Q(common_key__in=user.noted_setups.values("game__common_key"))
    games = Game.objects.counted().filter(is_noted | ~Q(setup=b""), log=me.log_id, sides__player=me)
    setups = known_setups(user, games)
    if not setups:
        return
    # A game on a board has two sides, so the opponent's row gives the user's seat and result too.
    rows = (
        Side.objects.filter(game__in=games)
        .exclude(player=me)
        .values_list(
            *("game", "game__uuid", "game__common_key", "game__date"),
            *("seat", "result", "player", "player__name", "player__key", "player__user"),
            named=True,
        )
    )
    for row in rows:
        own = setups[row.game][1 - row.seat] if row.game in setups else None
        if own and own.is_complete:
            yield Use(
                game=row.game,
                game_uuid=row.game__uuid,
                common_key=row.game__common_key,
                date=row.game__date,
                opponent=Opponent(row.player__name, row.player__key, row.player__user, row.player),
                result=Result(row.result).opposite,
                setup=own,
            )
