"""Figures as PNG, SVG and PDF, painted by the same code as the screen."""

import math
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from svmdemo.files.disk import write_bytes, wrong_suffix
from svmdemo.language import N_, _
from svmdemo.model.frame import Frame, redrawn
from svmdemo.ui.canvas.layers import draw_scene
from svmdemo.ui.canvas.legend import Purpose
from svmdemo.ui.canvas.plot import Plot
from svmdemo.ui.canvas.scene import Scene
from svmdemo.ui.side_view import SideView
from svmdemo.ui.store import Exhibit, Message, Store
from svmdemo.ui.theme import Theme

FIGURE_FORMATS = {".png": N_("PNG image"), ".svg": N_("SVG drawing"), ".pdf": N_("PDF drawing")}
USUAL_SIZE = QSize(1600, 1440)
SMALLEST_SIDE, LARGEST_SIDE = 100, 12_000
# At any size, a figure is laid out as if on so many pixels, which makes its type fit for a slide.
LAYOUT_AREA = 640 * 576

# Paints the whole of a figure, of this size in pixels.
Figure = Callable[[QPainter, QSize], None]


def parse_size(text: str) -> QSize:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[x×X*,]\s*(\d{1,9})\s*", text)
    if not match or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in match.groups()):
        message = _("A size is written like 1600x1200, with each side from {low} to {high}.")
        raise ValueError(message.format(low=SMALLEST_SIDE, high=LARGEST_SIDE))
    return QSize(int(match[1]), int(match[2]))


def _laid_out(painter: QPainter, size: QSize, theme: Theme) -> QRectF:
    """Fill the background, and scale the painter from layout pixels to the figure's."""
    painter.fillRect(0, 0, size.width(), size.height(), theme.paper)
    zoom = math.sqrt(size.width() * size.height() / LAYOUT_AREA) / theme.scale
    painter.scale(zoom, zoom)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return QRectF(0, 0, round(size.width() / zoom), round(size.height() / zoom))


def draw_canvas(
    painter: QPainter, rect: QRectF, frame: Frame, exhibit: Exhibit, theme: Theme
) -> None:
    plot = Plot(lambda painter: draw_scene(painter, scene), Purpose.FIGURE)
    plot.resize(rect.size().toSize())
    viewport = plot.arrange(frame.document, exhibit.curves, theme)
    frame = redrawn(exhibit.frame or frame, viewport)
    scene = Scene(frame.document, frame, theme, viewport.box, plot.area, exhibit)
    source = QRectF(0, 0, plot.width(), plot.height())
    plot.scene().render(painter, rect, source, Qt.AspectRatioMode.IgnoreAspectRatio)
    plot.deleteLater()


def canvas_figure(store: Store) -> Figure:
    def draw(painter: QPainter, size: QSize) -> None:
        rect = _laid_out(painter, size, store.theme)
        draw_canvas(painter, rect, store.frame, store.exhibit, store.theme)

    return draw


def view_figure(view: SideView) -> Figure:
    return lambda painter, size: view.draw_figure(
        painter, _laid_out(painter, size, view.store.theme)
    )


def _paint(figure: Figure, device: QPaintDevice, size: QSize) -> None:
    with QPainter(device) as painter:
        figure(painter, size)


def to_image(figure: Figure, size: QSize = USUAL_SIZE) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    _paint(figure, image, size)
    return image


def copy_figure(figure: Figure, store: Store, size: QSize = USUAL_SIZE) -> None:
    QApplication.clipboard().setImage(to_image(figure, size))
    store.tell(Message(_("The figure is on the clipboard.")))


def write_figure(figure: Figure, path: Path, size: QSize = USUAL_SIZE) -> None:
    buffer, suffix = QBuffer(), path.suffix.lower()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    # pyqtgraph records its axes at the screen's resolution, and any other would rescale them.
    resolution = round(QApplication.primaryScreen().logicalDotsPerInch())
    if suffix == ".png":
        to_image(figure, size).save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        svg.setOutputDevice(buffer)
        svg.setSize(size)
        svg.setViewBox(QRectF(0, 0, size.width(), size.height()))
        svg.setResolution(resolution)
        svg.setTitle("svmdemo")
        _paint(figure, svg, size)
    elif suffix == ".pdf":
        pdf = QPdfWriter(buffer)
        pdf.setResolution(resolution)
        exact = QPageSize.SizeMatchPolicy.ExactMatch
        pdf.setPageSize(QPageSize(QSizeF(size) / resolution, QPageSize.Unit.Inch, "", exact))
        pdf.setPageMargins(QMarginsF())
        _paint(figure, pdf, size)
    else:
        raise wrong_suffix(path, FIGURE_FORMATS)
    write_bytes(path, bytes(buffer.data().data()))
