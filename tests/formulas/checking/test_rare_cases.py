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


def tangent(P, R):
    slope = f"l{R} = (3 x{P}^2 + a)/(2 y{P})"
    return f"{slope}; x{R} = l{R}^2 - 2 x{P}; y{R} = l{R} (x{P} - x{R}) - y{P}\n"


def chord(P, Q, R):
    slope = f"l{R} = (y{Q} - y{P})/(x{Q} - x{P})"
    return f"{slope}; x{R} = l{R}^2 - x{P} - x{Q}; y{R} = l{R} (x{P} - x{R}) - y{P}\n"


@pytest.mark.parametrize(
    ("k", "multiple"),
    [
        (2, "assume a = 0\n" + tangent(1, "m")),
        (2, tangent(1, "m")),
        (3, tangent(1, "d") + chord("d", 1, "m")),
    ],
)
def test_an_addition_to_a_multiple_names_a_trait_of_that_multiple(k, multiple):
    text = multiple + chord("m", 2, "r") + "x3 = xr xm/xm; y3 = yr"
    exceptions = ecsm.verify(parse(text, coordinates="affine", operation=f"{k}P + Q")).exceptions
    others = [f"P has order {n}" for n in range(2, k + 1)]
    others += ["x(P) = 0"] * ("a = 0" in multiple)  # then 2P = -P
    assert set(exceptions) == {f"{k}P = Q", f"{k}P = -Q", f"x({k}P) = 0", *others}


def test_a_formula_is_right_on_a_curve_where_only_its_results_at_infinity_are():
    """The group is Z6 x Z6, so 3P has x = 0 or is at infinity."""
    quartic = ecsm.shape("y^2 = d x^4 + c x^2 + 1", identity=(0, 1))
    weighted = "x = X/Z, y = Y/Z^2"
    text = f"{quartic.derive(weighted, '3P').listing}\nY3 = Y3 X3^2; Z3 = Z3 X3; X3 = X3^2"
    triple = parse(text, coordinates=weighted, shape=quartic, operation="3P")
    verdict = ecsm.verify(triple, quartic(ecsm.PrimeField(37), c=36, d=36))
    assert (verdict.status, verdict.complete) == ("right", False)
