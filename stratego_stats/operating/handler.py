"""Django behind ASGI, on a fixed number of threads that never wait for a slow visitor.

Django's own ASGI handler starts a thread and a database connection for each request, without a
limit, and holds a streamed export in memory until it is complete.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import Any

from django import db
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import response_for_exception
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.module_loading import import_string

from stratego_stats.operating.bodies import (
    FROM_A_STRANGER,
    STORING_FAULT,
    Body,
    Message,
    Receive,
    declared_bytes,
    most_bytes,
)
from stratego_stats.operating.replies import Reply, Send

BYTES_A_MESSAGE = 32 * 1024
# How long a refusal waits for the end of a body that is not wanted: in all, and between its parts.
GRACE_SECONDS = 10
GRACE_SILENCE = 2


class PooledHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self._threads = ThreadPoolExecutor(settings.THREADS_A_WORKER, "request")
        self._may_upload: Callable[[ASGIRequest], bool] = import_string(settings.MAY_UPLOAD)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            raise ValueError(f"Only HTTP is served, not {scope['type']}.")
        with closing(Body(receive)) as body:
            try:
                request = ASGIRequest(scope, body.file)
                await self._receive_body(request, body)
            except RequestAborted:
                await _hang_up(send, status=408)
            except (LookupError, ValueError):  # a header in an encoding that does not exist
                await _hang_up(send, status=400)
            else:
                with suppress(RequestAborted):
                    await self._answer(request, body, send)

    async def _receive_body(self, request: ASGIRequest, body: Body) -> None:
        """If that cannot be done, the middleware `whole_bodies_only` tells the visitor why."""
        if _has_no_body(request):  # asking the server all the same would slow every page down
            body.has_ended = True
            return
        limit = most_bytes(request)
        if declared_bytes(request.META) > limit:
            return
        try:
            if _may_be_large(request, limit) and not await self._is_known(request):
                request.META[FROM_A_STRANGER] = True
                return
            await body.store(limit)
        except (OSError, db.Error) as error:
            request.META[STORING_FAULT] = error
        if body.size:  # a chunked body declares no length, and Django needs one
            request.META["CONTENT_LENGTH"] = str(body.size)

    async def _is_known(self, request: ASGIRequest) -> bool:
        def ask() -> bool:
            db.close_old_connections()
            try:
                return self._may_upload(request)
            finally:
                db.close_old_connections()

        return await asyncio.wrap_future(self._threads.submit(ask))

    async def _answer(self, request: ASGIRequest, body: Body, send: Send) -> None:
        reply = Reply()
        making = asyncio.wrap_future(self._threads.submit(self._respond, request, reply))
        await reply.pass_on(making, send)
        page = making.result()
        if page is None:
            await send(_last(b""))
            return
        # The server may hang up once a page is complete, on a visitor who is still sending.
        await body.discard_rest(GRACE_SECONDS, silence=GRACE_SILENCE)
        await send(_head(page))
        if body.has_ended:
            await send(_last(page.getvalue()))
        else:
            await send(_part(page.getvalue()))
            await body.discard_rest(settings.STALL_SECONDS, silence=settings.STALL_SECONDS)
            await send(_last(b""))

    def _respond(self, request: ASGIRequest, reply: Reply) -> HttpResponseBase | None:
        """A whole page is returned. A stream, which needs this thread's connection, is put."""
        signals.request_started.send(sender=type(self), scope=request.scope)
        with closing(self.get_response(request)) as response:
            if not isinstance(response, StreamingHttpResponse):
                return response
            parts = _gathered(response)
            try:
                first_part = next(parts, b"")
            except Exception as error:  # nothing is sent yet, so an error page still can be
                return response_for_exception(request, error)
            reply.put(_head(response))
            reply.put(_part(first_part))
            for part in parts:
                reply.put(_part(part))
        return None


async def _hang_up(send: Send, status: int) -> None:
    await send(_head(HttpResponse(status=status, headers={"Connection": "close"})))
    await send(_last(b""))


def _may_be_large(request: ASGIRequest, limit: int) -> bool:
    """Such a body could fill the disk, so it is not taken from just anyone."""
    size = declared_bytes(request.META) if "CONTENT_LENGTH" in request.META else limit
    return size > int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def _has_no_body(request: ASGIRequest) -> bool:
    is_announced = "CONTENT_LENGTH" in request.META or "HTTP_TRANSFER_ENCODING" in request.META
    return request.scope.get("http_version") == "1.1" and not is_announced


def _gathered(parts: Iterable[bytes]) -> Iterator[bytes]:
    """An export comes a line at a time, and each message costs a change of thread."""
    gathered = bytearray()
    for part in parts:
        gathered += part
        if len(gathered) >= BYTES_A_MESSAGE:
            yield bytes(gathered)
            gathered.clear()
    if gathered:
        yield bytes(gathered)


def _head(response: HttpResponseBase) -> Message:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [
        (name.lower().encode("ascii"), value.encode("latin-1"))
        for name, value in [*response.items(), *cookies]
    ]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


def _part(part: bytes) -> Message:
    return {"type": "http.response.body", "body": part, "more_body": True}


def _last(part: bytes) -> Message:
    return {"type": "http.response.body", "body": part, "more_body": False}
