"""A slider with a box for the exact value."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSlider, QStyle, QWidget

from svmdemo.language import _
from svmdemo.model.document import Document
from svmdemo.study.words import number, parse_number
from svmdemo.ui.store import Store
from svmdemo.ui.widgets import STRETCH, column, row, text_label, tooltip

NOTCHES_PER_DECADE = 100
COMFORTABLE = 100  # pixels for a slider and the gaps round it


class JumpSlider(QSlider):
    """A press anywhere brings the handle there, and goes on dragging it."""

    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
            at, span = round(event.position().x() - handle / 2), self.width() - handle
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), at, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling the panel must not change whichever slider passes under the pointer.
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class NumberBox(QLineEdit):
    def __init__(self, name: str, digits: int = 7) -> None:
        super().__init__()
        self._longest = "0" * digits
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        # The margins are the style sheet's padding, which grows with the type.
        metrics = self.fontMetrics()
        return QSize(
            metrics.horizontalAdvance(self._longest) + metrics.height(), super().sizeHint().height()
        )

    def show_number(self, value: float) -> None:
        """With as many digits as fit: cut off at the edge, it would read as another number."""
        width = self.fontMetrics().horizontalAdvance
        texts = [number(value, digits) for digits in range(6, 1, -1)]
        room = width(self._longest)
        self.setText(next((text for text in texts if width(text) <= room), texts[-1]))
        self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            if not self.isModified() and (event.matches(keys.Undo) or event.matches(keys.Redo)):
                return False  # nothing is being typed, so undo means the document's
        return super().event(event)


class NumberSlider(QWidget):
    """Edits one number of the Document. A drag is one undo step."""

    def __init__(
        self,
        store: Store,
        label: str,
        write: Callable[[Document, float], Document],
        tip: str = "",
        inline: bool = False,
    ) -> None:
        super().__init__()
        self._store, self._write = store, write
        self._value = math.nan
        self._step: float | None = None
        self.name, self.label = label, text_label(label, "strong")
        self.box = NumberBox(label)
        self.slider = JumpSlider(_("{name} slider").format(name=label))
        self.setToolTip(tooltip(tip))
        if inline:
            self.slider.setMinimumWidth(50)
            self.setLayout(row(self.label, self.slider, self.box))
        else:
            self.setLayout(column(row(self.label, STRETCH, self.box), self.slider, spacing=1))
        self.slider.sliderPressed.connect(store.begin_gesture)
        self.slider.sliderReleased.connect(store.end_gesture)
        self.slider.valueChanged.connect(self._slid)
        self.box.editingFinished.connect(self._typed)

    def show_value(self, value: float, low: float, high: float, step: float | None = None) -> None:
        """Without a step, the scale is logarithmic."""
        self._step = step
        self.slider.blockSignals(True)
        if not self.slider.isSliderDown():
            self.slider.setRange(self._notch(low), self._notch(high))
            self.slider.setSingleStep(1 if step else NOTCHES_PER_DECADE // 10)
            self.slider.setPageStep(5 if step else NOTCHES_PER_DECADE)
            if value != self._at(self.slider.value()):
                self.slider.setValue(self._notch(min(max(value, low), high)))
        self.slider.blockSignals(False)
        if value != self._value:
            self._value = value
            self.box.show_number(value)

    @property
    def comfortable_width(self) -> int:
        """On one line, with its whole name and a slider long enough to aim with."""
        name = self.label.fontMetrics().horizontalAdvance(self.name)
        return name + self.box.sizeHint().width() + self._store.theme.px(COMFORTABLE)

    def _notch(self, value: float) -> int:
        return round(value / self._step if self._step else math.log10(value) * NOTCHES_PER_DECADE)

    def _at(self, notch: int) -> float:
        if self._step:
            return round(notch * self._step, 9)
        return float(f"{10 ** (notch / NOTCHES_PER_DECADE):.3g}")

    def _slid(self, notch: int) -> None:
        self._store.edit(lambda document: self._write(document, self._at(notch)), self.name)

    def _typed(self) -> None:
        if self.box.isModified():
            text = self.box.text()
            self._store.edit(lambda document: self._write(document, parse_number(text)))
            self.box.show_number(self._value)
