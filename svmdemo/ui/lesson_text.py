"""A lesson's words, with live numbers in them and formulas on their baseline."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import cast

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from svmdemo.model.lessons.formulas import Formula
from svmdemo.model.lessons.markup import Paragraph, Passage, Span
from svmdemo.model.lessons.quantities import Reading
from svmdemo.ui.theme import Theme

SIZE, SMALLEST = 15, 6
FORMULA_SCALE = 1.13  # the formulas' letters are smaller than the text's at one size
ASCENT, DESCENT = 1.03, 0.37  # of a line, in ems, whichever fonts its letters come from
STAND_IN = "x"  # unseen, and spaced out to a formula's width; lines break round it as round a word


def filled(passage: Passage, fill: Callable[[Reading], str]) -> Passage:
    return tuple(
        tuple(span._replace(text=fill(span.reading)) if span.reading else span for span in spans)
        for spans in passage
    )


def plain(passage: Passage) -> str:
    return "\n".join("".join(span.text for span in spans) for spans in passage)


@lru_cache(maxsize=256)
def _picture(formula: Formula, em: float, colour: str, ratio: float) -> tuple[QImage, float]:
    """In the screen's own pixels, with the baseline between two rows; and its height above that."""
    scale = em * ratio
    above = math.ceil(formula.ascent * scale)
    size = (math.ceil(formula.width * scale), above + math.ceil(formula.descent * scale))
    image = QImage(max(size[0], 1), max(size[1], 1), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    height = (formula.ascent + formula.descent) * scale
    place = QRectF(0, above - formula.ascent * scale, formula.width * scale, height)
    with QPainter(image) as painter:
        svg = formula.svg.replace("currentColor", colour)
        QSvgRenderer(QByteArray(svg.encode())).render(painter, place)
    image.setDevicePixelRatio(ratio)
    return image, above / ratio


class Page:
    """A passage laid out at one width and size."""

    def __init__(self, passage: Passage, theme: Theme, width: float, size: float = SIZE) -> None:
        self._theme, self._font = theme, theme.font(size)
        self._em = self._font.pixelSize() * FORMULA_SCALE
        self._layouts: list[QTextLayout] = []
        self.formulas: list[tuple[Formula, QPointF]] = []  # each with its baseline's left end
        self.width = self.height = 0.0
        for paragraph in passage:
            self._add(paragraph, width)

    def _style(self, span: Span) -> QTextCharFormat:
        style = QTextCharFormat()
        if span.formula:
            advance = QFontMetricsF(self._font).horizontalAdvance(STAND_IN)
            style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
            style.setFontLetterSpacing(span.formula.width * self._em - advance)
            style.setForeground(QColor(Qt.GlobalColor.transparent))
        if span.bold:
            style.setFontWeight(QFont.Weight.Bold)
        if span.italic:
            style.setFontItalic(True)
        if span.reading:
            style.setForeground(QColor(self._theme.series[0]))
        return style

    def _add(self, paragraph: Paragraph, width: float) -> None:
        text, ranges, formulas = "", [], {}
        for span in paragraph:
            words = STAND_IN if span.formula else span.text
            part = QTextLayout.FormatRange()
            part.start, part.length, part.format = _units(text), _units(words), self._style(span)
            ranges.append(part)
            if span.formula:
                formulas[part.start] = span.formula
            text += words
        layout, option = QTextLayout(text, self._font), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats(ranges)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        size, em = self._font.pixelSize(), self._em
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start = line.textStart()
            here = {at: f for at, f in formulas.items() if 0 <= at - start < line.textLength()}
            above = max([ASCENT * size, *(f.ascent * em for f in here.values())])
            below = max([DESCENT * size, *(f.descent * em for f in here.values())])
            baseline = self.height + math.ceil(above)
            line.setPosition(QPointF(0, baseline - line.ascent()))
            for at, formula in here.items():
                self.formulas.append((formula, QPointF(_x_of(line, at), baseline)))
            self.height = baseline + round(below)
            self.width = max(self.width, line.naturalTextWidth())
        layout.endLayout()
        self._layouts.append(layout)

    def draw(self, painter: QPainter, ratio: float) -> None:
        painter.setPen(QColor(self._theme.ink))
        for layout in self._layouts:
            layout.draw(painter, QPointF())
        for formula, at in self.formulas:
            image, above = _picture(formula, self._em, self._theme.ink, ratio)
            painter.drawImage(QPointF(round(at.x() * ratio) / ratio, at.y() - above), image)


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le")) // 2


def _x_of(line: QTextLine, position: int) -> float:
    x, _position = cast(tuple[float, int], line.cursorToX(position))
    return x


class LessonText(QWidget):
    """It never clips: where live numbers outgrow the room, the type gets smaller."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._passage: Passage = ()
        self._theme = theme
        self._page: Page | None = None
        self.type_size = SIZE

    @property
    def text(self) -> str:
        return plain(self._passage)

    def show_passage(self, passage: Passage, theme: Theme) -> None:
        if (passage, theme) != (self._passage, self._theme):
            self._passage, self._theme, self._page = passage, theme, None
            self.setAccessibleName(self.text)
            self.update()

    @property
    def page(self) -> Page:
        if self._page is None:
            for self.type_size in range(SIZE, SMALLEST - 1, -1):
                self._page = Page(self._passage, self._theme, self.width(), self.type_size)
                if self._page.height <= self.height() and self._page.width <= self.width() + 1:
                    break
        assert self._page
        return self._page

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._page = None

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.page.draw(painter, self.devicePixelRatioF())
