"""A student at the real window, with a lesson open."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from svmdemo.model.lessons.catalogue import LESSON_NAMES
from tests.ui.driver import LEFT, NO_KEYS, Driver


class Student(Driver):
    def __init__(self, driver):
        super().__init__(driver.window, driver.qtbot)
        self.player = self.window.lessons

    @property
    def strip(self):
        return self.workspace.lesson_strip

    @property
    def text(self):
        self.settle()
        return self.strip.words.text.replace("\u2009", "")

    @property
    def is_done(self):
        self.settle()
        return self.strip.is_done

    @property
    def support(self):
        return list(self.outcome.support + 1)

    @property
    def wrong(self):
        return list(self.outcome.misclassified + 1)

    @property
    def view(self):
        return self.workspace.side_panel.current

    def choose_from_menu(self, place):
        menu = self.workspace.toolbar.buttons["lessons"].menu()
        menu.popup(self.window.mapToGlobal(QPoint(40, 40)))
        QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(menu.actions()[place]).center())
        menu.close()
        self.activate()

    def begin(self, name, step=1):
        self.choose_from_menu(LESSON_NAMES.index(name))
        self.settle()
        self.keys(*["PgDown"] * (step - 1))
        self.settle()
        return self

    @contextmanager
    def task(self, title):
        """The step starts undone, is done by the end of the block, and then Next is pressed."""
        assert (self.player.step.title, self.is_done) == (title, False)
        self.check_strip()
        yield
        assert self.is_done, self.text
        assert "Done" in self.strip.status.text()
        self.check_strip()
        self.click(self.strip.buttons["next"])
        self.settle()

    def check_strip(self):
        assert not set(self.text) & set("—…"), "a number is missing"
        assert self.strip.words.page.height <= self.strip.words.height()

    def says(self, *phrases):
        for phrase in phrases:
            assert phrase in self.text

    def press_button(self, text, within=None):
        self.settle()
        buttons = (within or self.workspace).findChildren(QAbstractButton)
        (found,) = (each for each in buttons if each.isVisible() and each.text() == text)
        self.click(found)

    def place(self, number):
        return self.document.positions[number - 1]

    def pick(self, *numbers):
        self.settle()
        self.click(self.place(numbers[0]))
        for number in numbers[1:]:
            self.click(self.place(number), keys=Qt.KeyboardModifier.ShiftModifier)

    def drag_point(self, number, to):
        self.settle()
        self.drag(self.place(number), (self.place(number) + to) / 2, to)

    @property
    def controls(self):
        column = self.workspace.column
        return column.kernel if column.isVisible() else self.workspace.bar.kernel

    def set(self, name, value):
        self.type_into(self.controls.sliders[name].box, str(value))

    def choose(self, kernel):
        if self.workspace.column.isVisible():
            self.click(self.controls.kernel_buttons[kernel])
        else:
            choices = self.controls.kernel_list
            choices.setFocus()
            self.keys(*["Down"] * (choices.findData(kernel) - choices.currentIndex()))
        QApplication.processEvents()
