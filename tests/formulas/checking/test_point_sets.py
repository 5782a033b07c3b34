"""Failures at points that no words single out. The judge runs the formula on every pair."""

import re
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ecsm
from ecsm.curves.curve import equation_of
from ecsm.formulas import parse
from ecsm.formulas.formula import code_of
from tests.support.typed_shapes import typed

PROJECTIVE = "x = X/Z, y = Y/Z"
CUBIC = ecsm.shape("x y (x + y) = c", identity="1:-1:0")


@cache
def unified(shape):
    return shape.derive(PROJECTIVE, "P + Q", fewest_exceptions=True)


def failing_differences(formula, E):
    """Each P - Q on which it gives (0 : 0 : 0), which it must then do for every affine P and Q."""
    equation, code = equation_of(E), code_of(formula)
    pairs = list(product([P for P in equation.points() if isinstance(P, tuple)], repeat=2))
    constants = [equation.parameters[name] for name in code.constants]
    rows = [(*P, 1, *Q, 1) for P, Q in pairs]
    results = code.program.evaluate(equation.arithmetic.engine, constants, rows)
    differences = [equation.add(P, equation.negate(Q)) for P, Q in pairs]
    failing, passing = set(), set()
    for difference, result in zip(differences, results, strict=True):
        (passing if any(result) else failing).add(difference)
    assert failing.isdisjoint(passing)
    return failing


def points_in(verdict):
    named = (re.fullmatch(r"P - Q = \((\d+), (\d+)\)", words) for words in verdict.exceptions)
    return {tuple(map(int, match.groups())) for match in named}


def test_a_law_names_the_differences_on_which_it_fails():
    assert ecsm.verify(unified(CUBIC)).exceptions == ("P - Q = (x, y) with 2 x^3 = c and y = -2 x",)


@pytest.mark.parametrize(("p", "c", "count"), [(31, 2, 3), (31, 3, 0), (41, 5, 1), (139, 16, 3)])
def test_it_fails_on_just_those_and_is_complete_on_a_curve_without_them(p, c, count):
    E, stated = CUBIC(ecsm.PrimeField(p), c=c), {x for x in range(p) if (2 * x**3 - c) % p == 0}
    points = {(x, -2 * x % p) for x in stated}
    assert len(points) == count
    assert failing_differences(unified(CUBIC), E) == points
    verdict = ecsm.verify(unified(CUBIC), E)
    assert (points_in(verdict), verdict.complete) == (points, not points)


def test_points_have_such_names_in_characteristic_2():
    shape = typed("BinaryWeierstrass")
    assert ecsm.verify(unified(shape)).exceptions == (
        "P - Q = (x, y) with x^3 = a^2 x^2 + a^2 x + a^4 + b and y = a x + x + a^2",
    )
    E = shape(ecsm.BinaryField(0b100101), a=2, b=3)
    equation = equation_of(E)
    (a, _), elements = equation.coefficients, equation.arithmetic.elements
    affine = {P: elements(*P) for P in equation.points() if isinstance(P, tuple)}
    on_the_line = {P for P, (x, y) in affine.items() if y == a * x + x + a * a}
    assert on_the_line
    assert failing_differences(unified(shape), E) == on_the_line


def spoiled(factor):
    """The addition of [RCB16], times a polynomial in P - Q, which is (Xd : Yd : Zd)."""
    law = """
        B = X1 Z2 + X2 Z1; C = a B + 3 b Z1 Z2; D = a X1 X2 + 3 b B - a^2 Z1 Z2
        F = 3 X1 X2 + a Z1 Z2; A = Y1 Y; G = X1 Y + X2 Y1; H = Y1 Z2 + Y Z1
        X{0} = G (A - C) - H D; Y{0} = F D + (A + C)(A - C); Z{0} = H (A + C) + G F
    """
    text = f"Y = Y2 {law.format('s')} Y = -Y2 {law.format('d')} k = {factor}\n"
    outputs = "X3 = k Xs; Y3 = k Ys; Z3 = k Zs"
    return parse(text + outputs, coordinates="projective", operation="P + Q")


@pytest.mark.parametrize(
    ("factor", "words"),
    [
        ("Yd - a Xd", "P - Q = (x, y) with x^3 = a^2 x^2 - a x - b and y = a x"),
        ("Ys + Zs", "P + Q = (x, y) with x^3 = -a x - b + 1 and y = -1"),
        ("Xd^2 - Yd Zd", "P - Q = (x, y) with x^4 = x^3 + a x + b and y = x^2"),
        ("Xd - 2 Zd", "P - Q = (x, y) with x = 2"),
    ],
)
def test_the_points_are_told_from_their_opposites_and_a_sum_from_a_difference(factor, words):
    *_, difference, total, last = ecsm.verify(spoiled(factor)).exceptions
    assert (difference, total, last) == ("P - Q has order 2", "P + Q has order 2", words)


@settings(max_examples=8)
@given(slope=st.integers(1, 150), height=st.integers(1, 150))
def test_a_curve_lists_the_points_of_any_line(slope, height):
    p, a, b = 151, 1, 19
    E = ecsm.Weierstrass(ecsm.PrimeField(p), a=a, b=b)
    assert all((x**3 + a * x + b) % p for x in range(p))
    line = ((x, (slope * x + height) % p) for x in range(p))
    points = {(x, y) for x, y in line if (x**3 + a * x + b - y * y) % p == 0}
    assert points_in(ecsm.verify(spoiled(f"Yd - {slope} Xd - {height} Zd"), E)) == points


@pytest.mark.parametrize("p", [101, 131, 2**61 - 1])
def test_two_points_of_order_5_are_not_taken_for_all_four(p):
    """(24, 108) has order 5 too. The factor is also zero where P - Q is the identity."""
    E = ecsm.Weierstrass(ecsm.PrimeField(p), a=-432 % p, b=8208 % p)
    assert 6 * E.point(24, 108 % p) == E.point(24, 108 % p)
    named = {w for w in ecsm.verify(spoiled("Xd + 12 Zd"), E).exceptions if "order 2" not in w}
    points = (equation_of(E).literal((p - 12, y % p)) for y in (108, -108))
    assert named == {"P = Q", *(f"P - Q = {T}" for T in points)}


@pytest.mark.parametrize(("p", "a", "b"), [(131, 42, 33), (137, 81, 131), (137, 88, 113)])
def test_a_random_partner_lends_no_words_to_a_failure(p, a, b):
    """Just above the size for trying every input, a partner often has a low order itself."""
    E = ecsm.Weierstrass(ecsm.PrimeField(p), a=a, b=b)
    points = [(x, (x + 1) % p) for x in range(p) if (x**3 + a * x + b - (x + 1) ** 2) % p == 0]
    expected = {f"P - Q = ({x}, {y})" for x, y in points}
    if any((x**3 + a * x + b) % p == 0 for x in range(p)):
        expected |= {"P - Q has order 2", "P + Q has order 2"}
    assert set(ecsm.verify(spoiled("Yd - Xd - Zd"), E).exceptions) == expected


def test_a_verdict_warns_of_the_curves_on_which_a_named_point_goes_to_infinity():
    law = spoiled("a Yd + Xd + Zd")
    assert ecsm.verify(law).exceptions[-1] == "perhaps other inputs where a = 0"
    assert ecsm.verify(law, ecsm.curve("secp256k1")).exceptions == ("P = Q",)


def test_points_are_named_where_those_of_order_4_are_out_of_reach():
    def add(X1, Y1, Z1, X2, Y2, Z2):
        X3 = Y1**2 * X2 * Z2 - Y2**2 * X1 * Z1
        Y3 = X1**2 * Y2 * Z2 - X2**2 * Y1 * Z1
        Z3 = Z1**2 * X2 * Y2 - Z2**2 * X1 * Y1
        return [value * (Y3 - Z3) for value in (X3, Y3, Z3)]

    hessian = ecsm.shape("x^3 + y^3 + c = d x y", identity="1:-1:0")
    assert ecsm.verify(add, shape=hessian, coordinates=PROJECTIVE).exceptions == (
        "P = Q",
        "P - Q is at infinity",
        "P + Q = (x, y) with x^3 = d x - c - 1 and y = 1",
    )


def test_a_coincidence_excepts_opposite_points_on_a_large_curve_too():
    """The unified addition of Brier and Joye, whose slope is R/(Y1 Z2 + Y2 Z1)."""
    text = """
        U = X1 Z2; V = X2 Z1; Z = Z1 Z2; T = U + V; M = Y1 Z2 + Y2 Z1; R = T^2 - U V + a Z^2
        F = Z M; L = M F; G = T L; W = R^2 - G
        X3 = 2 F W; Y3 = R (G - 2 W) - L^2; Z3 = 2 F^3
    """
    for curve in (None, ecsm.curve("P-256")):
        verdict = ecsm.verify(parse(text, coordinates="projective", operation="P + Q"), curve)
        assert verdict.exceptions[-1] == "y(P) = -y(Q), except perhaps where P = -Q"


def test_an_equation_excepts_the_inputs_whose_result_rightly_has_no_z():
    law = ecsm.Weierstrass.derive("x = X/Z^2, y = Y/Z^3", "P + Q", fewest_exceptions=True)
    (words,) = ecsm.verify(law).exceptions
    assert words == "X1 Z1 Y2 = -Y1 X2 Z2, except perhaps where P = -Q"
    p, code = 43, code_of(law)
    points = [(x, y) for x, y in product(range(p), repeat=2) if (x**3 + 2 * x + 5 - y * y) % p == 0]
    pairs = [(P, Q) for P, Q in product(points, repeat=2) if (Q[0], -Q[1] % p) != P]
    engine = equation_of(ecsm.Weierstrass(ecsm.PrimeField(p), a=2, b=5)).arithmetic.engine
    results = code.program.evaluate(engine, [2, 5], [(*P, 1, *Q, 1) for P, Q in pairs])
    for ((x1, y1), (x2, y2)), (_, _, Z) in zip(pairs, results, strict=True):
        assert (Z == 0) == ((x1 * y2 + x2 * y1) % p == 0)


def test_a_failure_where_the_opposite_difference_is_at_infinity_has_words():
    assert "Q - P is at infinity" in ecsm.verify(unified(typed("no flex"))).exceptions
