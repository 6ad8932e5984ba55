"""Turning what a camera made into a plain JPEG: upright, small, in sRGB and without metadata."""

import io
import math
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, NamedTuple

from django.utils.translation import gettext as _
from pi_heif.as_plugin import register_heif_opener
from PIL import Image, ImageCms, ImageOps

MOST_BYTES = 30_000_000
MOST_PIXELS = 65_000_000
LONGEST_SIDE = 2048
THUMBNAIL_SIDE = 480
PORTRAIT_SIDE = 256

# Pillow knows dozens more, which no camera makes and which are less well tried. JPEG includes MPO.
_FORMATS = ("JPEG", "HEIF", "PNG", "WEBP", "AVIF", "GIF")
_QUALITY = 80
# A JPEG with nothing in it but its JFIF header, its tables and one scan.
_BARE_JPEG = re.compile(
    rb"\xff\xd8\xff\xe0\x00\x10JFIF(?:[^\xff]++|\xff[\x00\xc0\xc4\xda\xdb])*+\xff\xd9"
)
# A large HEIC takes over 300 MB while it is decoded, so each process decodes one at a time.
_decoding = threading.Lock()

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class PictureRefusedError(Exception):
    """Its text is for the user."""


class Picture(NamedTuple):
    jpeg: bytes
    thumbnail: bytes
    width: int
    height: int


def read_upload(file: IO[bytes]) -> bytes:
    """One byte past the limit is enough to refuse it."""
    return file.read(MOST_BYTES + 1)


def too_many_bytes() -> str:
    return _("It is larger than %(megabytes)d MB.") % {"megabytes": MOST_BYTES // 1_000_000}


def as_photo(data: bytes) -> Picture:
    with _opened(data) as original:
        is_ready = _is_ready(data, original, LONGEST_SIDE)
        image = _plain(original, LONGEST_SIDE)
    thumbnail = image.copy()
    thumbnail.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    jpeg = data if is_ready else _as_jpeg(image)
    return Picture(jpeg, _as_jpeg(thumbnail), image.width, image.height)


def as_portrait(data: bytes) -> bytes:
    """A square from the middle, or from a little above it, where a head usually is."""
    with _opened(data) as original:
        is_ready = _is_ready(data, original, PORTRAIT_SIDE) and original.width == original.height
        image = _plain(original, 4 * PORTRAIT_SIDE)
    if is_ready:
        return data
    side = min(PORTRAIT_SIDE, *image.size)
    return _as_jpeg(ImageOps.fit(image, (side, side), centering=(0.5, 0.35)))


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    """Opening reads only the header, so the limits are checked before any pixel is decoded."""
    if len(data) > MOST_BYTES:
        raise PictureRefusedError(too_many_bytes())
    too_many_pixels = _("It has more than %(megapixels)d megapixels.")
    too_many_pixels %= {"megapixels": MOST_PIXELS // 1_000_000}
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise PictureRefusedError(too_many_pixels) from error
    except Exception as error:
        reason = _("It is not a picture. JPEG, HEIC, PNG, WebP, AVIF and GIF all work.")
        raise PictureRefusedError(reason) from error
    if image.width * image.height > MOST_PIXELS:
        raise PictureRefusedError(too_many_pixels)
    try:
        with _decoding, image:
            yield image
    except Exception as error:  # each decoder has its own ways to fail
        raise PictureRefusedError(_("The picture is damaged or cut off.")) from error


def _is_ready(data: bytes, image: Image.Image, longest_side: int) -> bool:
    """As a photo from an export is. Encoding it again would cost it some quality each time."""
    fits = image.mode == "RGB" and max(image.size) <= longest_side
    return fits and _BARE_JPEG.fullmatch(data) is not None


def _plain(image: Image.Image, longest_side: int) -> Image.Image:
    """Made small first, since turning and converting each need a copy."""
    profile = image.info.get("icc_profile")
    # A JPEG can be decoded at a half or a quarter of its size, which saves most of the memory.
    scale = min(1, longest_side / max(image.size))
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    if image.mode.startswith("I"):  # sixteen bits of grey, which converting would clip to white
        image = image.point(lambda value: value / 256).convert("L")
    elif image.mode in ("1", "P"):  # these cannot be scaled smoothly
        image = image.convert("RGBA")
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS, reducing_gap=1.5)
    image.load()
    with suppress(Exception):  # a picture whose EXIF is damaged is still a picture
        ImageOps.exif_transpose(image, in_place=True)
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA")).convert("RGB")
    if profile:
        image = _in_srgb(image, profile)
    image = image.convert("RGB")
    image.info = {}
    return image


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """A profile that is damaged, or that does not suit the picture, is ignored."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, source, srgb, outputMode="RGB") or image
    except (OSError, ImageCms.PyCMSError):
        return image


def _as_jpeg(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=_QUALITY)
    return file.getvalue()
