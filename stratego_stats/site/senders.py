"""Who may have the server keep a large body. It is asked before any middleware has run."""

from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

from stratego_stats.api.tokens import TokenAuth
from stratego_stats.operating.bodies import restore_token
from stratego_stats.operating.first_run import backup_uploads
from stratego_stats.operating.first_run.following import follow_a_restore


def is_known(request: HttpRequest) -> bool:
    """Whether the request has an API token or a sign-in that still holds, or a new site's link."""
    if token := restore_token(request):
        return backup_uploads.may_receive(request, token)
    follow_a_restore()
    probe = HttpRequest()  # since both checks write to the request that they are given
    probe.META = request.META
    if TokenAuth()(probe):
        return True
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    probe.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return auth.get_user(probe).is_authenticated
