"""What a user does with an import. The work itself is in `jobs`."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone

from games.importing.jobs import AddGamesByCommand
from games.importing.planning import Plan
from games.importing.preview import changes_nothing
from games.models import Import
from jobs.attempts import Attempt
from jobs.batches import batches_of
from jobs.models import Job
from jobs.services import SMALL, create_job, finish_jobs_before, start_job
from players.models import Log, User
from players.writing import writing

DRAFTS_KEPT = 3
# Files and a log below these sizes are read before the request ends.
_SMALL_BYTES = 50_000
_SMALL_LOG = 5_000


def upload(*, user: User, files: Sequence[tuple[str, bytes]]) -> Import:
    """Keep the files, from their names and contents, and have them read."""
    log = user.own_log
    drafts = log.imports.filter(state=Import.State.DRAFT).order_by("-pk")
    forget_imports(drafts[DRAFTS_KEPT - 1 :])
    with writing(log):
        import_ = log.imports.create(title=", ".join(name for name, _data in files)[:200])
        for name, data in files:
            import_.files.create(name=name, data=data)
        read_files(import_=import_, user=user, answers={})
    return import_


def read_files(*, import_: Import, user: User, answers: Mapping[str, str]) -> None:
    with writing(import_.log):
        import_.refresh_from_db()
        if import_.is_open and not changes_nothing(import_, answers):
            import_.answers = dict(answers)
            import_.preview = None
            _start(import_, "read_files", user, is_small=_is_quick_to_read(import_))


def confirm(*, import_: Import, user: User, answers: Mapping[str, str], again: bool) -> None:
    """A second tap finds the import under way, and does nothing."""
    with writing(import_.log):
        import_.refresh_from_db()
        if not import_.is_open:
            return
        if import_.preview and changes_nothing(import_, answers):
            games = import_.preview["new"] + import_.preview["known"]
            is_small = games <= SMALL and _is_small(import_.log)
        else:
            import_.answers = dict(answers)
            import_.preview = None
            is_small = _is_quick_to_read(import_)
        import_.state = Import.State.RUNNING
        _start(import_, "import", user, is_small=is_small, again=again)


def undo(*, import_: Import, user: User) -> None:
    with writing(import_.log):
        import_.refresh_from_db()
        if import_.state == Import.State.DONE and not import_.is_busy:
            _start(import_, "undo_import", user, is_small=import_.total <= SMALL)


def import_here(*, user: User, title: str, plans: Sequence[Plan]) -> AddGamesByCommand:
    """For a command: add the games in this process. The work's job says how it ended."""
    log = user.own_log
    with writing(log):
        import_ = log.imports.create(title=title[:200], state=Import.State.RUNNING)
        job = create_job("import_by_command", {"import": import_.pk}, user=user, log=log)
        job.claim()
        import_.last_job = job
        import_.save()
    finish_jobs_before(job)
    work = AddGamesByCommand(job, plans)
    attempt = Attempt(work)
    try:
        attempt.run()
    except KeyboardInterrupt:
        attempt.stop(Job.Problem.INTERRUPTED)
        attempt.run()
    return work


def forget_imports(imports: Iterable[Import]) -> None:
    """Unfinished ones, with their files and whatever games they had staged."""
    for import_ in imports:
        if import_.is_busy:
            continue
        for batch in batches_of(import_.games.filter(is_staged=True)):
            with writing(import_.log):
                batch.delete()
        with writing(import_.log):
            import_.delete()


def _start(import_: Import, kind: str, user: User, *, is_small: bool, **arguments: object) -> None:
    arguments["import"] = import_.pk
    import_.last_job = start_job(kind, arguments, user=user, log=import_.log, is_small=is_small)
    import_.touched_at = timezone.now()
    import_.save()


def _is_quick_to_read(import_: Import) -> bool:
    size = import_.files.aggregate(size=Sum(Length("data"), default=0))["size"]
    return size <= _SMALL_BYTES and _is_small(import_.log)


def _is_small(log: Log) -> bool:
    return log.games.all()[: _SMALL_LOG + 1].count() <= _SMALL_LOG
