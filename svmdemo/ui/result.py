"""The result: as a card of rows, or as one line where the controls are folded."""

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmdemo.language import _
from svmdemo.model.summary import Row, confusion, own_line_rows, result_rows
from svmdemo.ui.lettering import LEFT, RIGHT
from svmdemo.ui.store import Store
from svmdemo.ui.widgets import tooltip

READING_TIME = 40  # milliseconds: in a drag, quicker numbers would only slow the picture


class Result(QWidget):
    """Painted by hand: a dozen labels would lay the whole window out again at every frame."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.rows: list[Row] = []
        self.state = ""  # why there are no numbers, or why they are not final
        self.setAccessibleName(_("Result"))
        for signal in (store.frame_changed, store.exhibit_changed, store.theme_changed):
            signal.connect(self._follow)
        self._soon = QTimer(self, singleShot=True, interval=READING_TIME)
        self._soon.timeout.connect(self.refresh)

    def _follow(self) -> None:
        if not self.store.frame.live:
            self.refresh()
        elif not self._soon.isActive():
            self._soon.start()

    def showEvent(self, _event: object) -> None:
        self.refresh()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.rearrange()

    def refresh(self) -> None:
        self._soon.stop()
        if not self.isVisible():
            return
        frame = self.store.shown_frame
        outcome = frame.visible
        self.rows = own_line_rows(frame.document) + (result_rows(outcome) if outcome else [])
        if outcome:
            self.state = "" if outcome.solution.converged else _("Unfinished")
        else:
            self.state = _("The solution is hidden.") if frame.outcome else _("No solution yet.")
        self.setAccessibleDescription(self.text)
        self.rearrange()
        self.update()

    def rearrange(self) -> None:
        """The rows have changed."""

    @property
    def text(self) -> str:
        lines = (f"{r.label} {r.value} {r.detail and f'({r.detail})'}".strip() for r in self.rows)
        return "\n".join(filter(None, (self.state, *lines)))


class ResultCard(Result):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        # Each line has cells of text, where it starts and ends across the card, and a style.
        self._lines: list[list[tuple[str, float, float, str]]] = []

    def rearrange(self) -> None:
        theme = self.store.theme
        metrics = QFontMetricsF(theme.font(bold=True))
        lines = [[(self.state, 0.0, 1.0, "label")]] if self.state else []
        for row in self.rows:
            if row.key == "line":
                lines.append([(row.value, 0, 1, "value")])
                continue
            value = _("{count} (no. {numbers})").format(count=row.value, numbers=row.detail)
            width = metrics.horizontalAdvance(f"{row.label} {value}") + theme.px(6)
            if row.key == "support" or not row.detail or width > self.width():
                value = row.value
            lines.append([(row.label, 0, 1, "label"), (value, 0, 1, "value")])
            if row.key == "support" and row.detail:
                lines.append([(row.detail, 0, 1, "quiet")])
        outcome = self.store.shown_frame.visible
        if outcome and (matrix := confusion(outcome)):
            table = [
                (_("Test points"), _("as +1"), _("as −1")),
                (_("truly +1"), *map(str, matrix[0])),
                (_("truly −1"), *map(str, matrix[1])),
            ]
            for index, (name, first, second) in enumerate(table):
                style = "value" if index else "quiet"
                lines.append(
                    [(name, 0, 0.5, "label"), (first, 0.45, 0.72, style), (second, 0.72, 1, style)]
                )
        self._lines = lines
        height = theme.px(21) * len(lines) + theme.px(12)
        # In a drag it only grows, so that what is under it does not flicker up and down.
        self.setFixedHeight(max(height, self.height()) if self.store.in_gesture else height)

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme = self.store.theme
        pitch, margin = theme.px(21), theme.px(9)
        inner = self.width() - 2 * margin
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.paper)
            painter.drawRoundedRect(self.rect(), 8, 8)
            for number, line in enumerate(self._lines):
                for text, start, end, style in line:
                    top = theme.px(6) + number * pitch
                    cell = QRectF(margin + start * inner, top, (end - start) * inner, pitch)
                    font = theme.font(
                        12 if style == "quiet" else 13, bold=style == "value" and len(line) > 1
                    )
                    excess = QFontMetricsF(font).horizontalAdvance(text) / cell.width()
                    font.setPixelSize(int(font.pixelSize() / max(excess, 1)))
                    painter.setFont(font)
                    painter.setPen(theme.muted if style == "quiet" else theme.ink)
                    painter.drawText(cell, LEFT if style == "label" else RIGHT, text)


class ResultLine(Result):
    """As many rows as fit, the most telling first. The tooltip has them all."""

    ORDER = ("own-wrong", "own-margin", "support", "score", "margin", "wrong", "b", "line")

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.line = ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(2000, self.store.theme.px(22))

    def rearrange(self) -> None:
        rows, metrics = {r.key: r for r in self.rows}, QFontMetricsF(self.store.theme.font())
        parts = [self.state] if self.state else []
        # With test points, the two scores are what there is to compare.
        order = dict.fromkeys(("score", "test", *self.ORDER) if "test" in rows else self.ORDER)
        for row in (rows[key] for key in order if key in rows):
            named = _("{label}: {value}").format(label=row.label, value=row.value)
            parts.append({"b": f"b = {row.value}", "line": row.value}.get(row.key, named))
        while len(parts) > 1 and metrics.horizontalAdvance("  ·  ".join(parts)) > self.width():
            parts.pop()
        self.line = "  ·  ".join(parts)
        self.setToolTip(tooltip(self.text))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self.store.theme.font())
            painter.drawText(self.rect(), RIGHT, self.line)
