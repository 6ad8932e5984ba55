"""SQLite ignores case in ASCII alone, so "дарья" would not find "Дарья" as it does elsewhere."""

import functools
import re
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

_WILDCARDS = {"%": ".*", "_": "."}


def ignore_case_in_every_script(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function("like", 3, _like, deterministic=True)


def _like(pattern: str | None, text: object, escape: str) -> bool | None:
    if pattern is None or text is None:
        return None
    return bool(_compiled(pattern, escape).fullmatch(str(text)))


@functools.lru_cache(64)
def _compiled(pattern: str, escape: str) -> re.Pattern[str]:
    tokens = re.findall(f"{re.escape(escape)}?.", pattern, re.S)
    parts = (_WILDCARDS.get(token) or re.escape(token[-1]) for token in tokens)
    return re.compile("".join(parts), re.I | re.S)
