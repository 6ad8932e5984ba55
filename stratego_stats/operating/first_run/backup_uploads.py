"""A backup is the one upload without a fixed limit, and the one that needs no account."""

from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from stratego_stats.operating.bodies import FROM_A_STRANGER, declared_bytes
from stratego_stats.operating.first_run.link import is_open
from stratego_stats.operating.first_run.restoring import most_backup_bytes
from stratego_stats.operating.views.restoring import NOT_RECEIVED


def may_receive(request: HttpRequest, token: str) -> bool:
    is_wanted = connection.vendor == "sqlite" and is_open(token)
    return is_wanted and 0 < declared_bytes(request.META) <= most_backup_bytes()


def refusal(request: HttpRequest, token: str) -> HttpResponse | None:
    """Asked before Django reads the body, also under a server that has not asked `may_receive`."""
    if not is_open(token):
        raise Http404
    if request.META.get(FROM_A_STRANGER):
        return redirect(f"{reverse('restore_site', args=[token])}?{NOT_RECEIVED}")
    return None
