"""Rewrites a built-in picture so that its textures print as lines and not as bitmaps.

Chromium writes every shape that is filled with an SVG pattern into a PDF as a coarse bitmap of the
whole card. Tiles that are drawn one by one stay sharp, and their repetition compresses well.
"""

import re
from math import ceil, floor, radians
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from fontTools.misc.transform import Transform
from fontTools.pens.boundsPen import ControlBoundsPen
from fontTools.pens.transformPen import TransformPen
from fontTools.svgLib.path import parse_path

NAMESPACE = ' xmlns="http://www.w3.org/2000/svg"'
GRAIN_TILE = "90"  # The width of the faint grain over every picture. Paper has its own.
_TRANSFORM = re.compile(r"(rotate|scale)\(([-\d.]+)\)")


def without_pattern_fills(svg: str) -> str:
    root = ElementTree.fromstring(svg.replace(NAMESPACE, "", 1))
    patterns = {f"url(#{pattern.get('id')})": pattern for pattern in root.iter("pattern")}
    outlines = {f"#{path.get('id')}": path.attrib["d"] for path in root.iter("path")}
    filled = [shape for shape in root.iter() if shape.get("fill") in patterns]
    for number, shape in enumerate(filled):
        pattern = patterns[shape.attrib["fill"]]
        outline = shape.get("d") or outlines[shape.attrib["href"]]
        opacity = shape.get("opacity") or shape.get("fill-opacity", "1")
        shape.tag, shape.attrib = "g", {"opacity": opacity}
        if pattern.get("width") != GRAIN_TILE:
            _tile(shape, outline, pattern, f"texture-{number}")
    return ElementTree.tostring(root, "unicode").replace("<svg", f"<svg{NAMESPACE}", 1)


def _tile(group: Element, outline: str, pattern: Element, id: str) -> None:
    """Fill the group with copies of the pattern's tile, clipped to the outline."""
    group.set("clip-path", f"url(#{id}-clip)")
    SubElement(SubElement(group, "clipPath", id=f"{id}-clip"), "path", d=outline)
    definitions = SubElement(group, "defs")
    tile = SubElement(definitions, "g", id=f"{id}-tile")
    for part in pattern:
        attributes = dict(part.attrib)
        if opacity := attributes.pop("opacity", None):  # It would make each tile a PDF layer.
            attributes |= {"fill-opacity": opacity, "stroke-opacity": opacity}
        SubElement(tile, part.tag, attributes)
    transform = pattern.get("patternTransform", "")
    left, top, right, bottom = _bounds(outline, transform)
    row = SubElement(definitions, "g", id=f"{id}-row")
    for x in _offsets(left, right, float(pattern.attrib["width"])):
        SubElement(row, "use", href=f"#{id}-tile", x=x)
    rows = SubElement(group, "g", transform=transform)
    for y in _offsets(top, bottom, float(pattern.attrib["height"])):
        SubElement(rows, "use", href=f"#{id}-row", y=y)


def _bounds(outline: str, pattern_transform: str) -> tuple[float, float, float, float]:
    """The box around an outline, in the pattern's coordinates."""
    transform = Transform()
    for name, value in _TRANSFORM.findall(pattern_transform):
        amount = float(value)
        transform = (
            transform.scale(amount) if name == "scale" else transform.rotate(radians(amount))
        )
    pen = ControlBoundsPen(None)
    parse_path(outline, TransformPen(pen, transform.inverse()))
    left, top, right, bottom = pen.bounds
    return left, top, right, bottom


def _offsets(start: float, end: float, step: float) -> list[str]:
    return [f"{n * step:g}" for n in range(floor(start / step), ceil(end / step))]
