"""The SVM and its rivals on one Document's points, measured in the same way."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

import numpy as np

from svmdemo.model.document import Document
from svmdemo.model.outcome import Outcome
from svmdemo.study.box import NUMBER_LINE, Box, box_around
from svmdemo.study.field import Viewport, field_of
from svmdemo.study.machine import predicted_class, scaler_for
from svmdemo.study.rivals.fleet import Check, Fleet, Task
from svmdemo.study.rivals.mlp import train_mlps
from svmdemo.study.rivals.perceptron import is_separable, train_perceptrons
from svmdemo.study.rivals.rbf import train_rbf_networks
from svmdemo.study.rivals.tracing import clearance, trace
from svmdemo.svm.arrays import Mask, Matrix, Points, Vector

USUAL_NODES = 10
STARTS, FEWER_STARTS, MANY_POINTS = 8, 3, 3000
PICTURE_REACH = 2.2  # a picture may be this many times as wide as it is high


class Kind(Enum):
    SVM = "svm"
    PERCEPTRON = "perceptron"
    MLP = "mlp"
    RBF = "rbf"


@dataclass(frozen=True, eq=False)
class Rivals:
    """Trained on the training points alone. The SVM's settings play no part."""

    document: Document
    nodes: int
    seed: int
    fleets: dict[Kind, Fleet]
    lines: dict[Kind, list[list[Points]]]  # for each start
    separable: bool  # by a line

    def fan(self, kind: Kind) -> tuple[Points, ...]:
        return tuple(line for each in self.lines[kind] for line in each)

    def suit(self, document: Document, nodes: int, seed: int) -> bool:
        old = self.document
        return (
            (self.nodes, self.seed, old.regression) == (nodes, seed, document.regression)
            and np.array_equal(old.x[old.training], document.x[document.training])
            and np.array_equal(old.y[old.training], document.y[document.training])
        )


@dataclass(frozen=True, eq=False)
class Entry:
    """One kind of machine. The arrays have a value for each start, and the SVM has one start."""

    training: Vector  # the accuracy or, in function fitting, the root mean square error
    test: Vector  # NaN without test points
    clearance: Vector  # from the boundary to the nearest training point; NaN without a boundary
    hidden_nodes: int
    converged: Mask
    lines: tuple[Points, ...]


@dataclass(frozen=True, eq=False)
class Comparison:
    document: Document
    rivals: Rivals
    entries: dict[Kind, Entry]  # without the SVM if it has no solution


def picture_box(document: Document) -> Box:
    """What a small picture of the training points shows at least."""
    box = box_around(document.positions[document.training]).scaled(1.06, 1.06)
    if document.on_number_line:
        return box._replace(bottom=NUMBER_LINE.bottom, top=NUMBER_LINE.top)
    return box


def train_rivals(
    document: Document,
    nodes: int = USUAL_NODES,
    seed: int = 1,
    check: Check = lambda: None,
    announce: Callable[[Kind], None] = lambda _kind: None,
) -> Rivals:
    rows = document.training
    task = Task(document.x[rows], document.y[rows], document.regression)
    starts = STARTS if len(rows) <= MANY_POINTS else FEWER_STARTS
    randoms = dict(zip(Kind, np.random.default_rng(seed).spawn(len(Kind)), strict=True))
    fleets, separable = {}, False
    if not document.regression:
        announce(kind := Kind.PERCEPTRON)
        separable = is_separable(task, check)
        fleets[kind] = train_perceptrons(task, starts, randoms[kind], check, separable)
    for kind, train in ((Kind.MLP, train_mlps), (Kind.RBF, train_rbf_networks)):
        announce(kind)
        fleets[kind] = train(task, starts, randoms[kind], check, nodes)
    box = box_around(document.positions[rows])
    lines = {kind: trace(fleet, box, check) for kind, fleet in fleets.items()}
    return Rivals(document, nodes, seed, fleets, lines, separable)


def compare(
    document: Document, outcome: Outcome | None, rivals: Rivals, check: Check = lambda: None
) -> Comparison:
    def entry(f: Matrix, lines: list[list[Points]], nodes: int, converged: Mask) -> Entry:
        check()
        scores = (_scores(document, f, among) for among in (~document.held_out, document.held_out))
        gaps = np.array([_clearance(document, each) for each in lines])
        every_line = tuple(line for each in lines for line in each)
        return Entry(next(scores), next(scores), gaps, nodes, converged, every_line)

    entries = {}
    if outcome:
        box = picture_box(document)
        box = box.with_aspect(1) if document.has_equal_axes else box
        box = box.scaled(PICTURE_REACH, PICTURE_REACH)
        boundary = field_of(outcome.machine, Viewport(box, 1040, 1040)).lines[0]
        converged = np.array([outcome.solution.converged])
        entries[Kind.SVM] = entry(outcome.f[None], [boundary], len(outcome.support), converged)
    for kind, fleet in rivals.fleets.items():
        f = fleet.f(document.x)
        entries[kind] = entry(f, rivals.lines[kind], fleet.hidden_nodes, fleet.converged)
    return Comparison(document, rivals, entries)


def _scores(document: Document, f: Matrix, among: Mask) -> Vector:
    if not among.any():
        return np.full(len(f), math.nan)
    f, y = f[:, among], document.y[among]
    each = np.square(f - y) if document.regression else predicted_class(f) == y
    means: Vector = each.mean(axis=1)
    return np.sqrt(means) if document.regression else means


def _clearance(document: Document, lines: list[Points]) -> float:
    """In the units that the SVM's margin has, which are standardised ones if it was."""
    if document.regression:
        return math.nan
    points = document.positions[document.training]
    scaler = scaler_for(points, document.settings.standardize)
    return clearance([scaler(line) for line in lines], scaler(points))
