"""Draw Imaginarium's pictures side by side: `python -m scripts.art.contact_sheet [ID…]`."""

import argparse
import shutil
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
PAINTED = ROOT / "igroskaz" / "plugins" / "imaginarium" / "web" / "pictures"
SHEET = ROOT / "docs" / "images" / "imaginarium-pictures.webp"
GAP_PIXELS = 6
QUALITY = 72


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", metavar="ID", help="default: every picture")
    parser.add_argument("--out", type=Path, default=SHEET, metavar="FILE")
    parser.add_argument("--columns", type=int, default=14)
    parser.add_argument("--width", type=int, default=110, help="of one picture, in pixels")
    args = parser.parse_args()
    paths = [PAINTED / f"{id}.svg" for id in args.ids] or sorted(PAINTED.glob("*.svg"))
    if missing := [path.stem for path in paths if not path.is_file()]:
        parser.error(f"there is no picture {', '.join(missing)}")
    draw(paths, min(args.columns, len(paths)), args.width).save(args.out, quality=QUALITY)
    print(f"{args.out}: {len(paths)} pictures, {args.out.stat().st_size // 1024} KB")


def draw(paths: list[Path], columns: int, width: int) -> Image.Image:
    """As a browser draws them, since that is what players see."""
    images = "".join(
        f'<img src="data:image/svg+xml;base64,{b64encode(path.read_bytes()).decode()}">'
        for path in paths
    )
    style = (
        f"body {{ display: inline-grid; grid-template-columns: repeat({columns}, {width}px);"
        f" gap: {GAP_PIXELS}px; margin: 0; padding: {GAP_PIXELS}px; background: #1d2440 }}"
        " img { width: 100%; aspect-ratio: 2 / 3; border-radius: 5px }"
    )
    names = ("chromium", "chromium-browser", "google-chrome")
    installed = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed)
        page = browser.new_page()
        page.set_content(f"<!doctype html><style>{style}</style><body>{images}")
        shot = page.locator("body").screenshot(timeout=0)
        browser.close()
    return Image.open(BytesIO(shot)).convert("RGB")


if __name__ == "__main__":
    main()
