"""The support vector network, drawn from left to right: inputs, hidden nodes, the sum, its sign."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from svmdemo.language import _
from svmdemo.model.outcome import Outcome
from svmdemo.study.network import activity, as_addends, kind_of_network
from svmdemo.study.words import number
from svmdemo.ui.painting import draw_arrow, draw_markers, draw_segments, marks_for
from svmdemo.ui.theme import Theme, faded

DESIGN_SIZE = 414  # pixels each way, which the type and the spacing are made for
LEAST_PITCH, MOST_PITCH = 24, 52
MOST_ROWS = 16
# Across the diagram, as shares of its width.
INPUT, NODE_LEFT, NODE_RIGHT = 0.06, 0.19, 0.455
WEIGHT, SHARE, BEND, SUM = 0.54, 0.705, 0.785, 0.9

Align = Qt.AlignmentFlag
ONE_LINE = Align.AlignVCenter | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine
LEFT, CENTRE, RIGHT = (
    int(ONE_LINE | side) for side in (Align.AlignLeft, Align.AlignHCenter, Align.AlignRight)
)


class Diagram:
    """Laid out once for one x. `lit` holds the points to light up, and whether strongly."""

    def __init__(
        self,
        outcome: Outcome,
        x: tuple[float, ...],
        rect: QRectF,
        theme: Theme,
        lit: Mapping[int, bool],
        footer: str = "",
    ) -> None:
        fitting = min(rect.width(), rect.height()) / DESIGN_SIZE
        self._theme = theme = replace(theme, scale=min(max(fitting, 0.75), 1.3 * theme.scale))
        self._outcome, self._rect, self._lit, self._footer = outcome, rect, lit, footer
        self._fonts = {size: theme.font(size) for size in (11, 12, 13, 20)}
        document = outcome.document
        self.x, self.f = x, outcome.f_at(x)
        self.title, self.summary = self._describe()
        wrapped = QFontMetricsF(self._fonts[12]).boundingRect(
            rect, Qt.TextFlag.TextWordWrap, self.summary
        )
        self._summary_area = QRectF(rect.left(), rect.top() + theme.px(23), rect.width(), 0)
        self._summary_area.setHeight(wrapped.height())
        top = self._summary_area.bottom() + theme.px(44)
        below = theme.px((44 if document.regression else 86) + (20 if footer else 0))
        room = rect.bottom() - below - top
        rows = min(max(int(room / theme.px(LEAST_PITCH)) - 1, 2), MOST_ROWS)
        wanted = np.flatnonzero(np.isin(document.training, list(lit)[: rows - 1])).tolist()
        self.activity = activity(outcome.machine, x, rows, wanted)
        self.points: list[int] = document.training[self.activity.nodes].tolist()
        count = len(self.points) + bool(self.activity.others) + 1
        self._pitch = min(room / count, theme.px(MOST_PITCH))
        self._top = top + (room - count * self._pitch) / 3
        self._bottom = self._top + count * self._pitch
        self._levels = [self._top + (row + 0.5) * self._pitch for row in range(count)]
        self._sum = QPointF(self._across(SUM), (self._top + self._bottom) / 2)

    def _describe(self) -> tuple[str, str]:
        document, solution = self._outcome.document, self._outcome.solution
        name, node = kind_of_network(document.settings.kernel)
        if not solution.converged:
            count = _("Unfinished: these weights are not the optimum.")
        elif len(solution.support):
            count = _("The SVM chose the number of nodes itself: {count}.")
        else:
            count = _("The tube holds every point, so there are no nodes and f is just b.")
        sentences = [node, count.format(count=len(solution.support))]
        if document.settings.standardize:
            sentences.append(_("K and b are for the standardised x."))
        return name, " ".join(sentences)

    def _across(self, share: float) -> float:
        return self._rect.left() + share * self._rect.width()

    def node_area(self, row: int) -> QRectF:
        height = min(self._pitch - self._theme.px(4), self._theme.px(28))
        left, right = self._across(NODE_LEFT), self._across(NODE_RIGHT)
        return QRectF(left, self._levels[row] - height / 2, right - left, height)

    def point_under(self, at: QPointF) -> int | None:
        row = int((at.y() - self._top) // self._pitch)
        within = self._across(NODE_LEFT) <= at.x() <= self._across(BEND)
        return self.points[row] if within and 0 <= row < len(self.points) else None

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for part in (self._headings, self._inputs, self._wires, self._nodes, self._output):
            part(painter)

    def _write(
        self,
        painter: QPainter,
        area: QRectF,
        text: str,
        colour: str,
        size: int = 12,
        align: int = CENTRE,
    ) -> None:
        painter.setFont(self._fonts[size])
        painter.setPen(QColor(colour))
        painter.drawText(area, align, text)

    def _headings(self, painter: QPainter) -> None:
        theme, rect, fitting = self._theme, self._rect, self._outcome.document.regression
        painter.setFont(theme.font(15, bold=True))
        painter.setPen(QColor(theme.ink))
        painter.drawText(rect, Align.AlignTop, self.title)
        painter.setFont(self._fonts[12])
        painter.setPen(QColor(theme.muted))
        painter.drawText(self._summary_area, Qt.TextFlag.TextWordWrap, self.summary)
        for share, name, symbol in (
            (INPUT, _("Input"), "x"),
            ((NODE_LEFT + NODE_RIGHT) / 2, _("Hidden nodes"), "K(xᵢ, x)"),
            (WEIGHT, _("Weights"), "αᵢ − αᵢ*" if fitting else "αᵢyᵢ"),
            (SHARE, _("Shares"), "(αᵢ − αᵢ*)K" if fitting else "αᵢyᵢK"),
            (SUM, _("Sum"), "f(x)"),
        ):
            spot = _spot(self._across(share), self._top - theme.px(28))
            self._write(painter, spot, name, theme.muted, 11)
            self._write(painter, spot.translated(0, theme.px(15)), symbol, theme.ink)
        line = QRectF(rect.left(), rect.bottom() - theme.px(16), rect.width(), theme.px(16))
        self._write(painter, line, self._footer, theme.muted, 11, LEFT)

    def _inputs(self, painter: QPainter) -> None:
        theme, radius, levels = self._theme, self._theme.px(15), self._levels[:-1]
        names = ("x₁", "x₂") if len(self.x) == 2 else ("x",)
        sides = (-1, 1) if len(self.x) == 2 else (0,)
        middle = (self._top + self._bottom - self._pitch) / 2 if levels else self._sum.y()
        centres = [QPointF(self._across(INPUT), middle + side * theme.px(27)) for side in sides]
        if len(centres) == 2 and middle - self._top < theme.px(60):
            for centre in centres:
                centre += QPointF(0, self._top + theme.px(60) - middle)
        ends = np.array([(self._across(NODE_LEFT), level) for level in levels])
        for centre in centres:
            starts = np.tile((centre.x() + radius, centre.y()), (len(ends), 1))
            draw_segments(painter, starts, ends, theme.pen(faded(theme.muted, 0.5), 0.7))
        for centre, name, value, side in zip(centres, names, self.x, sides, strict=True):
            painter.setPen(theme.pen(theme.ink, 1.3))
            painter.setBrush(QColor(theme.paper))
            painter.drawEllipse(centre, radius, radius)
            self._write(painter, _spot(centre.x(), centre.y()), name, theme.ink, 13)
            beside = _spot(centre.x(), centre.y() + (side or 1) * theme.px(25))
            self._write(painter, beside, number(value), theme.ink)

    def _wires(self, painter: QPainter) -> None:
        """Each is as thick as its share is large, in the colour of the side it votes for."""
        theme, flow = self._theme, self.activity
        shares = [*flow.shares.tolist(), *[flow.rest] * bool(flow.others), flow.b]
        largest, start, bend = max(map(abs, shares)) or 1.0, *map(self._across, (NODE_RIGHT, BEND))
        drop = max(
            theme.px(17) - self._pitch / 2, 0
        )  # where rows are close, to fit the words above
        for row, (share, text) in enumerate(zip(shares, as_addends(shares), strict=True)):
            colour, strength = theme.of_class(share) if share else theme.muted, abs(share) / largest
            level = self._levels[row] + drop
            painter.setPen(theme.pen(faded(colour, 0.4 + 0.4 * strength), 0.9 + 2.4 * strength))
            painter.drawLine(QPointF(start - drop, level), QPointF(bend, level))
            painter.drawLine(QPointF(bend, level), self._sum)
            above = _spot(bend - 100, level - theme.px(9))
            self._write(painter, above, text, colour, 12, RIGHT)
            if row < len(flow.weights):
                weight = flow.weights.item(row)
                above = _spot(self._across(WEIGHT), level - theme.px(9))
                self._write(painter, above, _short(weight), theme.ink)

    def _nodes(self, painter: QPainter) -> None:
        theme, flow, document = self._theme, self.activity, self._outcome.document
        full = max(float(np.abs(flow.outputs).max(initial=0.0)), 1.0)
        for row, (index, output) in enumerate(zip(self.points, flow.outputs.tolist(), strict=True)):
            area, label = self.node_area(row), document.y[index]
            colour = theme.series[0] if document.regression else theme.of_class(label)
            if index in self._lit:
                halo = theme.px(3)
                fill = faded(theme.highlight, 0.55 if self._lit[index] else 0.25)
                _pill(
                    painter, area.adjusted(-halo, -halo, halo, halo), theme.highlight, fill, theme
                )
            _pill(painter, area, colour, _tint(colour, 0.32 * abs(output) / full, theme), theme)
            inner = area.adjusted(theme.px(20), 0, -theme.px(7), 0)
            self._write(painter, inner, str(index + 1), theme.muted, 11, LEFT)
            self._write(painter, inner, _short(output), theme.ink, 12, RIGHT)
        spots = [(self._across(NODE_LEFT) + theme.px(12), level) for level in self._levels]
        marks = marks_for(document, None)[self.points]
        draw_markers(painter, np.array(spots)[: len(marks)], marks, 4 * theme.scale, theme)
        more = [_("{count} weaker").format(count=flow.others)] if flow.others else []
        for row, text in enumerate([*more, _("bias b")], len(self.points)):
            _pill(painter, self.node_area(row), theme.muted, QColor(theme.paper), theme)
            self._write(painter, self.node_area(row), text, theme.ink)

    def _output(self, painter: QPainter) -> None:
        theme, document, radius = self._theme, self._outcome.document, self._theme.px(18)
        painter.setPen(theme.pen(theme.ink, 1.6))
        painter.setBrush(QColor(theme.paper))
        painter.drawEllipse(self._sum, radius, radius)
        self._write(painter, _spot(*self._sum.toTuple()), "Σ", theme.ink, 20)
        weight = "(αᵢ − αᵢ*)" if document.regression else "αᵢyᵢ"
        stages = [(f"f(x) = Σ {weight}\u2009K(xᵢ, x) + b =", number(self.f), theme.ink)]
        if not document.regression:
            sign = "+1" if self.f > 0 else "−1" if self.f < 0 else "0"
            stages.append((self.verdict, sign, theme.of_class(self.f) if self.f else theme.muted))
        tail = self._sum + QPointF(0, radius)
        half = self._rect.right() - tail.x() - 1
        top = max(self._bottom, tail.y() + theme.px(4)) + theme.px(10)
        for words, value, colour in stages:
            area = QRectF(tail.x() - half, top, 2 * half, theme.px(27))
            draw_arrow(painter, tail, QPointF(tail.x(), top), theme.pen(theme.ink, 1.4))
            _pill(painter, area, colour, _tint(colour, 0.08, theme), theme)
            painter.setFont(theme.font(14 if len(value) < 8 else 11, bold=True))
            painter.drawText(area, CENTRE, value)
            before = QRectF(self._rect.left(), top, 0, area.height())
            before.setRight(area.left() - theme.px(7))
            metrics = QFontMetricsF(self._fonts[13])
            words = metrics.elidedText(words, Qt.TextElideMode.ElideMiddle, before.width())
            self._write(painter, before, words, theme.ink, 13, RIGHT)
            tail, top = QPointF(tail.x(), area.bottom()), area.bottom() + theme.px(15)

    @property
    def verdict(self) -> str:
        names = self._outcome.document.names
        if not self.f:
            return _("x is on the boundary: sign f(x) =")
        if name := names.positive if self.f > 0 else names.negative:
            return _("The class is {name}: sign f(x) =").format(name=name)
        return _("The class is sign f(x) =")


def _short(value: float) -> str:
    return number(value, 4 if 0.01 <= abs(value) < 1e7 else 2)


def _tint(colour: str, strength: float, theme: Theme) -> QColor:
    """Opaque, so that it hides the ends of the wires."""
    paper, ink = QColor(theme.paper), QColor(colour)
    pairs = ((paper.red(), ink.red()), (paper.green(), ink.green()), (paper.blue(), ink.blue()))
    red, green, blue = (round(light + strength * (dark - light)) for light, dark in pairs)
    return QColor(red, green, blue)


def _spot(x: float, y: float) -> QRectF:
    """For text that is centred here."""
    return QRectF(x - 100, y - 20, 200, 40)


def _pill(painter: QPainter, area: QRectF, outline: str, fill: QColor, theme: Theme) -> None:
    # Qt strokes a pen of one pixel several times faster than a wider one.
    painter.setPen(theme.pen(outline) if theme.projector else QColor(outline))
    painter.setBrush(fill)
    painter.drawRoundedRect(area, area.height() / 2, area.height() / 2)
