"""The cube and what is in it, painted from back to front."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from svmdemo.model.document import Overlay
from svmdemo.model.outcome import Outcome
from svmdemo.study import cube
from svmdemo.study.cube import Camera
from svmdemo.study.lift import Axis, Lift
from svmdemo.study.words import number, round_step
from svmdemo.svm.arrays import Indices, Matrix, Points, Vector
from svmdemo.ui.canvas.scene import level_pen
from svmdemo.ui.lettering import write_at
from svmdemo.ui.painting import (
    RING,
    Mark,
    draw_halo,
    draw_markers,
    draw_segments,
    draw_tag,
    marker_radius,
    marks_for,
    polygon,
)
from svmdemo.ui.theme import Theme, faded

PLANES_FROM = 0.7  # how far the lift has got when the planes begin to appear
SHALLOW = 0.4  # the cube's depth, when nothing varies along it
MOST_NUMBERED = 20
MOST_HALOS = 100


@dataclass(frozen=True, eq=False)
class Stage:
    rect: QRectF
    outcome: Outcome
    lift: Lift
    camera: Camera
    amount: float  # from 0 for flat, to 1 for lifted
    theme: Theme

    @cached_property
    def _to_screen(self) -> Matrix:
        """The cube fills the room at any turn, and so keeps its size while it is turned."""
        theme, tilt = self.theme, math.radians(abs(self.camera.tilt))
        depth = 1.0 if self.lift.axes[1].has_scale or self._fitting else SHALLOW
        reach = math.hypot(1, depth)
        across = (self.rect.width() - theme.px(84)) / 2 / reach
        upward = (self.rect.height() - theme.px(48)) / 2 / (reach * math.sin(tilt) + math.cos(tilt))
        # The axes have scales of their own anyway, so the picture may stretch a little to fit.
        across, upward = min(across, 1.45 * upward / depth), min(upward, 1.3 * across)
        right, up = self.camera.basis[:2] * (1, depth, 1) * ((across,), (upward,))
        return np.column_stack((right, -up))

    @cached_property
    def _towards(self) -> Vector:
        """The line of sight, in the cube's own units."""
        towards: Vector = np.cross(self._to_screen[:, 1], self._to_screen[:, 0])
        return towards

    def project(self, places: Points) -> Points:
        centre = self.rect.center() + QPointF(self.theme.px(8), -self.theme.px(14))
        return places @ self._to_screen + (centre.x(), centre.y())

    @cached_property
    def places(self) -> Points:
        return self.lift.points.at(self.amount)

    @cached_property
    def pixels(self) -> Points:
        return self.project(self.places)

    @cached_property
    def radius(self) -> float:
        crowding = max(self.theme.px(420) / max(self.rect.height(), 1), 1) ** 2
        return marker_radius(round((2 * len(self.places) + 60) * crowding), self.theme)

    def point_at(self, at: QPointF) -> int | None:
        distances = np.hypot(*(self.pixels - (at.x(), at.y())).T)
        nearest = int(distances.argmin())
        return nearest if distances[nearest] <= max(2 * self.radius, self.theme.px(7)) else None

    def draw(self, painter: QPainter, selection: tuple[int, ...], hovered: int | None) -> None:
        lift, theme = self.lift, self.theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw_walls(painter)
        rising = bool(lift.normal @ self._towards > 0)
        order = (self.places @ self._towards).argsort()
        near = 2 * self.outcome.solution.precision
        layers = cube.layers_of(lift.value(self.places[order]), lift.spacing, rising, near)
        marks = marks_for(self.outcome.document, self.outcome)
        if len(self.outcome.support) > 150:
            marks &= ~(Mark.CIRCLED | Mark.FILLED).value  # so many rings would hide the planes
        mesh, mesh_layers = self._mesh(rising)
        levels = (-1, 0, 1) if rising else (1, 0, -1)
        for layer in range(4):
            side = levels[0] if layer < 2 else levels[2]
            self._draw_mesh(painter, mesh[mesh_layers == layer], side)
            here = order[layers == layer]
            draw_markers(painter, self.pixels[here], marks[here], self.radius, theme)
            if layer < 3:
                self._draw_plane(painter, levels[layer])
        self._draw_labels(painter, marks, selection, hovered)

    def _mesh(self, rising: bool) -> tuple[Points, Indices]:
        """A row of four pixel coordinates for each segment, and its layer."""
        lift = self.lift
        ends = cube.clipped(lift.sheet.at(self.amount))
        values = lift.value((ends[::2] + ends[1::2]) / 2)
        return self.project(ends).reshape(-1, 4), cube.layers_of(values, lift.spacing, rising)

    @property
    def _fitting(self) -> bool:
        return self.outcome.document.regression

    def _draw_mesh(self, painter: QPainter, segments: Points, side: int) -> None:
        theme = self.theme
        if self.outcome.document.on_number_line:
            pen = theme.pen(theme.series[0], 2)
        else:
            colour = theme.of_class(side) if self.amount == 1 else theme.muted
            pen = theme.pen(faded(colour, 0.38))
            pen.setWidthF(1.0)  # any wider, and Qt takes several times as long
        draw_segments(painter, segments[:, :2], segments[:, 2:], pen)

    def _draw_plane(self, painter: QPainter, level: int) -> None:
        lift, theme = self.lift, self.theme
        strength = max(self.amount - PLANES_FROM, 0) / (1 - PLANES_FROM)
        colour = theme.of_class(level) if level else theme.ink
        corners = cube.section(lift.normal, level * lift.spacing - lift.offset)
        if strength and len(corners):
            outline = self.project(corners)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colour, (0.1 if level else 0.16) * strength))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.drawPolygon(polygon(outline))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pen = level_pen(level, theme)
            pen.setColor(faded(colour, strength))
            pen.setWidthF(1.0 if theme.scale == 1 else 1.5 * theme.scale)
            draw_segments(painter, outline, np.roll(outline, 1, axis=0), pen)
        if level in lift.traces:
            ends = self.project(cube.clipped(lift.traces[level].at(self.amount)))
            pen = theme.pen(colour, 2.2) if level == 0 else theme.pen(colour)
            draw_segments(painter, ends[::2], ends[1::2], pen)

    def _draw_walls(self, painter: QPainter) -> None:
        """The edges of the three far walls, and a scale along three of their outer edges."""
        theme, far = self.theme, np.where(self._towards > 0, -1.0, 1.0)
        on_wall = (cube.CORNERS[cube.EDGES] == far).all(axis=1).any(axis=1)
        ends = self.project(cube.CORNERS)[cube.EDGES[on_wall]]
        draw_segments(painter, ends[:, 0], ends[:, 1], theme.pen(faded(theme.muted, 0.35)))
        sides = np.array(((-far[0], far[1], 0), (far[0], -far[1], 0)))
        lowest = np.sign(self._to_screen[:, 1] + 1e-9)
        middles = (
            np.array((0, lowest[1], -1)),
            np.array((lowest[0], 0, -1)),
            sides[self.project(sides)[:, 0].argmin()],
        )
        axes = self.lift.axes if self.amount > 0.5 else self.lift.flat_axes
        taken: list[QRectF] = []
        for index, (axis, middle) in enumerate(zip(axes, middles, strict=True)):
            if axis.name:
                # Midway the axes mean nothing, and so they fade.
                painter.setOpacity(abs(2 * self.amount - 1) ** 2)
                self._draw_axis(painter, axis, middle, np.eye(3)[index], taken)
        painter.setOpacity(1)

    def _draw_axis(
        self, painter: QPainter, axis: Axis, middle: Vector, along: Vector, taken: list[QRectF]
    ) -> None:
        theme = self.theme
        start, centre, end = self.project(middle + np.outer((-1, 0, 1), along))
        length = math.dist(start, end)
        if length < theme.px(12):
            return
        painter.setPen(theme.pen(theme.muted))
        painter.drawLine(QPointF(*start), QPointF(*end))
        out = (end - start)[::-1] * (1, -1) / length
        out *= 1 if out @ (centre - self.project(np.zeros(3))) > 0 else -1
        side = tuple(out / np.abs(out).max())
        widest = 0.0
        if length > theme.px(60) and axis.has_scale:
            step = round_step((axis.high - axis.low) * max(theme.px(58) / length, 0.22))
            for count in range(math.ceil(axis.low / step), math.floor(axis.high / step) + 1):
                at = start + (count * step - axis.low) / (axis.high - axis.low) * (end - start)
                painter.setPen(theme.pen(theme.muted))
                painter.drawLine(QPointF(*at), QPointF(*(at + theme.px(4) * out)))
                spot = QPointF(*(at + theme.px(6) * out))
                if not any(label.adjusted(-16, -9, 16, 9).contains(spot) for label in taken):
                    text = number(count * step, 5)
                    label = write_at(painter, spot, text, theme, size=10, side=side)
                    widest = max(widest, np.abs(out) @ (label.width(), label.height()))
                    taken.append(label)
        at = QPointF(*(centre + (widest + theme.px(10)) * out))
        painter.save()
        painter.translate(at)
        if along[2] and len(axis.name) > 3:
            painter.rotate(-90)
            side = (0, -1)
        write_at(painter, QPointF(), axis.name, theme, theme.ink, 13, side)
        painter.restore()

    def _draw_labels(
        self, painter: QPainter, marks: Indices, selection: tuple[int, ...], hovered: int | None
    ) -> None:
        """Lit points come to the front, so that they can be found in a crowd."""
        theme, document, count = self.theme, self.outcome.document, len(self.places)
        lit = {} if hovered is None else {hovered: False}
        lit |= dict.fromkeys(selection[:MOST_HALOS], True)
        shown = [index for index in lit if index < count]
        for index in shown:
            draw_halo(painter, QPointF(*self.pixels[index]), self.radius, lit[index], theme)
        draw_markers(painter, self.pixels[shown], marks[shown], self.radius, theme)
        reach = RING * self.radius
        named = dict(zip(selection, "xz", strict=True)) if len(selection) == 2 else {}
        if Overlay.NUMBERS in document.overlays and count <= MOST_NUMBERED:
            self._draw_numbers(painter, [i for i in range(count) if i not in named])
        for index, name in named.items():
            if index < count:
                above = QPointF(*self.pixels[index]) - QPointF(0, reach + theme.px(15))
                draw_tag(painter, above, name, theme, size=13)

    def _draw_numbers(self, painter: QPainter, indices: list[int]) -> None:
        """Each on the freest side of its point, and not at all where there is no room."""
        reach = RING * self.radius + self.theme.px(7)
        sides = reach * np.array((0.8 - 0.8j, -0.8 - 0.8j, 0.8 + 0.8j, -0.8 + 0.8j, -1j, 1j))
        taken = self.pixels @ (1, 1j)
        for index in indices:
            spots = taken[index] + sides
            gaps = np.abs(spots[:, None] - taken).min(axis=1).clip(max=0.99 * reach)
            if gaps.max() > 0.8 * reach:
                spot = spots[gaps.argmax()]
                taken = np.append(taken, spot)
                at = QPointF(spot.real, spot.imag)
                write_at(painter, at, str(index + 1), self.theme, self.theme.ink)
