"""Django behind ASGI, on a fixed number of threads that never wait for a slow visitor.

Django's own ASGI handler starts a thread and a database connection for each request, without a
limit, and holds a streamed export in memory until it is complete.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import response_for_exception
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from stratego_stats.operating.bodies import (
    STORING_FAULT,
    Body,
    Message,
    Receive,
    declared_bytes,
    most_bytes,
)

Send = Callable[[Message], Awaitable[None]]

BYTES_A_MESSAGE = 32 * 1024


class PooledHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self._threads = ThreadPoolExecutor(settings.THREADS_A_WORKER, "request")

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            raise ValueError(f"Only HTTP is served, not {scope['type']}.")
        with closing(Body(receive)) as body:
            request = ASGIRequest(scope, body.file)
            try:
                await _receive_body(request, body)
            except RequestAborted:
                await send(_head(HttpResponse(status=408, headers={"Connection": "close"})))
                await send(_content(b"", is_last=True))
                return
            await self._answer(request, body, send)

    async def _answer(self, request: ASGIRequest, body: Body, send: Send) -> None:
        loop = asyncio.get_running_loop()

        async def forward(message: Message) -> None:
            await send(message)

        def send_from_thread(message: Message) -> None:
            asyncio.run_coroutine_threadsafe(forward(message), loop).result()

        response = await loop.run_in_executor(self._threads, self._run, request, send_from_thread)
        if not isinstance(response, HttpResponse):
            await send(_content(b"", is_last=True))
        elif body.has_ended:
            await send(_head(response))
            await send(_content(response.content, is_last=True))
        else:
            response["Content-Length"] = len(response.content)
            await send(_head(response))
            await send(_content(response.content))
            await body.discard_rest()
            await send(_content(b"", is_last=True))

    def _run(self, request: ASGIRequest, send: Callable[[Message], None]) -> HttpResponseBase:
        """A stream is sent from here, since it reads from this thread's database connection."""
        signals.request_started.send(sender=type(self), scope=request.scope)
        with closing(self.get_response(request)) as response:
            if isinstance(response, StreamingHttpResponse):
                parts = _gathered(response)
                try:
                    first_part = next(parts, b"")
                except Exception as error:  # nothing is sent yet, so an error page still can be
                    return response_for_exception(request, error)
                send(_head(response))
                send(_content(first_part))
                for part in parts:
                    send(_content(part))
        return response


async def _receive_body(request: ASGIRequest, body: Body) -> None:
    """If that cannot be done, the middleware `whole_bodies_only` tells the visitor why."""
    limit = most_bytes(request.content_type)
    if declared_bytes(request.META) > limit:
        return
    try:
        await body.store(limit)
    except OSError as error:
        request.META[STORING_FAULT] = error
    if body.size:  # a chunked body declares no length, and Django needs one
        request.META["CONTENT_LENGTH"] = str(body.size)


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


def _content(part: bytes, *, is_last: bool = False) -> Message:
    return {"type": "http.response.body", "body": part, "more_body": not is_last}
