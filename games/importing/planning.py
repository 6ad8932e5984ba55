"""What importing checked files would do to a log. Nothing is written here."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from games.importing.answers import Answers
from games.importing.checking import CheckedFile, CheckedGame, id_key
from games.importing.for_clubs import without_notes
from games.importing.memory import recall
from games.importing.naming import Naming
from games.importing.reading import ReadFile
from games.importing.replacing import Replacement, find_replacement
from games.models import Game, GameQuerySet
from games.services import as_named_here, entered_by_others
from games.source_keys import likeness
from games.wording.imports import words_for
from players.models import Player


@dataclass
class Plan:
    """For one file."""

    file: CheckedFile  # with its players as the log will have them
    games: list[CheckedGame]  # oldest first
    new: list[CheckedGame] = field(default_factory=list)
    already_there: list[CheckedGame] = field(default_factory=list)


@dataclass
class Proposal:
    """For all the files of an import."""

    plans: list[Plan]
    naming: Naming
    replacement: Replacement = field(default_factory=Replacement)
    replaces: bool = False


class KnownGames:
    """The keys of the games that a log has, or had before it emptied its bin."""

    def __init__(self, me: Player, leaving: Collection[int] = ()) -> None:
        log = me.log
        self._dates: dict[str, datetime.date | None] = {}
        games = log.games.filter(is_staged=False)
        for pk, uuid, key, date in games.values_list("pk", "uuid", "source_key", "date"):
            if pk not in leaving:
                # An export names each game by its UUID, and must not add it to its own log again.
                self._dates[key] = self._dates[id_key(str(uuid))] = date
        if log.is_club:
            self._add_copies(me, games)
        self._purged = {
            key
            for uuid, source_key in log.purged_games.values_list("uuid", "source_key")
            for key in (source_key, id_key(str(uuid)))
        }

    def _add_copies(self, me: Player, games: GameQuerySet) -> None:
        """A game that a member sent to the club has the id of their own copy in their export."""
        copies = Game.objects.filter(common_key__in=games.values("common_key")).exclude(log=me.log)
        for uuid, key, date, owner in copies.values_list(
            "uuid", "source_key", "date", "log__owner"
        ):
            self._dates[id_key(str(uuid))] = date
            if owner == me.user_id:
                self._dates.setdefault(key, date)

    def __contains__(self, game: CheckedGame) -> bool:
        keys = (game.source_key, *game.other_keys)
        return any(key in self._dates or key in self._purged for key in keys)

    def add(self, game: CheckedGame) -> None:
        self._dates[game.source_key] = game.record.date

    def has_on_another_date(self, game: CheckedGame) -> bool:
        return self._dates.get(game.source_key, game.record.date) != game.record.date


def propose(me: Player, files: Sequence[ReadFile], answers: Answers) -> Proposal:
    naming = Naming(me, [read.file for read in files], answers)
    memory = recall(me.log)
    named = []
    for read in files:
        remembered = memory.get(read.shape) if read.is_recalled else None
        named.append(naming.apply(read.file, remembered.names if remembered else {}))
    if not answers.brings_notes:
        named = [without_notes(file) for file in named]
    replacement = find_replacement(me, named, is_corrected=answers.corrects_the_reading)
    replaces = bool(replacement.removed) and answers.replaces(by_default=replacement.is_default)
    leaving = {game.pk for game in replacement.removed} if replaces else set()
    plans = _plans(me, named, KnownGames(me, leaving), replacement.kept)
    return Proposal(plans, naming, replacement, replaces)


def propose_plainly(me: Player, files: Sequence[CheckedFile]) -> Proposal:
    """For a command, which remembers no choices and replaces nothing."""
    naming = Naming(me, files, Answers({}))
    named = [naming.apply(file, {}) for file in files]
    return Proposal(_plans(me, named, KnownGames(me), ()), naming)


def _plans(
    me: Player, files: Sequence[CheckedFile], known: KnownGames, kept: Collection[str]
) -> list[Plan]:
    """Also adds warnings to the files' games, where the log gives reason for one."""
    words = words_for(me.log)
    others_games = _entered_in_other_ways(me).with_sides().iterator(500)
    received = {likeness(game.record()) for game in others_games}
    plans = [Plan(file, _oldest_first(file.games)) for file in files]
    for plan in plans:
        for game in plan.games:
            if game in known or game.source_key in kept:
                plan.already_there.append(game)
                if known.has_on_another_date(game):
                    game.warnings.append(str(words.other_date))
            else:
                known.add(game)
                plan.new.append(game)
                if received and likeness(as_named_here(me, game.record)) in received:
                    game.warnings.append(str(words.look_alike))
    return plans


def _entered_in_other_ways(me: Player) -> GameQuerySet:
    """In a club also what the admin has typed in, as on the evening that a sheet is about."""
    games = entered_by_others(me)
    if me.log.is_club:
        games |= me.log.games.counted().filter(imported_by=None)
    return games


def _oldest_first(games: list[CheckedGame]) -> list[CheckedGame]:
    """A file that runs from new to old does so within a day as well."""
    dates = [game.record.date for game in games if game.record.date]
    newest_first = len(set(dates)) > 1 and dates == sorted(dates, reverse=True)
    return games[::-1] if newest_first else games
