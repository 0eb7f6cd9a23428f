"""Painting a Chart: the scores, which seldom change, and the marks over them."""

import math
from functools import cache

import numpy as np
from pyqtgraph import colormap
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPolygonF

from svmdemo.language import _
from svmdemo.model import tuning_report as report
from svmdemo.model.tuning import Cell
from svmdemo.study.settings import Settings
from svmdemo.study.words import number
from svmdemo.ui.lettering import LEFT, RIGHT, text_width, write
from svmdemo.ui.painting import draw_tag
from svmdemo.ui.theme import Theme, faded
from svmdemo.ui.views.tune.chart import NOTE_SIZE, TICK_SIZE, Chart, tick_text

# Marks lie on the map's own colours, which are the same in every theme.
BLACK, WHITE = "#000000", "#ffffff"


@cache
def _colours() -> list[QColor]:
    """Viridis, which keeps its order in grey and for colour-blind eyes."""
    return [QColor(*rgb) for rgb in colormap.get("viridis").getLookupTable(nPts=101).tolist()]


def draw_scores(painter: QPainter, chart: Chart) -> None:
    theme, best = chart.theme, chart.tuning.best
    write(painter, chart.title_area, report.title(chart.plan), theme, 13, bold=True)
    _draw_axes(painter, chart)
    if chart.is_curve:
        _draw_curve(painter, chart)
    else:
        _draw_cells(painter, chart)
        _draw_colour_bar(painter, chart)
    write(painter, chart.note_area, chart.note, theme, NOTE_SIZE, LEFT, theme.muted)
    if best:
        score, centre = float(chart.tuning.scores[best]), chart.cell_area(best).center()
        _draw_star(painter, chart.on_curve(centre.x(), score) if chart.is_curve else centre, theme)
        _draw_star(painter, _symbol_place(chart.best_line, theme), theme)
        text = (
            _("Best: {score} at {settings}")
            if chart.tuning.is_complete
            else _("Best so far: {score} at {settings}")
        )
        _write_line(painter, chart, chart.best_line, text, chart.plan.settings_at(best), score)


def _symbol_place(line: QRectF, theme: Theme) -> QPointF:
    return QPointF(line.left() + theme.px(11), line.center().y())


def _write_line(
    painter: QPainter,
    chart: Chart,
    line: QRectF,
    text: str,
    settings: Settings,
    score: float | None,
) -> None:
    words = text.format(
        score="…" if score is None else report.score_text(chart.plan, score),
        settings=report.describe(chart.plan, settings),
    )
    write(painter, line.adjusted(chart.theme.px(26), 0, 0, 0), words, chart.theme, align=LEFT)


def _draw_axes(painter: QPainter, chart: Chart) -> None:
    theme, area, plan, px = chart.theme, chart.area, chart.plan, chart.theme.px
    texts = [tick_text(cost) for cost in plan.costs]
    widest = max(text_width(text, theme, TICK_SIZE) for text in texts)
    every = math.ceil((widest + px(4)) / max(chart.cell_width, 1))
    for column, text in enumerate(texts):
        x = chart.cell_area((0, column)).center().x()
        painter.setPen(theme.pen(theme.muted))
        painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + px(3)))
        if column % every == 0 or text == "∞":
            place = QRectF(x - widest, area.bottom() + px(3), 2 * widest, px(15))
            write(painter, place, text, theme, TICK_SIZE, colour=theme.muted)
    under = QRectF(area.left(), area.bottom() + px(18), area.width(), px(17))
    write(painter, under, report.cost_label(plan), theme)
    every = math.ceil(px(12) / max(chart.cell_height, 1))
    for y, text in chart.side_ticks()[::every]:
        place = QRectF(
            chart.rect.left(), y - px(8), area.left() - chart.rect.left() - px(5), px(16)
        )
        write(painter, place, text, theme, TICK_SIZE, RIGHT, theme.muted)
    painter.save()
    painter.translate(chart.rect.left(), area.bottom())
    painter.rotate(-90)
    measure = _("RMS error") if plan.trial.regression else _("Accuracy")
    write(
        painter, QRectF(0, 0, area.height(), px(16)), report.parameter_label(plan) or measure, theme
    )
    painter.restore()


def _draw_cells(painter: QPainter, chart: Chart) -> None:
    theme, tuning = chart.theme, chart.tuning
    merits, regression = chart.merit(tuning.scores), chart.plan.trial.regression
    room = min(chart.cell_height / 1.15, chart.cell_width / (2.9 if regression else 2.0))
    size = min(room / theme.scale, 11)
    painter.setFont(theme.font(size))
    for row, column in np.ndindex(chart.plan.shape):
        place, score = chart.cell_area((row, column)), float(tuning.scores[row, column])
        # Whole pixels, with a hairline of paper between the cells.
        tile = QRectF(place.topLeft().toPoint(), place.bottomRight().toPoint()).adjusted(
            0, 1, -1, 0
        )
        if math.isnan(score):
            painter.fillRect(tile, QColor(theme.hover))
            if tuning.finished[row]:
                _draw_cross(painter, tile.center(), theme)
            continue
        merit = float(merits[row, column])
        painter.fillRect(tile, _colours()[round(100 * merit)])
        text = (
            number(score, 2) if regression else f"{math.floor(100 * score + 0.5 * (score < 0.99))}"
        )
        if size >= 9 and len(text) <= 5 and (row, column) != tuning.best:
            painter.setPen(faded(BLACK if merit > 0.5 else WHITE, 0.85))
            painter.drawText(tile, Qt.AlignmentFlag.AlignCenter, text)


def _draw_colour_bar(painter: QPainter, chart: Chart) -> None:
    theme, area, px = chart.theme, chart.area, chart.theme.px
    if chart.tuning.best is None:
        return
    bar = QRectF(area.right() + px(6), area.top() + 1, px(8), area.height() - 1)
    gradient = QLinearGradient(bar.bottomLeft(), bar.topLeft())
    for step in range(0, 101, 10):
        gradient.setColorAt(step / 100, _colours()[step])
    best, worst = chart.extremes
    painter.fillRect(bar, gradient if best != worst else _colours()[-1])
    for merit in (1, 0.75, 0.5, 0.25, 0) if best != worst else (1,):
        score = chart.score_of_merit(merit)
        text = number(score, 2) if chart.plan.trial.regression else number(100 * score, 3) + "%"
        y = min(max(bar.bottom() - merit * bar.height(), bar.top() + px(6)), bar.bottom() - px(6))
        place = QRectF(bar.right() + px(3), y - px(8), px(37), px(16))
        write(painter, place, text, theme, TICK_SIZE, LEFT, theme.muted)


def _draw_curve(painter: QPainter, chart: Chart) -> None:
    theme, area = chart.theme, chart.area
    painter.setPen(theme.pen(theme.hover))
    for y, _text in chart.side_ticks():
        painter.drawLine(QLineF(area.left(), y, area.right(), y))
    painter.setPen(theme.pen(theme.muted))
    painter.drawPolyline([area.topLeft(), area.bottomLeft(), area.bottomRight()])
    if not chart.tuning.is_complete:
        return
    previous = None
    for column, score in enumerate(chart.tuning.scores[0].tolist()):
        x = chart.cell_area((0, column)).center().x()
        at = None if math.isnan(score) else chart.on_curve(x, score)
        if at is None:
            _draw_cross(painter, QPointF(x, area.bottom() - theme.px(10)), theme)
        else:
            painter.setPen(theme.pen(theme.focus, 2))
            painter.setBrush(QColor(theme.focus))
            painter.drawLine(previous or at, at)
            painter.drawEllipse(at, theme.px(2.5), theme.px(2.5))
        previous = at


def _draw_cross(painter: QPainter, at: QPointF, theme: Theme) -> None:
    painter.setPen(theme.pen(theme.muted, 1.2))
    for arm in (QPointF(3, 3) * theme.scale, QPointF(3, -3) * theme.scale):
        painter.drawLine(at - arm, at + arm)


def _draw_star(painter: QPainter, at: QPointF, theme: Theme) -> None:
    tips = [
        at + QLineF.fromPolar(theme.scale * (3.4 if k % 2 else 8), 90 + 36 * k).p2()
        for k in range(10)
    ]
    painter.setPen(theme.pen(BLACK, 1.1))
    painter.setBrush(QColor(WHITE))
    painter.drawPolygon(QPolygonF(tips))


def _draw_ring(painter: QPainter, at: QPointF, radius: float, theme: Theme) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, width in ((WHITE, 4.2), ("#e0202a", 2.2)):
        painter.setPen(theme.pen(colour, width))
        painter.drawEllipse(at, theme.px(radius), theme.px(radius))


def draw_current(painter: QPainter, chart: Chart, settings: Settings, score: float | None) -> None:
    """The settings in use, with their own score once that is known."""
    theme, area, at = chart.theme, chart.area, chart.place_of(settings)
    if chart.is_curve:
        painter.setPen(theme.pen(theme.wrong, 1, (4, 3)))
        painter.drawLine(QLineF(at.x(), area.top(), at.x(), area.bottom()))
        if score is not None and not math.isnan(score):
            _draw_ring(painter, chart.on_curve(at.x(), score), 11, theme)
    else:
        _draw_ring(painter, at, 11, theme)
    _draw_ring(painter, _symbol_place(chart.current_line, theme), 6, theme)
    text = _("In use: {score} at {settings}")
    _write_line(painter, chart, chart.current_line, text, settings, score)


def cell_text(chart: Chart, cell: Cell) -> str:
    plan, tuning = chart.plan, chart.tuning
    settings = report.describe(plan, plan.settings_at(cell))
    if not tuning.finished[cell[0]]:
        return settings
    return f"{settings}: {report.score_text(plan, tuning.scores[cell])}"


def draw_pointed(painter: QPainter, chart: Chart, cell: Cell) -> None:
    """The cell under the pointer or the keyboard's cursor."""
    theme, place = chart.theme, chart.cell_area(cell)
    if chart.is_curve:
        painter.fillRect(place, faded(theme.focus, 0.15))
        y = place.bottom() - theme.px(32)
    else:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, width in ((BLACK, 3.5), (WHITE, 1.5)):
            painter.setPen(theme.pen(colour, width))
            painter.drawRect(place)
        y = place.top() - theme.px(16)
    at = QPointF(place.center().x(), y)
    for _coat in range(2):  # one would let the cells' numbers show through
        draw_tag(painter, at, cell_text(chart, cell), theme, within=chart.rect)
