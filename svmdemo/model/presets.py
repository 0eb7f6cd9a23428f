"""The examples under `assets/presets`. A new one is a file there and its name in GROUPS."""

import tomllib
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from svmdemo.language import N_, _
from svmdemo.model.document import Document, Names, new_document
from svmdemo.model.options import apply_options
from svmdemo.resources import ASSETS
from svmdemo.study.box import CANVAS, Box
from svmdemo.study.shapes import Recipe, generate

GROUPS = {
    N_("The lecture"): (
        *("separable", "outlier", "island", "narrow", "wide"),
        *("costs", "one-dimension", "ellipse"),
    ),
    N_("Textbooks"): ("li-hang", "xor", "islr"),
    N_("Shapes and data"): ("moons", "circles", "spirals", "overlap", "imbalanced", "iris"),
    N_("Function fitting"): ("tube", "sinc"),
}
PRESET_NAMES = tuple(name for names in GROUPS.values() for name in names)
FIRST_PRESET = "separable"


class Preset:
    """Pass `title` and `note` through `_` to show them."""

    def __init__(self, name: str) -> None:
        path = ASSETS / "presets" / f"{name}.toml"
        self._name, self._data = name, tomllib.loads(path.read_text(encoding="utf-8"))
        self.title: str = self._data["title"]
        self.note: str = self._data["note"]
        self.source: str = self._data.get("source", "")

    @cached_property
    def document(self) -> Document:
        """Made on first use, since the menu needs only the words."""
        data = self._data
        recipe = Recipe(**data["recipe"]) if "recipe" in data else None
        if "points_of" in data:
            other = preset(data["points_of"]).document
            x, y = other.x, other.y
        else:
            x, y = generate(recipe) if recipe else (np.array(data["x"]), np.array(data["y"]))
        home = Box(*map(float, data.get("home", CANVAS)))
        document = new_document(x, y, regression="epsilon" in data["settings"], home=home)
        return replace(
            apply_options(document, data["settings"]),
            names=Names(**data.get("names", {})),
            other_kernels=(),
            preset=self._name,
            recipe=recipe,
        )


@cache
def preset(name: str) -> Preset:
    if name not in PRESET_NAMES:
        message = _("There is no preset called {name}: `svmdemo presets` lists them.")
        raise ValueError(message.format(name=name))
    return Preset(name)


def note_for(document: Document) -> tuple[str, str]:
    """What to notice, for as long as that is still true, and where the points are from."""
    if not document.preset:
        return "", ""
    original = preset(document.preset)
    note = _(original.note) if document.same_problem(original.document) else ""
    return note, original.source and _("Source: {source}").format(source=original.source)
