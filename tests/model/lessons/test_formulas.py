import pytest
from pytest import approx

from svmdemo.model.lessons.formulas import typeset


@pytest.mark.parametrize("tex", ["y = -1", "y = +1", r"y = \pm 1", r"y \le -1"])
def test_a_sign_keeps_to_its_number(tex):
    # It adds one glyph, 0.72 em in this font, and none of an operator's space.
    assert typeset(tex).width - typeset("y = 1").width == approx(0.72, abs=0.05)
