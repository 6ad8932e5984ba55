"""What a user does with an import. The work itself is in `jobs`."""

from collections.abc import Iterable, Mapping, Sequence
from zipfile import ZipInfo

from django.db.models import Q, QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone

from games.formats.full_export import FullExport
from games.formats.zip_files import is_zip, open_zip
from games.importing.answers import answers_in, changes_in, needs_parsing
from games.importing.jobs.adding import AddGamesByCommand
from games.importing.outcomes import which_files
from games.importing.parts import games_in
from games.importing.pictures import drop_pictures, keep_pictures
from games.importing.planning import Proposal
from games.importing.preview import has_preview, is_current
from games.models import Import, ImportPicture
from games.photos import PHOTOS_A_STEP
from jobs.attempts import Attempt
from jobs.batches import batches_of
from jobs.models import Job
from jobs.services import SMALL, create_job, finish_jobs_before, start_job
from players.access import visible_to
from players.models import Log, Player, User
from players.writing import writing

DRAFTS_KEPT = 3
_NAMED_IN_A_TITLE = 3
# Files and a log below these sizes are read before the request ends.
_SMALL_BYTES = 50_000
_SMALL_UNPACKED_BYTES = 200_000
_SMALL_PARTS = 2
_SMALL_LOG = 5_000


def imports_seen_by(user: User) -> QuerySet[Import]:
    """Until its games are added, an import shows its files, which are for whoever brought them."""
    is_unfinished = Q(state__in=[Import.State.DRAFT, Import.State.RUNNING])
    is_for_them = Q(log__owner=user) | Q(last_job__user=user) | ~is_unfinished
    return visible_to(user, Import.objects.filter(is_for_them))


def upload(
    *,
    user: User,
    files: Sequence[tuple[str, bytes]],
    exports: Sequence[FullExport] = (),
    log: Log | None = None,
) -> Import:
    """Keep the files, from their names and contents, and have them read.

    The games of the full `exports` are among the files. UnreadableFileError is about the rest.
    `log` is a club's of which the user is an admin, and by default their own.
    """
    log = log or user.own_log
    drafts = imports_seen_by(user).filter(log=log, state=Import.State.DRAFT).order_by("-pk")
    forget_imports(drafts[DRAFTS_KEPT - 1 :])
    if exports:  # they are too large to keep several
        forget_imports(drafts.filter(pk__in=ImportPicture.objects.values("of_import")))
    import_ = _new_import(log, _title([name for name, _data in files]), exports)
    with writing(log):
        for name, data in files:
            import_.files.create(name=name, data=data)
        read_files(import_=import_, user=user, answers={})
    return import_


def read_files(*, import_: Import, user: User, answers: Mapping[str, str]) -> None:
    """`answers` is the preview's form, or any part of it."""
    with writing(import_.log):
        import_.refresh_from_db()
        if not import_.is_open:
            return
        is_parsed = _take_answers(import_, answers)
        if import_.preview is None:
            is_small = _is_quick(import_, is_parsed=is_parsed)
            _start(import_, "read_files", user, is_small=is_small, is_parsed=is_parsed)


def confirm(*, import_: Import, user: User, answers: Mapping[str, str], again: bool) -> None:
    """A second tap finds the import under way, and does nothing."""
    with writing(import_.log):
        import_.refresh_from_db()
        if not import_.is_open:
            return
        offer = (import_.preview or {}).get("replacing")
        removals = offer["removed"] if offer else 0
        is_parsed = _take_answers(import_, answers)
        import_.state = Import.State.RUNNING
        _start(
            import_,
            "import",
            user,
            is_small=removals <= SMALL and _is_quick(import_, is_parsed=is_parsed),
            is_parsed=is_parsed,
            again=again,
            removals=removals,
        )


def undo(*, import_: Import, user: User) -> None:
    with writing(import_.log):
        import_.refresh_from_db()
        if import_.state == Import.State.DONE and not import_.is_busy:
            is_small = import_.total <= SMALL and import_.photos.count() <= PHOTOS_A_STEP
            _start(import_, "undo_import", user, is_small=is_small)


def discard(*, import_: Import) -> None:
    if import_.is_open:
        forget_imports([import_])


def import_here(
    *, me: Player, title: str, proposal: Proposal, exports: Sequence[FullExport] = ()
) -> AddGamesByCommand:
    """For a command: add the games in this process. The work's job says how it ended."""
    log = me.log
    import_ = _new_import(log, title[:200], exports)
    with writing(log):
        import_.state = Import.State.RUNNING
        job = create_job("import_by_command", {"import": import_.pk}, user=me.user, log=log)
        job.claim()
        import_.last_job = job
        import_.save()
    finish_jobs_before(job)
    work = AddGamesByCommand(job, proposal)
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
        drop_pictures(import_)
        for batch in batches_of(import_.games.filter(is_staged=True)):
            with writing(import_.log):
                batch.delete()
        with writing(import_.log):
            # Unless it was confirmed in the meantime.
            Import.objects.filter(pk=import_.pk, last_job=import_.last_job_id).delete()


def _new_import(log: Log, title: str, exports: Sequence[FullExport]) -> Import:
    """It has no files yet, so it cannot be confirmed with only some of its pictures."""
    import_ = log.imports.create(title=title)
    try:
        keep_pictures(import_, exports)
    except Exception:
        forget_imports([import_])
        raise
    return import_


def _title(names: Sequence[str]) -> str:
    title = which_files(names) if len(names) > _NAMED_IN_A_TITLE else ", ".join(names)
    return title[:200]


def _start(import_: Import, kind: str, user: User, *, is_small: bool, **arguments: object) -> None:
    arguments["import"] = import_.pk
    import_.last_job = start_job(kind, arguments, user=user, log=import_.log, is_small=is_small)
    import_.touched_at = timezone.now()
    import_.save()


def _take_answers(import_: Import, form: Mapping[str, str]) -> bool:
    """Drop the preview if it no longer holds, and say whether what was parsed still does."""
    preview = import_.preview if is_current(import_) else None
    if preview is None:
        import_.answers = {**(import_.answers or {}), **answers_in(form)}
        import_.preview = None
        return False
    changes = changes_in(form, preview)
    import_.answers = {**(import_.answers or {}), **changes}
    is_parsed = has_preview(import_) and not needs_parsing(changes, preview)
    if changes or not is_parsed:
        import_.preview = None
    return is_parsed


def _is_quick(import_: Import, *, is_parsed: bool) -> bool:
    if not _is_small(import_.log) or import_.pictures.count() > PHOTOS_A_STEP:
        return False
    if is_parsed:
        return import_.parts.count() <= _SMALL_PARTS and _parsed_games(import_) <= SMALL
    size = import_.files.aggregate(size=Sum(Length("data"), default=0))["size"]
    if size > _SMALL_BYTES:
        return False
    contents = import_.files.values_list("data", flat=True)
    return sum(_unpacked_size(bytes(data)) for data in contents) <= _SMALL_UNPACKED_BYTES


def _parsed_games(import_: Import) -> int:
    return sum(games_in(part.content) for part in import_.parts.all())


def _unpacked_size(data: bytes) -> int:
    """As a ZIP or a workbook says in its directory. No more than that is ever unpacked."""
    if not is_zip(data):
        return len(data)
    try:
        with open_zip(data) as archive:
            return sum(_weight(member) for member in archive.infolist())
    except Exception:  # a damaged archive fails in a dozen ways, and is refused in a moment
        return len(data)


def _weight(member: ZipInfo) -> int:
    """A workbook in a ZIP unpacks once more, by how much nobody knows yet."""
    is_packed = member.filename.lower().endswith((".xlsx", ".xlsm", ".ods"))
    return _SMALL_UNPACKED_BYTES + 1 if is_packed else member.file_size


def _is_small(log: Log) -> bool:
    return log.games.all()[: _SMALL_LOG + 1].count() <= _SMALL_LOG
