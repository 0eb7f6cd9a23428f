import math

import numpy as np
import pytest

from svmdemo.study.words import affine, number, parse_number, percent


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (18.99999999, "19"),
        (-0.0, "0"),
        (-1 / 3, "−0.3333"),
        (123456.7, "123457"),
        (2e-9, "2e−9"),
        (1e10, "1e10"),
        (math.inf, "∞"),
    ],
)
def test_number(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" 0,5 ", 0.5),
        ("−2", -2),
        ("1/8", 0.125),
        ("１２．５", 12.5),
        ("2e−9", 2e-9),
        ("0,125", 0.125),
        ("∞", math.inf),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["", "1,000", "1/0", "ten"])
def test_what_is_not_plainly_a_number_is_refused(text):
    with pytest.raises(ValueError, match="“"):
        parse_number(text)


def test_an_equation_leaves_out_ones_and_zeros():
    assert affine(np.array([-1.0, 0.0]), -2, ("u", "v")) == "−u − 2"
    assert affine(np.zeros(2), 0, ("u", "v")) == "0"


def test_only_a_perfect_score_is_100_percent():
    assert (percent(11 / 12), percent(1), percent(0)) == ("91.67%", "100%", "0%")
    assert percent(19_999 / 20_000) != "100%"
