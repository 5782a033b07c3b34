"""A verdict lists no input on which the formula is right. Brute force on integers is the judge."""

from collections import Counter
from itertools import chain, product

import pytest

import ecsm
from ecsm.curves.curve import equation_of
from ecsm.formulas import parse
from ecsm.formulas.checking.infinity import names_at_infinity
from ecsm.formulas.formula import code_of
from tests.support.typed_shapes import typed

PROJECTIVE = "x = X/Z, y = Y/Z"
HESSIAN = ecsm.shape("x^3 + y^3 + c = d x y", identity="1:-1:0")
QUARTIC = ecsm.shape("y^2 = d x^4 + 2 a x^2 + 1", identity=(0, 1))


def hessian_add(X1, Y1, Z1, X2, Y2, Z2):
    return (
        Y1**2 * X2 * Z2 - Y2**2 * X1 * Z1,
        X1**2 * Y2 * Z2 - X2**2 * Y1 * Z1,
        Z1**2 * X2 * Y2 - Z2**2 * X1 * Y1,
    )


def hessian_unified_add(X1, Y1, Z1, X2, Y2, Z2, c):
    return (
        c * Y2 * Z2 * Z1**2 - X1 * Y1 * X2**2,
        X2 * Y2 * Y1**2 - c * X1 * Z1 * Z2**2,
        X2 * Z2 * X1**2 - Y1 * Z1 * Y2**2,
    )


def test_a_hessian_addition_fails_exactly_where_its_verdict_says():
    p, c, d = 43, 2, 5
    plane = [*product(range(p), range(p), [1]), *product([1], range(p), [0])]
    points = [(X, Y, Z) for X, Y, Z in plane if (X**3 + Y**3 + c * Z**3 - d * X * Y * Z) % p == 0]

    def slope(P, Q):
        X, Y, Z = P
        gradient = 3 * X * X - d * Y * Z, 3 * Y * Y - d * X * Z, 3 * c * Z * Z - d * X * Y
        return sum(g * q for g, q in zip(gradient, Q, strict=True))

    def same(P, Q):
        crossed = (P[i] * Q[i - 1] - P[i - 1] * Q[i] for i in range(3))
        return any(v % p for v in P) and not any(v % p for v in crossed)

    def chord(P, Q):
        """P + Q is the mirror image of the third point on the line."""
        if same(P, Q):
            X, Y, Z = next((R for R in points if slope(P, R) % p == 0 and not same(P, R)), P)
        else:
            X, Y, Z = ((slope(Q, P) * u - slope(P, Q) * v) % p for u, v in zip(P, Q, strict=True))
        return Y, X, Z

    assert sum(Z == 0 for _, _, Z in points) == 3
    for P, Q in product(points, repeat=2):
        _, Y, Z = chord(P, (Q[1], Q[0], Q[2]))
        assert same(hessian_add(*P, *Q), chord(P, Q)) == (Z != 0)
        assert same(hessian_unified_add(*P, *Q, c), chord(P, Q)) == (Y != 0)
    for curve in (None, HESSIAN(ecsm.PrimeField(p), c=c, d=d)):
        plain, unified = (
            ecsm.verify(f, curve, shape=HESSIAN, coordinates=PROJECTIVE).exceptions
            for f in (hessian_add, hessian_unified_add)
        )
        assert plain == ("P = Q", "P - Q is at infinity")
        assert unified == ("y(P - Q) = 0",)


@pytest.mark.parametrize("c", range(2, 8))
def test_the_unified_hessian_addition_is_complete_if_no_point_has_y_zero(c):
    E = HESSIAN(ecsm.PrimeField(1009), c=c, d=5)
    verdict = ecsm.verify(hessian_unified_add, E, coordinates=PROJECTIVE)
    assert verdict.complete == all((x**3 + c) % 1009 for x in range(1009))


def test_a_point_at_infinity_is_an_input_where_the_coordinates_hold_it():
    def double(X, Y, Z):
        return Z * Y * (Z**3 - X**3), Z * X * (Y**3 - Z**3), Z * Z * (X**3 - Y**3)

    for curve in (None, ecsm.Hessian(ecsm.PrimeField(1009), d=2)):
        verdict = ecsm.verify(double, curve, shape="Hessian")
        assert verdict.exceptions == ("P is the identity", "P is at infinity")


def test_a_verdict_names_the_points_at_infinity_on_which_a_formula_fails():
    p, a, b, huff = 43, 3, 7, typed("Huff")
    E, double = huff(ecsm.PrimeField(p), a=a, b=b), huff.derive(PROJECTIVE, "2P")
    plane = [*product(range(p), range(p), [1]), *product([1], range(p), [0]), (0, 1, 0)]
    points = [
        (X, Y, Z)
        for X, Y, Z in plane
        if (a * X * (Y * Y - Z * Z) - b * Y * (X * X - Z * Z)) % p == 0
    ]
    results = code_of(double).program.evaluate(equation_of(E).arithmetic.engine, [a, b], points)
    failing = {P for P, result in zip(points, results, strict=True) if not any(result)}

    def tangent_meets_third_point(X, Y, Z):
        """(a : b : 0) has order 2, so then it is 2P."""
        gradient = a * (Y * Y - Z * Z) - 2 * b * X * Y, 2 * a * X * Y - b * (X * X - Z * Z)
        return Z != 0 and (gradient[0] * a + gradient[1] * b) % p == 0

    halves = {P for P in points if tangent_meets_third_point(*P)}
    assert halves
    assert failing == {(0, 1, 0), (1, 0, 0), *halves}
    assert ecsm.verify(double).exceptions == ("P = (0:1:0)", "P = (1:0:0)", "2P = (1:b/a:0)")


@pytest.mark.parametrize(
    ("name", "coefficients", "points"),
    [
        ("Hessian", {"d": 2}, {"(x:y:0) with x^2 - x y + y^2 = 0": 2}),
        ("TwistedEdwards", {"a": 1, "d": 4}, {"(1:0:0)": 2, "(0:1:0)": 2}),
        ("JacobiQuartic", {"a": 3}, {"(1:1:0)": 1, "(1:-1:0)": 1}),
        ("extended Huff", {"a": 2, "c": 3, "d": 5}, {"(1:a/(c d):0)": 1, "(1:0:0)": 1}),
        ("mu4", {"c": 2}, {"(x:y:z:0) with x + z = 0": 2, "(x:y:z:0) with c x - y = 0": 1}),
    ],
)
def test_each_kind_of_equation_has_names_for_its_points_at_infinity(name, coefficients, points):
    equation = equation_of(typed(name)(ecsm.PrimeField(37), **coefficients))
    _, *others = equation.points()
    named = (names_at_infinity(equation, P) for P in others if not isinstance(P, tuple))
    assert Counter(chain(*named)).items() >= points.items()


@pytest.mark.parametrize(
    ("coordinates", "outputs", "exceptions"),
    [
        ("projective", "X3 = E F; Y3 = G H; Z3 = F G", ("2P is at infinity",)),
        (f"{PROJECTIVE} -> extended", "X3 = E F; Y3 = G H; Z3 = F G; T3 = E H", ()),
        (f"{PROJECTIVE} -> x = X/Z, y = Y/T", "X3 = E; Z3 = G; Y3 = H; T3 = F", ()),
    ],
)
def test_only_some_coordinates_tell_edwards_points_at_infinity_apart(
    coordinates, outputs, exceptions
):
    text = f"E = 2 X1 Y1; G = a X1^2 + Y1^2; F = G - 2 Z1^2; H = a X1^2 - Y1^2; {outputs}"
    double = parse(text, shape="TwistedEdwards", coordinates=coordinates, operation="2P")
    assert ecsm.verify(double).exceptions == exceptions


@pytest.mark.parametrize(("k", "exceptions"), [("1", ()), ("a", ("a = 0",)), ("d", ())])
def test_a_curve_is_an_exception_only_if_the_formula_fails_there(k, exceptions):
    """The derived model divides by a, which must neither add a = 0 nor hide it."""

    def double(X, Y, Z, a, d):
        s = {"1": 1, "a": a, "d": d}[k]
        U, V = Z**4, d * X**4
        Y3 = Y**2 * (U + V) + 2 * (X * Z) ** 2 * (a * (U + V) + 2 * d * (X * Z) ** 2)
        return 2 * s * X * Y * Z, s * s * Y3, s * U - s * V

    p, d = 101, 11
    points = [(x, y) for x, y in product(range(p), repeat=2) if (d * x**4 + 1 - y * y) % p == 0]
    E, is_right = QUARTIC(ecsm.PrimeField(p), a=0, d=d), set()
    for P in points:
        (X, Y, Z), (x, y) = double(*P, 1, 0, d), (2 * E.point(*P)).xy()
        is_right.add(Z % p != 0 and (X - x * Z) % p == (Y - y * Z * Z) % p == 0)
    assert is_right == {not exceptions}
    verdict = ecsm.verify(double, shape=QUARTIC, coordinates="x = X/Z, y = Y/Z^2")
    assert verdict.exceptions == exceptions
