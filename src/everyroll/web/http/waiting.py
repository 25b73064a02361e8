"""Waiting for one campaign, which may be in a slow commit or a restore, holds up no other."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from anyio import Lock, to_thread

from everyroll.table.campaign import Campaign

Value = TypeVar("Value")

# Each request that waits for a campaign has a thread. The usual 40 would soon all be one table's.
MOST_THREADS = 4_000
_DRAWN_AT_ONCE = 2


async def reading(campaign: Campaign, read: Callable[[], Value]) -> Value:
    """For quick work on the event loop. It goes to a thread only if it might have to wait."""
    with campaign.file.held_if_free() as free:
        if free:
            return read()
    return await to_thread.run_sync(read, abandon_on_cancel=True)


class Drawing:
    """Only a few pages are drawn at once, so that on a busy server commands and pushes go first."""

    def __init__(self) -> None:
        # Always the same threads, since the allocator keeps memory for each one that has drawn.
        self._threads = ThreadPoolExecutor(_DRAWN_AT_ONCE)
        self._queues = defaultdict[str, Lock](Lock)

    async def draw(self, campaign: Campaign, page: Callable[[], Value]) -> Value:
        """A campaign has one turn at most, and asks for none while it is busy."""
        async with self._queues[campaign.id]:
            await reading(campaign, campaign.file.wait)
            return await asyncio.wrap_future(self._threads.submit(copy_context().run, page))
