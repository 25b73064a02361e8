"""Zips, as people make them. One is read in memory, so none of its paths ever reaches a disk."""

import re
import stat
import unicodedata
import zlib
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from everyroll.engine.names import quoted
from everyroll.errors import InvalidInput

LARGEST_ZIP, LARGEST_UNPACKED, MOST_ENTRIES = 200_000_000, 250_000_000, 20_000
# What a system or a program leaves in a folder, such as .DS_Store and .obsidian.
_CLUTTER = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini|Icon\r", re.IGNORECASE | re.DOTALL)
_ENCRYPTED, _UTF_8 = 0x1, 0x800


def unzipped(data: bytes, name: str) -> dict[str, bytes]:
    """Its files by their paths, which have forward slashes and composed accents."""
    if len(data) > LARGEST_ZIP:
        raise InvalidInput(f"{name} is larger than the limit of {LARGEST_ZIP // 10**6} MB.")
    # Each entry has this mark. Listing millions of them, only to count them, would take gigabytes.
    _refuse_too_many(data.count(b"PK\1\2") // 2, name)
    try:
        with ZipFile(BytesIO(data)) as archive:
            _refuse_too_many(len(archive.infolist()), name)
            entries = _entries(archive, name)
            _refuse_too_large(sum(entry.file_size for entry in entries.values()), name)
            # With a size, no more is unpacked than the entry declared.
            return {path: archive.open(e).read(e.file_size + 1) for path, e in entries.items()}
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
        if data.startswith(b"PK"):
            raise InvalidInput(f"{name} is damaged or cut short. Zip the folder again.") from None
        raise InvalidInput(f"{name} is not a zip.") from None


def zipped(files: Mapping[str, bytes], name: str) -> bytes:
    """The same files give the same bytes. One that would not open again is refused."""
    _refuse_too_many(len(files), name)
    _refuse_too_large(sum(map(len, files.values())), name)
    with ZipFile(out := BytesIO(), "w") as archive:
        for path, data in files.items():
            entry = ZipInfo(path)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, data, ZIP_STORED if path.endswith(".webp") else ZIP_DEFLATED)
    if out.tell() > LARGEST_ZIP:
        raise InvalidInput(f"{name} would be larger than the limit of {LARGEST_ZIP // 10**6} MB.")
    return out.getvalue()


def _entries(archive: ZipFile, name: str) -> dict[str, ZipInfo]:
    found: dict[str, ZipInfo] = {}
    for entry in archive.infolist():
        written = _path(entry)
        parts = [part for part in written.split("/") if part not in ("", ".")]
        if parts and (".." in parts or re.match("/|[A-Za-z]:/", written)):
            raise InvalidInput(f"{name} has a path that leads out of it: {quoted(written)}.")
        if not parts or written.endswith("/") or any(map(_CLUTTER.fullmatch, parts)):
            continue
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise InvalidInput(f"{name} has a link in place of the file {quoted(written)}.")
        if entry.flag_bits & _ENCRYPTED:
            raise InvalidInput(f"{name} has a password. Zip the folder again without one.")
        # The other methods unpack a whole block at once, whatever size they are asked for.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InvalidInput(f"{name} is packed in an unusual way. Zip it again with Deflate.")
        if found.setdefault("/".join(parts), entry) is not entry:
            raise InvalidInput(f"{name} has two files at {quoted(written)}.")
    return found


def _path(entry: ZipInfo) -> str:
    path = entry.filename
    # macOS writes UTF-8 without saying so.
    if not entry.flag_bits & _UTF_8:
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return unicodedata.normalize("NFC", path.replace("\\", "/"))


def _refuse_too_many(count: int, name: str) -> None:
    if count > MOST_ENTRIES:
        raise InvalidInput(f"{name} has more than the limit of {MOST_ENTRIES:,} files and folders.")


def _refuse_too_large(size: int, name: str) -> None:
    if size > LARGEST_UNPACKED:
        raise InvalidInput(
            f"{name} unpacks to {size / 1e6:,.0f} MB. The limit is {LARGEST_UNPACKED // 10**6} MB."
        )
