"""Every command, once: the menus, the buttons and the shortcuts all trigger these."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from svmdemo.language import N_, _
from svmdemo.model import edits, experiments
from svmdemo.model.document import Document, Overlay
from svmdemo.model.presets import PRESET_NAMES, preset
from svmdemo.model.side_views import SIDE_VIEWS
from svmdemo.ui.store import Store, Tool
from svmdemo.ui.theme import icon
from svmdemo.ui.widgets import tooltip

Keys = QKeySequence.StandardKey
Condition = Callable[[], bool]

OVERLAY_TITLES = {
    Overlay.SHADING: N_("Shading"),
    Overlay.NUMBERS: N_("Point numbers"),
    Overlay.ALPHA: N_("α beside each point"),
    Overlay.ALPHA_SIZE: N_("Circles sized by α"),
    Overlay.SLACK: N_("Slack ξ"),
    Overlay.NORMAL: N_("Normal w and margin"),
}
ICONS = {
    name: name for name in ("undo", "redo", "zoom-in", "zoom-out", "fit", "pan", "select", "snap")
}
ICONS |= {"positive": "square", "negative": "cross"}


class Actions(QObject):
    """By name. Each one's state is read from the store, never kept."""

    def __init__(self, store: Store, owner: QWidget) -> None:
        super().__init__(owner)
        self._store, self._owner = store, owner
        self._all: dict[str, QAction] = {}
        self._setters: list[tuple[Callable[[bool], None], Condition]] = []
        self._last_view = next(iter(SIDE_VIEWS))
        self._add_documents()
        self._add_editing()
        self._add_tools()
        self._add_looking()
        self._add_experiments()
        for signal in (store.document_changed, store.focus_changed, store.tool_changed):
            signal.connect(self.refresh)
        store.side_view_changed.connect(self.refresh)
        store.theme_changed.connect(self._paint_icons)
        self._paint_icons()

    def __getitem__(self, name: str) -> QAction:
        return self._all[name]

    def add(
        self,
        name: str,
        text: str,
        run: Callable[[], object],
        *keys: str | QKeySequence.StandardKey,
        tip: str = "",
        checked: Condition | None = None,
        enabled: Condition | None = None,
    ) -> QAction:
        self._all[name] = action = QAction(text, self)
        bindings = [
            binding
            for key in keys
            for binding in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        ]
        action.setShortcuts(list({binding.toString(): binding for binding in bindings}.values()))
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(
            tooltip((tip or action.iconText()) + (f" ({shortcut})" if shortcut else ""))
        )
        action.triggered.connect(lambda: self._run(run))
        if checked:
            action.setCheckable(True)
            action.setChecked(checked())
            self._setters.append((action.setChecked, checked))
        if enabled:
            action.setEnabled(enabled())
            self._setters.append((action.setEnabled, enabled))
        # On the window too, so that the keys work while the menus are hidden.
        self._owner.addAction(action)
        action.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        return action

    def _run(self, run: Callable[[], object]) -> None:
        run()
        self.refresh()

    def refresh(self) -> None:
        self._last_view = self._store.side_view or self._last_view
        for setter, condition in self._setters:
            setter(condition())

    def _paint_icons(self) -> None:
        for name, picture in ICONS.items():
            self[name].setIcon(icon(picture, self._store.theme))
            self[name].setIconVisibleInMenu(False)

    def _add_documents(self) -> None:
        def new(features: int, regression: bool = False) -> None:
            self._store.load(edits.empty(features, regression))
            self._store.set_tool(Tool.ADD, 1)

        def load_preset(name: str) -> None:
            self._store.load(preset(name).document)

        self.add("new-2d", _("Two features (2-D)"), partial(new, 2), Keys.New)
        self.add("new-1d", _("One feature (1-D)"), partial(new, 1))
        self.add("new-fit", _("Function fitting"), partial(new, 1, True))
        for name in PRESET_NAMES:
            entry = preset(name)
            self.add(
                f"preset-{name}", _(entry.title), partial(load_preset, name), tip=_(entry.note)
            )

    def _add_editing(self) -> None:
        store, add = self._store, self.add

        def on_selection(edit: Callable[[Document, edits.Which], Document]) -> Callable[[], object]:
            return lambda: store.edit(lambda document: edit(document, store.selection))

        def any_points() -> bool:
            return len(store.document) > 0

        def selected() -> bool:
            return bool(store.selection)

        def step(by: int) -> None:
            start = store.selection[-1] if store.selection else min(-by, 0)
            store.select([(start + by) % len(store.document)])

        add("undo", _("Undo"), store.undo, Keys.Undo, enabled=lambda: store.history.can_undo)
        redo_keys = (Keys.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
        add("redo", _("Redo"), store.redo, *redo_keys, enabled=lambda: store.history.can_redo)
        delete = on_selection(edits.delete_points)
        add("delete", _("Delete"), delete, "Del", "Backspace", enabled=selected)
        add(
            "flip",
            _("Flip class"),
            on_selection(edits.flip_points),
            "F",
            enabled=lambda: selected() and not store.document.regression,
        )
        toggle_test = on_selection(experiments.toggle_test)
        add("test", _("Hold out or put back"), toggle_test, "T", enabled=selected)
        add(
            "swap",
            _("Swap the two classes"),
            partial(store.edit, edits.swap_classes),
            enabled=lambda: any_points() and not store.document.regression,
        )
        clear, tip = partial(store.edit, edits.clear), _("Remove all the points")
        add("clear", _("Clear"), clear, "Ctrl+Del", tip=tip, enabled=any_points)
        add(
            "all", _("Select all"), lambda: store.select(range(len(store.document))), Keys.SelectAll
        )
        add("next", _("Select the next point"), partial(step, 1), "N", enabled=any_points)
        add(
            "previous",
            _("Select the previous point"),
            partial(step, -1),
            "Shift+N",
            enabled=any_points,
        )

    def _add_tools(self) -> None:
        store = self._store

        def choose_class(label: int) -> None:
            store.set_tool(Tool.SPRAY if store.tool is Tool.SPRAY else Tool.ADD, label)

        def adds(label: int) -> bool:
            return store.label == label and store.tool in (Tool.ADD, Tool.SPRAY)

        def toggle(tool: Tool) -> None:
            store.set_tool(Tool.ADD if store.tool is tool else tool)

        def in_use(tool: Tool) -> bool:
            return store.tool is tool

        for name, label, text, key in (
            ("positive", 1, _("Class +1"), "1"),
            ("negative", -1, _("Class −1"), "2"),
        ):
            tip = _("Click to add points of this class")
            self.add(
                name, text, partial(choose_class, label), key, tip=tip, checked=partial(adds, label)
            )
        for tool, text, key, tip in (
            (Tool.SPRAY, _("Spray"), "S", _("Hold the button down to spray points")),
            (Tool.ERASE, _("Erase"), "E", _("Drag over points to remove them")),
            (Tool.SELECT, _("Select"), "V", _("Drag a box round points to select them")),
            (Tool.PAN, _("Pan"), "H", _("Drag to move the view")),
        ):
            run, checked = partial(toggle, tool), partial(in_use, tool)
            self.add(tool.name.lower(), text, run, key, tip=tip, checked=checked)
        self.add(
            "snap",
            _("Snap to grid"),
            lambda: store.set_snap(not store.snap),
            "G",
            checked=lambda: store.snap,
        )

    def _add_looking(self) -> None:
        store, add = self._store, self.add

        def zoom(factor: float) -> None:
            store.look(edits.zoomed(store.document, factor))

        def shows(overlay: Overlay) -> bool:
            return overlay in store.document.overlays

        def toggle(overlay: Overlay) -> None:
            store.edit(partial(edits.show_overlay, overlay=overlay, on=not shows(overlay)))

        def is_open(name: str) -> bool:
            return store.side_view == name

        def toggle_view(name: str) -> None:
            store.open_side_view(None if is_open(name) else name)

        add("zoom-in", _("Zoom in"), partial(zoom, 0.8), "+", "=", Keys.ZoomIn, "Ctrl+=")
        add("zoom-out", _("Zoom out"), partial(zoom, 1.25), "-", Keys.ZoomOut)
        add(
            "fit",
            _("Fit the view"),
            lambda: store.look(edits.fit_view(store.document).view),
            "0",
            "Ctrl+0",
        )
        for overlay, title in OVERLAY_TITLES.items():
            add(
                f"show-{overlay}",
                _(title),
                partial(toggle, overlay),
                checked=partial(shows, overlay),
            )
        for key, (name, (title, purpose)) in enumerate(SIDE_VIEWS.items(), 1):
            run, checked = partial(toggle_view, name), partial(is_open, name)
            add(f"view-{name}", _(title), run, f"Ctrl+{key}", tip=_(purpose), checked=checked)
        add(
            "inside",
            _("Look inside"),
            lambda: toggle_view(self._last_view),
            "I",
            tip=_("Open a view beside the canvas: α, the solver, feature space and more"),
            checked=lambda: store.side_view is not None,
        )

    def _add_experiments(self) -> None:
        store, add = self._store, self.add
        add(
            "own-line",
            _("Try your own line"),
            lambda: store.edit(lambda d: experiments.try_own_line(d, d.own_line is None)),
            "L",
            tip=_("Drag a line by two handles, then compare it with the SVM's"),
            checked=lambda: store.document.own_line is not None,
            enabled=lambda: store.document.features == 2,
        )
        add(
            "hide",
            _("Hide the solution"),
            lambda: store.edit(lambda d: experiments.hide_solution(d, not d.hidden)),
            "R",
            tip=_("Predict first, then reveal it"),
            checked=lambda: store.document.hidden,
        )
        tip = _("Keep this boundary as a ghost, to compare settings; up to three")
        pin, unpin = (partial(store.edit, edit) for edit in (experiments.pin, experiments.unpin))
        add("pin", _("Pin boundary"), pin, "P", tip=tip, enabled=lambda: len(store.document) > 0)
        add("unpin", _("Unpin all"), unpin, "Shift+P", enabled=lambda: bool(store.document.pins))
