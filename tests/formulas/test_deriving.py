"""Formulas derived from a shape's group law."""

import operator
from itertools import product

import pytest

import ecsm
from ecsm.curves.curve import equation_of
from ecsm.curves.point import position_of
from ecsm.formulas.formula import code_of
from ecsm.recodings import NAF, WNAF, TernaryBinary
from tests.support.oracle import pari_multiple
from tests.support.running import by_formulas
from tests.support.typed_shapes import typed

PLANE, JACOBIAN = "x = X/Z, y = Y/Z", "x = X/Z^2, y = Y/Z^3"
TWO_LINES = "x = X/Z, y = Y/T"
JQ255E = ecsm.shape("y^2 = x^3 - 2 x", identity="0:1:0")


@pytest.mark.parametrize(
    ("shape", "coordinates", "operation", "weights", "degree"),
    [
        (ecsm.Weierstrass, JACOBIAN, "2P", (2, 3, 1), 4),
        (JQ255E, JACOBIAN, "3P", (2, 3, 1), 9),
        (ecsm.Montgomery, "xz", "2P", (1, 1), 4),
        (ecsm.TwistedEdwards, "extended", "P + Q", (1, 1, 1, 1), 2),
        (ecsm.BinaryWeierstrass, "lopezdahab", "2P", (1, 2, 1), 4),
        (JQ255E, "x = X/Z^2, y/x = W/Z", "2P", (2, 1, 1), 4),
    ],
)
def test_a_derived_formula_is_proved_and_has_the_least_degree(
    shape, coordinates, operation, weights, degree
):
    """Multiplying by m has the degree m^2, and an addition law at least 2 in each operand."""
    formula = shape.derive(coordinates, operation)
    assert ecsm.verify(formula).proved
    code, field = code_of(formula), equation_of(shape.random(61, seed=1)).arithmetic
    inputs, (scale,) = list(range(3, 3 + len(code.inputs))), field.elements(2)
    scaled = [
        (scale**w * field.elements(v)[0]).value for v, w in zip(inputs, weights, strict=False)
    ]
    constants = [11, 13][: len(code.constants)]
    rows = [inputs, scaled + inputs[len(scaled) :]]
    plain, larger = code.program.evaluate(field.engine, constants, rows)
    assert larger[-1] == (scale**degree * field.elements(plain[-1])[0]).value != 0


@pytest.mark.parametrize(
    ("shape", "coordinates", "published"),
    [(typed("Huff"), PLANE, 6 + 0.8 * 5), (ecsm.Weierstrass, JACOBIAN, 1 + 0.8 * 8 + 1)],
)
def test_an_optimized_doubling_is_near_a_published_one(shape, coordinates, published):
    """Jacobian: the EFD's dbl-2007-bl. Huff: the abstract of doi:10.1007/s10623-018-0475-4.

    That gives 6M + 5S as the earlier record, and its own 8M in other coordinates.
    """
    count = shape.derive(coordinates, "2P").optimized(effort=0.1).count
    assert count.cost(S=0.8, D=1, A=0) <= published + 2


@pytest.mark.parametrize(
    ("shape", "coordinates", "operation", "products"),
    [
        # The chord and the tangent
        (ecsm.Weierstrass, JACOBIAN, "P + Q", "12M + 4S"),
        (ecsm.Weierstrass, JACOBIAN, "2P", "3M + 6S + 1D"),
        (ecsm.Weierstrass, PLANE, "P + Q", "13M + 2S"),
        (ecsm.Weierstrass, "affine", "P + Q", "1I + 2M + 1S"),
        (ecsm.Weierstrass, "affine", "2P", "1I + 2M + 2S"),
        (ecsm.TriplingDIK, JACOBIAN, "P + Q", "12M + 5S + 1D"),
        (ecsm.BinaryWeierstrass, "lopezdahab", "P + Q", "14M + 4S + 1D"),
        # Short fractions
        (ecsm.Hessian, PLANE, "P + Q", "12M"),
        (ecsm.BinaryEdwards, PLANE, "P + Q", "23M"),
        (typed("binary Huff"), PLANE, "2P", "7M + 6S + 3D"),
        (typed("binary Huff"), PLANE, "P + Q", "16M + 1S"),
        (typed("binary Huff"), "affine", "P + Q", "1I + 14M"),
    ],
)
def test_a_cheaper_law_wins_over_those_of_least_degree(shape, coordinates, operation, products):
    formula = shape.derive(coordinates, operation)
    assert str(formula.count).rpartition(" + ")[0] == products
    assert ecsm.verify(formula).proved


@pytest.mark.parametrize(
    ("shape", "coordinates", "published"),
    [
        (ecsm.Weierstrass, JACOBIAN, 11 + 0.8 * 5),
        (ecsm.Weierstrass, PLANE, 12 + 0.8 * 2),
        (ecsm.TriplingDIK, JACOBIAN, 11 + 0.8 * 6 + 1),
        (ecsm.BinaryEdwards, PLANE, 21 + 0.8 * 1 + 4),
    ],
)
def test_an_optimized_addition_is_near_a_published_one(shape, coordinates, published):
    """The EFD's add-2007-bl, add-1998-cmo-2, add-2007-bblp and add-2008-blr-1."""
    count = shape.derive(coordinates, "P + Q").optimized(effort=0.1).count
    assert count.cost(S=0.8, D=1, A=0) <= published + 1


def test_a_mixed_addition_assumes_z_and_is_cheaper():
    mixed, general = (ecsm.Hessian.derive(PLANE, "P + Q", mixed=m) for m in (True, False))
    assert mixed.assumptions == ("Z2 = 1",)
    assert mixed.count.M == 10 < general.count.M
    assert ecsm.verify(mixed).proved


@pytest.mark.parametrize(
    ("shape", "products"),
    [
        (typed("Huff"), ["8M + 4S", "20M + 4S", "", "12M", "8M"]),
        (ecsm.TwistedEdwards, ["4M + 3S + 1D", "16M + 6S + 2D", "", "14M + 1D", "10M + 1D"]),
        (ecsm.BinaryEdwards, ["11M + 2S + 3D", "19M + 4S + 12D", "", "31M + 1S", "23M"]),
    ],
    ids=["Huff", "TwistedEdwards", "BinaryEdwards"],
)
def test_formulas_with_two_denominators_are_proved_and_run(shape, products):
    formulas = [shape.derive(TWO_LINES, operation) for operation in ("2P", "3P", "-P", "P + Q")]
    formulas.append(shape.derive(TWO_LINES, "P + Q", mixed=True))
    assert [str(formula.count).rpartition(" + ")[0] for formula in formulas] == products
    assert all(ecsm.verify(formula).proved for formula in formulas)
    E, k, used = shape.random(64, seed=1), 123456789, set()
    P, system = E.random_point(seed=1), E.coordinates(formulas=formulas)
    for chain in (WNAF(w=4).recode(k), TernaryBinary().recode(k)):
        assert by_formulas(system, chain, P)[0] == len(chain)
        assert ecsm.multiply(chain, P, coordinates=system) == k * P == pari_multiple(k, P)
        used.update(*system.histogram(chain).values())
    assert used >= {"double", "triple", "add", "mixed add"}
    assert any(name.startswith("negate") for name in used)


@pytest.mark.parametrize("shape", [ecsm.TwistedEdwards, ecsm.BinaryEdwards])
def test_a_system_with_two_denominators_negates_without_an_inversion(shape):
    E, chain = shape.random(64, seed=1), WNAF(w=4).recode(123456789)
    system = E.coordinates(formulas=[shape.derive(TWO_LINES, name) for name in ("2P", "P + Q")])
    P = E.random_point(seed=1)
    assert by_formulas(system, chain, P) == (len(chain), pari_multiple(123456789, P).affine())
    assert system.count(chain).table.I == 0


@pytest.mark.parametrize("mixed", [False, True])
@pytest.mark.parametrize("coordinates", ["x = X/Z, y = Y/Z", TWO_LINES])
def test_a_tripling_whose_own_law_is_dear_is_a_doubling_and_an_addition(coordinates, mixed):
    triple, *steps = (
        typed("Huff").derive(coordinates, name, mixed=mixed) for name in ("3P", "2P", "P + Q")
    )
    assert triple.count.cost(D=1) <= sum(step.count.cost(D=1) for step in steps)
    assert ecsm.verify(triple).proved


def test_two_of_three_coordinates_may_share_a_denominator():
    double = ecsm.JacobiIntersection.derive("s = S/Z, c = C/T, d = D/T", "2P")
    assert ecsm.verify(double).proved
    assert (double.count.M, double.count.S) == (9, 5)


def test_a_law_that_is_too_large_goes_through_the_model(monkeypatch):
    monkeypatch.setattr("ecsm.formulas.deriving.solver.MAX_MONOMIALS", 0)
    for shape in (
        ecsm.shape("y^2 = a x^4 + b x + 1", identity=(0, 1)),
        ecsm.shape("x y^2 + a x^2 y + x^2 + x y + y = 0", identity=(0, 0), binary=True),
    ):
        E, chain = shape.random(64, seed=1), NAF().recode(12345)
        P = E.random_point(seed=1)
        for system in map(E.coordinates, E.coordinate_systems):
            assert "double through the model" in system.histogram(chain)["steps"]
            assert by_formulas(system, chain, P)[0] == len(chain)
            assert ecsm.multiply(chain, P, coordinates=system) == pari_multiple(12345, P)
        assert shape.derive("affine", "3P").name == "triple through the model"
    shape = ecsm.shape("y^2 = x^3 + c x + 1", identity="0:1:0")
    triple = shape.derive(JACOBIAN, "3P")
    assert (triple.name, ecsm.verify(triple).proved) == ("triple through the model", True)
    add = shape.derive(TWO_LINES, "P + Q", mixed=True)
    assert (add.name, ecsm.verify(add).proved) == ("mixed add through the model", True)
    with pytest.raises(ecsm.Error, match=r"cannot derive 2P.*limit of 0 monomials"):
        shape.derive("x = X/Z", "2P")


@pytest.mark.parametrize("special", [{"q": 0}, {"a": 0}], ids=str)
@pytest.mark.parametrize("bits", [9, 64])
def test_special_coefficients_get_formulas_that_run(monkeypatch, bits, special):
    """With q = 0 the general maps divide by zero, and with a = 0 the quartic is a cubic."""
    monkeypatch.setattr("ecsm.formulas.deriving.solver.MAX_MONOMIALS", 0)
    shape = ecsm.shape("y^2 = a x^4 + x^3 + b x + q^2", identity="0, q")
    E, chain = shape.random(bits, seed=1, **special), NAF().recode(7)
    P, system = E.random_point(seed=1), E.coordinates()
    assert by_formulas(system, chain, P)[0] == len(chain)
    assert ecsm.multiply(chain, P, coordinates=system) == pari_multiple(7, P)


def test_a_tiny_curve_counts_as_a_large_one():
    """Its eight points leave no two that the addition can add."""
    curves = typed("Huff")(ecsm.PrimeField(11), a=1, b=2), typed("Huff").random(64, seed=1)
    tiny, large = (E.coordinates().count(NAF().recode(77)).steps for E in curves)
    assert (tiny.M, tiny.S) == (large.M, large.S)


@pytest.mark.parametrize(
    ("coordinates", "operation", "message"),
    [
        ("jacobian", "5P", "derives 2P, 3P, P \\+ Q, -P, and not 5P"),
        ("xz", "P + Q", "do not tell P from -P"),
        ("jacobian-3", "2P", "they assume a = -3"),
        ("xyzz", "2P", "must be one of the variables"),
        ("x = X + Z, y = Y/Z", "2P", "times a power of one scale"),
        ("x = X/Z^2, y = Y/T^3", "2P", "must be like x = X/Z, y = Y/T"),
        ("x = X/Z, y = Y/T, W = X Y", "2P", "must be like x = X/Z, y = Y/T"),
        ("jacobian -> affine", "2P", "one representation"),
        ("y = Y/Z", "2P", "tell too little of P"),
        ("y = Y", "2P", "tell too little of P"),
        ("polar", "2P", "unknown"),
    ],
)
def test_what_cannot_be_derived_is_refused(coordinates, operation, message):
    with pytest.raises(ecsm.Error, match=message):
        ecsm.Weierstrass.derive(coordinates, operation)


def test_a_law_with_the_fewest_exceptions_allows_a_zero_coefficient():
    triple = ecsm.BinaryWeierstrass.derive(PLANE, "3P", fewest_exceptions=True)
    koblitz = ecsm.curve("K-233")
    assert int(koblitz.a) == 0
    assert ecsm.verify(triple, koblitz).complete


def test_a_long_derivation_reports_and_a_short_one_does_not(caplog):
    ecsm.shape("g x (y^2 - 1) = h y (x^2 - 1)", identity=(0, 0)).derive("projective", "2P")
    assert not caplog.messages
    text = "y (1 + g x^2) = h x (1 + k y^2)"
    ecsm.shape(text, identity=(0, 0)).derive("projective", "2P")
    assert caplog.messages == [f"deriving 2P on {text}: 100 curves so far"]


def failing_operands(formula, E, combined):
    """By the projective formula's values on all affine points, against the curve's own law."""
    code, p = code_of(formula), E.field.size
    points = [P for P in E.points() if isinstance(position_of(P), tuple)]
    cases = list(product(points, repeat=len(code.inputs) // 3))
    rows = [[value for P in case for value in (*P.xy(), 1)] for case in cases]
    constants = [E.parameters[name] for name in code.constants]
    results = code.program.evaluate(equation_of(E).arithmetic.engine, constants, rows)
    for case, (X, Y, Z) in zip(cases, results, strict=True):
        R = position_of(combined(*case))
        if isinstance(R, tuple):
            is_right = Z and (X - R[0] * Z) % p == (Y - R[1] * Z) % p == 0
        else:
            is_right = (X or Y) and not Z
        if not is_right:
            yield case


@pytest.mark.parametrize("m", [2, 3])
def test_a_multiple_with_the_fewest_exceptions_has_none(m):
    huff = typed("Huff")
    E = huff(ecsm.PrimeField(43), a=3, b=7)
    cheap, sound = (huff.derive(PLANE, f"{m}P", fewest_exceptions=f) for f in (False, True))
    assert list(failing_operands(cheap, E, lambda P: m * P))
    assert not list(failing_operands(sound, E, lambda P: m * P))
    assert ecsm.verify(sound, E).complete


@pytest.mark.parametrize("mixed", [False, True])
def test_an_addition_with_the_fewest_exceptions_is_complete_on_a_curve_of_odd_order(mixed):
    add = ecsm.Weierstrass.derive(PLANE, "P + Q", mixed=mixed, fewest_exceptions=True)
    odd, even = (ecsm.Weierstrass(ecsm.PrimeField(43), a=a, b=7) for a in (0, 1))
    assert (odd.cardinality % 2, even.cardinality % 2) == (1, 0)
    assert not list(failing_operands(add, odd, operator.add))
    assert {(P - Q).xy()[1] for P, Q in failing_operands(add, even, operator.add)} == {0}
    assert ecsm.verify(add).exceptions == ("P - Q has order 2",)


@pytest.mark.parametrize("mixed", [False, True])
@pytest.mark.parametrize("coordinates", [PLANE, "extended", TWO_LINES])
def test_of_the_unified_edwards_laws_the_complete_one_is_taken(coordinates, mixed):
    add = ecsm.TwistedEdwards.derive(coordinates, "P + Q", mixed=mixed, fewest_exceptions=True)
    assert ecsm.verify(add, ecsm.curve("Ed25519")).complete


def test_a_doubling_may_be_a_unified_addition():
    double = typed("general Huff").derive(TWO_LINES, "2P", fewest_exceptions=True)
    assert ecsm.verify(double).exceptions == ()


def test_a_unified_law_wins_by_default_where_it_is_the_cheapest():
    cheap, unified = (
        typed("general Huff").derive(TWO_LINES, "P + Q", fewest_exceptions=f) for f in (False, True)
    )
    assert cheap.count.M <= unified.count.M == 12


def test_an_addition_that_is_not_unified_is_refused():
    with pytest.raises(ecsm.Error, match="no unified law"):
        typed("any quartic").derive("projective", "P + Q", fewest_exceptions=True)
