"""What importing checked files would do to a log. Nothing is written here."""

import datetime
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games.importing.checking import CheckedFile, CheckedGame, id_key
from games.rules import GameRecord
from games.services import as_named_here, entered_by_others
from games.source_keys import likeness
from players.models import Player
from players.names import MAX_NAME_LENGTH, name_key


@dataclass
class Plan:
    file: CheckedFile
    new: list[CheckedGame] = field(default_factory=list)  # oldest first
    already_there: list[CheckedGame] = field(default_factory=list)


def plan_import(me: Player, files: Sequence[CheckedFile]) -> list[Plan]:
    known: dict[str, datetime.date | None] = {}
    for uuid, key, date in me.log.games.filter(is_staged=False).values_list(
        "uuid", "source_key", "date"
    ):
        # An export names each game by its UUID, and so must not add it to its own log again.
        known[key] = known[id_key(str(uuid))] = date
    purged = {
        key
        for uuid, source in me.log.purged_games.values_list("uuid", "source_key")
        for key in (source, id_key(str(uuid)))
    }
    received = {likeness(game.record()) for game in entered_by_others(me).with_sides()}
    as_guest = functools.cache(functools.partial(_guest_name, me))
    plans = [Plan(file) for file in files]
    for plan in plans:
        names_me = plan.file.names_me
        for game in _oldest_first(plan.file.games):
            date = game.record.date
            if any(key in known or key in purged for key in (game.source_key, *game.other_keys)):
                plan.already_there.append(game)
                if known.get(game.source_key, date) != date:
                    game.warnings.append(
                        _("Your log has this game under another date, and keeps that.")
                    )
                continue
            known[game.source_key] = date
            plan.new.append(
                replace(game, record=_without_namesake(me, game, as_guest)) if names_me else game
            )
            if received and likeness(as_named_here(me, game.record)) in received:
                game.warnings.append(
                    _("Someone else logged a game like this. If it is the same, delete one.")
                )
    return plans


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


def _without_namesake(me: Player, game: CheckedGame, as_guest: Callable[[str], str]) -> GameRecord:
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
    return replace(game.record, sides=tuple(sides))
