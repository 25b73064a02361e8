"""An adventure's files, found by the paths that people write, and its pictures as ours."""

import posixpath
import re
from collections.abc import Mapping
from typing import Literal, TypeAlias

from everyroll.engine.names import quoted
from everyroll.errors import InvalidInput
from everyroll.exchange.adventures.adventure import CONTENTS
from everyroll.exchange.adventures.sections import LARGEST_YAML, MOST_VALUES
from everyroll.formats import document, pictures
from everyroll.formats.document import Node
from everyroll.table.journal.notes_files import LONGEST_SIDE
from everyroll.table.store.pictures import hash_of

Use: TypeAlias = Literal["page", "portrait", "map"]

PICTURES = (".png", ".jpg", ".jpeg", ".webp")
# YAML is slow to read.
ALL_YAML = 20_000_000


class Folder:
    """It begins where its list of contents is, or else inside the folders that wrap all of it."""

    def __init__(self, files: Mapping[str, bytes], name: str) -> None:
        lists = [path for path in files if re.fullmatch(r"(?i)(.*/)?adventure\.ya?ml", path)]
        depth = min((path.count("/") for path in lists), default=0)
        if len(lists := [path for path in lists if path.count("/") == depth]) > 1:
            raise InvalidInput(f"{name} holds {len(lists)} adventures. Zip each one by itself.")
        root = posixpath.dirname(lists[0]) if lists else _wrapping(files)
        self.root = root + "/" * bool(root)
        self.files = {p[len(self.root) :]: d for p, d in files.items() if p.startswith(self.root)}
        self.outside = [path for path in files if not path.startswith(self.root)]
        self.contents = lists[0][len(self.root) :] if lists else ""
        self.used: set[str] = set()
        self.pictures: dict[str, bytes] = {}
        self._made: dict[tuple[str, Use], tuple[pictures.Picture, float]] = {}
        self._yaml = 0
        deepest_first = sorted(self.files, key=lambda path: (path.count("/"), path), reverse=True)
        self._folded = {path.casefold(): path for path in deepest_first}
        self._by_name = {posixpath.basename(path).casefold(): path for path in deepest_first}

    def find(self, written: str, beside: str = CONTENTS) -> str:
        """From the file that names it, from the top, or as a notes app does, by its name alone."""
        path = written.strip().replace("\\", "/")
        near = posixpath.normpath(posixpath.join(posixpath.dirname(beside), path))
        for each in (near, posixpath.normpath(path.lstrip("/"))):
            if found := each if each in self.files else self._folded.get(each.casefold()):
                return found
        return self._by_name.get(posixpath.basename(path).casefold(), "")

    def named(self, node: Node) -> str:
        if not (found := self.find(str(node.value), node.file)):
            raise node.error(f"the zip has no file {quoted(str(node.value))}.")
        return found

    def read(self, path: str) -> bytes:
        self.used.add(path)
        return self.files[path]

    def parse(self, path: str) -> Node:
        self._yaml += len(self.files[path])
        if self._yaml > ALL_YAML:
            raise InvalidInput(f"An adventure has at most {ALL_YAML // 10**6} MB of YAML.")
        return document.parse(self.read(path), path, LARGEST_YAML, MOST_VALUES)

    def picture(self, path: str, use: Use) -> tuple[str, pictures.Picture, float]:
        """Its hash, itself, and what it was scaled by."""
        if (path, use) not in self._made:
            self._made[path, use] = _made(self.read(path), path, use)
        picture, scale = self._made[path, use]
        self.pictures[key := hash_of(picture.data)] = picture.data
        return key, picture, scale


def _wrapping(files: Mapping[str, bytes]) -> str:
    return posixpath.commonpath([posixpath.dirname(path) for path in files] or [""])


def _made(data: bytes, path: str, use: Use) -> tuple[pictures.Picture, float]:
    """One that needs no change is not coded again, which would blur it a little each time."""
    bare = pictures.bare(data, path)
    if use == "map":
        if bare and bare.width * bare.height <= pictures.MOST_PIXELS_KEPT * 1.01:
            return bare, 1
        return pictures.read_without_loss(data, path, pictures.MOST_PIXELS_KEPT)
    if use == "portrait":
        if bare and bare.width == bare.height <= pictures.PORTRAIT_SIDE:
            return bare, 1
        return pictures.read_square(data, path, side=pictures.PORTRAIT_SIDE), 1
    if bare and max(bare.width, bare.height) <= LONGEST_SIDE:
        return bare, 1
    return pictures.read_picture(data, path, longest=LONGEST_SIDE), 1
