"""All that touches Qt."""

# pyqtgraph takes whichever Qt binding is already loaded.
import PySide6.QtWidgets  # noqa: F401
