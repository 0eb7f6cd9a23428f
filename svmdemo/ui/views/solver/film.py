"""The replay as an animated GIF: the canvas beside the view's figure."""

import io
import math
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QObject, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from svmdemo.files.disk import write_bytes
from svmdemo.language import _
from svmdemo.model.frame import Frame
from svmdemo.model.replay import Replay
from svmdemo.study.replay import Moment
from svmdemo.ui import export
from svmdemo.ui.store import Message, Store
from svmdemo.ui.theme import Theme
from svmdemo.ui.views.solver.page import draw_slide
from svmdemo.ui.views.solver.player import exhibit_of, pause_after
from svmdemo.ui.worker import Job, Worker

USUAL_SIZE = QSize(1200, 600)
LAYOUT_AREA = 1040 * 520
MOST_PIXELS = 2560 * 1440
MOST_FRAMES = 60
FIRST_FRAMES = 20  # which skip no step
SHORTEST_PAUSE, LAST_PAUSE = 200, 3000  # milliseconds


class Film:
    def __init__(self, replay: Replay, theme: Theme, size: QSize = USUAL_SIZE) -> None:
        if size.width() * size.height() > MOST_PIXELS:
            raise ValueError(_("An animated GIF can have as many pixels as 2560 × 1440, at most."))
        self._replay, self._theme, self._size = replay, theme, size
        moments = list(replay.run.moments.values())
        if len(moments) > MOST_FRAMES:
            middle = np.linspace(FIRST_FRAMES, len(moments) - 2, MOST_FRAMES - FIRST_FRAMES - 1)
            places = (*range(FIRST_FRAMES), *middle.round().astype(int), -1)
            moments = [moments[place] for place in places]
        self.moments = moments
        self.frames: list[Image.Image] = []

    def paint(self, moment: Moment) -> QImage:
        """On the window's thread, since the axes are widgets."""
        replay, theme, size = self._replay, self._theme, self._size
        image = QImage(size, QImage.Format.Format_RGBX8888)
        image.fill(theme.paper)
        zoom = math.sqrt(size.width() * size.height() / LAYOUT_AREA) / theme.scale
        half = QRectF(0, 0, round(size.width() / zoom / 2), round(size.height() / zoom))
        solved = Frame(replay.outcome.document, replay.outcome)
        with QPainter(image) as painter:
            painter.scale(zoom, zoom)
            export.draw_canvas(painter, half, solved, exhibit_of(replay, moment, solved), theme)
            draw_slide(painter, half.translated(half.width(), 0), replay, moment, theme)
        return image

    def add(self, image: QImage) -> None:
        theme, width, height = self._theme, image.width(), image.height()
        # The palette goes to the commonest colours. Swatches under the picture, cut off again
        # afterwards, win a place in it for those that only small marks have.
        colours = (theme.positive, theme.negative, theme.wrong, theme.ink, *theme.series[:3])
        band = height // 40
        sheet = Image.new("RGB", (width, height + band * len(colours)))
        sheet.paste(
            Image.frombytes("RGB", (width, height), bytes(image.constBits()), "raw", "RGBX")
        )
        for place, colour in enumerate(colours):
            sheet.paste(colour, (0, height + band * place, width, height + band * (place + 1)))
        self.frames.append(sheet.quantize(255).crop((0, 0, width, height)))

    def save(self, path: Path) -> None:
        pauses = [max(pause_after(place), SHORTEST_PAUSE) for place in range(len(self.frames) - 1)]
        first, *rest = self.frames
        data = io.BytesIO()
        first.save(
            data, "GIF", save_all=True, append_images=rest, duration=[*pauses, LAST_PAUSE], loop=0
        )
        write_bytes(path, data.getvalue())

    def write(self, path: Path) -> None:
        for moment in self.moments:
            self.add(self.paint(moment))
        self.save(path)


class Filming(QObject):
    """Makes a Film in the background, with one picture painted for each turn of the event loop."""

    def __init__(self, film: Film, path: Path, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._film, self._path, self._store = film, path, store
        self._worker = Worker(self)
        self._worker.result.connect(self._go_on)
        self._worker.failed.connect(self._failed)
        self._go_on(False)

    def _go_on(self, saved: bool) -> None:
        film, name = self._film, self._path.name
        if saved:
            self._store.tell_saved(self._path)
            self._end()
            return
        text = _("Making {name}: picture {done} of {all}…")
        text = text.format(name=name, done=len(film.frames) + 1, all=len(film.moments))
        self._store.tell(Message(text, button=_("Cancel"), action=self._cancel))
        self._worker.submit(partial(self._add, film.paint(film.moments[len(film.frames)])))

    def _add(self, image: QImage, job: Job) -> bool:
        self._film.add(image)
        complete = len(self._film.frames) == len(self._film.moments)
        if complete:
            job.check()
            self._film.save(self._path)
        return complete

    def _cancel(self) -> None:
        self._store.tell(None)
        self._end()

    def _failed(self, error: Exception) -> None:
        self._store.report(error)
        self._end()

    def _end(self) -> None:
        self._worker.close()
        self.deleteLater()
