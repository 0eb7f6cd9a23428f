"""Colours and sizes. Whatever paints reads them from the store's theme each time."""

from dataclasses import dataclass, replace
from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from svmdemo.resources import ASSETS

TEXT_SIZE = 13  # pixels


@dataclass(frozen=True)
class Theme:
    window: str
    paper: str  # the canvas, and cards
    ink: str
    muted: str
    rule: str
    hover: str
    positive: str
    negative: str
    wrong: str
    highlight: str  # selected points
    focus: str
    note: str  # behind hints
    series: tuple[str, ...]  # for ghosts, rivals and other extra lines
    scale: float = 1.0
    projector: bool = False

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float = TEXT_SIZE, bold: bool = False) -> QFont:
        font = QFont(QApplication.font())
        font.setPixelSize(self.px(size))
        font.setBold(bold)
        return font

    def pen(self, colour: str | QColor, width: float = 1.0, dashes: tuple[float, ...] = ()) -> QPen:
        """Never cosmetic: SVG viewers draw such pens as blobs."""
        pen = QPen(QColor(colour), width * self.scale * (1.2 if self.projector else 1.0))
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if dashes:
            pen.setDashPattern(list(dashes))
        return pen

    def of_class(self, label: float) -> str:
        return self.positive if label > 0 else self.negative

    def for_projector(self, scale: float) -> "Theme":
        ink, paper = ("#000000", "#ffffff") if self.paper == LIGHT.paper else ("#ffffff", "#000000")
        contrast = replace(self, ink=ink, paper=paper, muted=self.ink, rule=self.muted)
        return replace(contrast, scale=scale, projector=True)


LIGHT = Theme(
    window="#f3f5f7",
    paper="#ffffff",
    ink="#171b21",
    muted="#56606d",
    rule="#d0d6dd",
    hover="#e3e7ec",
    positive="#00855a",
    negative="#0b63c5",
    wrong="#d22d2d",
    highlight="#ffb81f",
    focus="#3b82f6",
    note="#fff3d1",
    series=("#c75b00", "#8e44c9", "#c2287f", "#7a6a00"),
)
DARK = Theme(
    window="#1c2026",
    paper="#111418",
    ink="#eef1f5",
    muted="#a0aab7",
    rule="#3a424d",
    hover="#2d343d",
    positive="#3ed598",
    negative="#66b0ff",
    wrong="#ff6b6b",
    highlight="#e0a010",
    focus="#7cb3ff",
    note="#3d3417",
    series=("#ffa24d", "#c79bff", "#ff85c2", "#d9cb52"),
)


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def apply_theme(theme: Theme) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.window))
    for colour, roles in (
        (theme.window, (role.Window, role.Button, role.AlternateBase)),
        (theme.paper, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.focus, (role.Highlight, role.Link)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded(theme.muted, 0.6))
    app.setPalette(palette)
    sizes = {f"px{size}": f"{theme.px(size)}px" for size in range(1, 25)}
    sheet = Template((ASSETS / "style.qss").read_text(encoding="utf-8"))
    names = {"disabled": faded(theme.muted, 0.55).name(QColor.NameFormat.HexArgb)}
    # The handle must be exactly round and centred, whatever the scale.
    half, groove = theme.px(8), theme.px(2)
    names |= {"half": f"{half}px", "knob": f"{2 * half - 4}px", "groove": f"{2 * groove}px"}
    names |= {"overhang": f"{groove - half}px", "icons": (ASSETS / "icons").as_posix()}
    app.setStyleSheet(sheet.substitute(vars(theme) | sizes | names))


@cache
def icon(name: str, theme: Theme) -> QIcon:
    """One of `assets/icons`, in ink, or in the paper's colour on a button that is on."""
    source = (ASSETS / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    result = QIcon()
    for state, colour in ((QIcon.State.Off, theme.ink), (QIcon.State.On, theme.paper)):
        pixmap = QPixmap(theme.px(64), theme.px(64))
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            svg = source.replace("currentColor", colour).encode()
            QSvgRenderer(QByteArray(svg)).render(painter)
        result.addPixmap(pixmap, QIcon.Mode.Normal, state)
    return result
