"""One image file made fit for a card: upright, small, and with nothing in it but its pixels."""

from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

LONGEST_SIDE_PIXELS = 1400
MOST_PIXELS = 64_000_000  # As decoded. A JPEG is decoded at a fraction of its size.
QUALITY = 84
FORMATS = ("JPEG", "PNG", "WEBP")
HEIC_SUFFIXES = {".heic", ".heif"}
PAPER = (246, 234, 208)  # Shows where a picture is transparent.


class Unusable(Exception):
    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def prepare(path: Path) -> bytes:
    """A JPEG, or raise Unusable."""
    try:
        with Image.open(path, formats=(*FORMATS, "HEIF") if reads_heic() else FORMATS) as image:
            image.draft(None, (LONGEST_SIDE_PIXELS, LONGEST_SIDE_PIXELS))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            card = _card(image)
    except Image.DecompressionBombError:
        raise Unusable("too_large") from None
    except Exception:  # Decoders raise every kind of error at a damaged file.
        heic = path.suffix.lower() in HEIC_SUFFIXES and not reads_heic()
        raise Unusable("needs_heic" if heic else "broken") from None
    card.save(encoded := BytesIO(), "JPEG", quality=QUALITY, optimize=True)
    return encoded.getvalue()


@cache
def reads_heic() -> bool:
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        return False
    register_heif_opener()
    return True


def _card(source: Image.Image) -> Image.Image:
    profile = source.info.get("icc_profile")
    image = ImageOps.exif_transpose(source)
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would burn to white.
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE_PIXELS, LONGEST_SIDE_PIXELS), Image.Resampling.LANCZOS)
    # A new image has none of the source's tags, comments or profiles.
    card = Image.new("RGB", image.size, PAPER)
    card.paste(image, mask=image if image.mode == "RGBA" else None)
    if profile:
        # Phones shoot in a wide gamut, which looks washed out once its profile is gone.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(card, BytesIO(profile), srgb, inPlace=True)
        card.info.clear()
    return card
