import stat
import struct
from zipfile import ZIP_BZIP2, ZipInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.adventuring import zip_of

from everyroll.errors import InvalidInput
from everyroll.formats import archives
from everyroll.formats.archives import unzipped, zipped

ONE = zip_of({"a.md": "x" * 1_000})


def patched(data, offset, form, value):
    """A field of the first entry in its directory."""
    struct.pack_into(form, changed := bytearray(data), data.index(b"PK\1\2") + offset, value)
    return bytes(changed)


def link():
    (entry := ZipInfo("a.md")).external_attr = (stat.S_IFLNK | 0o777) << 16
    return zip_of({entry: "elsewhere"})


@pytest.mark.parametrize("path", ["../a.md", "a/../../b", "/a.md", "C:\\a.md", "..\\a", "\\\\x\\a"])
def test_no_path_leads_out(path):
    with pytest.raises(InvalidInput, match="leads out of it"):
        unzipped(zip_of({path: ""}), "It")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "not a zip"),
        (ONE[:-30], "damaged or cut short"),
        (patched(ONE, 8, "<H", 1), "has a password"),
        (patched(ONE, 24, "<I", 4_000_000_000), "unpacks to 4,000 MB. The limit is 250 MB"),
        (patched(ONE, 24, "<I", 10), "damaged"),
        (zip_of({"a.md": ""}, ZIP_BZIP2), "packed in an unusual way"),
        (zip_of({"a/b.md": "", "a\\b.md": ""}), "two files at"),
        (link(), "a link in place of"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_zip_is_refused_with_its_cause(data, said):
    with pytest.raises(InvalidInput, match=said):
        unzipped(data, "It")


@pytest.mark.parametrize(
    ("limit", "said"),
    [("LARGEST_ZIP", "larger than"), ("MOST_ENTRIES", "2 files"), ("LARGEST_UNPACKED", "unpacks")],
)
def test_what_would_not_come_in_does_not_go_out(monkeypatch, limit, said):
    files = dict.fromkeys("abc", b"x")
    data = zipped(files, "It")
    assert unzipped(data, "It") == files
    monkeypatch.setattr(archives, limit, 2)
    for refused in (lambda: unzipped(data, "It"), lambda: zipped(files, "It")):
        with pytest.raises(InvalidInput, match=said):
            refused()


@given(st.lists(st.tuples(st.integers(0, len(ONE) - 1), st.integers(0, 255)), max_size=4))
def test_damage_never_crashes_or_changes_a_file(changes):
    data = bytearray(ONE)
    for place, value in changes:
        data[place] = value
    try:
        files = unzipped(bytes(data), "It")
    except InvalidInput:
        return
    assert set(files.values()) <= {b"x" * 1_000}
