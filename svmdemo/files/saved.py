"""Our own `.svmdemo` files: readable JSON that holds a whole Document."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from svmdemo.files.disk import read_bytes, write_bytes
from svmdemo.language import _
from svmdemo.model.document import Document, Names, Overlay
from svmdemo.model.presets import PRESET_NAMES
from svmdemo.study.box import Box
from svmdemo.study.settings import Settings
from svmdemo.study.shapes import SHAPES, Recipe
from svmdemo.svm.checks import check_count
from svmdemo.svm.kernels import KERNELS, Kernel

if TYPE_CHECKING:
    from svmdemo.files import stored

SUFFIX = ".svmdemo"
VERSION = 1
SMALLEST_SIDE = 1e-120  # of a box: its square and the square's inverse must be finite


def save(document: Document, path: Path) -> None:
    write_bytes(path, to_text(document).encode())


def load(path: Path) -> Document:
    return from_json(read_bytes(path))


def to_text(document: Document) -> str:
    pins = [_fields(pin) for pin in document.pins]
    fields = {"format": "svmdemo", "version": VERSION, **_fields(document), "pins": pins}
    return _laid_out(fields, "") + "\n"


def from_json(text: str | bytes) -> Document:
    import msgspec

    from svmdemo.files import stored

    try:
        version = msgspec.json.decode(text, type=stored.Header).version
        if version <= VERSION:
            file = msgspec.json.decode(text, type=stored.File)
            document = _document(file)
            pins = (pin for pin in map(_document, file.pins) if _task(pin) == _task(document))
            return replace(document, pins=tuple(pins))
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        message = _("The file is damaged, or was not saved by svmdemo ({detail}).")
        raise ValueError(message.format(detail=str(error).rstrip(".。"))) from error
    message = _("A newer svmdemo saved this file (format {version}): update svmdemo to open it.")
    raise ValueError(message.format(version=version))


def _fields(document: Document) -> dict[str, Any]:
    import msgspec

    from svmdemo.files import stored

    def kernel(ours: Kernel) -> stored.Kernel:
        found: stored.Kernel = msgspec.convert({"name": ours.name, **vars(ours)}, stored.Kernel)
        return found

    settings, names, recipe = document.settings, document.names, document.recipe
    picture = stored.Picture(
        task="regression" if document.regression else "classification",
        features=2 if document.features == 2 else 1,
        settings=stored.Settings(
            kernel(settings.kernel),
            settings.C,
            settings.C_negative,
            settings.hard_margin,
            settings.epsilon,
            settings.standardize,
        ),
        other_kernels=[kernel(other) for other in document.other_kernels],
        names=stored.Names(names.horizontal, names.vertical, names.positive, names.negative),
        home=stored.Box(*document.home),
        view=stored.Box(*document.view),
        overlays=sorted(overlay.value for overlay in document.overlays),
        hidden=document.hidden,
        own_line=document.own_line,
        probe=None if document.probe is None else list(document.probe),
        preset=document.preset,
        recipe=stored.Recipe(recipe.shape, recipe.size, recipe.noise, recipe.seed)
        if recipe
        else None,
        test_points=(np.flatnonzero(document.held_out) + 1).tolist(),
        points=np.column_stack((document.x, document.y)).tolist(),
    )
    # Gestures can leave NumPy's own scalars in a Document.
    fields: dict[str, Any] = msgspec.to_builtins(picture, enc_hook=lambda scalar: scalar.item())
    return fields


def _laid_out(fields: dict[str, Any], margin: str) -> str:
    """One field a line, and one point a line."""
    inner, entries = margin + "  ", []
    for key, value in fields.items():
        if key in ("points", "pins") and value:
            items = (_laid_out(v, inner + "  ") if key == "pins" else repr(v) for v in value)
            text = f"[\n{inner}  " + f",\n{inner}  ".join(items) + f"\n{inner}]"
        else:
            text = json.dumps(value, ensure_ascii=False)
        entries.append(f'{inner}"{key}": {text}')
    return "{\n" + ",\n".join(entries) + f"\n{margin}}}"


def _document(picture: "stored.Picture") -> Document:
    count, features = len(picture.points), picture.features
    check_count(count)
    for number, point in enumerate(picture.points, 1):
        if len(point) != features + 1:
            message = _("point {number} must hold {count} numbers")
            raise ValueError(message.format(number=number, count=features + 1))
    if picture.probe is not None and len(picture.probe) != features:
        raise ValueError(_("the probe must hold one number for each feature"))
    if max(picture.test_points, default=0) > count:
        raise ValueError(_("a test point's number is past the last point"))
    points = np.array(picture.points, float).reshape(count, features + 1)
    settings, names, line = picture.settings, picture.names, picture.own_line
    return Document(
        x=points[:, :-1].copy(),
        y=points[:, -1].copy(),
        held_out=np.isin(np.arange(1, count + 1), picture.test_points),
        regression=picture.task == "regression",
        settings=Settings(
            kernel=_kernel(settings.kernel),
            C=settings.C,
            C_negative=settings.C_negative,
            hard_margin=settings.hard_margin,
            epsilon=settings.epsilon,
            standardize=settings.standardize,
        ),
        other_kernels=tuple(map(_kernel, picture.other_kernels)),
        names=Names(names.horizontal, names.vertical, names.positive, names.negative),
        home=_box(picture.home),
        view=_box(picture.view),
        overlays=frozenset(overlay for overlay in Overlay if overlay.value in picture.overlays),
        hidden=picture.hidden,
        own_line=line if line and line[0] != line[1] else None,
        probe=None if picture.probe is None else tuple(picture.probe),
        preset=picture.preset if picture.preset in PRESET_NAMES else "",
        recipe=_recipe(picture),
    )


def _task(document: Document) -> tuple[int, bool]:
    return document.features, document.regression


def _kernel(kernel: "stored.Kernel") -> Kernel:
    parameters = {name: getattr(kernel, name) for name in kernel.__struct_fields__}
    return KERNELS[str(kernel.__struct_config__.tag)](**parameters)


def _box(sides: "stored.Box") -> Box:
    box = Box(sides.left, sides.right, sides.bottom, sides.top)
    if min(box.width, box.height) < SMALLEST_SIDE:
        raise ValueError(_("the view must have a width and a height"))
    return box


def _recipe(picture: "stored.Picture") -> Recipe | None:
    """Without one that can make points of this kind, the saved points simply stay as they are."""
    recipe = picture.recipe
    if recipe is None or recipe.shape not in SHAPES:
        return None
    has_classes = SHAPES[recipe.shape][1] > 0
    if (picture.features, picture.task) != (
        (2, "classification") if has_classes else (1, "regression")
    ):
        return None
    return Recipe(recipe.shape, recipe.size, recipe.noise, recipe.seed)
