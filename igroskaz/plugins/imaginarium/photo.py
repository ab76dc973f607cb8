"""Turns an image file into a card: upright, small, in sRGB, and with no metadata."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError
from pillow_heif import register_heif_opener

LONGEST_SIDE_PIXELS = 1400
CARD_BOX = (LONGEST_SIDE_PIXELS, LONGEST_SIDE_PIXELS)
MOST_PIXELS = 64_000_000  # As decoded. A JPEG is decoded at a fraction of its size.
QUALITY = 84
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
PAPER = (246, 234, 208)  # Shows where a picture is transparent.

# Files above either limit are decoded one at a time, which bounds the memory in use.
LARGE_PIXELS = 13_000_000
LARGE_BYTES = 10 * 2**20
BYTES_PER_PIXEL = 12  # The most that decoding a large file takes.
STRIP_ROWS = 64  # Of the reduced image.
REDUCED_SIDE_PIXELS = 2000  # A quick reduction goes no lower, and a finer one does the rest.

JPEG_START, JPEG_END = b"\xff\xd8", b"\xff\xd9"
UPRIGHT = {  # By EXIF orientation.
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# One thread rather than a lock, since the allocator keeps freed memory for each thread.
_large_files = ThreadPoolExecutor(1, "large-pictures")
register_heif_opener()


class Unusable(Exception):
    """Its words are under `errors.picture_CODE` in the language files."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True)
class _Decoded:
    image: Image.Image  # No larger than a card.
    profile: bytes | None
    turn: Image.Transpose | None  # What makes it upright.


def prepare(path: Path) -> bytes:
    """The card as a JPEG. Raises Unusable, or OSError if the file cannot be read."""
    return _large_files.submit(_prepare, path).result() if _is_large(path) else _prepare(path)


def _is_large(path: Path) -> bool:
    if path.stat().st_size > LARGE_BYTES:
        return True
    try:
        with Image.open(path, formats=FORMATS) as image:
            return image.width * image.height > LARGE_PIXELS
    except Exception:  # Decoding it will name the cause.
        return True


def _prepare(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            card = _card(_decode_file(file))
        card.save(encoded := BytesIO(), "JPEG", quality=QUALITY, optimize=True)
    except MemoryError:
        raise Unusable("no_memory") from None
    return encoded.getvalue()


def _decode_file(file: BinaryIO) -> _Decoded:
    """Also takes a JPEG that lacks only its end marker, as some panoramas do."""
    try:
        return _decode(file)
    except Unusable as unusable:
        file.seek(0)
        if unusable.code != "broken" or file.read(len(JPEG_START)) != JPEG_START:
            raise
    content = JPEG_START + file.read()
    # A decoder makes up the pixels that are missing. If none is, extra bytes change nothing.
    ended, padded = (_decode(BytesIO(content + pad + JPEG_END)) for pad in (b"", b"\x5a" * 64))
    if ended.image.tobytes() != padded.image.tobytes():
        raise Unusable("broken")
    return ended


def _decode(file: BinaryIO) -> _Decoded:
    pixels = MOST_PIXELS  # Until the file tells its size.
    try:
        with Image.open(file, formats=FORMATS) as source:
            pixels = source.width * source.height
            source.draft(None, CARD_BOX)
            if source.width * source.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            is_large_webp = source.format == "WEBP" and pixels > LARGE_PIXELS
            image = _reduced_webp(file, source.size) if is_large_webp else _reduced(source)
            image.thumbnail(CARD_BOX, Image.Resampling.LANCZOS)
            return _Decoded(image, source.info.get("icc_profile"), _turn(source))
    except Image.DecompressionBombError:
        raise Unusable("too_large") from None
    except UnidentifiedImageError:
        raise Unusable("broken") from None
    except MemoryError:
        raise
    except Exception:
        # Decoders raise every kind of error at a damaged file, and some raise the same ones when
        # memory runs out. In that case reserving the memory that they need raises MemoryError.
        bytes(min(pixels, MOST_PIXELS) * BYTES_PER_PIXEL)
        raise Unusable("broken") from None


def _reduced(source: Image.Image) -> Image.Image:
    """Strip by strip, so that there is never a second copy at full size."""
    factor = max(1, max(source.size) // REDUCED_SIDE_PIXELS)
    mode = _working_mode(source)
    reduced = Image.new(mode, (-(-source.width // factor), -(-source.height // factor)))
    for top in range(0, source.height, STRIP_ROWS * factor):
        strip = source.crop((0, top, source.width, min(top + STRIP_ROWS * factor, source.height)))
        if strip.mode.startswith("I"):  # 16-bit grey, which a plain conversion would turn white.
            strip = strip.convert("I").point(lambda value: value / 256).convert("L")
        reduced.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _working_mode(source: Image.Image) -> str:
    """CMYK and grey stay as they are, since a colour profile describes those values."""
    if source.has_transparency_data:
        return "RGBA"
    if source.mode.startswith("I"):
        return "L"
    return source.mode if source.mode in ("CMYK", "L") else "RGB"


def _reduced_webp(file: BinaryIO, size: tuple[int, int]) -> Image.Image:
    """Pillow holds four full-size copies while it decodes a WebP, and FFmpeg holds one."""
    import av  # Slow to import, and seldom needed here.

    width, height = (max(1, side * REDUCED_SIDE_PIXELS // max(size)) for side in size)
    file.seek(0)
    with av.open(file, "r", format="webp_pipe") as container:
        frame = next(container.decode(video=0))
        return Image.fromarray(
            frame.reformat(width, height, "rgba", interpolation="AREA").to_ndarray()
        )


def _turn(source: Image.Image) -> Image.Transpose | None:
    try:
        return UPRIGHT.get(source.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Damaged metadata is no reason to lose the picture.
        return None


def _card(decoded: _Decoded) -> Image.Image:
    image = decoded.image if decoded.turn is None else decoded.image.transpose(decoded.turn)
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, PAPER), image).convert("RGB")
    if decoded.profile:
        # Without it a phone's wide gamut looks washed out, and a printer's inks look neon.
        with suppress(ImageCms.PyCMSError):
            profile, srgb = BytesIO(decoded.profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, profile, srgb, outputMode="RGB") or image
    card = image.convert("RGB")
    card.info.clear()
    return card
