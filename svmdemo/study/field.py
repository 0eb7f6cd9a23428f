"""f over the visible region: the shading, and the lines f = 0 and f = ±1."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import contourpy
import numpy as np

from svmdemo.study.box import Box
from svmdemo.study.machine import Machine, decision
from svmdemo.svm.arrays import Matrix, Points, Vector
from svmdemo.svm.kernels import Gaussian, Linear, Polynomial, Sigmoid
from svmdemo.svm.solution import Solution

LEVELS = (0, 1, -1)
PIXELS_PER_CELL = 4
MOST_NODES = 320
DRAFT_BUDGET = 400_000  # kernel values for one picture, while something is being dragged


class Viewport(NamedTuple):
    box: Box
    width: int  # in pixels
    height: int


@dataclass(frozen=True, eq=False)
class Field:
    box: Box
    lines: dict[int, list[Points]]  # by level. In function fitting: f, and the tube's edges
    values: Matrix | None = None  # f on even steps over the box, bottom row first
    curve: Points | None = None  # (x, f(x)), for points on a number line


def field_of(machine: Machine, viewport: Viewport, draft: bool = False) -> Field:
    solution, box = machine.solution, viewport.box
    if solution.problem.x.shape[1] == 1:
        return _one_feature(machine, viewport)
    xs, ys = axes_of(viewport, draft)
    even_x, even_y = xs, ys
    if (spots := _narrow_spots(machine, xs[1] - xs[0], ys[1] - ys[0])) is not None:
        xs, ys = _with_nodes(xs, spots[:, 0]), _with_nodes(ys, spots[:, 1])
    values = f_on_grid(machine, xs, ys, draft)
    lines = contours(xs, ys, values, LEVELS, solution.precision)
    if spots is not None:
        values = values[np.ix_(ys.searchsorted(even_y), xs.searchsorted(even_x))]
    return Field(box, lines, values)


def axes_of(viewport: Viewport, draft: bool = False) -> tuple[Vector, Vector]:
    """The nodes of a grid that is fine enough to draw from."""
    box, coarseness = viewport.box, 2 if draft else 1
    columns, rows = (
        max(min(size // PIXELS_PER_CELL, MOST_NODES) // coarseness, 8) for size in viewport[1:]
    )
    return np.linspace(box.left, box.right, columns), np.linspace(box.bottom, box.top, rows)


def contours(
    xs: Vector, ys: Vector, values: Matrix, levels: tuple[int, ...], noise: float = 0.0
) -> dict[int, list[Points]]:
    """Where the values cross each level. A crossing by no more than `noise` is none."""
    lines: dict[int, list[Points]] = {level: [] for level in levels}
    if not np.isfinite(values).all():
        return lines
    low, high = values.min(), values.max()
    tracer = contourpy.contour_generator(xs, ys, values, line_type="Separate")
    for level in levels:
        if low + noise < level < high - noise:
            # Far from a narrow Gaussian f can sit on a level, and rounding would scribble there.
            lines[level] = list(tracer.lines(level - 1e-3 * noise))  # type: ignore[arg-type]
    return lines


def f_on_grid(machine: Machine, xs: Vector, ys: Vector, draft: bool = False) -> Matrix:
    """f with a row for each y and a column for each x. Each kernel has its own short cut."""
    solution, scaler = machine.solution, machine.scaler
    xs, ys = (
        (nodes - scaler.mean[axis]) / scaler.deviation[axis] - solution.origin[axis]
        for axis, nodes in enumerate((xs, ys))
    )
    coef, (cx, cy) = solution.coef[solution.support], solution.centres.T
    sums: Matrix
    with np.errstate(all="ignore"):
        match kernel := solution.problem.kernel:
            case Linear():
                sums = (coef @ cx) * xs + (coef @ cy) * ys[:, None]
            case Gaussian() if kernel.gamma * (np.ptp(xs) ** 2 + np.ptp(ys) ** 2) > 10:
                # The kernel factors by axis, so the whole grid is one matrix product.
                sums = (_bumps(kernel, ys, cy) * coef) @ _bumps(kernel, xs, cx).T
            case Polynomial():
                size = kernel.degree + 1
                moments = (_powers(cy, size).T * coef) @ _powers(cx, size)
                weights = np.zeros((size, size))
                for weight, (across, up) in kernel.monomials(2):
                    weights[up, across] = weight
                sums = _powers(ys, size) @ (weights * moments) @ _powers(xs, size).T
            case _:
                sums = _interpolated(solution, xs, ys, draft)
    return sums + solution.b_at_origin


def _powers(values: Vector, size: int) -> Matrix:
    return np.vander(values, size, increasing=True).astype(np.float64, copy=False)


def _bumps(kernel: Gaussian, nodes: Vector, centres: Vector) -> Matrix:
    exponent = np.square(nodes[:, None] - centres)
    exponent *= -kernel.gamma
    # The floor keeps out subnormal numbers, which are a hundred times slower.
    return np.exp(np.maximum(exponent, -200.0, out=exponent), out=exponent)


def _interpolated(solution: Solution, xs: Vector, ys: Vector, draft: bool) -> Matrix:
    """A smooth f follows from its values on a few Chebyshev nodes."""
    kernel, centres = solution.problem.kernel, solution.centres
    needed = np.full(2, 18.0)
    if isinstance(kernel, Sigmoid) and len(centres):
        # tanh has poles at ±iπ/2, so the nodes needed grow with the range of its argument.
        needed = 10 + 5 * kernel.slope * np.abs(centres).max(axis=0) * (np.ptp(xs), np.ptp(ys))
    budget = DRAFT_BUDGET if draft else 100 * DRAFT_BUDGET
    most = max(16.0, math.sqrt(budget / max(len(centres), 1)))
    (nodes_x, to_x), (nodes_y, to_y) = (
        _nodes_for(fine, count, most) for fine, count in zip((xs, ys), needed, strict=True)
    )
    grid = np.column_stack([part.ravel() for part in np.meshgrid(nodes_x, nodes_y)])
    coarse = decision(solution, grid) - solution.b_at_origin
    return to_y @ coarse.reshape(len(nodes_y), -1) @ to_x.T


def _nodes_for(fine: Vector, needed: float, most: float) -> tuple[Vector, Matrix]:
    """Coarse nodes, and the matrix that takes values there to values on the fine ones."""
    if needed > min(most, len(fine) / 2):
        # Too steep for a polynomial, which would ripple: join even steps with straight lines.
        nodes = np.linspace(fine[0], fine[-1], int(min(most, len(fine))))
        return nodes, np.maximum(1 - np.abs(fine[:, None] - nodes) / (nodes[1] - nodes[0]), 0)
    count, middle, half = int(needed), (fine[0] + fine[-1]) / 2, (fine[-1] - fine[0]) / 2
    angles, orders = np.pi * (np.arange(count) + 0.5) / count, np.arange(count)
    to_series = np.cos(np.outer(orders, angles)) * np.where(orders, 2, 1)[:, None] / count
    fine_angles = np.arccos(np.clip((fine - middle) / half, -1, 1))
    return middle + half * np.cos(angles), np.cos(np.outer(fine_angles, orders)) @ to_series


def _narrow_spots(machine: Machine, *cell: float) -> Points | None:
    """Places round each support vector, if its bump could fall between the grid's nodes."""
    solution, scaler = machine.solution, machine.scaler
    kernel = solution.problem.kernel
    if not isinstance(kernel, Gaussian):
        return None
    sigma = math.sqrt(kernel.width) * scaler.deviation
    count = len(solution.support)
    if np.all(sigma > 1.5 * np.array(cell)) or count > 400:
        return None
    centres = solution.centres * scaler.deviation + scaler.mean
    offsets = (0, -1, 1, -2, 2, -3.5, 3.5) if count <= 50 else (0,)
    return np.vstack([centres + offset * sigma for offset in offsets])


def _with_nodes(nodes: Vector, more: Vector) -> Vector:
    return np.union1d(nodes, more[(nodes[0] < more) & (more < nodes[-1])])


def _one_feature(machine: Machine, viewport: Viewport) -> Field:
    box, problem = viewport.box, machine.solution.problem
    even = xs = np.linspace(box.left, box.right, min(max(viewport.width // 2, 8), 400))
    if (spots := _narrow_spots(machine, 2 * (xs[1] - xs[0]))) is not None:
        xs = _with_nodes(xs, spots[:, 0])
    f = np.nan_to_num(machine.f(xs[:, None]))

    def graph(heights: Vector) -> Points:
        # Painting slows to a crawl on lines that run far off the screen.
        reach = box.scaled(1, 50)
        return np.column_stack((xs, heights.clip(reach.bottom, reach.top)))

    if problem.regression:
        return Field(box, {level: [graph(f + level * problem.epsilon)] for level in LEVELS})
    ends, values = np.array((box.bottom, box.top)), np.vstack((f, f))
    lines = contours(xs, ends, values, LEVELS, machine.solution.precision)
    return Field(box, lines, values[:, xs.searchsorted(even)], graph(f))
