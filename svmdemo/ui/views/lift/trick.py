"""The kernel trick for two points: K(x, z) beside φ(x)·φ(z)."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from svmdemo.language import _
from svmdemo.model.lift import MOST_WRITTEN, Trick, describe_map, kernel_formula, trick_for
from svmdemo.model.outcome import Outcome
from svmdemo.study.words import number
from svmdemo.ui.lettering import write, write_at
from svmdemo.ui.theme import Theme, faded


def verdict(outcome: Outcome, trick: Trick) -> str:
    formula = kernel_formula(outcome.document.settings.kernel)
    text = f"K(x, z) = {formula} = {number(trick.kernel, 6)}"
    if not trick.names:
        return text
    # Terms that cancel leave rounding, which is no difference.
    size = sum(abs(first * second) for first, second in trick.features)
    product = trick.inner_product
    product = trick.kernel if abs(product - trick.kernel) <= 1e-13 * size else product
    return f"{text}        φ(x)·φ(z) = {number(product, 6)}"


def _is_pair(outcome: Outcome, selection: tuple[int, ...]) -> bool:
    return len(selection) == 2 and max(selection) < len(outcome.document)


def two_of(outcome: Outcome, selection: tuple[int, ...]) -> Trick | None:
    return trick_for(outcome, *selection) if _is_pair(outcome, selection) else None


def strip_height(outcome: Outcome, selection: tuple[int, ...], theme: Theme) -> int:
    return theme.px(84 if _is_pair(outcome, selection) else 44)


def invitation(selection: tuple[int, ...]) -> str:
    if len(selection) == 1:
        return _("Now Shift+click a second point to see K(x, z).")
    return _("For K(x, z), click a point and Shift+click another.")


def draw_trick(
    painter: QPainter, rect: QRectF, outcome: Outcome, selection: tuple[int, ...], theme: Theme
) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(theme.muted, 0.09))
    painter.drawRoundedRect(rect, theme.px(6), theme.px(6))
    room = rect.adjusted(theme.px(8), theme.px(4), -theme.px(8), -theme.px(4))

    def rows(first: float, count: float = 1) -> QRectF:
        pitch = room.height() / 4
        return QRectF(room.left(), room.top() + first * pitch, room.width(), count * pitch)

    trick = two_of(outcome, selection)
    if trick is None:
        write(painter, rows(0, 2), describe_map(outcome), theme)
        write(painter, rows(2, 2), invitation(selection), theme, colour=theme.muted)
        return
    places = [", ".join(number(value) for value in point) for point in trick.x]
    places = [f"({each})" if trick.x.shape[1] == 2 else each for each in places]
    if trick.names:
        _draw_table(painter, rows(0, 3), trick, places, theme)
    else:
        write(painter, rows(0), f"x = {places[0]}      z = {places[1]}", theme)
        write(painter, rows(1, 2), describe_map(outcome), theme, colour=theme.muted)
    write(painter, rows(3), verdict(outcome, trick), theme, bold=True)


def _draw_table(
    painter: QPainter, rect: QRectF, trick: Trick, places: list[str], theme: Theme
) -> None:
    """A column for each coordinate of φ, as far as there is room."""
    metrics, gap = QFontMetricsF(theme.font(11)), theme.px(7)
    columns = [["", f"φ(x) = φ{_bracketed(places[0])}", f"φ(z) = φ{_bracketed(places[1])}"]]
    columns += [
        [name, *map(number, values)]
        for name, values in zip(trick.names[:MOST_WRITTEN], trick.features, strict=False)
    ]

    def widths() -> list[float]:
        return [max(map(metrics.horizontalAdvance, column)) + gap for column in columns]

    if sum(widths()) > rect.width() - theme.px(16):
        columns[0] = ["", "φ(x)", "φ(z)"]
    while sum(widths()) > rect.width() - theme.px(16) and len(columns) > 2:
        columns.pop()
    if len(columns) <= len(trick.names):
        columns.append(["…"] * 3)
    spare = min((rect.width() - sum(widths())) / len(columns), theme.px(26))
    left = rect.center().x() - (sum(widths()) + spare * len(columns)) / 2
    for column, width in zip(columns, widths(), strict=True):
        for line, text in enumerate(column):
            at = QPointF(left + (width + spare) / 2, rect.top() + (line + 0.5) * rect.height() / 3)
            write_at(painter, at, text, theme, theme.ink if line else theme.muted)
        left += width + spare


def _bracketed(place: str) -> str:
    return place if place.startswith("(") else f"({place})"
