"""Handing a stream from the thread that makes it to a visitor who may be slow to take it."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestAborted

from stratego_stats.operating.bodies import Message

Send = Callable[[Message], Awaitable[None]]

MESSAGES_AHEAD = 256  # how far a thread may get ahead of its visitor before it has to wait


class Reply:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._messages: asyncio.Queue[Message | None] = asyncio.Queue()
        self._room = threading.Semaphore(MESSAGES_AHEAD)
        self._is_given_up = False

    def put(self, message: Message) -> None:
        """For the thread. RequestAborted if the visitor has stopped reading."""
        self._room.acquire()
        if self._is_given_up:
            raise RequestAborted
        self._loop.call_soon_threadsafe(self._messages.put_nowait, message)

    async def pass_on(self, making: asyncio.Future[Any], send: Send) -> None:
        """Sends what the thread puts until it is done, and raises what it raised."""
        making.add_done_callback(lambda _: self._messages.put_nowait(None))
        try:
            while message := await self._messages.get():
                async with asyncio.timeout(settings.STALL_SECONDS):
                    await send(message)
                self._room.release()
        except TimeoutError:
            raise RequestAborted from None
        finally:
            self._is_given_up = True
            self._room.release()
            await making
