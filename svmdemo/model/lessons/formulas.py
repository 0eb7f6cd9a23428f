"""TeX becomes an outline drawing, measured in ems from its baseline."""

import re
import threading
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

import ziamath

from svmdemo.language import _

EM = 100
LONGEST = 300  # characters
SIGN = re.compile(r"((?:[=(,<>]|\\[lg]eq?)(?:\s|\\[ ,;])*)([-+]|\\pm(?![A-Za-z]))")

ziamath.config.svg2 = False  # Qt garbles SVG 2's symbols
_font_in_use = threading.Lock()  # its glyphs are read on demand, through one file position


class Formula(NamedTuple):
    svg: str  # drawn in `currentColor`
    width: float
    ascent: float
    descent: float


@lru_cache(maxsize=2000)
def typeset(tex: str) -> Formula:
    if len(tex) > LONGEST:
        raise ValueError(_("A formula may have {most} characters at most.").format(most=LONGEST))
    if any(letter >= "\u2e80" and letter < "\U0001d400" for letter in tex):
        raise ValueError(_("The formulas' font has no Chinese: put the words outside the $ signs."))
    # The font's own summation sign is so tall that it would push the lines apart.
    low = re.sub(r"\\sum(?![A-Za-z])", r"\\mathrm{\\Sigma}", tex)
    low = SIGN.sub(r"\1{\2}", low)  # ziamath would space it out as it does a subtraction
    try:
        with _font_in_use:
            parsed = ziamath.Latex(low, size=EM, inline=True, margin=0.04 * EM)
            drawing = parsed.svgxml()
    except Exception as error:  # its parser has a dozen exceptions, with no common base
        raise _faulty(tex) from error
    if any(re.match(r"\\[A-Za-z]", text) for text in parsed.mathml.itertext()):
        raise _faulty(tex)  # an unknown command, which would be drawn as it is spelt
    _left, top, width, height = (float(value) / EM for value in drawing.attrib["viewBox"].split())
    return Formula(_in_ink(drawing), width, -top, height + top)


def _faulty(tex: str) -> ValueError:
    message = _("The formula ${tex}$ cannot be typeset: check its braces and commands.")
    return ValueError(message.format(tex=tex))


def _in_ink(drawing: Element) -> str:
    """Colours and links that the TeX asked for are dropped, so that it suits every theme."""
    for element in drawing.iter():
        for name, value in list(element.attrib.items()):
            if name in ("fill", "stroke") and value != "none":
                element.set(name, "currentColor")
            elif name.endswith("href") or name == "style":
                del element.attrib[name]
    drawing.set("fill", "currentColor")
    return tostring(drawing, encoding="unicode")
