"""Numbers read as a person writes them."""

import math

import pytest

from explorer.picture import formulas as f


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (f.plain(-1.249e-16, scale=3), "0"),
        (f.plain(-1.249e-16, scale=1e-15), "−1.249e−16"),
        (f.plain(2.5, scale=math.inf), "2.5"),
        (f.number(-1.249e-16, scale=3), "0"),
        (f.fixed(-0.0004), "0.000"),
        (f.fixed(-0.0004, signed=True), "0.000"),
        (f.fixed(0.25, 2, signed=True), "+0.25"),
        (f.fixed(-1234.5, 1), "−1,234.5"),
        (f.fixed(1e30), "1e30"),
        (f.fixed(math.nan), "undefined"),
        (f.percent(-1e-17), "0.0%"),
        (f.percent(0.5, 0), "50%"),
        (f.plain_vector([1, -1e-16]), "(1,\N{NO-BREAK SPACE}0)"),
        (f.plain_vector([1e-16, -1e-16], scale=1), "(0,\N{NO-BREAK SPACE}0)"),
        (f.vector([1e6, 1e-6]), r"(1000000,\ 1{\times}10^{-6})"),
        (repr(f.rounded(0.565685424949238)), "0.566"),
        (f.uncoloured(f.of_class(2, r"\mu_2")), r"{\mu_2}"),
    ],
)
def test_numbers_are_written_as_by_hand(written, expected):
    assert written == expected
