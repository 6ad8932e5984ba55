"""An import is whole or absent, without holding the database for its whole length.

Its games are written in small transactions, marked as staged so that nothing counts them, and one
last update lets them all count at once.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.changes import record_saved
from games.importing.checking import CheckedFile, CheckedGame
from games.importing.planning import Plan
from games.models import Game, Import
from games.services import (
    ImpossibleGameError,
    as_named_here,
    change_game,
    claim_games,
    stage_games,
)
from games.source_keys import source_key
from players.models import Player

CHUNK = 500


class SupersededError(Exception):
    """Another import into the same log was started, and has cleared this one away."""


def run_import(*, me: Player, job: Import, plans: Sequence[Plan], again: bool = False) -> int:
    """How many games were added. With `again`, also those that the log has already."""
    games = [game for plan in plans for game in plan.new]
    if again:
        known = enumerate(game for plan in plans for game in plan.already_there)
        games += [
            replace(g, source_key=source_key("again", job.uuid, n), identity="") for n, g in known
        ]
    # One that was killed has left its games behind, and their keys are in the way.
    me.log.imports.filter(state=Import.State.RUNNING).exclude(pk=job.pk).update(
        state=Import.State.DRAFT
    )
    _clear(me.log.games.filter(is_staged=True))
    Import.objects.filter(pk=job.pk).update(
        state=Import.State.RUNNING, total=len(games), written=0, touched_at=timezone.now()
    )
    for start in range(0, len(games), CHUNK):
        chunk = [(g.source_key, g.identity, g.record) for g in games[start : start + CHUNK]]
        stage_games(
            me=me,
            job=job,
            entries=chunk,
            first=partial(_still_running, job, written=start + len(chunk)),
        )
    with transaction.atomic():
        me.log.begin_write()
        _still_running(job, state=Import.State.DONE)
        job.games.update(is_staged=False)
        job.files.all().delete()
        for plan in plans if not again else ():
            _claim(me, plan.file, plan.already_there)
        # Not by way of `job.games`, which would fetch each game's deferred import by itself.
        added = list(Game.objects.filter(imported_by=job).only("pk"))
        record_saved(me.log, [game.pk for game in added])
    return len(games)


def undo_import(*, job: Import) -> None:
    """For good, and so that the same files can be brought again."""
    with transaction.atomic():
        job.log.begin_write()
        job.games.update(is_staged=True, source_key="")
        Import.objects.filter(pk=job.pk).update(state=Import.State.UNDONE)
    _clear(job.games.all())


def forget_imports(jobs: Iterable[Import]) -> None:
    """Unfinished ones, with their files and whatever games they had staged."""
    for job in jobs:
        _clear(job.games.filter(is_staged=True))
        job.delete()


def _still_running(job: Import, **changes: object) -> None:
    running = Import.objects.filter(pk=job.pk, state=Import.State.RUNNING)
    if not running.update(touched_at=timezone.now(), **changes):
        raise SupersededError


def _clear(games: QuerySet[Game]) -> None:
    while keys := list(games.values_list("pk", flat=True)[:CHUNK]):
        Game.objects.filter(pk__in=keys).delete()


def _claim(me: Player, file: CheckedFile, games: Sequence[CheckedGame]) -> None:
    """Importing again with the right name for oneself mends an import that lacked it."""
    for game in games:
        if game.record.board and _reseat(me, game, names_opponent=file.names_opponent):
            file.remarks.append(_("Your log had this game with other players, and is put right."))
    name = next((side.name for game in games for side in game.record.sides if side.me), None)
    if name and (count := claim_games(me=me, name=name, source_keys={g.source_key for g in games})):
        remark = ngettext(
            "%(count)d game that was kept under %(name)s is now yours.",
            "%(count)d games that were kept under %(name)s are now yours.",
            count,
        )
        file.remarks.append(remark % {"count": count, "name": name})


def _reseat(me: Player, game: CheckedGame, *, names_opponent: bool) -> bool:
    """A move record says everything but who played, so that may be said again."""
    stored = Game.objects.counted().filter(log=me.log, source_key=game.source_key).first()
    if not stored or not any(side.me for side in game.record.sides):
        return False
    before, said = stored.record(me).red_first(), as_named_here(me, game.record)
    pairs = list(zip(before.sides, said.sides, strict=True))
    if all(old.me == new.me and (old.name == new.name or not names_opponent) for old, new in pairs):
        return False
    after = replace(
        before, sides=tuple(replace(old, name=new.name, me=new.me) for old, new in pairs)
    )
    with suppress(ImpossibleGameError):
        change_game(me=me, game=stored, record=after, version=stored.version)
        return True
    return False
