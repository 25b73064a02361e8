"""Fights leave few cycles, and the collector would take a tenth of the time to search caches."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

_SECONDS_BETWEEN = 8


class _Collector:
    def __init__(self) -> None:
        self._put_off = 0.0

    @contextmanager
    def seldom(self) -> Iterator[None]:
        if not gc.isenabled():
            yield
            return
        start = perf_counter()
        gc.disable()
        try:
            yield
        finally:
            self._put_off += perf_counter() - start
            if self._put_off > _SECONDS_BETWEEN:
                self.now()
            elif not gc.get_freeze_count():
                # This makes all that was kept old at once, so that no young collection searches it.
                gc.freeze()
                gc.unfreeze()
            gc.enable()

    def now(self) -> None:
        self._put_off = 0.0
        gc.collect()


collect = _Collector()
