"""The controls that set the kernel and C: in a column, or folded into a bar."""

import html
import math
import re
from dataclasses import fields
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QComboBox, QGridLayout, QWidget

from svmdemo.language import N_, _
from svmdemo.model import edits
from svmdemo.model.document import Document
from svmdemo.model.options import apply_options
from svmdemo.model.scales import slider_range
from svmdemo.model.summary import PARAMETER_LABELS
from svmdemo.study.words import number
from svmdemo.svm.kernels import KERNELS, Gaussian, Kernel, Sigmoid
from svmdemo.ui.sliders import NumberSlider
from svmdemo.ui.store import Store
from svmdemo.ui.widgets import STRETCH, button, check_box, column, row, text_label, tooltip, widened

TIPS = {
    "width": N_("How far each point's influence reaches. Smaller is wigglier."),
    "degree": N_("The highest power of x in f."),
    "offset": N_("The constant added to x·z."),
    "slope": N_("How steeply tanh rises with x·z."),
}
SYMBOLS = {"width": "σ²", "degree": "q", "slope": "ν", "offset": "c", "C": "C", "epsilon": "ε"}


def formula_html(kernel: Kernel) -> str:
    text = html.escape(f"K(x, z) = {kernel.formula}")
    text = re.sub(r"\b([Kxzcqν])\b|(σ)", r"<i>\1\2</i>", text)
    return re.sub(r"\^(<i>.</i>)", r"<sup>\1</sup>", text)


def _write_parameter(name: str, document: Document, value: float) -> Document:
    return apply_options(document, {name: value})


def _write_C(document: Document, value: float) -> Document:
    if value == math.inf:
        return edits.change_settings(document, hard_margin=True)
    return edits.change_settings(document, C=value, hard_margin=False)


def _write_C_negative(document: Document, value: float) -> Document:
    return edits.change_settings(document, C_negative=value)


class KernelControls(QWidget):
    """`beside` goes at the end of the folded bar's first line, and `under` of its second."""

    def __init__(
        self, store: Store, beside: QWidget | None = None, under: QWidget | None = None
    ) -> None:
        super().__init__()
        self._store, self._beside, self._folded = store, beside, beside is not None
        self._shown: object = None
        slider = partial(NumberSlider, store, inline=self._folded)
        self.sliders = {
            name: slider(_(label), partial(_write_parameter, name), _(TIPS[name]))
            for name, label in PARAMETER_LABELS.items()
        }
        self.sliders["C"] = slider(_("Penalty C"), _write_C, _("The cost of each unit of slack."))
        tip = _("Errors smaller than ε cost nothing.")
        self.sliders["epsilon"] = slider(_("Tube ε"), partial(_write_parameter, "epsilon"), tip)
        self.formula = text_label(role="formula")
        self.formula.setTextFormat(Qt.TextFormat.RichText)
        self.formula.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.sigma_gamma = text_label(role="quiet")
        self.sigma_gamma.setToolTip(tooltip(_("scikit-learn and LIBSVM take γ = 1/(2σ²).")))
        self.kernel_buttons = {
            name: button(_(kind.title), partial(self._choose, name))
            for name, kind in KERNELS.items()
        }
        self.kernel_list = QComboBox()
        self._about_C = text_label(_("Larger C: less slack, thinner margin"), "quiet", wrap=True)
        if beside and under:
            self._lay_out_bar(beside, under)
        else:
            self._lay_out_column()
        for widget in (*self.kernel_buttons.values(), self.kernel_list, self._about_C):
            if widget.parent() is None:  # this layout has no use for it, but it must go with us
                widget.setParent(self)
                widget.hide()
        store.document_changed.connect(self.refresh)
        self.refresh()

    def _lay_out_column(self) -> None:
        grid, group = QGridLayout(), QButtonGroup(self)
        for place, choice in enumerate(self.kernel_buttons.values()):
            choice.setCheckable(True)
            group.addButton(choice)
            grid.addWidget(widened(choice), *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        self.formula.setMinimumHeight(26)
        items: list[QWidget] = [*self.sliders.values()]
        items.insert(1, self.sigma_gamma)
        items.insert(-1, self._about_C)
        self.setLayout(
            column(text_label(_("KERNEL"), "heading"), grid, self.formula, *items, spacing=5)
        )

    def _lay_out_bar(self, beside: QWidget, under: QWidget) -> None:
        self.kernel_list.setAccessibleName(_("Kernel"))
        for name, kind in KERNELS.items():
            self.kernel_list.addItem(_(kind.title), name)
        self.kernel_list.activated.connect(lambda: self._choose(self.kernel_list.currentData()))
        first = row(self.kernel_list, *map(widened, self.sliders.values()), beside, spacing=12)
        second = row(self.formula, self.sigma_gamma, STRETCH, under, spacing=12)
        self.setLayout(column(first, second, spacing=2))

    def _choose(self, name: str) -> None:
        self._store.edit(partial(edits.choose_kernel, name=name))

    def refresh(self) -> None:
        document = self._store.document
        settings, ranges = document.settings, partial(slider_range, document=document)
        state = (settings, document.regression, ranges("width"), ranges("slope"), ranges("C"))
        if state == self._shown:
            return
        self._shown = state
        kernel: Any = settings.kernel
        self.kernel_buttons[kernel.name].setChecked(True)
        self.kernel_list.setCurrentIndex(self.kernel_list.findData(kernel.name))
        self.formula.setText(formula_html(kernel))
        values = {field.name: getattr(kernel, field.name) for field in fields(kernel)}
        values["C"] = settings.costs[0]
        if document.regression:
            values["epsilon"] = settings.epsilon
        offsets = (-5, 5, 0.1) if isinstance(kernel, Sigmoid) else (0, 20, 0.1)
        linear = {"degree": (1, 8, 1), "offset": offsets}
        for name, slider in self.sliders.items():
            slider.setVisible(name in values)
            if name in values:
                slider.show_value(values[name], *(linear.get(name) or ranges(name)))
        split = settings.C_negative is not None and not settings.hard_margin
        self.sliders["C"].name = _("C for class +1") if split else _("Penalty C")
        self._name_sliders()
        self._about_C.setVisible(not (self._folded or document.regression))
        self.sigma_gamma.setVisible(isinstance(kernel, Gaussian))
        if isinstance(kernel, Gaussian):
            sigma, gamma = number(math.sqrt(kernel.width), 3), number(kernel.gamma, 3)
            self.sigma_gamma.setText(f"σ = {sigma}, γ = {gamma}")

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._name_sliders()

    def _name_sliders(self) -> None:
        """In a crowded bar, the first go by their symbols, as in the formula under them."""
        shown = {name: each for name, each in self.sliders.items() if not each.isHidden()}
        lacking = 0
        if self._beside:
            lacking = sum(each.comfortable_width for each in shown.values()) - self.width()
            lacking += self.kernel_list.sizeHint().width() + self._beside.sizeHint().width()
        positive, negative = self._store.document.settings.costs
        symbols = SYMBOLS if positive == negative else SYMBOLS | {"C": "C₊"}
        for name, each in shown.items():
            each.label.setText(symbols[name] if lacking > 0 else each.name)
            advance = each.label.fontMetrics().horizontalAdvance
            lacking -= advance(each.name) - advance(each.label.text())


class MoreControls(QWidget):
    """The settings that a first look does without."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.hard_margin = check_box(_("Hard margin (C = ∞)"), _("Allow no slack at all."))
        self.split = check_box(_("A C for each class"), _("Make one class's errors cost more."))
        tip = _("Give each feature mean 0 and deviation 1 first. The canvas keeps your units.")
        self.standardize = check_box(_("Standardise the features"), tip)
        self.C_negative = NumberSlider(store, _("C for class −1"), _write_C_negative)
        self.hard_margin.clicked.connect(
            lambda on: store.edit(partial(edits.change_settings, hard_margin=on))
        )
        self.split.clicked.connect(
            lambda on: store.edit(
                lambda d: edits.change_settings(d, C_negative=d.settings.C if on else None)
            )
        )
        self.standardize.clicked.connect(lambda on: store.edit(partial(edits.standardize, on=on)))
        self.setLayout(
            column(self.split, self.C_negative, self.hard_margin, self.standardize, spacing=3)
        )
        store.document_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        document = self._store.document
        settings = document.settings
        self.hard_margin.setChecked(settings.hard_margin)
        self.standardize.setChecked(settings.standardize)
        self.split.setChecked(settings.C_negative is not None)
        self.split.setEnabled(not (settings.hard_margin or document.regression))
        self.C_negative.setVisible(self.split.isChecked() and self.split.isEnabled())
        if settings.C_negative is not None:
            self.C_negative.show_value(settings.C_negative, *slider_range("C", document))
