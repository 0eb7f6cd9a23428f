"""The tag in the canvas's corner that says what is under the pointer."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from svmdemo.language import _
from svmdemo.model.summary import describe_position, place_name
from svmdemo.study.words import number
from svmdemo.ui.canvas.plot import Plot
from svmdemo.ui.store import Store


class Readout(QWidget):
    def __init__(self, store: Store, plot: Plot) -> None:
        super().__init__(plot)
        self._store, self._plot = store, plot
        self.text = ""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.hide()
        for signal in (store.pointer_moved, store.focus_changed, store.frame_changed):
            signal.connect(self._refresh)

    def _describe(self) -> str:
        store = self._store
        frame = store.shown_frame
        document, outcome, index = frame.document, frame.visible, store.hovered
        if store.pointer is None:
            return ""
        if index is None or index >= len(document):
            return describe_position(document, outcome, store.pointer[: document.features])
        where = ", ".join(
            number(v, 7) for v in document.positions[index, : 2 - document.on_number_line]
        )
        parts = [_("Point {number} at ({where})").format(number=index + 1, where=where)]
        if outcome:
            parts.append(f"f = {number(outcome.f[index])}")
            test = document.held_out[index]
            parts.append(_("test point") if test else f"α = {number(outcome.alpha[index])}")
            parts.append(place_name(outcome, index))
        return "   ".join(parts)

    def _refresh(self) -> None:
        self.text = self._describe()
        self.setVisible(bool(self.text))
        if self.text and (pointer := self._store.pointer):
            theme, area = self._store.theme, self._plot.area.toRect()
            metrics, padding = QFontMetrics(theme.font()), theme.px(6)
            room = area.adjusted(2 * padding, 0, -2 * padding, 0)
            size = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.text).size()
            self.resize(size.width() + 2 * padding + 2, size.height() + padding)
            # It keeps to the bottom, away from captions, unless the pointer comes there.
            view = self._store.document.view
            low = pointer[1] < view.bottom + 0.12 * view.height
            top = area.top() + padding if low else area.bottom() - self.height() - padding
            self.move(area.left() + padding, top)
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme = self._store.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.paper)
            painter.setPen(theme.rule)
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setPen(theme.ink)
            painter.setFont(theme.font())
            flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.rect().adjusted(theme.px(6), 0, 0, 0), flags, self.text)
