"""Pictures for the tests, and ways to look at what comes back."""

import io
import struct
import zipfile
import zlib
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

# As `from_a_phone`, 128 by 64. It is a file since the site's library only reads HEIC.
HEIC = Path(__file__).with_name("turned.heic").read_bytes()


def encoded(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def jpeg(colour="green", size=(40, 30)):
    return encoded(Image.new("RGB", size, colour))


def from_a_phone(kind="JPEG", size=(128, 64), **options):
    """Held upright: stored with red on the left, to be shown with red on top. It says where."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x010F] = "Secretmake"
    exif.get_ifd(0x8825)[2] = (52.0, 5.0, 0.0)
    return encoded(image, kind, exif=exif.tobytes(), **options)


def png_that_claims(width, height):
    """Its header lies, so decoding it would fail."""
    png = encoded(Image.new("RGB", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def as_upload(data, name="board.jpg"):
    return SimpleUploadedFile(name, data)


def opened(data):
    return Image.open(io.BytesIO(data))


def unzipped(response):
    with zipfile.ZipFile(io.BytesIO(response.getvalue())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
