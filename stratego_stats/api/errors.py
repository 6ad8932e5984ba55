"""Every refusal has one shape: sentences, and the same with the field that each concerns."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.rules import GameRecord, Problem
from games.wording.problems import explain
from jobs.full_disk import is_full_disk
from players.children import NotAllowedError
from stratego_stats.api.schemas import Refusal
from stratego_stats.sharing.services import TooManyLinksError

REFUSALS = frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503})


class RefusedError(Exception):
    def __init__(self, errors: Iterable[tuple[str, str]], status: int = 422) -> None:
        self.errors = list(errors)
        self.status = status


def or_refusal(responses: dict[int, Any]) -> dict[Any, Any]:
    return {**responses, REFUSALS: Refusal}


def refuse_problems(problems: Iterable[Problem], record: GameRecord) -> None:
    def path(problem: Problem) -> str:
        return problem.field if problem.side is None else f"sides.{problem.side}.{problem.field}"

    if faults := [(path(p), explain(p, record)) for p in problems if not p.is_warning]:
        raise RefusedError(faults)


def add_handlers(api: NinjaAPI) -> None:
    for kind in (RefusedError, ValidationError, HttpError, Http404, PermissionDenied):
        api.add_exception_handler(kind, _respond)
    api.add_exception_handler(AuthenticationError, ask_for_a_token)
    for refused in (TooManyLinksError, NotAllowedError):
        api.add_exception_handler(refused, _refuse_in_its_words)
    for outage in (OperationalError, InterfaceError):
        api.add_exception_handler(outage, ask_to_wait)


def refusal(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    return _respond(request, RefusedError([("", reason)], status))


def ask_to_wait(request: HttpRequest, error: Any) -> HttpResponse:
    if is_full_disk(error):
        response = refusal(request, _("The server’s disk is full."), 503)
    else:
        response = refusal(request, _("The database does not answer."), 503)
    response["Retry-After"] = "5"
    return response


def _refuse_in_its_words(request: HttpRequest, error: Any) -> HttpResponse:
    return refusal(request, str(error), 422)


def ask_for_a_token(request: HttpRequest, error: Any) -> HttpResponse:
    response = refusal(request, _("The token is missing, wrong or revoked."), 401)
    response["WWW-Authenticate"] = "Bearer"
    return response


def _respond(request: HttpRequest, error: Any) -> HttpResponse:
    if isinstance(error, RefusedError):
        status = error.status
        errors = error.errors
    elif isinstance(error, ValidationError):
        inner = [
            ([part for part in e["loc"][1:] if part != "payload"], e["msg"]) for e in error.errors
        ]
        status = 422
        errors = [(".".join(map(str, path)), message) for path, message in inner]
    elif isinstance(error, HttpError):
        status = error.status_code
        errors = [("", str(error))]
    elif isinstance(error, PermissionDenied):
        status = 403
        errors = [("", _("Only an admin of the club may do that."))]
    else:
        status = 404
        errors = [("", _("Not found"))]
    body = {
        "reasons": [message for _, message in errors],
        "errors": [{"field": field, "message": message} for field, message in errors],
    }
    return JsonResponse(body, status=status)
