"""The Tune view: cross-validation over C and the kernel's parameter."""

import time
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QComboBox, QProgressBar

from svmdemo.language import _
from svmdemo.model import edits
from svmdemo.model.document import Document
from svmdemo.model.hints import what_is_missing
from svmdemo.model.tuning import USUAL_FOLDS, Cell, Plan, Tuning, fill_in, plan_for
from svmdemo.study.settings import Settings
from svmdemo.study.validation import Trial
from svmdemo.svm.checks import MAX_POINTS
from svmdemo.ui.side_view import SideView
from svmdemo.ui.store import Store
from svmdemo.ui.views.tune.board import Board
from svmdemo.ui.widgets import button, column, row, text_label, tooltip, widened
from svmdemo.ui.worker import Job, Worker

FOLD_CHOICES = (2, 3, 5, 10, 20)
PROGRESS_EVERY = 0.1  # seconds


def _fill(tuning: Tuning, job: Job) -> None:
    """Publishes each fuller Tuning, and now and then the share of the work that is done."""
    fits, due = tuning.plan.fits * float(tuning.finished.mean()), 0.0

    def tick(more: int) -> None:
        nonlocal fits, due
        job.check()
        fits += more
        if (now := time.perf_counter()) > due:
            due = now + PROGRESS_EVERY
            job.publish(fits / tuning.plan.fits)

    for fuller in fill_in(tuning, tick):
        job.publish(fuller)


def _score(trial: Trial, settings: Settings, job: Job) -> float:
    return float(trial.scores([settings], lambda _fits: job.check())[0])


def _with_cell(plan: Plan, cell: Cell, document: Document) -> Document:
    if document.settings.kernel.name != plan.base.kernel.name:
        return document  # the kernel changed a moment ago, and the picture is about to follow
    settings = replace(plan, base=document.settings).settings_at(cell)
    return document if settings == document.settings else edits.with_settings(document, settings)


class View(SideView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.tuning: Tuning | None = None
        self._stopped = False
        self._scored: tuple[Trial, Settings] | None = None
        self._mapper, self._scorer = Worker(self), Worker(self)
        self._mapper.result.connect(self._take)
        self._mapper.idle.connect(self._show_controls)
        self._scorer.result.connect(self._take_score)
        for worker in (self._mapper, self._scorer):
            worker.failed.connect(store.report)

        self.board = Board(store)
        self.board.chosen.connect(self._use)
        self.folds = QComboBox()
        self.folds.setAccessibleName(_("Folds"))
        tip = _("The training points are dealt into folds, and each is predicted from the others.")
        self.folds.setToolTip(tooltip(tip))
        for count in FOLD_CHOICES:
            self.folds.addItem(_("{count} folds").format(count=count), count)
        self.folds.addItem(_("Leave one out"), MAX_POINTS)
        self.folds.setCurrentIndex(FOLD_CHOICES.index(USUAL_FOLDS))
        self.folds.currentIndexChanged.connect(self.refresh)
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setAccessibleName(_("Progress"))
        self._advice = text_label(_("Click to try any setting."), "quiet", wrap=True)
        self.stop = button(_("Stop"), self._stop_or_continue)
        tip = _("The best of many scores is a little lucky: test points give a fairer one.")
        self.use_best = button(_("Use the best"), self._use_best, tip=tip)
        middle = (widened(self.progress), widened(self._advice))
        controls = row(self.folds, *middle, self.stop, self.use_best, spacing=8)
        self.setLayout(column(controls, self.board, margin=8))

    def refresh(self) -> None:
        document, dragging = self.store.frame.document, self.store.in_gesture
        try:
            plan = self._plan(document)
        except ValueError as excuse:
            self._pause()
            self.board.show_tuning(None, str(excuse))
            self._show_controls()
            return
        outdated = self.tuning is None or not self.tuning.plan.covers(plan)
        if outdated or dragging:
            self._pause()
        if self.tuning is None or (outdated and not dragging):
            self.tuning, self._stopped, outdated = Tuning.blank(plan), False, False
            self.progress.setValue(0)
        if not (dragging or self._stopped or self.tuning.is_complete or self._mapper.busy):
            self._mapper.submit(partial(_fill, self.tuning))
        if outdated != self.board.outdated:
            self.board.outdated = outdated
            self.board.redraw()
        self.board.show_tuning(self.tuning)
        if not outdated:
            self._follow(self.tuning, document.settings)
        self._show_controls()

    def _plan(self, document: Document) -> Plan:
        if missing := what_is_missing(document):
            raise ValueError(missing.text)
        if document.hidden:
            raise ValueError(_("The scores are hidden while the solution is."))
        return plan_for(document, min(self.folds.currentData(), len(document.training)))

    def _follow(self, tuning: Tuning, settings: Settings) -> None:
        """Mark the settings in use. Between the cells, they get a cross-validation of their own."""
        board, wanted = self.board, (tuning.plan.trial, settings)
        if wanted != self._scored:
            self._scored = wanted
            self._scorer.cancel()
            board.settings, board.score = settings, tuning.score_of(settings)
            board.update()
        if board.score is None and not (
            self._scorer.busy or self.store.in_gesture or self._stopped
        ):
            self._scorer.submit(partial(_score, *wanted))

    def _pause(self) -> None:
        """Finished rows are kept, so the work can go on later."""
        self._mapper.cancel()
        self._scorer.cancel()

    def _take(self, news: Tuning | float) -> None:
        if isinstance(news, Tuning):
            self.tuning = news
            self.board.show_tuning(news)
            self._show_controls()
        else:
            self.progress.setValue(round(news * self.progress.maximum()))

    def _take_score(self, score: float) -> None:
        self.board.score = score
        self.board.update()

    def _show_controls(self) -> None:
        tuning = self.board.tuning
        unfinished = tuning is not None and not tuning.is_complete
        self.progress.setVisible(unfinished)
        self.stop.setVisible(unfinished)
        self.stop.setText(_("Continue") if self._stopped else _("Stop"))
        self.stop.setAccessibleName(self.stop.text())
        self._advice.setVisible(not unfinished)
        self._advice.setEnabled(tuning is not None)
        self.use_best.setEnabled(tuning is not None and tuning.best is not None)

    def _stop_or_continue(self) -> None:
        self._stopped = not self._stopped
        self._pause()
        self.refresh()

    def _use(self, cell: Cell) -> None:
        if self.tuning:
            self.store.edit(partial(_with_cell, self.tuning.plan, cell))

    def _use_best(self) -> None:
        if self.tuning and self.tuning.best:
            self._use(self.tuning.best)

    def draw_figure(self, painter: QPainter, rect: QRectF) -> None:
        margin = self.store.theme.px(12)
        self.board.draw_figure(painter, rect.adjusted(margin, margin, -margin, -margin))
