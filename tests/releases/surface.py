"""Prints what a release offers to Python programs. In a checkout of that release:

PYTHONPATH=. python path/to/surface.py > path/to/VERSION/surface.json

Each entry is a public name with its parameters, or with null if it cannot be called.
"""

import ast
import enum
import importlib
import inspect
import json
import os
import pkgutil

import django
from django.db import models

MODULES = [
    "games.formats",
    "games.formats.entries",
    "games.formats.readers",
    "games.merging",
    "games.models",
    "games.rules",
    "games.services",
    "players.access",
    "players.models",
    "players.names",
    "players.services",
    "stratego_stats.api.models",
    "stratego_stats.cli",
    "stratego_stats.clubs.models",
    "stratego_stats.clubs.services",
    "stratego_stats.dashboards.figures.ratings",
    "stratego_stats.friends.connections",
    "stratego_stats.friends.models",
    "stratego_stats.sharing.models",
    "stratego_stats.sharing.services",
]
PACKAGES = ("games.", "players.", "stratego_stats.")


def offered_names():
    """Pairs of a module and a name in it."""
    rules = importlib.import_module("games.rules")
    of_the_rules = [found.name for found in pkgutil.iter_modules(rules.__path__, "games.rules.")]
    for path in sorted(MODULES + of_the_rules):
        module = importlib.import_module(path)
        for name in public([*defined_in(module), *getattr(module, "__all__", [])]):
            yield module, name
    yield importlib.import_module("games.forms.filters"), "GameFilter"


def public(names):
    return sorted({name for name in names if not name.startswith("_")})


def defined_in(module):
    for statement in ast.parse(inspect.getsource(module)).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.AnnAssign):
            yield statement.target.id
        elif isinstance(statement, ast.Assign):
            for target in statement.targets:
                yield from (node.id for node in ast.walk(target) if isinstance(node, ast.Name))


def members_of(cls):
    """What the project's own code gives a class, with the fields of a model or a dataclass."""
    if issubclass(cls, enum.Enum):
        yield from cls.__members__
    if issubclass(cls, models.Model):
        yield from (field.name for field in cls._meta.fields)
    yield from getattr(cls, "__dataclass_fields__", [])
    for base in cls.__mro__:
        if base.__module__.startswith(PACKAGES):
            yield from vars(base)


def parameters_of(thing):
    is_ours = (getattr(thing, "__module__", None) or "").startswith(PACKAGES)
    if inspect.isclass(thing):
        has_own_constructor = inspect.isfunction(thing.__init__) or issubclass(thing, tuple)
        if not has_own_constructor or issubclass(thing, enum.Enum | models.Model):
            return None
    elif not inspect.isroutine(thing):
        return None
    if not is_ours:
        return None
    return {p.name: kind_of(p) for p in inspect.signature(thing).parameters.values()}


def kind_of(parameter):
    kind = parameter.kind.name.lower()
    return kind if parameter.default is parameter.empty else f"optional {kind}"


def entries(module_name, name, thing):
    yield f"{module_name}:{name}", parameters_of(thing)
    if inspect.isclass(thing) and (thing.__module__, thing.__qualname__) == (module_name, name):
        for member in public(members_of(thing)):
            yield from entries(module_name, f"{name}.{member}", getattr(thing, member, None))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    lines = [
        f"  {json.dumps(path)}: {json.dumps(parameters)}"
        for module, name in offered_names()
        for path, parameters in entries(module.__name__, name, getattr(module, name))
    ]
    print("{\n" + ",\n".join(lines) + "\n}")
