"""Bringing games in from files, and taking them out."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.db import connection, transaction
from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.exporting import FORMATS, export
from games.formats.csv_text import write_table
from games.formats.entries import MAX_FILE_BYTES
from games.formats.layouts import REASON_TITLE, lasting_title
from games.forms.filters import ListFilter
from games.importing.preview import previews
from games.importing.writing import SupersededError, forget_imports, run_import, undo_import
from games.models import Import
from games.views.downloads import csv_download
from games.wording.columns import COLUMN_NAMES
from players.access import SignedInRequest, acting_player, get_visible_or_404, own_player
from players.names import one_line

logger = logging.getLogger(__name__)

AT_ONCE = 2000  # games; a longer import goes on in the background, and shows its progress
DRAFTS_KEPT = 3


@require_safe
def export_games(request: SignedInRequest, kind: str) -> HttpResponseBase:
    chosen = ListFilter(request.GET, me=acting_player(request))
    if kind not in FORMATS:
        raise Http404
    if chosen.errors:  # the list says what is wrong with it
        return redirect(f"{reverse('games')}?{request.GET.urlencode()}")
    response = StreamingHttpResponse(export(chosen.me, chosen.games(), kind), FORMATS[kind])
    response["Content-Disposition"] = (
        content_disposition_header(True, f"stratego-games.{kind}") or ""
    )
    return response


def files_page(request: SignedInRequest) -> HttpResponse:
    log, uploads = request.user.own_log, request.FILES.getlist("files")
    if sum(upload.size or 0 for upload in uploads) > MAX_FILE_BYTES:
        limit = {"megabytes": MAX_FILE_BYTES // 1_000_000}
        messages.error(request, _("That is more than %(megabytes)d MB. Bring it in parts.") % limit)
    elif uploads:
        names = [one_line(upload.name or "")[:200] for upload in uploads]
        with transaction.atomic():
            drafts = log.imports.filter(state=Import.State.DRAFT).order_by("-pk")
            forget_imports(drafts[DRAFTS_KEPT - 1 :])
            job = log.imports.create(title=", ".join(names)[:200])
            for name, upload in zip(names, uploads, strict=True):
                job.files.create(name=name, data=upload.read())
        return redirect(job)
    elif request.method == "POST":
        messages.error(request, _("Choose one or more files first."))
    earlier = log.imports.exclude(state=Import.State.UNDONE).exclude(
        state=Import.State.DONE, total=0
    )
    parties = log.games.counted().exclude(win_condition="").count()
    return render(
        request, "games/files.html", {"imports": earlier.order_by("-pk")[:20], "parties": parties}
    )


def import_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    job, data = get_visible_or_404(request.user, Import.objects.all(), uuid=uuid), request.POST
    if "undo" in data and job.state == Import.State.DONE:
        undo_import(job=job)
        messages.success(request, _("The import is undone."))
        return redirect("files")
    if job.is_running or job.state in (Import.State.DONE, Import.State.UNDONE):
        return render(request, "games/imported.html", {"job": job})
    me = own_player(request.user)
    files = previews(me, job, data.dict())
    new, known = (
        sum(len(getattr(f.plan, part)) for f in files) for part in ("new", "already_there")
    )
    awaits_date_order = any(file.plan.file.needs_date_order for file in files)
    if "confirm" not in data or awaits_date_order:
        context = {"job": job, "files": files, "new": new, "known": known, "roles": COLUMN_NAMES}
        context["awaits_date_order"] = awaits_date_order
        return render(request, "games/import.html", context)

    def run() -> None:
        try:
            with suppress(SupersededError):
                run_import(me=me, job=job, plans=[f.plan for f in files], again="again" in data)
        finally:  # one that failed can be started again at once
            unfinished = Import.objects.filter(pk=job.pk, state=Import.State.RUNNING)
            unfinished.update(state=Import.State.DRAFT)

    # Claimed before it starts, so that a double tap starts it once.
    as_seen = Import.objects.filter(pk=job.pk, touched_at=job.touched_at)
    if as_seen.update(state=Import.State.RUNNING, touched_at=timezone.now()):
        if new + known > AT_ONCE:
            threading.Thread(target=_in_own_connection, args=[run], daemon=True).start()
        else:
            run()
    return redirect(job)


def _in_own_connection(work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:
        logger.exception("An import failed")
    finally:
        connection.close()


def refused_rows(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    """A sheet's refused rows as they stood, with the reason beside each."""
    job, data = get_visible_or_404(request.user, Import.objects.all(), uuid=uuid), request.POST
    rows: list[list[str]] = []
    for preview in previews(own_player(request.user), job, data.dict()):
        if str(preview.key) == data.get("file"):
            titles = map(lasting_title, preview.plan.file.columns)
            rows = [[REASON_TITLE, *titles]]
            rows += [[" ".join(r.reasons), *r.cells] for r in preview.plan.file.refused if r.cells]
    return csv_download("refused.csv", write_table(rows))
