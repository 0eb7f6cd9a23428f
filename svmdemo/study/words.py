"""Numbers and lists as people read them."""

import math
import re
import unicodedata
from collections.abc import Sequence

from svmdemo.language import _
from svmdemo.svm.arrays import Indices, Vector


def number(value: float, digits: int = 4) -> str:
    """Rounded to significant digits, with a true minus sign."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    rounded = float(f"{value:.{digits}g}") + 0.0
    text = f"{value:.0f}" if 10**digits <= abs(rounded) < 1e7 else f"{rounded:.{digits}g}"
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def percent(share: float) -> str:
    rounded = 100 * share if share in (0, 1) else min(max(100 * share, 0.01), 99.99)
    return f"{rounded:.2f}".rstrip("0").rstrip(".") + "%"


def point_numbers(indices: Sequence[int] | Indices, most: int = 12) -> str:
    """As on screen, from 1."""
    shown = ", ".join(str(index + 1) for index in indices[:most])
    return shown + ", …" if len(indices) > most else shown


def affine(w: Vector, b: float, names: Sequence[str], digits: int = 4) -> str:
    """w·x + b written out, as in −2 x₁ − 1.5 x₂ + 19."""
    text = ""
    for weight, name in (*zip(w, names, strict=False), (b, "")):
        if weight:
            size = number(abs(weight), digits)
            term = name if name and size == "1" else f"{size}\u2009{name}".strip()
            text += (" − " if weight < 0 else " + ") + term
    return {" − ": "−", " + ": ""}[text[:3]] + text[3:] if text else "0"


def parse_number(text: str) -> float:
    """A number as people type it: 0.5, 0,5, −2, 1e-3, 1/8, or in full-width digits."""
    plain = unicodedata.normalize("NFKC", text).strip()
    plain = plain.replace("−", "-").replace("。", ".").replace("∞", "inf")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", plain):
        message = _("“{text}” could be a thousand or a decimal: write it without the comma.")
        raise ValueError(message.format(text=text))
    top, slash, bottom = plain.replace(",", ".").partition("/")
    try:
        return float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        raise ValueError(_("“{text}” is not a number.").format(text=text)) from None


def round_step(about: float) -> float:
    """The nearest of 1, 2, 5, 10, 20… and of their tenths."""
    power = 10.0 ** math.floor(math.log10(about))
    return power * min((1, 2, 5, 10), key=lambda factor: abs(math.log(factor * power / about)))
