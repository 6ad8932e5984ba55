import pytest
from PIL import Image, ImageCms

from players.pictures import MOST_BYTES, PictureRefusedError, as_photo, as_portrait
from tests.pictures import HEIC, encoded, from_a_phone, jpeg, opened, png_that_claims

SECOND_PICTURE = Image.new("RGB", (64, 32), "green")


def is_about(colour, wanted):
    return all(abs(one - other) < 12 for one, other in zip(colour, wanted, strict=True))


@pytest.mark.parametrize(
    "data",
    [
        from_a_phone(comment=b"Secretcomment", xmp=b"<x>Secretxmp</x>") + b"Secret video",
        from_a_phone("MPO", save_all=True, append_images=[SECOND_PICTURE]),
        from_a_phone("PNG"),
        from_a_phone("WEBP"),
        from_a_phone("AVIF"),
        HEIC,
    ],
    ids=["jpeg", "mpo", "png", "webp", "avif", "heic"],
)
def test_what_a_phone_sends_becomes_an_upright_jpeg_that_says_nothing_else(data):
    picture = as_photo(data)
    assert b"Secret" in data
    assert (picture.width, picture.height) == (64, 128)
    for made in (picture.jpeg, picture.thumbnail, as_portrait(data)):
        image = opened(made)
        assert (image.format, [marker for marker, _ in image.applist]) == ("JPEG", ["APP0"])
        assert b"Secret" not in made
        assert is_about(image.getpixel((30, 2)), (255, 0, 0))
        assert is_about(image.getpixel((30, image.height - 2)), (0, 0, 255))


def test_a_photo_of_48_megapixels_is_made_small():
    picture = as_photo(from_a_phone(size=(8064, 6048)))
    assert opened(picture.jpeg).size == (1536, 2048)
    assert opened(picture.thumbnail).size == (360, 480)


def test_a_portrait_is_a_small_square():
    assert opened(as_portrait(jpeg(size=(900, 400)))).size == (256, 256)


def test_a_colour_profile_is_applied_and_not_kept():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = (
        srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    )
    image = opened(
        as_photo(encoded(Image.new("RGB", (9, 9), "red"), icc_profile=red_for_blue)).jpeg
    )
    assert is_about(image.getpixel((4, 4)), (0, 0, 255))
    assert "icc_profile" not in image.info


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (encoded(Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG"), (255, 255, 255)),
        (encoded(Image.new("LA", (9, 9), (0, 255)), "PNG"), (0, 0, 0)),
        (encoded(Image.new("I;16", (9, 9), 32768), "PNG"), (128, 128, 128)),
        (encoded(Image.new("RGB", (9, 9), "red"), "GIF"), (255, 0, 0)),
        (encoded(Image.new("CMYK", (9, 9), (0, 255, 255, 0))), (255, 0, 0)),
        (encoded(Image.new("RGB", (9, 9), "red"), icc_profile=b"damaged"), (255, 0, 0)),
        (encoded(Image.new("RGB", (9, 9), "red"), exif=b"Exif\0\0damaged"), (255, 0, 0)),
    ],
    ids=["clear", "grey", "deep", "palette", "cmyk", "bad profile", "bad exif"],
)
def test_an_unusual_picture_keeps_its_colour(data, colour):
    assert is_about(opened(as_photo(data).jpeg).getpixel((4, 4)), colour)


def test_a_photo_that_the_site_made_goes_back_in_unchanged_unless_something_is_added():
    made = as_photo(from_a_phone()).jpeg
    assert as_photo(made).jpeg == made
    for changed in (made + b"Secret", made[:-2] + b"\xff\xfe\x00\x08Secret" + made[-2:]):
        assert b"Secret" not in as_photo(changed).jpeg


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", "not a picture"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (lambda: encoded(SECOND_PICTURE, "TIFF"), "not a picture"),
        (lambda: from_a_phone(size=(800, 600))[:3000], "damaged or cut off"),
        (lambda: HEIC[:-30], "not a picture"),
        (lambda: png_that_claims(9000, 8000), "more than 65 megapixels"),
        (lambda: png_that_claims(60000, 60000), "more than 65 megapixels"),
        (lambda: jpeg() + bytes(MOST_BYTES), "larger than 30 MB"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_reason(make, reason):
    with pytest.raises(PictureRefusedError, match=reason):
        as_photo(make())
