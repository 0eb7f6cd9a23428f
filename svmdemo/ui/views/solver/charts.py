"""Every α as a bar, and the dual objective closing on the primal."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from svmdemo.language import _
from svmdemo.model.replay import Replay
from svmdemo.study.replay import DENSE, Kind, Moment, Run, along_timeline
from svmdemo.study.words import number, round_step
from svmdemo.svm.arrays import Indices, Mask, Points, Vector
from svmdemo.ui.lettering import write_at
from svmdemo.ui.painting import draw_lines, draw_segments, draw_tag
from svmdemo.ui.theme import Theme, faded

MOST_BARS = 400
GUTTER = 46  # for the numbers on the left


class Bars:
    """A bar for each training point or, with very many, for support vectors in order of α."""

    def __init__(self, rect: QRectF, replay: Replay, moment: Moment, theme: Theme) -> None:
        self._rect, self._replay, self._moment, self._theme = rect, replay, moment, theme
        self._area = rect.adjusted(theme.px(GUTTER), theme.px(24), -theme.px(8), -theme.px(17))
        coef = moment.solution.coef
        rows: Indices = np.arange(len(coef))
        if len(rows) > MOST_BARS:
            rows = np.flatnonzero(coef)
            shown = np.arange(len(rows)) % (1 + len(rows) // MOST_BARS) == 0
            rows = rows[np.lexsort((-np.abs(coef[rows]), coef[rows] < 0))]
            rows = rows[shown | np.isin(rows, moment.moved[: MOST_BARS // 4])]
        self._rows, self._points = rows, replay.outcome.document.training[rows]
        self._pitch = self._area.width() / max(len(rows), 1)

    def point_at(self, at: QPointF) -> int | None:
        place = math.floor((at.x() - self._area.left()) / self._pitch)
        inside = self._rect.contains(at) and 0 <= place < len(self._points)
        return int(self._points[place]) if inside else None

    def draw(self, painter: QPainter, lit: tuple[int, ...]) -> None:
        theme, area, moment, pitch = self._theme, self._area, self._moment, self._pitch
        problem, coef = moment.solution.problem, moment.solution.coef
        earlier = coef.copy()
        earlier[moment.moved] = moment.earlier
        cost = max(problem.high.max(), -problem.low.min())
        top = max(
            np.abs(each).max() for each in (coef, earlier, self._replay.run.last.solution.coef)
        )
        top = cost if top > cost / 2 else float(top) or min(cost, 1.0)
        xs = area.left() + pitch * (np.arange(len(self._rows)) + 0.5)
        now, before = (
            area.bottom() - np.abs(each[self._rows]) / top * area.height()
            for each in (coef, earlier)
        )
        for x in xs[np.isin(self._points, lit)][:100]:
            band = QRectF(x - pitch / 2, area.top(), max(pitch, 2), area.height())
            painter.fillRect(band, faded(theme.highlight, 0.35))
        for level, text in ((area.bottom(), "0"), (area.top(), "C" if top == cost else "")):
            painter.setPen(theme.pen(theme.rule))
            painter.drawLine(QLineF(area.left(), level, area.right(), level))
            at = QPointF(area.left() - theme.px(5), level)
            write_at(painter, at, text or number(top, 3), theme, side=(-1, 0))

        width = min(max(0.62 * pitch, 1.0), theme.px(26))
        moved, beta = np.isin(self._rows, moment.moved), coef[self._rows]
        floors = np.column_stack((xs, np.full_like(xs, area.bottom())))
        tops = np.column_stack((xs, now))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, pitch > 8)
        for sign in (1, -1):
            for strong in (False, True):
                which = (beta * sign > 0) & ((moved | (not len(moment.moved))) == strong)
                colour = faded(theme.of_class(sign), 1.0 if strong else 0.4)
                pen = QPen(colour, width, c=Qt.PenCapStyle.FlatCap)
                draw_segments(painter, floors[which], tops[which], pen)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        olds, half = np.column_stack((xs, before))[moved], (width / 2 + 2, 0)
        draw_segments(painter, olds - half, olds + half, theme.pen(theme.series[0], 2.2))
        self._draw_words(painter, xs)

    def _draw_words(self, painter: QPainter, xs: Vector) -> None:
        theme, area, moment = self._theme, self._area, self._moment
        problem = moment.solution.problem
        numbered = len(problem.y) <= MOST_BARS
        if not numbered:
            title = _("α of the support vectors, in order of size")
        else:
            title = _("α (green) and α* (blue)") if problem.regression else _("α of each point")
        at = self._rect.topLeft() + QPointF(0, theme.px(8))
        label = write_at(painter, at, title, theme, theme.ink, 12, (1, 0))
        if len(moment.moved):
            at = QPointF(label.right() + theme.px(14), at.y())
            painter.setPen(theme.pen(theme.series[0], 2.2))
            painter.drawLine(at, at + QPointF(theme.px(14), 0))
            write_at(painter, at + QPointF(theme.px(19), 0), _("before"), theme, side=(1, 0))
        widest = theme.px(7 * len(str(len(self._replay.outcome.document))) + 6)
        every = 1 if widest < self._pitch else max(round(round_step(2.5 * widest / self._pitch)), 1)
        for place in range(every - 1, len(xs) if numbered else 0, every):
            at = QPointF(min(xs[place], self._rect.right() - widest / 2), area.bottom() + 2)
            write_at(painter, at, str(self._points[place] + 1), theme, side=(0, 1))


class Climb:
    """The scale is even from 0 up to the optimum, and logarithmic above it."""

    def __init__(self, rect: QRectF, run: Run, theme: Theme) -> None:
        self._rect, self._run, self._theme = rect, run, theme
        self._area = rect.adjusted(theme.px(GUTTER), theme.px(26), -theme.px(8), -theme.px(17))
        moments = run.moments.values()
        self._duals, self._primals = np.array([(m.dual, m.primal) for m in moments]).T
        self._best = float(self._duals.max()) or 1.0
        defined = self._primals[np.isfinite(self._primals)]
        self._worst = max(float(defined.max(initial=0.0)), self._best)
        self._share = 0.5 if self._worst > 1.01 * self._best else 0.92
        self._length = float(along_timeline(max(run.last.step, 1)))

    def timeline_at(self, at: QPointF) -> float:
        return (at.x() - self._area.left()) / self._area.width() * self._length

    def contains(self, at: QPointF) -> bool:
        return self._rect.contains(at)

    def _pixels(self, steps: Indices, values: Vector) -> Points:
        area, share, ratio = self._area, self._share, values / self._best
        above = np.log(np.maximum(ratio, 1)) / math.log(max(self._worst / self._best, 2))
        up = share * np.minimum(ratio, 1) + (1 - share) * np.minimum(above, 1)
        across = along_timeline(steps) / self._length * area.width()
        return np.column_stack((area.left() + across, area.bottom() - up * area.height()))

    def draw(self, painter: QPainter, moment: Moment) -> None:
        theme, area, run = self._theme, self._area, self._run
        self._draw_axes(painter)
        here = np.array([moment.step])
        x = self._pixels(here, np.zeros(1))[0, 0]
        painter.setPen(theme.pen(theme.series[0], 1.2))
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        newton = np.array([each.kind is Kind.NEWTON for each in run.moments.values()])
        for values, value, colour in (
            (self._primals, moment.primal, theme.series[2]),
            (self._duals, moment.dual, theme.ink),
        ):
            defined = np.isfinite(values)
            line, steps = self._pixels(run.stops[defined], values[defined]), run.stops[defined]
            now = self._pixels(here, np.array([value]))[: int(math.isfinite(value))]
            past = np.vstack((line[steps < moment.step], now))
            future = np.vstack((now, line[steps > moment.step]))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for part, pen in (
                (future, theme.pen(faded(colour, 0.35))),
                (past, theme.pen(colour, 1.8)),
            ):
                draw_lines(painter, [part] if len(part) > 1 else [], pen)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            for at in now:
                painter.drawEllipse(QPointF(*at), 3.5 * theme.scale, 3.5 * theme.scale)
        if newton.any():
            self._draw_newton_steps(painter, newton)
        self._draw_values(painter, moment)

    def _draw_newton_steps(self, painter: QPainter, newton: Mask) -> None:
        theme, stops = self._theme, self._run.stops
        ends = self._pixels(stops, self._duals)
        starts = np.where(np.diff(stops, prepend=0)[:, None] == 1, np.roll(ends, 1, axis=0), ends)
        pen = theme.pen(theme.series[1], 3)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        draw_segments(painter, starts[newton] - (0.1, 0), ends[newton], pen)
        text, under = "━ " + _("Newton step"), self._share * self._area.height()
        if under > theme.px(19):  # or the key would hide the curves' end
            corner = self._area.bottomRight() - QPointF(0, theme.px(9))
            draw_tag(painter, corner, text, theme, theme.series[1], 11, self._area)

    def _draw_axes(self, painter: QPainter) -> None:
        theme, area, run = self._theme, self._area, self._run
        levels = [0.0, self._best] if self._duals.any() else [0.0]
        if self._share == 0.5 and self._worst >= 2 * self._best and area.height() > theme.px(26):
            levels.append(self._worst)
        heights = self._pixels(np.zeros(len(levels), np.intp), np.array(levels))[:, 1]
        for level, y in zip(levels, heights, strict=True):
            painter.setPen(theme.pen(theme.rule if level else theme.muted))
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
            text = number(level, 4 if 0.01 < level < 1e5 else 2)
            text = f"{level:.0e}".replace("e+0", "e").replace("e+", "e") if level >= 1e6 else text
            write_at(painter, QPointF(area.left() - theme.px(5), y), text, theme, side=(-1, 0))
        if run.steps <= DENSE:
            steps = np.arange(0, run.steps + 1, max(round(round_step(max(run.steps, 1) / 6)), 1))
        else:
            steps = np.array(
                [0, 30] + [first * 10**power for power in range(2, 8) for first in (1, 3)]
            )
        under, free = area.bottom() + 2, -math.inf
        write_at(painter, QPointF(self._rect.left(), under + 2), _("step"), theme, side=(1, 1))
        for step in steps[steps <= run.steps].tolist():
            x = self._pixels(np.array([step]), np.zeros(1))[0, 0]
            half = theme.px(3.5 * len(str(step)))
            if free < x - half and x + half < self._rect.right():
                label = write_at(painter, QPointF(x, under + 2), str(step), theme, side=(0, 1))
                free = label.right() + theme.px(8)

    def _draw_values(self, painter: QPainter, moment: Moment) -> None:
        theme, at = self._theme, self._rect.topLeft() + QPointF(0, self._theme.px(8))
        text = _("dual W = {value}").format(value=number(moment.dual, 6))
        label = write_at(painter, at, text, theme, theme.ink, 12, (1, 0))
        if math.isfinite(moment.primal):
            text = _("primal ½‖w‖² + CΣξ = {value}").format(value=number(moment.primal, 6))
        elif self._run.problem.kernel.is_inner_product:
            text = _("no primal value until every ξ is 0")
        else:
            text = _("this kernel has no primal")
        at = QPointF(max(label.right() + theme.px(12), at.x() + theme.px(125)), at.y())
        write_at(painter, at, text, theme, theme.series[2], 12, (1, 0))
