"""The axes, the picture and the legend, laid out together. The window and the exports share it."""

import sys
from collections.abc import Callable
from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QFrame, QGraphicsItem, QGraphicsView, QWidget

from svmdemo.model.document import Document
from svmdemo.model.frame import viewport_for
from svmdemo.study.field import Viewport
from svmdemo.study.words import number, round_step
from svmdemo.ui.canvas.legend import Entry, Legend, Purpose, entries_for
from svmdemo.ui.store import Curves
from svmdemo.ui.theme import LIGHT, Theme

TICK_SIZE = 12
WIDE = 1.2  # width / height


def _is_short(name: str, theme: Theme) -> bool:
    """Whether it fits, upright, in one line's height."""
    return QFontMetricsF(theme.font()).horizontalAdvance(name) <= theme.px(20)


class Axis(pg.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: list[float], _scale: float, spacing: float) -> list[str]:
        return [number(round(value / spacing) * spacing, 7) for value in values]

    def paint(self, painter: QPainter, option: object, widget: QWidget | None = None) -> None:
        # Without a clip of its own, Qt's SVG gives it the other axis's, and it vanishes.
        painter.setClipRect(self.boundingRect().adjusted(-2, -2, 2, 2))
        super().paint(painter, option, widget)


class Drawing(QGraphicsItem):
    """A rectangle of the scene that a function paints, in pixels."""

    def __init__(self, draw: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._draw, self._rect = draw, QRectF()

    def place(self, rect: QRectF) -> None:
        self.prepareGeometryChange()
        self._rect = rect

    def boundingRect(self) -> QRectF:
        return QRectF(self._rect)

    def paint(self, painter: QPainter, _option: object, _widget: QWidget | None = None) -> None:
        painter.save()
        painter.setClipRect(self._rect, Qt.ClipOperation.IntersectClip)
        try:
            self._draw(painter)
        except Exception as error:
            # Left to pass through Qt's own code, an error would crash the program.
            sys.excepthook(type(error), error, error.__traceback__)
        painter.restore()


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """`draw` paints the area between the axes."""

    def __init__(self, draw: Callable[[QPainter], None], purpose: Purpose) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontAdjustForAntialiasing)
        self._purpose = purpose
        self.area = QRectF(0, 0, 1, 1)
        self.picture, self._key = Drawing(draw), Drawing(self._draw_legend)
        self._axes = Axis("bottom", maxTickLength=4), Axis("left", maxTickLength=4)
        self._titles = Drawing(partial(self._draw_title, 0)), Drawing(partial(self._draw_title, 1))
        for item in (*self._axes, *self._titles, self.picture, self._key):
            self.scene().addItem(item)
        self._legend: Legend | None = None
        self._arranged_for: object = None
        self._theme, self._names = LIGHT, ("", "")

    def arrange(self, document: Document, curves: tuple[Curves, ...], theme: Theme) -> Viewport:
        """Make room for the axes and the legend, and return what is left for the picture."""
        entries = entries_for(document, curves, theme, self._purpose)
        width, height = self.width(), self.height()
        inputs = (entries, theme, width, height, document.axis_names, document.view, document.home)
        if inputs != self._arranged_for:
            self._arranged_for = inputs
            self._lay_out(document, theme, *self._place_legend(entries, theme))
        return viewport_for(document, int(self.area.width()), int(self.area.height()))

    def _place_legend(self, entries: list[Entry], theme: Theme) -> tuple[int, int]:
        """Beside a wide picture, or else under it. Return the width and height that are left."""
        width, height = self.width(), self.height()
        self._legend = legend = Legend(entries, width, theme, stacked=True)
        if entries and width - legend.width > WIDE * height and legend.height < height:
            top = (height - legend.height) // 2
            self._key.place(QRectF(width - legend.width, top, legend.width, legend.height))
            return width - legend.width - theme.px(6), height
        self._legend = legend = Legend(entries, width, theme)
        self._key.place(QRectF(0, height - legend.height, width, legend.height))
        return width, height - legend.height

    def _lay_out(self, document: Document, theme: Theme, right: int, bottom: int) -> None:
        metrics, font = QFontMetricsF(theme.font(TICK_SIZE)), theme.font(TICK_SIZE)
        # From `home`, so that zooming never shifts the picture under the pointer.
        step = round_step(document.home.height / 10)
        ticks = (number(round(end / step) * step, 7) for end in document.home[2:])
        widest = max(metrics.horizontalAdvance(text) for text in ("−0.5", *ticks))
        left, under, edge = int(widest) + theme.px(32), theme.px(40), theme.px(8)
        # Where height is what runs short, a short name goes at the end of its axis.
        line = theme.px(20)
        at_end = right > WIDE * bottom and _is_short(document.axis_names[0], theme)
        if at_end:
            right, under = right - line, under - line + theme.px(4)
        width, height = max(right - left - edge, 20), max(bottom - under - edge, 20)
        self.area = area = QRectF(left, edge, width, height)
        self.setBackground(theme.paper)
        self.picture.place(area)
        self._theme, self._names = theme, document.axis_names
        end = QRectF(area.right() + theme.px(4), area.bottom() - 0.7 * line, line, line)
        self._titles[0].place(end if at_end else QRectF(left, bottom - line, width, line))
        self._titles[1].place(QRectF(theme.px(3), edge, line, height))
        box = viewport_for(document, width, height).box
        places = (QRectF(left, area.bottom(), width, under), QRectF(0, edge, left, height))
        self._axes[0].setHeight(under)
        self._axes[0].setStyle(hideOverlappingLabels=edge)  # a number may overhang the axis's end
        self._axes[1].setWidth(left)
        for axis, place, ends, pixels in zip(
            self._axes, places, (box[:2], box[2:]), (width, height), strict=True
        ):
            axis.setStyle(tickFont=font, maxTextLevel=0, tickTextOffset=theme.px(4))
            pen = pg.mkPen(theme.muted, cosmetic=False)
            axis.setPen(pen)
            axis.setTextPen(pen)
            digits = max(len(number(end, 2)) for end in ends)
            step = round_step((ends[1] - ends[0]) / pixels * theme.px(max(70, 16 * digits)))
            axis.setTickSpacing(levels=[(step, 0)])
            axis.setRange(*ends)
            axis.setGeometry(place)
        self.viewport().update()

    def swaps_at(self, at: QPointF) -> bool:
        top = self._key.boundingRect().topLeft()
        return self._legend is not None and self._legend.swaps_at(at - top)

    def _draw_title(self, axis: int, painter: QPainter) -> None:
        rect, name = self._titles[axis].boundingRect(), self._names[axis]
        painter.setFont(self._theme.font())
        painter.setPen(self._theme.ink)
        painter.translate(rect.center())
        short = _is_short(name, self._theme)
        if axis and not short:
            painter.rotate(-90)
            rect = rect.transposed()
        rect.moveCenter(QPointF())
        if not short:
            name = painter.fontMetrics().elidedText(
                name, Qt.TextElideMode.ElideRight, int(rect.width())
            )
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, name)

    def _draw_legend(self, painter: QPainter) -> None:
        if self._legend:
            painter.translate(self._key.boundingRect().topLeft())
            self._legend.draw(painter)
