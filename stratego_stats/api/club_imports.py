"""Importing files into a club, in the steps of the pages: upload, look, confirm, undo."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from ninja import File, Router, Status, UploadedFile

from games.formats import UnreadableFileError
from games.importing import services
from games.importing.answers import YES
from games.importing.preview import is_current
from games.importing.uploads import TooMuchError, keep_uploads
from games.models import Import
from games.tournaments import events_made_by
from games.wording.problems import explain
from players.access import SignedInRequest, require_admin
from players.links import on_site
from players.models import Log
from stratego_stats.api import schemas
from stratego_stats.api.clubs import member_of
from stratego_stats.api.errors import RefusedError, or_refusal
from stratego_stats.api.ignored_keys import reports_ignored_keys

router = Router()


@router.post(
    "/clubs/{club_id}/imports",
    response=or_refusal({201: schemas.ImportOut}),
    description=gettext_noop(
        "As an admin, send files in the multipart field “file”. Nothing is added until you confirm."
    ),
)
def upload_files(request: SignedInRequest, club_id: UUID, file: File[list[UploadedFile]]) -> Any:
    log = _managed_log(request, club_id)
    try:
        import_ = keep_uploads(user=request.user, log=log, uploads=file)
    except UnreadableFileError as error:
        raise RefusedError([("file", explain(error.problem))]) from None
    except TooMuchError as error:
        raise RefusedError([("file", str(error))], 413) from None
    return Status(201, _as_json(import_))


@router.get(
    "/clubs/{club_id}/imports/{import_id}",
    response=or_refusal({200: schemas.ImportOut}),
    description=gettext_noop("How far an import is. Ask again while its state is `working`."),
)
def get_import(request: SignedInRequest, club_id: UUID, import_id: UUID) -> Any:
    return _as_json(_import(request, club_id, import_id))


@router.post(
    "/clubs/{club_id}/imports/{import_id}/answers",
    response=or_refusal({200: schemas.ImportOut}),
    description=gettext_noop("Answer an import’s questions, and have its files read again."),
)
@reports_ignored_keys(schemas.ImportAnswers)
def answer_import(
    request: SignedInRequest, club_id: UUID, import_id: UUID, payload: schemas.ImportAnswers
) -> Any:
    import_ = _import(request, club_id, import_id)
    if import_.is_busy:
        raise _busy()
    services.read_files(import_=import_, user=request.user, answers=payload.answers)
    return _as_json(import_)


@router.post(
    "/clubs/{club_id}/imports/{import_id}/confirm",
    response=or_refusal({200: schemas.ImportOut}),
    description=gettext_noop("Add an import’s games. Sent twice, it adds them once."),
)
@reports_ignored_keys(schemas.ImportChoices)
def confirm_import(
    request: SignedInRequest,
    club_id: UUID,
    import_id: UUID,
    payload: schemas.ImportChoices | None = None,
) -> Any:
    import_ = _import(request, club_id, import_id)
    if import_.is_busy and import_.state == Import.State.DRAFT:
        raise _busy()
    answers = {"replace": YES if payload and payload.replace else "no"}
    services.confirm(import_=import_, user=request.user, answers=answers, again=False)
    return _as_json(import_)


@router.delete(
    "/clubs/{club_id}/imports/{import_id}",
    response=or_refusal({204: None}),
    description=gettext_noop("Undo an import, or throw away one that is not confirmed."),
)
def undo_import(request: SignedInRequest, club_id: UUID, import_id: UUID) -> Any:
    import_ = _import(request, club_id, import_id)
    if import_.is_busy and import_.state != Import.State.UNDONE:
        raise _busy()
    if import_.is_open:
        services.discard(import_=import_)
    else:
        services.undo(import_=import_, user=request.user)
    return Status(204, None)


def _managed_log(request: SignedInRequest, club_id: UUID) -> Log:
    log = member_of(request, club_id).log
    require_admin(request.user, log)
    return log


def _import(request: SignedInRequest, club_id: UUID, import_id: UUID) -> Import:
    log = _managed_log(request, club_id)
    return get_object_or_404(services.imports_seen_by(request.user), log=log, uuid=import_id)


def _busy() -> RefusedError:
    return RefusedError([("", _("The import is still at work. Try again in a moment."))], 409)


def _as_json(before: Import) -> dict[str, Any]:
    """Read anew, since a small job has run meanwhile."""
    import_ = Import.objects.select_related("last_job").get(pk=before.pk)
    job = import_.last_job
    preview = import_.preview if import_.is_open and is_current(import_) else None
    is_done = import_.state == Import.State.DONE
    events = events_made_by(import_) if is_done else (preview or {}).get("events")
    return {
        "id": import_.uuid,
        "url": on_site(import_.get_absolute_url()),
        "state": _state(import_, preview),
        "problem": job.get_problem_display() if job and job.problem else None,
        "added": (import_.outcome or {}).get("added") if is_done else None,
        "preview": _preview_as_json(preview) if preview else None,
        "events": events["rows"] if events else [],
    }


def _state(import_: Import, preview: Mapping[str, Any] | None) -> str:
    if import_.is_busy:
        return "working"
    if not import_.is_open:
        return import_.state
    if preview is None or (import_.last_job and import_.last_job.has_failed):
        return "failed"
    return "question" if preview["awaits_an_answer"] else "ready"


def _preview_as_json(preview: Mapping[str, Any]) -> dict[str, Any]:
    questions = [question for sheet in preview["sheets"] for question in sheet["open_questions"]]
    return {
        "new": preview["new"],
        "already_there": preview["known"],
        "replaceable": preview["replacing"]["removed"] if preview["replacing"] else 0,
        "questions": [{**question, "options": dict(question["options"])} for question in questions],
        "unreadable": _unfolded(preview["faults"]),
        "refused": preview["refused"],
        "skipped": preview["skipped"],
        "warnings": preview["warned"],
        "remarks": _unfolded(preview["remarks"]),
    }


def _unfolded(notes: Mapping[str, Any]) -> dict[str, Any]:
    return {"count": notes["count"], "rows": [*notes["rows"], *notes["rest"]]}
