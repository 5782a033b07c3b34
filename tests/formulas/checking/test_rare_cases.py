"""Faults that show on few curves, or on few points of a kind."""

import pytest

import ecsm
from ecsm.formulas import parse

DIFFADD = "X5 = k Z1 (X2 X3 - Z2 Z3)^2\nZ5 = k X1 (X2 Z3 - X3 Z2)^2"


@pytest.mark.parametrize("assumption", ["B = 1", "B = 2", "B = 5", "A = 3"])
@pytest.mark.parametrize(("sign", "root"), [("+", -1), ("-", 1)])
def test_a_failure_on_one_kind_of_point_of_order_4_is_named(assumption, sign, root):
    # On a Montgomery curve the points with x = 1 and x = -1 double to (0, 0).
    text = f"assume {assumption}\nk = X2 {sign} Z2\n{DIFFADD}"
    formula = parse(text, shape="Montgomery", coordinates="xz", operation="diffadd")
    assert ecsm.verify(formula).exceptions[2:] == (f"P = (x, y) with x = {root}",)


@pytest.mark.parametrize(
    ("assumption", "zero_on_one_family"),
    [("a b = 0", "a"), ("a b = 0", "b"), ("k a = 0", "k"), ("(a + 3)(b - 1) k = 0", "k (a + 3)")],
)
def test_a_formula_must_be_right_on_each_family_of_its_assumption(assumption, zero_on_one_family):
    def verdict(error):
        text = f"parameter k\nassume {assumption}\nx3 = x1 + {error}\ny3 = -y1"
        return ecsm.verify(parse(text, coordinates="affine", operation="-P"))

    assert verdict(zero_on_one_family).status == "wrong"
    assert verdict(assumption.removesuffix(" = 0")).status == "right"
