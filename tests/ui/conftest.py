import gc
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from svmdemo.model.presets import preset
from svmdemo.ui.appearance import speak
from svmdemo.ui.window import Window
from tests.ui.driver import Driver


@pytest.fixture
def open_window(qtbot, qapp):
    """Opens windows at 1024×768, and fails the test if one leaves a thread behind."""
    if not qapp.styleSheet():
        qapp.setStyle("Fusion")
    gc.disable()  # as in the program: a worker must never collect Qt objects
    windows = []

    def open_window(document=None, size=(1024, 740)):
        window = Window(document or preset("separable").document)
        windows.append(window)
        window.resize(*size)
        with qtbot.waitExposed(window):
            window.show()
        driver = Driver(window, qtbot)
        driver.activate()
        driver.settle()
        return driver

    yield open_window
    for window in windows:
        window.close()
    qtbot.waitUntil(lambda: all(t.name != "svmdemo" for t in threading.enumerate()), timeout=20_000)
    for window in windows:
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    speak("en")
    gc.collect(0)
    gc.enable()


@pytest.fixture
def ui(open_window):
    return open_window()
