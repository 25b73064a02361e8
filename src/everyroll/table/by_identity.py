"""Remembers what was worked out from frozen objects, which mostly outlast many steps."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

Value = TypeVar("Value")


class ByIdentity(Generic[Value]):
    """The objects are known by identity, since hashing a character costs as much as its sheet.

    When the newer half fills, the older is dropped. So finding one hashes its facts only once.
    """

    def __init__(self, most: int) -> None:
        self._half = most // 2
        self._newer: dict[Hashable, tuple[Sequence[object], Value]] = {}
        self._older = self._newer.copy()

    def get(self, objects: Sequence[object], facts: Hashable, work: Callable[[], Value]) -> Value:
        key = (*map(id, objects), facts)
        if not (known := self._newer.get(key)):
            # The objects are kept with it, so that their ids are not used again.
            known = self._older.get(key) or (objects, work())
            if len(self._newer) >= self._half:
                self._older, self._newer = self._newer, {}
            self._newer[key] = known
        return known[1]
