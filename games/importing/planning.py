"""What importing checked files would do to a log. Nothing is written here."""

import datetime
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games.importing.checking import CheckedFile, CheckedGame, id_key
from games.services import as_named_here, entered_by_others
from games.source_keys import likeness
from players.models import Log, Player
from players.names import MAX_NAME_LENGTH, name_key


@dataclass
class Plan:
    file: CheckedFile
    games: list[CheckedGame]  # oldest first, and with their players as the log will have them
    new: list[CheckedGame] = field(default_factory=list)
    already_there: list[CheckedGame] = field(default_factory=list)


class KnownGames:
    """The keys of the games that a log has, or had before it emptied its bin."""

    def __init__(self, log: Log) -> None:
        self._dates: dict[str, datetime.date | None] = {}
        games = log.games.filter(is_staged=False)
        for uuid, key, date in games.values_list("uuid", "source_key", "date"):
            # An export names each game by its UUID, and so must not add it to its own log again.
            self._dates[key] = self._dates[id_key(str(uuid))] = date
        self._purged = {
            key
            for uuid, source_key in log.purged_games.values_list("uuid", "source_key")
            for key in (source_key, id_key(str(uuid)))
        }

    def __contains__(self, game: CheckedGame) -> bool:
        keys = (game.source_key, *game.other_keys)
        return any(key in self._dates or key in self._purged for key in keys)

    def add(self, game: CheckedGame) -> None:
        self._dates[game.source_key] = game.record.date

    def has_on_another_date(self, game: CheckedGame) -> bool:
        return self._dates.get(game.source_key, game.record.date) != game.record.date


def plan_import(me: Player, files: Sequence[CheckedFile]) -> list[Plan]:
    """Also adds warnings to the files' games, where the log gives reason for one."""
    known = KnownGames(me.log)
    others_games = entered_by_others(me).with_sides().iterator(500)
    received = {likeness(game.record()) for game in others_games}
    plans = [Plan(file, _as_they_are_added(me, file)) for file in files]
    for plan in plans:
        for game in plan.games:
            if game in known:
                plan.already_there.append(game)
                if known.has_on_another_date(game):
                    game.warnings.append(
                        _("Your log has this game under another date, and keeps that.")
                    )
            else:
                known.add(game)
                plan.new.append(game)
                if received and likeness(as_named_here(me, game.record)) in received:
                    game.warnings.append(
                        _("Someone else logged a game like this. If it is the same, delete one.")
                    )
    return plans


def _as_they_are_added(me: Player, file: CheckedFile) -> list[CheckedGame]:
    games = _oldest_first(file.games)
    if not file.names_me:
        return games
    as_guest = functools.cache(functools.partial(_guest_name, me))
    return [_without_namesake(me, game, as_guest) for game in games]


def _oldest_first(games: list[CheckedGame]) -> list[CheckedGame]:
    """A file that runs from new to old does so within a day as well."""
    dates = [game.record.date for game in games if game.record.date]
    newest_first = len(set(dates)) > 1 and dates == sorted(dates, reverse=True)
    return games[::-1] if newest_first else games


def _guest_name(me: Player, name: str) -> str:
    """As an earlier import put it, in whatever language that was."""
    names = []
    for language in (translation.get_language(), *dict(settings.LANGUAGES)):
        with translation.override(language):
            names.append(_("%(name)s (guest)") % {"name": name[: MAX_NAME_LENGTH - 20]})
    return next((n for n in names if me.log.players.filter(key=name_key(n)).exists()), names[0])


def _without_namesake(me: Player, game: CheckedGame, as_guest: Callable[[str], str]) -> CheckedGame:
    """In a file where the user has another name, someone with the user's name is someone else."""
    sides = list(game.record.sides)
    for seat, side in enumerate(sides):
        if not side.me and name_key(side.name) == me.key:
            name = as_guest(side.name)
            if name_key(name) in {name_key(other.name) for other in sides}:
                name += " 2"
            sides[seat] = replace(side, name=name)
            warning = _("%(name)s is your own name here, so this player is kept as %(guest)s.")
            game.warnings.append(warning % {"name": side.name, "guest": name})
            game = replace(game, record=replace(game.record, sides=tuple(sides)))
    return game
