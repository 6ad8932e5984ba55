"""A key that the API does not know is named in the reply. Refusing it would break old programs."""

import json
from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar, get_args

from django.http import HttpRequest, HttpResponse
from ninja import Schema
from ninja.decorators import decorate_view

View = Callable[..., HttpResponse]
Operation = TypeVar("Operation", bound=Callable[..., Any])

_READ_THE_REQUEST = (200, 201, 409, 422)
# These parts of a game have no schema of their own: `games.formats.game_json` reads them.
_KEYS_WITHIN = {
    "strikes": ("side", "attacker", "defender", "result", "rescued"),
    "board": ("red", "blue", "moves"),
}


def reports_ignored_keys(*known: type[Schema]) -> Callable[[Operation], Operation]:
    """Of a GET the parameters are checked against these schemas, and of others the body."""
    fields = _fields_of(known)

    def decorator(view: View) -> View:
        def reporting(request: HttpRequest, **arguments: Any) -> HttpResponse:
            response = view(request, **arguments)
            if response.status_code in _READ_THE_REQUEST:
                ignored = list(_unknown_keys(_sent_in(request), fields))
                if ignored:
                    reply = json.loads(response.content)
                    response.content = json.dumps(reply | {"ignored_keys": ignored})
            return response

        return reporting

    return decorate_view(decorator)


def _sent_in(request: HttpRequest) -> object:
    if request.method == "GET":
        return request.GET.dict()
    return json.loads(request.body) if request.body else None


def _fields_of(schemas: Collection[type[Schema]]) -> dict[str, Any]:
    """Each known key, with the keys that are known within it. A plain value has none."""
    fields: dict[str, Any] = {}
    for schema in schemas:
        for name, field in schema.model_fields.items():
            inner = [kind for kind in get_args(field.annotation) if hasattr(kind, "model_fields")]
            if name in _KEYS_WITHIN:
                fields[name] = dict.fromkeys(_KEYS_WITHIN[name])
            else:
                fields[name] = _fields_of(inner)
    return fields


def _unknown_keys(sent: object, fields: dict[str, Any], path: str = "") -> Iterator[str]:
    if isinstance(sent, list):
        for index, item in enumerate(sent):
            if isinstance(item, dict):
                yield from _unknown_keys(item, fields, f"{path}{index}.")
    elif isinstance(sent, dict):
        for key, value in sent.items():
            if key not in fields:
                yield path + key
            elif fields[key]:
                yield from _unknown_keys(value, fields[key], f"{path}{key}.")
