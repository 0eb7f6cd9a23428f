"""Remakes `docs/images` from the real window. It needs a display, such as `xvfb-run` gives."""

import os
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageQt
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from svmdemo.model import edits
from svmdemo.model.document import Overlay
from svmdemo.model.presets import preset
from svmdemo.svm import engine
from svmdemo.ui.app import start_qt
from svmdemo.ui.window import Window
from svmdemo.ui.worker import Worker

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Studio:
    def __init__(self):
        self.app = start_qt()
        self.window = Window(preset("island").document)
        self.window.resize(1024, 700)
        self.window.show()
        self.store, self.canvas = self.window.store, self.window.workspace.canvas

    def settle(self, seconds=0.0):
        stop = time.monotonic() + seconds
        for _ in range(3):
            self.app.processEvents()
            while time.monotonic() < stop or any(w.busy for w in self.window.findChildren(Worker)):
                time.sleep(0.005)
                self.app.processEvents()

    def show(self, name, view=None, edit=None):
        self.store.load(preset(name).document)
        self.store.open_side_view(view)
        if edit:
            self.store.edit(edit)
        self.settle(2)

    def pixel(self, position):
        return self.canvas.mapTo(self.window, self.canvas.pixel_of(position).toPoint())

    def grab(self):
        self.settle()
        return ImageQt.fromqimage(self.window.grab().toImage()).convert("RGB")

    def save(self, name):
        self.grab().save(IMAGES / f"{name}.png", optimize=True)


def film_a_drag(studio):
    """Point 12 leaves its island, and comes back."""
    handle, pictures = studio.window.windowHandle(), []
    QTest.mousePress(handle, LEFT, NO_KEYS, studio.pixel((4, 4)))
    for angle in np.linspace(0, 2 * np.pi, 48, endpoint=False):
        at = studio.pixel(
            (5.2 - 1.2 * np.cos(angle) - 1.2 * np.sin(angle), 5.3 - 1.3 * np.cos(angle))
        )
        QTest.mouseMove(handle, at)
        picture = studio.grab()
        arrow = [
            (at + QPoint(*corner)).toTuple() for corner in ((0, 0), (0, 19), (5, 14), (13, 14))
        ]
        ImageDraw.Draw(picture).polygon(arrow, "black", "white")
        pictures.append(picture.resize((768, 525), Image.Resampling.LANCZOS))
    QTest.mouseRelease(handle, LEFT, NO_KEYS, at)
    palette = pictures[0].quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (
        picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures
    )
    first.save(IMAGES / "drag.gif", save_all=True, append_images=rest, duration=80, loop=0)


def main():
    IMAGES.mkdir(exist_ok=True)
    engine.prepare(wait=True)
    studio = Studio()
    studio.show("island")
    studio.save("window")
    studio.show("tube", edit=partial(edits.change_settings, C=1))
    studio.save("fitting")
    studio.show("outlier", "points", partial(edits.show_overlay, overlay=Overlay.ALPHA, on=True))
    studio.save("points")
    studio.show("island", "solver")
    for key in (Qt.Key.Key_Home, *[Qt.Key.Key_Right] * 4):
        QTest.keyClick(studio.window.workspace.side_panel.current, key)
        studio.settle()
    studio.save("solver")
    for name, view, edit in (
        ("ellipse", "lift", None),
        ("island", "network", partial(edits.set_probe, x=(5, 6))),
        ("moons", "tune", None),
        ("separable", "compare", None),
    ):
        studio.show(name, view, edit)
        studio.save(view)
    studio.show("island")
    film_a_drag(studio)
    studio.window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SVMDEMO_HOME"]:
        main()
