"""Three dimensions in which a trained machine is a plane.

Where φ has few enough coordinates, they are the axes. Otherwise one axis is the distance along w,
f(x)/‖w‖, which is all of φ(x) that the machine looks at, and the others keep x. In function
fitting the height is always the target, so that the fit and its tube are planes.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from svmdemo.study.box import Box, box_around
from svmdemo.study.feature_map import Term, monomials_of
from svmdemo.study.field import LEVELS, contours, f_on_grid
from svmdemo.study.machine import Machine
from svmdemo.svm.arrays import Points, Vector
from svmdemo.svm.kernels import Linear

CELLS = 60  # along each side of the sheet
THREAD_EVERY = 5  # cells between the lines of the sheet's mesh
ROOM = 0.06  # round the points, as a share of each axis


class Kind(Enum):
    EXACT = auto()  # the axes are φ's coordinates
    POWERS = auto()  # f is a plane over these powers of x, but no real φ exists
    LINEAR = auto()  # φ(x) = x, shown with the distance along w
    PROJECTION = auto()
    NO_SPACE = auto()  # as a projection, but with f itself, since there is no w


class Axis(NamedTuple):
    name: str  # empty if nothing is measured along it
    low: float
    high: float

    @property
    def has_scale(self) -> bool:
        """A constant coordinate is named by its value, and has none."""
        return any(letter.isalpha() for letter in self.name)


class Path(NamedTuple):
    """Where things start and where they end up, within the cube from −1 to 1."""

    flat: Points
    lifted: Points

    def at(self, amount: float) -> Points:
        return self.lifted if amount == 1 else self.flat + amount * (self.lifted - self.flat)


class Space(NamedTuple):
    kind: Kind
    names: tuple[str, ...]
    # Takes positions on the canvas, and f there, to coordinates.
    place: Callable[[Points, Vector], Points]
    # normal·coordinates + offset is f or, in function fitting, t − f.
    normal: Vector
    offset: float


@dataclass(frozen=True, eq=False)
class Lift:
    kind: Kind
    axes: tuple[Axis, ...]
    flat_axes: tuple[Axis, ...]
    coordinates: Points  # of the points, in the axes' units
    points: Path
    sheet: Path  # the canvas's plane or line, lifted too: pairs of rows are the ends of segments
    traces: dict[int, Path]  # the canvas's three lines, likewise
    normal: Vector  # in the cube, the planes are normal·p + offset = level·spacing
    offset: float
    spacing: float

    def value(self, p: Points) -> Vector:
        return p @ self.normal + self.offset


def lift(machine: Machine, positions: Points, f: Vector, draft: bool = False) -> Lift:
    """`positions` are the points' places on the canvas."""
    problem = machine.solution.problem
    space, box = space_of(machine), box_around(positions)
    spacing = problem.epsilon if problem.regression else 1.0
    coordinates = space.place(positions, f)
    sheet, sheet_f, traces = _sheet(machine, box, draft)
    if space.kind is Kind.EXACT and problem.x.shape[1] == 2 and (web := _web(machine, positions)):
        sheet, sheet_f = web
    low, high = _bounds(
        space,
        coordinates,
        space.place(*traces[0] if problem.regression else (sheet, sheet_f)),
        spacing,
        problem.regression,
    )
    middle, half = (low + high) / 2, (high - low) / 2
    normal, offset = space.normal * half, space.offset + float(space.normal @ middle)
    # A landscape grows from the level of the boundary, which then never moves.
    floor = -1.0 if normal[:2].any() or not normal[2] else -offset / normal[2]

    def path(where: Points, values: Vector) -> Path:
        across, up = ((where - box.centre) / (box.width / 2, box.height / 2)).T
        zeros = np.zeros(len(where))
        flat = (across, zeros, up) if problem.regression else (across, up, zeros + floor)
        return Path(np.column_stack(flat), (space.place(where, values) - middle) / half)

    nothing, two = Axis("", -1, 1), problem.x.shape[1] == 2
    across = Axis("x₁" if two else "x", box.left, box.right)
    upward = Axis("t" if problem.regression else "x₂" if two else "", box.bottom, box.top)
    return Lift(
        space.kind,
        tuple(map(Axis, space.names, low.tolist(), high.tolist())),
        (across, nothing, upward) if problem.regression else (across, upward, nothing),
        coordinates,
        path(positions, f),
        path(sheet, sheet_f),
        {level: path(*trace) for level, trace in traces.items()},
        normal,
        offset,
        spacing,
    )


def space_of(machine: Machine) -> Space:
    problem = machine.solution.problem
    features = problem.x.shape[1]
    terms = monomials_of(problem.kernel, features) or []
    varying = [term for term in terms if any(term.powers)]
    if len(varying) > 3 - problem.regression or not varying:
        return _along_w(machine, Kind.PROJECTION)
    if all(sum(term.powers) == 1 for term in varying) and not problem.regression:
        return _along_w(machine, Kind.LINEAR)
    if not problem.kernel.is_inner_product:
        return _written_out(machine, varying, Kind.POWERS)
    fits = len(terms) <= 3 - problem.regression
    return _written_out(machine, terms if fits else varying, Kind.EXACT)


def _written_out(machine: Machine, terms: list[Term], kind: Kind) -> Space:
    solution = machine.solution
    problem, features = solution.problem, solution.problem.x.shape[1]
    shown = terms if kind is Kind.EXACT else [term._replace(weight=1.0) for term in terms]
    slots: list[Term | None]
    if problem.regression:
        slots = [*shown, None, None][:3]
    elif features == 2:
        slots = [*shown]
    else:
        # x runs across as on the canvas, and the highest power points up.
        slots = [*sorted(shown, key=lambda term: (term is shown[-1], not any(term.powers)))]
        slots[-1:-1] = [None] * (3 - len(shown))
    weights = {term.powers: term.weight for term in terms}
    # w = Σ βᵢφ(xᵢ). Its part along a constant coordinate is Σβ = 0.
    normal = np.array(
        [
            weights[term.powers] / term.weight * (solution.coef @ term(problem.x))
            if term and any(term.powers)
            else 0.0
            for term in slots
        ]
    )
    if isinstance(problem.kernel, Linear) and solution.w is not None:
        normal[0] = solution.w[0]  # which keeps its digits far from the origin

    def place(positions: Points, _f: Vector) -> Points:
        x = machine.scaler(positions[:, :features])
        columns = [term(x) if term else np.zeros(len(x)) for term in slots]
        return np.column_stack([*columns[:2], positions[:, 1]] if problem.regression else columns)

    names = [term.name if term else "" for term in slots]
    if problem.regression:
        return Space(kind, (*names[:2], "t"), place, np.array((0, 0, 1)) - normal, -solution.b)
    return Space(kind, tuple(names), place, normal, solution.b)


def _along_w(machine: Machine, kind: Kind) -> Space:
    solution = machine.solution
    problem, margin = solution.problem, solution.margin
    if margin is None and kind is Kind.PROJECTION:
        kind = Kind.NO_SPACE
    has_w = margin is not None and math.isfinite(margin)
    length, name = (2 / margin, "f(x)/‖w‖") if margin and has_w else (1.0, "f(x)")

    def place(positions: Points, f: Vector) -> Points:
        across, up = positions.T
        along = np.full_like(f, solution.b) if solution.is_flat and not has_w else f / length
        return np.column_stack((across, along, up) if problem.regression else (across, up, along))

    if problem.regression:
        return Space(kind, ("x", name, "t"), place, np.array((0, -length, 1.0)), 0.0)
    floor = ("x₁", "x₂") if problem.x.shape[1] == 2 else ("x", "")
    return Space(kind, (*floor, name), place, np.array((0, 0, length)), 0.0)


def _bounds(
    space: Space, points: Points, sheet: Points, spacing: float, regression: bool
) -> tuple[Vector, Vector]:
    """Room for the points, the three planes, and as much of the sheet as is near them."""
    low, high = points.min(axis=0), points.max(axis=0)
    reach = (0.25 if space.kind is Kind.PROJECTION else 0.05) * (high - low)
    both = np.vstack((points, sheet))
    low = np.maximum(np.nanmin(both, axis=0), low - reach)
    high = np.minimum(np.nanmax(both, axis=0), high + reach)
    if regression:
        low[2], high[2] = low[2] - spacing, high[2] + spacing
    elif space.normal[2] and not space.normal[:2].any():
        heights = (np.array((-1.3, 1.3)) - space.offset) / space.normal[2]
        low[2], high[2] = min(low[2], heights.min()), max(high[2], heights.max())
    varies = high - low > 1e-12 * np.abs(high)
    room = np.where(varies, ROOM / 2 * (high - low), np.maximum(1.0, 1e-6 * np.abs(high)))
    return low - room, high + room


def _ends(lines: Points) -> Points:
    """Polylines, or the values along them, as pairs of rows."""
    return np.repeat(lines, 2, axis=0)[1:-1]


def _web(machine: Machine, positions: Points) -> tuple[Points, Vector] | None:
    """Rings and rays, if the points surround the origin: they show the cone that (x·z)² makes."""
    x, scaler = machine.scaler(positions), machine.scaler
    if np.any(x.min(axis=0) >= 0) or np.any(x.max(axis=0) <= 0):
        return None
    sizes = np.abs(x).max(axis=0)
    radii = np.sqrt(np.linspace(0, 1, 7)) * np.hypot(*(x / sizes).T).max()
    nodes = np.outer(radii, np.exp(1j * np.linspace(0, 2 * np.pi, 73)))
    ends = np.concatenate([_ends(line) for line in (*nodes[1:], *nodes.T[:-1:3])])
    where = np.column_stack((ends.real, ends.imag)) * sizes * scaler.deviation + scaler.mean
    return where, np.zeros(len(where))  # φ needs no f


def _sheet(
    machine: Machine, box: Box, draft: bool
) -> tuple[Points, Vector, dict[int, tuple[Points, Vector]]]:
    """The ends of the sheet's segments with f at each, and the same for each of the three lines."""
    problem = machine.solution.problem
    if problem.x.shape[1] == 1:
        xs = np.linspace(box.left, box.right, 2 * CELLS)
        f = machine.f(xs[:, None])
        if not problem.regression:
            return _ends(np.column_stack((xs, np.zeros_like(xs)))), _ends(f), {}
        edges = {
            level: (_ends(np.column_stack((xs, f + level * problem.epsilon))), _ends(f))
            for level in LEVELS
        }
        return np.empty((0, 2)), np.empty(0), edges
    xs, ys = np.linspace(*box[:2], CELLS + 1), np.linspace(*box[2:], CELLS + 1)
    values = f_on_grid(machine, xs, ys, draft)
    nodes = np.dstack((*np.meshgrid(xs, ys), np.nan_to_num(values)))
    threads = np.vstack((nodes[::THREAD_EVERY], nodes.swapaxes(0, 1)[::THREAD_EVERY]))
    mesh = np.repeat(threads[:, ::2], 2, axis=1)[:, 1:-1].reshape(-1, 3)
    traces = {}
    for level, lines in contours(xs, ys, values, LEVELS, machine.solution.precision).items():
        if lines:
            ends = np.vstack([_ends(line) for line in lines])
            traces[level] = ends, np.full(len(ends), float(level))
    return mesh[:, :2], mesh[:, 2], traces
