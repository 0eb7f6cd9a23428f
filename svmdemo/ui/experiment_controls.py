"""The controls for experiments: one's own line, pins, test points, and generated points."""

from functools import partial

from PySide6.QtWidgets import QWidget

from svmdemo.language import _
from svmdemo.model import experiments
from svmdemo.model.document import Document
from svmdemo.svm.checks import as_number
from svmdemo.ui.actions import Actions
from svmdemo.ui.sliders import NumberSlider
from svmdemo.ui.store import Store
from svmdemo.ui.widgets import action_button, button, column, holding, row, widened


def _write_share(document: Document, percent: float) -> Document:
    return experiments.hold_out(document, percent / 100)


def _write_size(document: Document, size: float) -> Document:
    if as_number(size, _("Sample size")) < 2:
        raise ValueError(_("At least two points are needed."))
    return experiments.regenerate(document, size=round(size))


def _write_noise(document: Document, noise: float) -> Document:
    return experiments.regenerate(document, noise=abs(noise))


def _next_seed(document: Document) -> Document:
    return experiments.regenerate(document, seed=document.recipe.seed + 1 if document.recipe else 1)


def _toggle_fresh(document: Document) -> Document:
    count = 0 if document.held_out.any() else experiments.FRESH_POINTS
    return experiments.fresh_test_points(document, count)


class ExperimentControls(QWidget):
    def __init__(self, store: Store, actions: Actions) -> None:
        super().__init__()
        self._store = store
        self.buttons = {
            name: widened(action_button(actions[name]))
            for name in ("own-line", "hide", "pin", "unpin")
        }
        tip = _("Test points are drawn hollow, and the solver never sees them.")
        self.share = NumberSlider(store, _("Held out for tests, %"), _write_share, tip)
        self.size_slider = NumberSlider(store, _("Sample size"), _write_size)
        self.noise = NumberSlider(store, _("Noise"), _write_noise)
        self.fresh = button("", partial(store.edit, _toggle_fresh), tip=tip)
        self.redraw = button(_("Draw another sample"), partial(store.edit, _next_seed))
        self._generated = holding(
            column(
                widened(self.fresh), self.size_slider, self.noise, widened(self.redraw), spacing=4
            )
        )
        own_line, hide, pin, unpin = self.buttons.values()
        self.setLayout(
            column(own_line, hide, row(pin, unpin), self.share, self._generated, spacing=4)
        )
        store.document_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        document = self._store.document
        share = round(100 * float(document.held_out.mean())) if len(document) else 0
        self.share.show_value(share, 0, 90, 5)
        self._generated.setVisible(document.recipe is not None)
        if document.recipe:
            self.size_slider.show_value(document.recipe.size, 10, 5000)
            self.noise.show_value(document.recipe.noise, 0, 2.5, 0.05)
            self.fresh.setText(
                _("Remove the test points") if share else _("Draw fresh test points")
            )
            self.fresh.setAccessibleName(self.fresh.text())
