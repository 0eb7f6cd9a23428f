"""Where the parts of the picture go: a heat map, or a curve if the kernel has no parameter."""

import math
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from svmdemo.model import tuning_report
from svmdemo.model.tuning import Cell, Tuning
from svmdemo.study.settings import Settings
from svmdemo.study.words import number, round_step
from svmdemo.svm.arrays import Matrix
from svmdemo.ui.lettering import text_height, text_width
from svmdemo.ui.theme import Theme

TICK_SIZE = 11
NOTE_SIZE = 11


class Chart:
    def __init__(self, tuning: Tuning, rect: QRectF, theme: Theme) -> None:
        self.tuning, self.plan, self.rect, self.theme = tuning, tuning.plan, rect, theme
        self.is_curve = self.plan.parameter is None
        px, left, width = theme.px, rect.left(), rect.width()
        self.title_area = QRectF(left, rect.top(), width, px(22))
        self.note = " ".join(tuning_report.notes(tuning))
        height = text_height(self.note, width, theme, NOTE_SIZE)
        self.note_area = QRectF(left, rect.bottom() - height, width, height)
        self.best_line = QRectF(left, self.note_area.top() - px(21), width, px(20))
        self.current_line = self.best_line.translated(0, -px(20))
        widest = max(text_width(text, theme, TICK_SIZE) for _height, text in self._side_ticks())
        corner = QPointF(left + widest + px(24), self.title_area.bottom() + px(4))
        right = rect.right() - px(10 if self.is_curve else 54)
        self.area = QRectF(corner, QPointF(right, self.current_line.top() - px(40)))
        rows, columns = self.plan.shape
        self.cell_width, self.cell_height = self.area.width() / columns, self.area.height() / rows

    def cell_area(self, cell: Cell) -> QRectF:
        left = self.area.left() + cell[1] * self.cell_width
        top = self.area.bottom() - (cell[0] + 1) * self.cell_height
        return QRectF(left, top, self.cell_width, self.cell_height)

    def cell_at(self, at: QPointF) -> Cell | None:
        if not self.area.contains(at) or self.area.height() <= 0:
            return None
        rows, columns = self.plan.shape
        row = int((self.area.bottom() - at.y()) / self.cell_height)
        column = int((at.x() - self.area.left()) / self.cell_width)
        return min(row, rows - 1), min(column, columns - 1)

    def place_of(self, settings: Settings) -> QPointF:
        """Between the cells' centres. Settings beyond the grid sit on its edge."""
        plan = self.plan
        soft = [cost for cost in plan.costs if math.isfinite(cost)]
        column = len(soft) if settings.hard_margin else _position(settings.C, soft)
        row = _position(plan.value_in(settings), list(plan.values))
        x = self.area.left() + (column + 0.5) * self.cell_width
        return QPointF(x, self.area.bottom() - (row + 0.5) * self.cell_height)

    def on_curve(self, x: float, score: float) -> QPointF:
        low, high = self._curve_range
        share = min(max((score - low) / (high - low), 0.0), 1.0)
        return QPointF(x, self.area.bottom() - (0.04 + 0.92 * share) * self.area.height())

    def side_ticks(self) -> list[tuple[float, str]]:
        """The height and the text of each label on the left."""
        if self.is_curve:
            return [(self.on_curve(0, score).y(), text) for score, text in self._side_ticks()]
        return [
            (self.cell_area((row, 0)).center().y(), text)
            for row, (_value, text) in enumerate(self._side_ticks())
        ]

    def _side_ticks(self) -> list[tuple[float, str]]:
        if not self.is_curve:
            return [(value, tick_text(value)) for value in self.plan.values]
        low, high = self._curve_range
        scores = np.arange(low, high + self._curve_step / 2, self._curve_step).tolist()
        return [
            (score, tuning_report.score_text(self.plan, float(f"{score:.9g}"))) for score in scores
        ]

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """The best score so far, and the worst that is worth a colour of its own."""
        trial, scores = self.plan.trial, self.tuning.scores
        if np.isnan(scores).all():
            return (0.0, float(trial.y.std()) or 1.0) if trial.regression else (1.0, 0.5)
        low, high = float(np.nanmin(scores)), float(np.nanmax(scores))
        if not trial.regression:
            return high, low
        # A wild polynomial can be a million times worse than guessing the mean.
        return low, min(high, 1.5 * max(float(trial.y.std()), low))

    @cached_property
    def _curve_step(self) -> float:
        low, high = self._curve_span
        return round_step((high - low) / 5)

    @cached_property
    def _curve_span(self) -> tuple[float, float]:
        """With some room, so that a difference of one point does not look like a cliff."""
        low, high = sorted(self.extremes)
        room = 0.06 * high or 0.06
        return max(low - room, 0), high + room if self.plan.trial.regression else min(
            high + room, 1
        )

    @cached_property
    def _curve_range(self) -> tuple[float, float]:
        step, (low, high) = self._curve_step, self._curve_span
        return step * math.floor(low / step), step * math.ceil(high / step - 1e-9)

    def merit(self, scores: Matrix) -> Matrix:
        """From 0 for the worst to 1 for the best. The root spreads the colours near the best."""
        best, worst = self.extremes
        return 1 - np.sqrt(np.clip((scores - best) / ((worst - best) or 1.0), 0, 1))

    def score_of_merit(self, merit: float) -> float:
        best, worst = self.extremes
        return best + (worst - best) * (1 - merit) ** 2


def _position(value: float, steps: list[float]) -> float:
    beyond = {"left": -0.5, "right": len(steps) - 0.5}
    return float(np.interp(np.log(value), np.log(steps), np.arange(len(steps)), **beyond))


def tick_text(value: float) -> str:
    return number(value, 2) if value >= 1e5 or value < 1 else number(value)
