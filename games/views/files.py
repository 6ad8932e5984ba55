"""Bringing games in from files, and taking them out."""

import math
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_POST, require_safe

from games.exporting import FORMATS, export
from games.formats import UnreadableFileError
from games.forms.filters import ListFilter
from games.importing import services
from games.importing.outcomes import results_added, why_nothing
from games.importing.preview import has_preview
from games.importing.uploads import TooMuchError, keep_uploads
from games.models import Import
from games.photos import bytes_used
from games.tournaments import count_changed, events_made_by
from games.views.downloads import stored_table_download
from games.wording.columns import COLUMN_NAMES
from games.wording.problems import explain
from jobs.views import running_for
from jobs.work import work_of
from players.access import SignedInRequest, acting_player, is_admin, logs_managed_by, require_admin
from players.models import Log

_IMPORTS_LISTED = 20


@require_safe
def export_games(request: SignedInRequest, kind: str) -> HttpResponseBase:
    chosen = ListFilter(request.GET, me=acting_player(request))
    if kind not in FORMATS:
        raise Http404
    if chosen.errors:  # the list says what is wrong with it
        return redirect(f"{reverse('games')}?{request.GET.urlencode()}")
    response = StreamingHttpResponse(export(chosen.me, chosen.games(), kind), FORMATS[kind])
    name = pgettext("file name", "stratego-games")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{kind}") or ""
    return response


def files_page(request: SignedInRequest) -> HttpResponse:
    log = acting_player(request).log
    require_admin(request.user, log)
    uploads = request.FILES.getlist("files")
    if uploads:
        try:
            return redirect(keep_uploads(user=request.user, log=log, uploads=uploads))
        except TooMuchError as error:
            messages.error(request, str(error))
        except UnreadableFileError as error:
            messages.error(request, explain(error.problem))
    elif request.method == "POST":
        messages.error(request, _("Choose one or more files first."))
    earlier = services.imports_seen_by(request.user).filter(log=log)
    earlier = earlier.exclude(state__in=[Import.State.UNDONE, Import.State.REPLACED])
    with_events = log.imports.filter(
        Q(outcome__events__new__gt=0) | Q(outcome__events__completed__gt=0)
    )
    earlier = earlier.exclude(Q(state=Import.State.DONE, total=0) & ~Q(pk__in=with_events))
    earlier = earlier.select_related("last_job").defer("preview").order_by("-pk")
    family = request.user.family_log()
    managed = Log.objects.filter(pk__in=logs_managed_by(request.user), owner=None)
    context = {
        "log": log,
        "imports": earlier[:_IMPORTS_LISTED],
        "in_log": _query_of(log),
        "other_logs": [] if log.is_club else managed.order_by("name"),
        "runs_family": family is not None and is_admin(request.user, family),
        "parties": log.games.counted().exclude(win_condition="").count(),
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "photo_megabytes": math.ceil(bytes_used(request.user) / 1_000_000),
        "quota_megabytes": settings.PHOTO_QUOTA_BYTES // 1_000_000,
    }
    return render(request, "games/files.html", context)


@require_safe
def import_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    import_ = _own_import(request, uuid)
    job = import_.last_job
    has_failed = job is not None and job.has_failed
    if import_.is_open and not has_failed and not has_preview(import_) and import_.files.exists():
        # It was uploaded to an earlier version, or read in another language.
        services.read_files(import_=import_, user=request.user, answers={})
        import_ = _own_import(request, uuid)
        job = import_.last_job

    context: dict[str, object] = {
        "import": import_,
        "log": import_.log,
        "work": job and work_of(job),
    }
    if job and job.is_working:
        return render(request, "jobs/job.html", context)
    if import_.is_open and has_preview(import_):
        context |= {"preview": import_.preview, "roles": COLUMN_NAMES}
        context["new_photos"] = import_.pictures.exclude(game="").count()
        context["has_faces"] = import_.pictures.filter(game="").exclude(data=b"").exists()
        return render(request, "games/import.html", context)
    events = events_made_by(import_)
    context |= {
        "events": events,
        "running": running_for(request.user),
        "why_nothing": why_nothing(import_.outcome, import_.log),
        "has_added": bool(import_.total or count_changed(events)),
        "results": results_added(import_.outcome),
        "only_game": import_.games.counted().first() if import_.total == 1 else None,
    }
    return render(request, "games/imported.html", context)


@require_POST
def read_again(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    import_ = _own_import(request, uuid)
    answers = _form_of(request)
    services.read_files(import_=import_, user=request.user, answers=answers)
    return redirect(import_)


@require_POST
def confirm_import(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    import_ = _own_import(request, uuid)
    answers = _form_of(request)
    again = bool(request.POST.get("again"))
    services.confirm(import_=import_, user=request.user, answers=answers, again=again)
    return redirect(import_)


@require_POST
def discard_import(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    import_ = _own_import(request, uuid)
    services.discard(import_=import_)
    return redirect(reverse("files") + _query_of(import_.log))


@require_POST
def undo_import(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    import_ = _own_import(request, uuid)
    services.undo(import_=import_, user=request.user)
    return redirect(import_)


@require_safe
def refused_rows(request: SignedInRequest, uuid: UUID, file: int) -> HttpResponse:
    upload = get_object_or_404(_own_import(request, uuid).files.defer("data"), pk=file)
    members = upload.members_refused_rows or {}
    rows = members.get(request.GET.get("member"), upload.refused_rows)
    return stored_table_download(pgettext("file name", "refused"), rows)


def _query_of(log: Log) -> str:
    return f"?{log.query}" if log.query else ""


def _form_of(request: SignedInRequest) -> dict[str, str]:
    """Of a field that is sent twice the last counts, which is how a box is unticked."""
    return {field: request.POST.get(field, "") for field in request.POST}


def _own_import(request: SignedInRequest, uuid: UUID) -> Import:
    imports = services.imports_seen_by(request.user).select_related("log", "last_job")
    import_ = get_object_or_404(imports, uuid=uuid)
    require_admin(request.user, import_.log)
    return import_
