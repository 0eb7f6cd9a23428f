"""The tabs beside the canvas. A view is built when it is first opened."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QFrame, QStackedLayout, QWidget

from svmdemo.language import _
from svmdemo.model.side_views import SIDE_VIEWS
from svmdemo.ui.side_view import SideView, make_view
from svmdemo.ui.store import Store
from svmdemo.ui.widgets import button, column, row, widened


class SidePanel(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._views: dict[str, SideView] = {}
        self.tabs = {
            name: button(_(title), partial(store.open_side_view, name), "tab", _(purpose))
            for name, (title, purpose) in SIDE_VIEWS.items()
        }
        group = QButtonGroup(self)
        for tab in self.tabs.values():
            tab.setCheckable(True)
            group.addButton(widened(tab))  # type: ignore[arg-type]
        card = QFrame()
        card.setProperty("role", "card")
        self._stack = QStackedLayout(card)
        self.setLayout(column(row(*self.tabs.values(), spacing=0), card, spacing=4))
        store.side_view_changed.connect(self.refresh)

    @property
    def current(self) -> SideView | None:
        return self._views.get(self._store.side_view or "")

    def refresh(self) -> None:
        if name := self._store.side_view:
            if name not in self._views:
                self._views[name] = make_view(name, self._store)
            # Only the view on show is in the layout, so that the others claim no room.
            while item := self._stack.takeAt(0):
                if (old := item.widget()) and old is not self._views[name]:
                    old.hide()
            self._stack.addWidget(self._views[name])
            self._views[name].show()
            self.tabs[name].setChecked(True)
        self.setVisible(name is not None)
