import logging
import re
import traceback
from types import TracebackType

from django.core.exceptions import DisallowedHost, ImproperlyConfigured
from django.db import InterfaceError, OperationalError

_TOKEN = re.compile(r"(/(?:s|setup|invitation|join|unsubscribe|confirm-email|reset/key)/)[^/\s]+")
_OF_THE_SURROUNDINGS = (OperationalError, InterfaceError, DisallowedHost, ImproperlyConfigured)

ExceptionInfo = tuple[type[BaseException] | None, BaseException | None, TracebackType | None]


class TokenFreeFormatter(logging.Formatter):
    """Django logs the path of a failed request, and some paths are keys to someone's data."""

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have left its own wording there
        return _TOKEN.sub(r"\1…", super().format(record))

    def formatException(self, ei: ExceptionInfo) -> str:  # noqa: N802
        """Where it happened and its kind. An error's own words may quote a name or a note."""
        error = ei[1]
        if isinstance(error, _OF_THE_SURROUNDINGS):
            return f"{type(error).__name__}: {error}".partition("\n")[0]
        chain: list[BaseException] = []
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\nwhich led to\n".join(
            "".join(traceback.format_tb(link.__traceback__)) + _kind(link)
            for link in reversed(chain)
        )


def _kind(error: BaseException) -> str:
    reason = error.strerror if isinstance(error, OSError) else None
    return type(error).__name__ + (f": {reason}" if reason else "")
