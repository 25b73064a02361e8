"""Turns an upload into a picture of our own making, which has its pixels and nothing else."""

import warnings
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from math import sqrt
from typing import TYPE_CHECKING

from everyroll.errors import InvalidInput

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_PICTURE, LONGEST_SIDE = 50_000_000, 12_000
_FORMATS = ("PNG", "JPEG", "WEBP")
PORTRAIT_SIDE = 512
# Of a map's picture.
MOST_PIXELS_KEPT = 16_000_000
_QUALITY = 85
# What shows through a map's transparent picture. Both dark and light lines can be read on it.
_BACKING = (110, 104, 96)
# The chunks of a WebP that holds its pixels and nothing else.
_BARE = ([b"VP8 "], [b"VP8L"], [b"VP8X", b"ALPH", b"VP8 "])


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    media_type: str
    width: int
    height: int


def read_picture(data: bytes, name: str, *, longest: int) -> Picture:
    """Upright, with no metadata, and scaled down to at most `longest` pixels a side."""
    return encoded(decoded(data, name, longest=longest))


def read_square(data: bytes, name: str, *, side: int) -> Picture:
    """Cut from the middle, or in a tall picture from nearer the top, where a face usually is."""
    from PIL import Image, ImageOps

    image = decoded(data, name, longest=4 * side)
    size = min(side, *image.size)
    return encoded(ImageOps.fit(image, (size, size), Image.Resampling.LANCZOS, 0, (0.5, 0.2)))


def read_without_loss(
    data: bytes, name: str, most_pixels: int, widest: float | None = None
) -> tuple[Picture, float]:
    """For a map, so with nothing transparent. Also what it was scaled by."""
    from PIL import Image

    image = decoded(data, name)
    finest = widest / image.width if widest else 1
    scale = min(1, finest, sqrt(most_pixels / (image.width * image.height)))
    width, height = (max(1, round(side * scale)) for side in image.size)
    image = image.resize((width, height), Image.Resampling.BOX)
    if image.mode == "RGBA":
        clear, image = image, Image.new("RGB", image.size, _BACKING)
        image.paste(clear, mask=clear)
    image.save(out := BytesIO(), "WEBP", lossless=True, quality=0, method=1)
    return Picture(out.getvalue(), "image/webp", width, height), scale


def bare(data: bytes, name: str) -> Picture | None:
    """The picture as it is, if it is already as we would make it: a still WebP with no metadata."""
    if data[:12] != b"RIFF%bWEBP" % max(len(data) - 8, 0).to_bytes(4, "little"):
        return None
    chunks, place = list[bytes](), 12
    while place < len(data) and len(chunks) <= max(map(len, _BARE)):
        chunks.append(data[place : place + 4])
        size = int.from_bytes(data[place + 4 : place + 8], "little")
        place += 8 + size + size % 2
    if chunks not in _BARE or place != len(data):
        return None
    return Picture(data, "image/webp", *decoded(data, name).size)


def decoded(data: bytes, name: str, *, longest: int = LONGEST_SIDE) -> "Image":
    """Its pixels alone, as RGB or RGBA. The limits are checked before any of them is read."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    if len(data) > LARGEST_PICTURE:
        raise InvalidInput(f"{name} is larger than the limit of {LARGEST_PICTURE // 10**6} MB.")
    limit = f"A picture has at most {LONGEST_SIDE:,} pixels a side."
    # Pillow warns below our own limit.
    warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
    try:
        opened = Image.open(BytesIO(data), formats=_FORMATS)
        if max(opened.size) > LONGEST_SIDE:
            raise InvalidInput(f"{name} is {opened.width:,} by {opened.height:,} pixels. {limit}")
        opened.draft(None, (2 * longest, 2 * longest))
        image = _in_plain_colours(opened)
    except Image.DecompressionBombError:
        raise InvalidInput(f"{name} has too many pixels. {limit}") from None
    except UnidentifiedImageError:
        raise InvalidInput(f"{name} is not a PNG, JPEG or WebP picture.") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise InvalidInput(f"{name} is damaged or cut short. Save it again.") from None
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    # Cameras write all sorts into EXIF, and a fault there is no reason to refuse the picture.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)
    image.info = {}
    return image


def encoded(image: "Image") -> Picture:
    image.save(out := BytesIO(), "WEBP", quality=_QUALITY, method=2)
    return Picture(out.getvalue(), "image/webp", *image.size)


def _in_plain_colours(image: "Image") -> "Image":
    """In sRGB, since its own colour profile goes with the rest of its metadata."""
    from PIL import ImageCms

    image.load()
    info, mode = image.info, "RGBA" if image.has_transparency_data else "RGB"
    if image.mode == "I;16":
        image, mode = image.point(lambda level: level / 257).convert("L"), "RGB"
    if profile := info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            plain = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), plain, outputMode=mode) or image
            )
    image = image if image.mode == mode else image.convert(mode)
    image.info = info
    return image
