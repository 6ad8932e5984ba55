"""Every Python name that a release offered is still there, and takes the same calls."""

import inspect
import json
import pkgutil

import pytest

from tests.releases import FOLDER
from tests.releases.surface import members_of

SURFACES = {
    path.parent.name: json.loads(path.read_text()) for path in FOLDER.glob("*/surface.json")
}


def exists(path):
    try:
        pkgutil.resolve_name(path)
    except (ImportError, AttributeError):
        # A dataclass's field without a default is no attribute of its class.
        owner, _, member = path.rpartition(".")
        return ":" in owner and exists(owner) and member in members_of(pkgutil.resolve_name(owner))
    return True


def calls(parameters):
    """The shortest and the longest call, each by position and by keyword where that is allowed."""
    named = {name: kind for name, kind in parameters.items() if not kind.startswith("var_")}
    required = {name: kind for name, kind in named.items() if not kind.startswith("optional")}
    for given in (required, named):
        for by_position in ("positional", "positional_only"):
            args = [name for name, kind in given.items() if by_position in kind]
            yield args, {name: name for name in given if name not in args}


def takes_the_calls(function, parameters):
    signature = inspect.signature(function)
    for args, kwargs in calls(parameters):
        try:
            bound = signature.bind(*args, **kwargs).arguments
        except TypeError:
            return False
        # Each argument is its own name, which shows when two have changed places.
        if any(bound.get(name, name) != name for name in args):
            return False
    kinds = {parameter.kind.name.lower() for parameter in signature.parameters.values()}
    return all(kind in kinds for kind in parameters.values() if kind.startswith("var_"))


@pytest.mark.parametrize("release", sorted(SURFACES))
def test_every_name_that_a_release_offered_is_still_there(release):
    assert [path for path in SURFACES[release] if not exists(path)] == []


@pytest.mark.parametrize("release", sorted(SURFACES))
def test_every_call_that_a_release_took_is_still_taken(release):
    refusing = [
        path
        for path, parameters in SURFACES[release].items()
        if parameters is not None
        and exists(path)
        and not takes_the_calls(pkgutil.resolve_name(path), parameters)
    ]
    assert refusing == []


@pytest.mark.parametrize(
    ("today", "is_taken"),
    [
        (lambda a, b=1, c=2: None, True),
        (lambda b, a=1: None, False),
        (lambda a, b: None, False),
        (lambda a, *, b=1: None, False),
        (lambda a, renamed=1: None, False),
        (lambda a, b=1, *, c: None, False),
    ],
)
def test_a_function_may_only_gain_optional_parameters(today, is_taken):
    before = {"a": "positional_or_keyword", "b": "optional positional_or_keyword"}
    assert takes_the_calls(today, before) == is_taken
