"""The Compare view: the SVM against a perceptron, a multilayer perceptron and an RBF network."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox

from svmdemo.language import N_, _
from svmdemo.model import comparison_report as report
from svmdemo.model import experiments
from svmdemo.model.comparison import USUAL_NODES, Comparison, Kind, Rivals, compare, train_rivals
from svmdemo.model.document import Document
from svmdemo.model.frame import Frame
from svmdemo.model.hints import what_is_missing
from svmdemo.svm.kernels import Linear
from svmdemo.ui.lettering import write_excuse
from svmdemo.ui.painting import draw_tag
from svmdemo.ui.sheet import Sheet
from svmdemo.ui.side_view import SideView
from svmdemo.ui.store import Curves, Exhibit, Store
from svmdemo.ui.theme import faded
from svmdemo.ui.views.compare.drawing import SERIES, Page, draw_page
from svmdemo.ui.widgets import STRETCH, button, check_box, column, row, text_label, tooltip
from svmdemo.ui.worker import Job, Worker

NODE_CHOICES = (2, 3, 5, 10, 20, 30)
TRAINING = {
    Kind.PERCEPTRON: N_("Training the perceptrons…"),
    Kind.MLP: N_("Training the multilayer perceptrons…"),
    Kind.RBF: N_("Training the RBF networks…"),
}
TIPS = {
    Kind.PERCEPTRON: N_(
        "Rosenblatt's rule stops at the first line that separates. "
        "Where it cannot, the best line that it met is shown."
    ),
    Kind.MLP: N_("A multilayer perceptron with one layer of tanh nodes, trained to convergence."),
    Kind.RBF: N_("Gaussian nodes placed by k-means, with output weights by least squares."),
}


def _work(frame: Frame, rivals: Rivals | None, nodes: int, seed: int, job: Job) -> Comparison:
    if rivals is None:
        rivals = train_rivals(frame.document, nodes, seed, job.check, job.publish)
        job.publish(rivals)
    return compare(frame.document, frame.outcome, rivals, job.check)


class View(SideView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.comparison: Comparison | None = None  # on show, even while it is out of date
        self.status = ""  # why there is no comparison, or why it is out of date
        self._rivals: Rivals | None = None
        self._seed = 1
        self._asked: tuple[Document, int, int] | None = None
        self._chosen: set[Kind] | None = None  # for the canvas, once the user has a say
        self._exhibited: tuple[object, ...] = ()
        self._last_page: Page | None = None
        self._worker = Worker(self)
        self._worker.result.connect(self._take)
        self._worker.failed.connect(store.report)

        self.sheet = Sheet(store, self._draw, self._draw_status)
        self.sheet.setAccessibleName(_("Comparison"))
        tip = _("Train the rivals again from other random weights. The SVM has no random start.")
        self.restart = button(_("New random starts"), self._restart, tip=tip)
        self.nodes = QComboBox()
        self.nodes.setAccessibleName(_("Hidden nodes"))
        tip = _(
            "The hidden nodes of the two networks, which you must guess. The SVM finds its own."
        )
        self.nodes.setToolTip(tooltip(tip))
        for count in NODE_CHOICES:
            self.nodes.addItem(_("{count} hidden nodes").format(count=count), count)
        self.nodes.setCurrentIndex(NODE_CHOICES.index(USUAL_NODES))
        self.nodes.currentIndexChanged.connect(self.refresh)
        tip = _("Draw fresh points if these were generated; otherwise hold out some of these.")
        get_some = partial(store.edit, experiments.some_test_points)
        self.add_tests = button(_("Get\ntest\npoints"), get_some, tip=tip)
        self.add_tests.setParent(self.sheet)
        self.boxes = {kind: self._box(kind) for kind in SERIES}
        first = row(self.restart, self.nodes, STRETCH)
        second = row(
            text_label(_("On the canvas:"), "quiet"), *self.boxes.values(), STRETCH, spacing=2
        )
        self.setLayout(column(first, second, self.sheet, spacing=4, margin=8))

    def _box(self, kind: Kind) -> QCheckBox:
        box = check_box(_("RBF") if kind is Kind.RBF else _(report.NAMES[kind]), _(TIPS[kind]))
        box.clicked.connect(self._choose)
        return box

    def refresh(self) -> None:
        frame = self.store.frame
        document, missing = frame.document, what_is_missing(frame.document)
        if missing or document.hidden:
            self._stop()
            hidden = _("The comparison is hidden while the solution is.")
            self._show(None, missing.text if missing else hidden)
        elif self.comparison and self._is_current(self.comparison):
            self._stop()
            self._show(self.comparison, "")
        elif self.store.in_gesture:
            self._stop()
            self._show(self.comparison, _("The comparison follows when you let go."))
        elif frame.progress is not None or not (frame.outcome or frame.hints):
            self._stop()
            self._show(self.comparison, _("Waiting for the SVM…"))
        else:
            self._start(frame)
        for control in (self.restart, self.nodes, *self.boxes.values()):
            control.setEnabled(not (missing or document.hidden))
        self.boxes[Kind.PERCEPTRON].setVisible(not document.regression)
        self._exhibit()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._place_button()

    def _place_button(self) -> None:
        """It fills the table's test column while that is empty."""
        comparison, button = self.comparison, self.add_tests
        wanted = comparison and not (self.status or comparison.document.held_out.any())
        button.setVisible(bool(wanted))
        if comparison and wanted:
            column = self._page(comparison, QRectF(self.sheet.rect())).column_area(report.TEST)
            inset = max(2, (column.width() - self.store.theme.px(76)) / 2)
            button.setGeometry(column.adjusted(inset, 4, -inset, -3).toRect())

    @property
    def _choices(self) -> tuple[int, int]:
        return self.nodes.currentData(), self._seed

    @property
    def _suited_rivals(self) -> Rivals | None:
        rivals = self._rivals
        return rivals if rivals and rivals.suit(self.store.frame.document, *self._choices) else None

    def _is_current(self, comparison: Comparison) -> bool:
        same_choices = (comparison.rivals.nodes, comparison.rivals.seed) == self._choices
        return same_choices and comparison.document.same_problem(self.store.frame.document)

    def _start(self, frame: Frame) -> None:
        asked = self._asked
        if asked and asked[1:] == self._choices and asked[0].same_problem(frame.document):
            return
        self._asked = (frame.document, *self._choices)
        self._worker.submit(partial(_work, frame, self._suited_rivals, *self._choices))
        self._show(self.comparison, _("Comparing…"))

    def _stop(self) -> None:
        self._asked = None
        self._worker.cancel()

    def put_away(self) -> None:
        self._stop()
        self._exhibited = ()

    def _take(self, news: Comparison | Rivals | Kind) -> None:
        if isinstance(news, Kind):
            self._show(self.comparison, _(TRAINING[news]))
            return
        if isinstance(news, Rivals):
            self._rivals = news
        else:
            self._show(news, "")
        self._exhibit()

    def _show(self, comparison: Comparison | None, status: str) -> None:
        if comparison is not self.comparison:
            self.comparison = comparison
            self.sheet.setAccessibleDescription(report.as_text(comparison) if comparison else "")
            self.sheet.redraw()
        if status != self.status:
            self.status = status
            self.sheet.update()
        self._place_button()

    def _restart(self) -> None:
        self._seed += 1
        self.refresh()
        self.store.view_used.emit("restarted")

    def _choose(self) -> None:
        self._chosen = {kind for kind, box in self.boxes.items() if box.isChecked()}
        self._exhibit()

    def _exhibit(self) -> None:
        """Until the user chooses, the canvas shows the rivals that are most like the SVM."""
        document, chosen = self.store.frame.document, self._chosen
        if chosen is None:
            straight = isinstance(document.settings.kernel, Linear) and not document.regression
            chosen = {Kind.PERCEPTRON} if straight else {Kind.MLP, Kind.RBF}
        for kind, box in self.boxes.items():
            box.setChecked(kind in chosen)
        kinds = [k for k, box in self.boxes.items() if k in chosen and not box.isHidden()]
        # Without lines the legend keeps its entries, so that the canvas holds still in a drag.
        rivals = None if document.hidden else self._suited_rivals
        if (rivals, kinds) != self._exhibited:
            self._exhibited = (rivals, kinds)
            curves = tuple(
                Curves(_(report.NAMES[kind]), SERIES[kind], rivals.fan(kind) if rivals else ())
                for kind in kinds
            )
            self.store.set_exhibit(Exhibit(curves=curves))

    def _page(self, comparison: Comparison, rect: QRectF) -> Page:
        theme, old = self.store.theme, self._last_page
        rect = rect.adjusted(theme.px(2), 0, -theme.px(2), -theme.px(2))
        if old is None or (old.comparison, old.rect, old.theme) != (comparison, rect, theme):
            old = self._last_page = Page(comparison, rect, theme)
        return old

    def _draw(self, painter: QPainter, rect: QRectF) -> None:
        if self.comparison:
            draw_page(painter, self._page(self.comparison, rect))

    def _draw_status(self, painter: QPainter, rect: QRectF) -> None:
        theme = self.store.theme
        if self.comparison is None:
            write_excuse(painter, rect, self.status, theme)
        elif self.status:
            painter.fillRect(rect, faded(theme.paper, 0.7))
            draw_tag(painter, rect.center(), self.status, theme, size=13, within=rect)

    def draw_figure(self, painter: QPainter, rect: QRectF) -> None:
        margin = self.store.theme.px(12)
        inner = rect.adjusted(margin, margin, -margin, -margin)
        self._draw(painter, inner)
        self._draw_status(painter, inner)
