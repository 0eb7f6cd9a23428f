"""What a step puts on the screen, and the keys of a set-up that change it."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np

from svmdemo.language import _
from svmdemo.model import edits, experiments
from svmdemo.model.document import MOST_PINS, Document, Overlay, Position, new_document
from svmdemo.model.lessons.mistakes import at_line, unknown
from svmdemo.model.options import OPTIONS, apply_options
from svmdemo.model.presets import preset
from svmdemo.model.side_views import SIDE_VIEWS
from svmdemo.study.box import CANVAS
from svmdemo.svm.checks import as_points


@dataclass(frozen=True, eq=False)
class Stage:
    document: Document
    view: str | None = None
    selection: tuple[int, ...] = ()


def checked(key: str, value: Any, kind: Any, example: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        message = _("Write “{key}” like this: {key} = {example}")
        raise ValueError(message.format(key=key, example=example)) from None


def _indices(document: Document, numbers: list[int]) -> list[int]:
    for number in numbers:
        if not 1 <= number <= len(document):
            raise ValueError(_("There is no point {n} here.").format(n=number))
    return [number - 1 for number in numbers]


def _table(rows: list[list[float]], widths: tuple[int, ...]) -> Any:
    if not rows or len(rows[0]) not in widths or len({len(row) for row in rows}) > 1:
        message = _("Each point needs {count} numbers here, and all need as many.")
        raise ValueError(message.format(count=" / ".join(map(str, widths))))
    return as_points(rows)


def _from_preset(_old: Stage, name: str) -> Stage:
    """Without its name, since the preset's own note would give away what the step asks."""
    return Stage(replace(preset(name).document, preset=""))


def _typed_in(rows: list[list[float]], regression: bool) -> Stage:
    table = _table(rows, (2,) if regression else (2, 3))
    document = new_document(table[:, :-1], table[:, -1], regression)
    if CANVAS.contains(document.positions).all():
        home = edits.empty(document.features, regression).home
        document = replace(document, home=home, view=home)
    return Stage(document)


def _add(document: Document, rows: list[list[float]]) -> Document:
    for row in _table(rows, (document.features + 1,)):
        document = edits.add_points(document, row[None], row[-1])
    return edits.fit_view(document)


def _move(document: Document, places: dict[str, list[float]]) -> Document:
    numbers = [int(key) if key.isdecimal() else 0 for key in places]
    positions = _table(list(places.values()), (1 if document.on_number_line else 2,))
    return edits.fit_view(edits.move_points(document, _indices(document, numbers), positions))


def _stretch(document: Document, factors: tuple[float, float]) -> Document:
    if document.features != 2:
        raise ValueError(_("Only points with two features can be stretched."))
    stretched = new_document(document.x * factors, document.y)
    return replace(stretched, held_out=document.held_out, settings=document.settings)


def _pins(document: Document, pins: list[dict[str, Any]]) -> Document:
    if len(pins) > MOST_PINS:
        raise ValueError(_("At most {most} boundaries can be pinned.").format(most=MOST_PINS))
    for pin in pins:
        if wrong := pin.keys() - set(OPTIONS):
            raise unknown(min(wrong), OPTIONS)
    bare = Stage(experiments.unpin(document))
    return replace(document, pins=tuple(arrange(bare, pin).document for pin in pins))


def _own_line(document: Document, line: bool | tuple[Position, Position]) -> Document:
    document = experiments.try_own_line(document, bool(line))
    if isinstance(line, bool):
        return document
    if not np.ptp(as_points(line), axis=0).any():
        raise ValueError(_("A line needs two different points."))
    return replace(document, own_line=line)


def _show(document: Document, names: list[str]) -> Document:
    if wrong := set(names) - set(Overlay):
        raise unknown(min(wrong), Overlay)
    usual = edits.empty(document.features, document.regression).overlays
    return replace(document, overlays=usual | set(map(Overlay, names)))


def _view(stage: Stage, name: str) -> Stage:
    if name != "none" and name not in SIDE_VIEWS:
        raise unknown(name, ("none", *SIDE_VIEWS))
    return replace(stage, view=None if name == "none" else name)


def _select(stage: Stage, numbers: list[int]) -> Stage:
    return replace(stage, selection=tuple(_indices(stage.document, numbers)))


class Key(NamedTuple):
    kind: Any
    example: str
    apply: Callable[[Stage, Any], Stage]


def _edit(kind: Any, example: str, edit: Callable[[Document, Any], Document]) -> Key:
    return Key(kind, example, lambda stage, v: replace(stage, document=edit(stage.document, v)))


def _option(name: str, document: Document, value: Any) -> Document:
    return apply_options(document, {name: value})


def _recipe(name: str, document: Document, value: float) -> Document:
    return experiments.regenerate(document, **{name: value})


Rows = list[list[float]]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
_OPTION_KINDS: dict[str, tuple[Any, str]] = {
    "standardize": (bool, "true"),
    "kernel": (str, '"rbf"'),
    "width": (float, "8"),
    "degree": (int, "2"),
    "offset": (float, "1"),
    "slope": (float, "0.01"),
    "C": (float | str | tuple[float, float], "10"),
    "epsilon": (float, "0.5"),
}
STARTS = ("preset", "points", "targets")
TASK_KEYS = ("until", "varies", "answer")
# In the order in which they take effect, whatever their order in the file.
KEYS = {
    "preset": Key(str, '"separable"', _from_preset),
    "points": Key(Rows, "[[2, 7, 1], [4, 8, -1]]", lambda _old, rows: _typed_in(rows, False)),
    "targets": Key(Rows, "[[1, 2], [2, 3.5]]", lambda _old, rows: _typed_in(rows, True)),
    "size": _edit(Count, "30", partial(_recipe, "size")),
    "noise": _edit(float, "0.5", partial(_recipe, "noise")),
    "seed": _edit(Count, "2", partial(_recipe, "seed")),
    "move": _edit(dict[str, list[float]], "{ 5 = [3, 3] }", _move),
    "remove": _edit(list[int], "[5]", lambda d, n: edits.delete_points(d, _indices(d, n))),
    "add": _edit(Rows, "[[4, 4, -1]]", _add),
    "test_points": _edit(Count, "300", experiments.fresh_test_points),
    "hold_out": _edit(float, "0.3", experiments.hold_out),
    "stretch": _edit(tuple[float, float], "[1, 100]", _stretch),
    **{name: _edit(*kind, partial(_option, name)) for name, kind in _OPTION_KINDS.items()},
    "pins": _edit(list[dict[str, Any]], "[{ width = 1 }]", _pins),
    "own_line": _edit(bool | tuple[Position, Position], "[[1, 9], [9, 2]]", _own_line),
    "hidden": _edit(bool, "true", experiments.hide_solution),
    "probe": _edit(list[float], "[3.5, 4]", lambda d, x: edits.set_probe(d, x or None)),
    "show": _edit(list[str], '["alpha", "slack"]', _show),
    "view": Key(str, '"points"', _view),
    "select": Key(list[int], "[5, 11]", _select),
}


def arrange(
    stage: Stage, setup: Mapping[str, Any], line_of: Callable[[str], int] | None = None
) -> Stage:
    """The stage after a set-up. With `line_of`, a mistake gets the line of its key."""
    for name in (*(name for name in setup if name not in KEYS), *KEYS):
        if name in setup:
            with at_line(line_of(name)) if line_of else nullcontext():
                if name not in KEYS:
                    raise unknown(name, (*KEYS, *TASK_KEYS))
                if name in STARTS and len(setup.keys() & STARTS) > 1:
                    raise ValueError(_("Give only one of preset, points and targets."))
                key = KEYS[name]
                stage = key.apply(stage, checked(name, setup[name], key.kind, key.example))
    return stage
