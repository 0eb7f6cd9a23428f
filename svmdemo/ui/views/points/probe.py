"""Boxes for the coordinates of a new x, and what the machine makes of it."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from svmdemo.language import _
from svmdemo.model import typing_in
from svmdemo.model.outcome import Outcome
from svmdemo.study.words import number, parse_number
from svmdemo.ui.sliders import NumberBox
from svmdemo.ui.store import Store
from svmdemo.ui.widgets import row, text_label, tooltip


class ProbeRow(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._shown: object = None
        self.boxes = (NumberBox("", digits=5), NumberBox("", digits=5))
        self.answer = text_label()
        self.answer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = row(text_label(_("Probe"), "strong"), *self.boxes, self.answer, spacing=4)
        layout.setStretchFactor(self.answer, 1)
        self.setLayout(layout)
        self.setToolTip(tooltip(_("Type a new x to get f(x) exactly. Empty a box to remove it.")))
        for box in self.boxes:
            box.editingFinished.connect(self._typed)

    def refresh(self, outcome: Outcome | None) -> None:
        document = self._store.document
        probe, features = document.probe, document.features
        if (probe, features) != self._shown:
            self._shown = (probe, features)
            self.boxes[1].setVisible(features == 2)
            for axis, name in enumerate(("x₁", "x₂") if features == 2 else ("x",)):
                box = self.boxes[axis]
                box.setPlaceholderText(name)
                box.setAccessibleName(_("{column} of the probe").format(column=name))
                box.setText(typing_in.exact_text(probe[axis]) if probe else "")
                box.setCursorPosition(0)
        self.answer.setText(self._answer(outcome))
        self.answer.setEnabled(probe is not None)

    def _answer(self, outcome: Outcome | None) -> str:
        probe = self._store.document.probe
        if probe is None:
            return _("Type a new x to get f(x)")
        if outcome is None or len(probe) != outcome.document.features:
            return "f = ?"
        f = outcome.f_at(probe)
        if outcome.document.regression:
            return f"f = {number(f, 6)}"
        text = _("f = {f}, class {name}") if f else _("f = 0, on the boundary")
        return text.format(f=number(f, 6), name="+1" if f > 0 else "−1")

    def _typed(self) -> None:
        store = self._store
        boxes = self.boxes[: store.document.features]
        if not any(box.isModified() for box in boxes):
            return
        texts = [box.text() for box in boxes if box.text().strip()]
        try:
            x = [parse_number(text) for text in texts]
        except ValueError as error:
            store.report(error)
            return
        whole = x if len(x) == len(boxes) else None
        if whole is None:
            self._shown = (None, len(boxes))  # so that the other box keeps its text
        if store.edit(lambda document: typing_in.place_probe(document, whole)):
            for box in boxes:
                box.setModified(False)
