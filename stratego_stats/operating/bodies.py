"""Receiving a request's body before a thread is spent on it, and the limits on its size."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]

STORING_FAULT = "stratego.storing_fault"  # in META: the error that kept a body from being stored
FROM_A_STRANGER = "stratego.from_a_stranger"  # in META: the body is unread for that reason
BYTES_IN_MEMORY = 256 * 1024  # of each body; a larger one waits in a temporary file


def most_bytes(request: HttpRequest) -> int:
    if request.content_type != "multipart/form-data":
        return settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if restore_token(request):
        return sys.maxsize  # `backup_uploads` holds it to the room on the disk
    if request.path == reverse("files"):
        return settings.MOST_IMPORT_BYTES
    return settings.MOST_UPLOAD_BYTES


def restore_token(request: HttpRequest) -> str | None:
    """The token in the address, right or wrong, if the request brings a backup."""
    if request.content_type == "multipart/form-data":
        with suppress(Resolver404):
            match = resolve(request.path_info)
            if match.url_name == "restore_site":
                return str(match.kwargs["token"])
    return None


def declared_bytes(meta: Mapping[str, Any]) -> int:
    length = str(meta.get("CONTENT_LENGTH", ""))
    return int(length) if length.isdecimal() else 0


class Body:
    def __init__(self, receive: Receive) -> None:
        self.file = SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115
        self.size = 0
        self.has_ended = False
        self._receive = receive

    async def store(self, limit: int) -> None:
        """Stops once the size is over the limit. RequestAborted if the rest does not come."""
        async for part in self._parts(settings.STALL_SECONDS):
            self.size += len(part)
            if self.size > limit:
                break
            self.file.write(part)
        self.file.seek(0)

    async def discard_rest(self, seconds: float, *, silence: float) -> None:
        """A browser reads no answer until it has sent everything, so hanging up would lose it."""
        if self.has_ended:
            return
        with suppress(TimeoutError, RequestAborted):
            async with asyncio.timeout(seconds):
                async for _part in self._parts(silence):
                    pass

    def close(self) -> None:
        with suppress(OSError):  # closing writes what is buffered, for which there may be no room
            self.file.close()

    async def _parts(self, silence: float) -> AsyncIterator[bytes]:
        while not self.has_ended:
            try:
                async with asyncio.timeout(silence):
                    message = await self._receive()
            except TimeoutError:
                raise RequestAborted from None
            if message["type"] == "http.disconnect":
                raise RequestAborted
            self.has_ended = not message.get("more_body")
            yield message.get("body", b"")
