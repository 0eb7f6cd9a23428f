"""The bar at the bottom: a message, a hint or a tip, then the small tools.

Its height is fixed, so that the canvas does not shift as the words change.
"""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QWidget

from svmdemo.language import N_, _
from svmdemo.model import experiments
from svmdemo.model.presets import note_for
from svmdemo.ui.actions import Actions
from svmdemo.ui.store import Message, Store, Tool
from svmdemo.ui.widgets import action_button, button, row, set_role, text_label, tooltip

TIPS = {
    Tool.ADD: N_(
        "Click to add a point · right-click for the other class · drag any point to move it"
    ),
    Tool.SPRAY: N_(
        "Hold the button down to spray points · the right button sprays the other class"
    ),
    Tool.ERASE: N_("Drag over points to remove them"),
    Tool.SELECT: N_("Drag a box round points to select them"),
    Tool.PAN: N_("Drag to move the view"),
}


class NoticeBar(QWidget):
    def __init__(self, store: Store, actions: Actions, parent: QWidget) -> None:
        super().__init__(parent)
        self._store, self._actions = store, actions
        self.shows_note = False  # whether the preset's note has nowhere else to be
        self._message = Message("")
        self.label = text_label(wrap=True)
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.remedy = button("", self._apply)
        self.dismiss = button("✕", partial(store.tell, None), "flat", _("Dismiss this message"))
        self.dismiss.setAccessibleName(_("Dismiss this message"))
        self.progress = QProgressBar(textVisible=False)
        self.progress.setMaximumWidth(160)
        self.progress.setAccessibleName(_("The solver's progress"))
        self._card = QFrame()
        inner = row(self.label, self.progress, self.remedy, self.dismiss)
        inner.setContentsMargins(8, 0, 4, 0)
        inner.setStretch(0, 1)
        self._card.setLayout(inner)
        self.buttons = {name: action_button(actions[name], "flat") for name in ("flip", "delete")}
        for name in ("select", "pan", "snap", "zoom-out", "zoom-in", "fit"):
            self.buttons[name] = action_button(actions[name], "flat", icon_only=True)
        layout = row(self._card, *self.buttons.values(), spacing=1)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for signal in (store.frame_changed, store.message_changed, store.tool_changed):
            signal.connect(self.refresh)
        store.focus_changed.connect(self.refresh)
        store.theme_changed.connect(self._resize)
        self._resize()

    def _resize(self) -> None:
        theme = self._store.theme
        self.setFixedHeight(theme.px(38))
        for each in self.buttons.values():
            each.setIconSize(QSize(theme.px(17), theme.px(17)))
        self.refresh()

    def _choose(self) -> tuple[Message, str]:
        """What matters most, and how it looks."""
        store = self._store
        frame, document = store.frame, store.frame.document
        if store.message:
            return store.message, "error" if store.message.is_error else "hint"
        if frame.progress is not None:
            return Message(_("Solving… The picture shows the boundary so far.")), "hint"
        if document.hidden and frame.outcome:
            reveal = partial(store.edit, partial(experiments.hide_solution, on=False))
            return Message(self._challenge(), False, _("Reveal it"), reveal), "hint"
        # The canvas itself says what is missing, and a lesson explains its own odd pictures.
        explained = store.in_lesson and frame.outcome and frame.outcome.solution.converged
        if frame.hints and (frame.outcome or frame.hints[0].remedy) and not explained:
            hint = frame.hints[0]
            action = partial(store.edit, hint.remedy) if hint.remedy else None
            return Message(hint.text, False, hint.remedy_label, action), "hint"
        note = note_for(document)[0] if self.shows_note and not store.in_lesson else ""
        if document.regression and store.tool is Tool.ADD:
            return Message(note or _("Click to add a point · drag any point to move it")), ""
        return Message((store.tool is Tool.ADD and note) or _(TIPS[store.tool])), ""

    def _challenge(self) -> str:
        if self._store.in_lesson:  # which asks its own question
            return _("The SVM's answer is hidden.")
        if self._store.document.own_line:
            return _("Drag the two handles: how wide a margin can you get?")
        return _("The solution is hidden. Where will the boundary go?")

    def refresh(self) -> None:
        store = self._store
        # A drag's Frames have no hints, so the last one stays until the drag is over.
        in_drag = store.frame.live and store.frame.progress is None
        if store.message or self._message.is_error or not in_drag:
            self._message, role = self._choose()
            self.label.setText(self._message.text)
            others = "\n\n".join(hint.text for hint in store.frame.hints)
            self.label.setToolTip(tooltip(store.message.text if store.message else others))
            self.remedy.setText(self._message.button)
            self.remedy.setAccessibleName(self._message.button)
            self.remedy.setVisible(self._message.action is not None)
            self.dismiss.setVisible(store.message is not None)
            set_role(self._card, role)
            # On a projector, a view over a lesson needs the height more than a tip does.
            # The table is the exception: it scrolls, and it speaks through this bar.
            tall = store.side_view not in (None, "points")
            cramped = store.theme.projector and store.in_lesson and tall
            self.setHidden(cramped and not role and store.tool is Tool.ADD)
            set_role(self.label, "" if role or self.shows_note else "quiet")
            long = len(self._message.text) > 130 and store.message is not None
            for name, each in self.buttons.items():
                wanted = self._actions[name].isEnabled() and not (long or store.theme.projector)
                each.setVisible(wanted)
        self.progress.setVisible(store.frame.progress is not None)
        self.progress.setValue(round(100 * (store.frame.progress or 0)))

    def _apply(self) -> None:
        if self._message.action:
            self._message.action()
