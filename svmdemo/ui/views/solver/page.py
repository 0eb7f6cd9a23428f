"""One moment of the replay, laid out for the screen, a figure or a frame of the GIF."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from svmdemo.model.replay import Replay
from svmdemo.study.replay import Moment
from svmdemo.ui.lettering import TOP_LEFT, write
from svmdemo.ui.theme import Theme
from svmdemo.ui.views.solver.charts import Bars, Climb
from svmdemo.ui.views.solver.pair import draw_pair_step

ROOM_FOR_ALL = 560  # any lower, and the bars give way to the pair's box


class Page:
    def __init__(self, rect: QRectF, replay: Replay, moment: Moment, theme: Theme) -> None:
        self._replay, self._moment, self._theme = replay, moment, theme
        top = rect.top()

        def take(height: float, gap: float = 0) -> QRectF:
            nonlocal top
            top += height + gap
            return QRectF(rect.left(), top - height - gap, rect.width(), height)

        # The parts keep their places from step to step, whatever the length of the words.
        self._title = take(theme.px(21))
        self._story = take(theme.px(50 if rect.width() < theme.px(540) else 36), theme.px(4))
        left, gap = rect.bottom() - top, theme.px(8)
        roomy = rect.height() > theme.px(ROOM_FOR_ALL)
        self._step = bars = take((0.72 if roomy else 0.63) * left - gap, gap)
        if roomy and moment.pair:
            self._step = bars.adjusted(0, 0, 0, -0.22 * left - gap)
            bars = bars.adjusted(0, bars.height() - 0.22 * left, 0, 0)
        self.bars = Bars(bars, replay, moment, theme) if roomy or not moment.pair else None
        self.climb = Climb(take(rect.bottom() - top), replay.run, theme)

    def draw(self, painter: QPainter, lit: tuple[int, ...] = ()) -> None:
        replay, moment, theme = self._replay, self._moment, self._theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        write(painter, self._title, replay.title(moment), theme, 14, TOP_LEFT, bold=True)
        write(painter, self._story, replay.story(moment), theme, 12, TOP_LEFT)
        if pair := moment.pair:
            draw_pair_step(painter, self._step, pair, replay.alpha_names(moment, pair), theme)
        if self.bars:
            self.bars.draw(painter, lit)
        self.climb.draw(painter, moment)


def draw_slide(
    painter: QPainter, rect: QRectF, replay: Replay, moment: Moment, theme: Theme
) -> None:
    margin = theme.px(14)
    Page(rect.adjusted(margin, margin, -margin, -margin), replay, moment, theme).draw(painter)
