"""Restoring a backup from the link that `serve` prints for a new site."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from players.models import User
from stratego_stats.operating.first_run.link import AlreadySetUpError, has_owner, is_open
from stratego_stats.operating.first_run.restoring import (
    RefusedBackupError,
    most_backup_bytes,
    no_room,
    restore_upload,
)
from stratego_stats.operating.owner import people

NOT_RECEIVED = "no-room"  # in the query, after an upload that was left unread
_HAS_RESTORED = "has_restored_the_site"  # in the session


class BackupForm(forms.Form):
    backup = forms.FileField(
        label=_("The backup"), error_messages={"required": _("Choose a backup first.")}
    )


@login_not_required
@never_cache
def restore_site(request: HttpRequest, token: str) -> HttpResponse:
    if not is_open(token):
        raise Http404
    if connection.vendor != "sqlite":
        return render(request, "operating/restore_on_postgresql.html", {"token": token})
    is_sent = request.method == "POST"
    form = BackupForm(request.POST, request.FILES) if is_sent else BackupForm()
    if form.is_valid():
        file = form.cleaned_data["backup"]
        try:
            restore_upload(token=token, name=file.name, size=file.size, chunks=file.chunks())
        except RefusedBackupError as error:
            form.add_error("backup", str(error))
        except AlreadySetUpError:
            return render(request, "operating/not_restored.html", status=409)
        else:
            request.session.flush()  # it was kept in the database that has just been replaced
            request.session[_HAS_RESTORED] = True
            return redirect("restored")
    context = {
        "form": form,
        "token": token,
        "most_bytes": most_backup_bytes(),
        "no_room": no_room(),
        "was_not_received": NOT_RECEIVED in request.GET,
    }
    return render(request, "operating/restore.html", context)


@login_not_required
@never_cache
def restored(request: HttpRequest) -> HttpResponse:
    """Whoever restored a site that had no owner may become it, since they held the link."""
    user = request.user
    if not request.session.get(_HAS_RESTORED):
        return redirect("home")
    if not isinstance(user, User):
        return render(request, "operating/restored.html", {"accounts": User.objects.count()})
    if not has_owner():
        if request.method != "POST":
            return render(request, "operating/become_owner.html")
        try:
            people.promote(user=user)
        except people.RefusedError as error:
            messages.error(request, str(error))
            return redirect("home")
        user.refresh_from_db()
    del request.session[_HAS_RESTORED]
    return redirect("site_health" if user.is_site_owner else "home")
