"""The set-ups that a user can choose from for a game, and which opponents have seen them."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.models import Game
from games.rules import Army, Setup
from games.setups.library import Entry, Use, library_of
from games.setups.noted import setups_version
from players.caching import derived
from players.models import Player, User
from players.names import name_key

MOST_FOR_AN_ARMY = 12
MOST_ARMIES = 5


class Sighting(NamedTuple):
    """How often one opponent has faced a set-up, its mirror image or a near copy."""

    name: str
    times: int
    last: datetime.date | None


class Offered(NamedTuple):
    name: str
    setup: Setup
    sightings: list[Sighting]

    def seen_by(self, name: str) -> Sighting | None:
        key = name_key(name)
        return next((seen for seen in self.sightings if name_key(seen.name) == key), None)


def offered_by_army(me: Player, game: Game | None = None) -> dict[Army, list[Offered]]:
    """A bounded number, for a form. With a `game`, only what was seen before it counts."""
    user = me.user
    if user is None:
        return {}

    def likeliest() -> dict[Army, list[Offered]]:
        armies = list(entries_by_army(user).items())[:MOST_ARMIES]
        return {army: as_offered(entries[:MOST_FOR_AN_ARMY], me, game) for army, entries in armies}

    if game:
        return likeliest()
    return derived(me.log, "offered set-ups", user.pk, setups_version(user), make=likeliest)


def entries_by_army(user: User) -> dict[Army, list[Entry]]:
    by_army = defaultdict(list)
    for entry in _likeliest_first(library_of(user)):
        by_army[entry.setup.pieces()].append(entry)
    return dict(by_army)


def as_offered(entries: Iterable[Entry], me: Player, game: Game | None) -> list[Offered]:
    """With the opponents named as they are in this player's log."""
    linked = dict(me.log.players.exclude(user=None).values_list("user", "name"))
    return [
        Offered(entry.name, entry.setup, _sightings(_before(game, entry.uses), linked))
        for entry in entries
    ]


def _likeliest_first(entries: Sequence[Entry]) -> list[Entry]:
    """The saved ones, the last played first, and then the others.

    One that was saved last and is still untried leads, since it was made for the next game.
    """
    newest = max((entry.saved.pk for entry in entries if entry.saved), default=0)

    def likelihood(entry: Entry) -> tuple[int, datetime.date, int]:
        if entry.saved is None:
            return 0, datetime.date.min, len(entry.uses)
        if entry.uses:
            return 2, entry.uses[0].date or datetime.date.min, entry.uses[0].game
        return (3 if entry.saved.pk == newest else 1), datetime.date.min, entry.saved.pk

    return sorted(entries, key=likelihood, reverse=True)


def _before(game: Game | None, uses: list[Use]) -> list[Use]:
    if game is None:
        return uses
    place = (game.date or datetime.date.min, game.pk)
    return [
        use
        for use in uses
        if use.common_key != game.common_key and (use.date or datetime.date.min, use.game) < place
    ]


def _sightings(newest_first: Iterable[Use], linked: dict[int, str]) -> list[Sighting]:
    sightings: dict[str, Sighting] = {}
    for use in newest_first:
        name = linked.get(use.opponent.user or 0, use.opponent.name)
        key = name_key(name)
        seen = sightings.get(key, Sighting(name, 0, use.date))
        sightings[key] = seen._replace(times=seen.times + 1)
    return list(sightings.values())
