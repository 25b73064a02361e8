"""Reads the faces that someone typed."""

import re

from everyroll.errors import InvalidInput


def read_faces(text: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", text)
    for word in words:
        if not re.fullmatch(r"[0-9]{1,18}", word):
            raise InvalidInput(f"Faces are whole numbers, like 10,8,3. {word[:20]!r} is not one.")
    return [int(word) for word in words]
