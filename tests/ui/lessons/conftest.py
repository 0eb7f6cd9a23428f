import pytest

from tests.ui.lessons.student import Student


@pytest.fixture
def student(ui):
    return Student(ui)
