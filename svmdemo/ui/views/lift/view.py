"""The 3-D view's controls, and how it follows the store."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEasingCurve, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QPainter

from svmdemo.language import _
from svmdemo.model.lift import describe_map, explanation, heading
from svmdemo.model.outcome import Outcome
from svmdemo.study.cube import telling_camera
from svmdemo.study.lift import lift
from svmdemo.study.machine import Machine
from svmdemo.ui.paced import PacedWorker
from svmdemo.ui.side_view import SideView
from svmdemo.ui.sliders import JumpSlider
from svmdemo.ui.store import Store
from svmdemo.ui.theme import Theme, icon
from svmdemo.ui.views.lift.picture import Built, Picture
from svmdemo.ui.views.lift.trick import invitation, two_of, verdict
from svmdemo.ui.widgets import button, column, row, tooltip
from svmdemo.ui.worker import Job, sentence_for

NOTCHES = 200
LIFTING = 2600  # milliseconds


def _build(outcome: Outcome, live: bool, _job: Job) -> Built:
    with np.errstate(all="ignore"):
        lifted = lift(outcome.machine, outcome.document.positions, outcome.f, live)
    if live:
        return Built(outcome, lifted, None)
    planes = lifted.normal, lifted.offset, lifted.spacing
    return Built(outcome, lifted, telling_camera(*planes, lifted.points.lifted))


class View(SideView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.picture = Picture(store)
        self.play = button(
            _("Lift"), self._play, tip=_("Watch the points rise from the flat plane")
        )
        self.play.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.slider = JumpSlider(_("How far the points are lifted"))
        self.slider.setToolTip(tooltip(_("From flat, on the left, to fully lifted")))
        self.slider.setRange(0, NOTCHES)
        self.slider.setValue(NOTCHES)
        self.slider.setSingleStep(NOTCHES // 20)
        self.slider.setPageStep(NOTCHES // 4)
        self.slider.valueChanged.connect(self._lift_to)
        tip = _(
            "Back to an angle that shows the gap. Drag the picture, or use arrow keys, to turn it"
        )
        self.reset = button(_("Best angle"), partial(self.picture.look_from, None), tip=tip)
        controls = row(self.play, self.slider, self.reset, spacing=8)
        self.setLayout(column(controls, self.picture, margin=8))

        self._rising = QVariantAnimation(self)
        self._rising.setStartValue(0)
        self._rising.setKeyValueAt(0.3, 0)  # a moment in which to see the flat picture
        self._rising.setEndValue(NOTCHES)
        self._rising.setDuration(LIFTING)
        self._rising.setEasingCurve(QEasingCurve.Type.OutSine)
        self._rising.valueChanged.connect(self.slider.setValue)
        self.slider.sliderPressed.connect(self._rising.stop)
        self.slider.actionTriggered.connect(self._rising.stop)
        self._builder = PacedWorker(self, rest=4)
        self._builder.result.connect(self._show)
        self._builder.failed.connect(self._failed)
        self._asked: tuple[Machine, bool] | None = None
        self._origin = store.history.origin
        self._theme: Theme | None = None

    def refresh(self) -> None:
        store, frame = self.store, self.store.frame
        if self._theme != store.theme:
            self._theme = theme = store.theme
            self.play.setIcon(icon("play", theme))
            self.play.setIconSize(QSize(theme.px(15), theme.px(15)))
            self.picture.update()
        if store.history.origin is not self._origin:
            self._origin, self.picture.chosen = store.history.origin, None
        outcome = frame.visible
        if outcome is None:
            hidden = _("The solution is hidden. Reveal it to see the points in feature space.")
            self._give_up(frame.first_hint or (hidden if frame.outcome else ""))
            return
        live = frame.live or frame.progress is not None
        if self._asked == (outcome.machine, live):
            built = self.picture.built
            if built and built.outcome.machine is outcome.machine:
                self.picture.built = replace(built, outcome=outcome)
                if built.outcome.document.overlays != outcome.document.overlays:
                    self.picture.update()
            return
        self._asked = outcome.machine, live
        self._builder.follow(partial(_build, outcome, live), live)

    def focus_changed(self) -> None:
        built, selection = self.picture.built, self.store.selection
        words = self.picture.notice
        if built:
            kind, outcome = built.lift.kind, built.outcome
            trick = two_of(outcome, selection)
            last = verdict(outcome, trick) if trick else invitation(selection)
            words = "\n".join(
                (heading(kind), explanation(kind, outcome), describe_map(outcome), last)
            )
        self.picture.setAccessibleDescription(words)
        self.picture.update()

    def put_away(self) -> None:
        self._asked = None
        self._rising.stop()
        self.slider.setValue(NOTCHES)

    def draw_figure(self, painter: QPainter, rect: QRectF) -> None:
        margin = self.store.theme.px(14)
        self.picture.draw(painter, rect.adjusted(margin, margin, -margin, -margin), figure=True)

    def _show(self, built: Built | None) -> None:
        self.picture.built = built
        if built and built.camera:
            self.picture.best = built.camera
        for control in (self.play, self.slider, self.reset):
            control.setEnabled(built is not None)
        self.focus_changed()

    def _give_up(self, notice: str) -> None:
        self._builder.cancel()
        self._asked, self.picture.notice = None, notice
        self._show(None)

    def _failed(self, error: Exception) -> None:
        self._give_up(sentence_for(error))
        self.store.report(error)

    def _play(self) -> None:
        self._rising.stop()
        self.slider.setValue(0)
        self._rising.start()

    def _lift_to(self, notch: int) -> None:
        self.picture.amount = notch / NOTCHES
        self.picture.update()
