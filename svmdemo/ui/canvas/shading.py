"""The soft tint that shows f: an image on a screen, and filled contours in SVG and PDF."""

from functools import lru_cache

import contourpy
import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPainterPath

from svmdemo.model.document import Overlay
from svmdemo.svm.arrays import Matrix
from svmdemo.ui.canvas.scene import Scene
from svmdemo.ui.painting import polygon
from svmdemo.ui.theme import Theme, faded

SHADES = 256
BANDS = 32  # on each side of f = 0: too close in colour to tell apart
BAND_NODES = 80


def draw_shading(painter: QPainter, scene: Scene) -> None:
    field, theme = scene.field, scene.theme
    if field is None or Overlay.SHADING not in scene.document.overlays:
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if field.values is None:
        painter.setBrush(faded(theme.negative, 0.1))
        painter.drawPolygon(polygon(np.vstack((scene.lines[1][0], scene.lines[-1][0][::-1]))))
        return
    f = np.nan_to_num(field.values[::-1].clip(-1e3, 1e3).astype(np.float32), copy=False)
    box = field.box
    target = QRectF(scene.to_pixel((box.left, box.top)), scene.to_pixel((box.right, box.bottom)))
    raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
    (_draw_image if raster else _draw_bands)(painter, f / (1 + np.abs(f)), target, theme)


@lru_cache(maxsize=8)
def _shade_table(theme: Theme) -> list[int]:
    """From the tint of class −1, through paper, to the tint of class +1."""
    paper, negative, positive = (
        np.array(QColor(colour).getRgb()[:3])  # type: ignore[index]
        for colour in (theme.paper, theme.negative, theme.positive)
    )
    side = np.linspace(-1, 1, SHADES)[:, None]
    tints = paper + 0.22 * np.abs(side) * (np.where(side > 0, positive, negative) - paper)
    return [0xFF000000 | int(value) for value in tints.round() @ (1 << 16, 1 << 8, 1)]


def _draw_image(painter: QPainter, depths: Matrix, target: QRectF, theme: Theme) -> None:
    """`depths` run from −1 to 1, with the top row first."""
    shades = ((depths + 1) * (SHADES / 2)).astype(np.uint8, order="C")
    rows, columns = shades.shape
    image = QImage(shades.data, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable(_shade_table(theme))
    # The nodes are at the pixels' centres, so the image overhangs by half a cell.
    dx, dy = target.width() / (columns - 1) / 2, target.height() / max(rows - 1, 8) / 2
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(
        target.adjusted(-dx, -dy, dx, dy), image.convertToFormat(QImage.Format.Format_RGB32)
    )


def _draw_bands(painter: QPainter, depths: Matrix, target: QRectF, theme: Theme) -> None:
    """Each band also covers all the deeper ones, since bands that only meet show seams."""
    rows, columns = (
        np.linspace(0, size - 1, min(size, BAND_NODES)).round().astype(int) for size in depths.shape
    )
    xs = target.left() + target.width() * columns / columns[-1]
    ys = target.top() + target.height() * rows / rows[-1]
    for side in (1, -1):
        tracer = contourpy.contour_generator(xs, ys, side * depths[np.ix_(rows, columns)])
        for band in range(1, BANDS):
            path = QPainterPath()
            for points, offsets in zip(*tracer.filled((band - 0.5) / BANDS, 2), strict=True):
                for ring in np.split(points, offsets[1:-1]):
                    path.addPolygon(polygon(ring))
            if not path.isEmpty():
                shade = round((side * band / BANDS + 1) * SHADES / 2)
                painter.setBrush(QColor(_shade_table(theme)[shade]))
                painter.drawPath(path)
