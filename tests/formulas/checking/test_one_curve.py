"""Verdicts for one curve."""

import json
import pickle
import random
from dataclasses import replace

import pytest

import ecsm
from ecsm.cli import main
from ecsm.curves.curve import equation_of
from ecsm.formulas import parse
from ecsm.formulas.checking.exceptions import find_exceptions
from ecsm.formulas.checking.sample_curves import Family, draw
from ecsm.formulas.formula import claim_of, code_of
from ecsm.shapes.registry import EQUATIONS
from tests.catalog import LARGE_CURVES
from tests.support.data import shared_path
from tests.support.formulas import DOUBLE, EXTENDED_ADD, add, tangent

# The law of [RCB16], with its products written out.
COMPLETE_ADD = """
U = X1 Y2 + X2 Y1; V = Y1 Z2 + Y2 Z1; W = X1 Z2 + X2 Z1
F = Y1 Y2 - a W - 3 b Z1 Z2; G = Y1 Y2 + a W + 3 b Z1 Z2
H = a X1 X2 + 3 b W - a^2 Z1 Z2; K = 3 X1 X2 + a Z1 Z2
X3 = U F - V H; Y3 = G F + K H; Z3 = V G + U K
"""
P256, SECP256K1, ED25519 = map(ecsm.curve, ("P-256", "secp256k1", "Ed25519"))


def test_the_law_of_renes_costello_and_batina_is_complete_exactly_at_odd_order():
    law = parse(COMPLETE_ADD, coordinates="projective")
    general = ecsm.verify(law)
    assert (general.exceptions, general.complete) == (("P - Q has order 2",), False)
    curves = [ecsm.Weierstrass(ecsm.PrimeField(p), a=2, b=b) for p in (43, 1009) for b in (1, 4, 5)]
    assert {E.cardinality % 2 for E in curves} == {0, 1}
    for E in [*curves, P256, SECP256K1]:
        verdict = ecsm.verify(law, E)
        assert verdict.complete == (E.cardinality % 2 == 1), verdict
        assert verdict.complete or verdict.exceptions == general.exceptions
    assert "fails on: nothing, so it is complete" in str(verdict)
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_the_edwards_law_is_complete_exactly_if_d_is_no_square():
    law = parse(f"assume a = -1\n{EXTENDED_ADD}", shape="twisted", coordinates="extended")
    assert ecsm.verify(law, ED25519).complete
    for d in range(2, 12):
        verdict = ecsm.verify(law, ecsm.TwistedEdwards(ecsm.PrimeField(1009), a=-1, d=d))
        assert verdict.complete == (pow(d, 504, 1009) != 1), verdict


@pytest.mark.parametrize("seed", range(6))
def test_the_zeros_of_denominators_give_what_trying_every_input_gives(seed, monkeypatch):
    rng = random.Random(seed)
    paths = sorted(shared_path("data/efd").glob("g*/data/*/*/*/*"))
    formula = ecsm.formulas.read(rng.choice([path for path in paths if "2dik" not in path.parts]))
    kind, code, claim = EQUATIONS[formula.shape], code_of(formula), claim_of(formula)
    sample = next(draw(Family.of(kind, code, claim), "small", seed))
    claim = replace(claim, curve=sample.equation)
    exhausted = find_exceptions.__wrapped__(kind, code, claim)
    monkeypatch.setattr("ecsm.formulas.checking.exceptions._EXHAUSTED_SIZE", 0)
    assert find_exceptions.__wrapped__(kind, code, claim).failures == exhausted.failures


def test_only_the_exceptions_that_the_curve_has_are_listed():
    double = P256.coordinates("affine").formulas["double"]
    assert ecsm.verify(double).exceptions == ("P has order 2",)
    assert ecsm.verify(double, P256).exceptions == ()
    assert ecsm.verify(add, P256).exceptions == ecsm.verify(add).exceptions
    assert ecsm.verify(add, P256).identities == ("P = -Q",)


def points_with(x, E):
    """In the words of a verdict. The field's prime is 3 modulo 4."""
    p, square = E.field.p, x**3 + int(E.a) * x + int(E.b)
    root = pow(square, (p + 1) // 4, p)
    ys = [root, p - root] if (root * root - square) % p == 0 else []
    return {f"P = {equation_of(E).literal((x, y))}" for y in ys}


@pytest.mark.parametrize(("x", "count"), [(123456789, 0), (5, 2)])
def test_a_factor_that_no_random_point_meets_decides_whether_it_is_complete(x, count):
    text = DOUBLE + f"F = X1 - {x} Z1^2; X3 = X3 F^2; Y3 = Y3 F^3; Z3 = Z3 F"
    double = parse(text, coordinates="jacobian")
    general = ecsm.verify(double)
    assert (general.proved, general.complete) == (True, False)
    assert f"X1 = {x} Z1^2" in general.exceptions
    verdict, points = ecsm.verify(double, P256), points_with(x, P256)
    assert len(points) == count
    assert verdict.proved
    assert (set(verdict.exceptions), verdict.complete) == (points, not points)


@pytest.mark.parametrize("as_shape", [False, True])
def test_a_doubling_for_one_coefficient_is_judged_on_the_curve(as_shape):
    def verdict(a, E, assume=""):
        options = {"shape" if as_shape else "curve": E, "assume": assume}
        return ecsm.verify(lambda X, Y, Z: tangent(X, Y, Z, a), **options)

    assert verdict(0, SECP256K1).proved
    assert verdict(P256.field.p - 3, P256).proved
    assert verdict(0, P256).counterexample.curve == P256
    assumed = verdict(-3, SECP256K1, "a = -3")
    assert (assumed.status, assumed.proved) == ("wrong", False)
    assert "the assumption a = -3 cannot be met" in assumed.note


def test_a_formula_that_fails_on_the_whole_curve_is_wrong_there():
    scaled = parse(DOUBLE + "X3 = X3 a^2; Y3 = Y3 a^3; Z3 = Z3 a", coordinates="jacobian")
    assert ecsm.verify(scaled, P256).proved
    assert ecsm.verify(scaled, SECP256K1).status == "wrong"


@pytest.mark.parametrize("E", [P256, ecsm.Weierstrass(ecsm.PrimeField(43), a=0, b=7)], ids=str)
def test_a_constant_that_nothing_defines_may_have_any_value(E):
    def verdict(header, factor):
        text = f"parameter k\n{header}\nx3 = x1\ny3 = -y1 {factor}"
        return ecsm.verify(parse(text, coordinates="affine", operation="-P"), E)

    wrong = verdict("", "k")
    assert wrong.status == "wrong"
    assert "with `assume k = 1`" in wrong.note
    assert verdict("assume k = 1", "k").complete
    assert verdict("parameter r\nassume r^2 = k", "r^2/k").proved
    cancelled = verdict("", "(k - 1)/(k - 1)")
    assert (cancelled.proved, cancelled.exceptions) == (True, ("k = 1",))


def test_a_formula_for_one_curve_runs_there_and_nowhere_else():
    double = ecsm.formula(lambda X, Y, Z: tangent(X, Y, Z, 0), shape=SECP256K1, name="mine")
    system, G = SECP256K1.coordinates("jacobian", formulas=[double]), SECP256K1.generator
    assert ecsm.multiply(1000, G, method=ecsm.recodings.NAF(), coordinates=system) == 1000 * G
    with pytest.raises(ecsm.Error, match="does not compute"):
        P256.coordinates("jacobian", formulas=[double])


@pytest.mark.parametrize("E", LARGE_CURVES, ids=str)
def test_every_kind_of_curve_and_field_gets_a_proof(E):
    verdict = ecsm.verify(E.coordinates("affine").formulas["add"], E)
    assert verdict.proved
    assert not [words for words in verdict.exceptions if "other inputs" in words]


@pytest.mark.parametrize("bits", [30, 40, 63, 64])
def test_primes_around_the_length_of_a_word(bits):
    E = ecsm.JacobiQuartic.random(bits, seed=1)
    verdict = ecsm.verify(E.coordinates("affine").formulas["double"], E)
    # It stops where x^4 = 1. There y^2 = 2 + 2a, or if -1 is a square, 2 - 2a too.
    p, a = E.field.p, int(E.a)
    squares = [2 + 2 * a, *[2 - 2 * a] * (p % 4 == 1)]
    assert verdict.proved
    assert verdict.complete == all(pow(n, p // 2, p) != 1 for n in squares)


def test_factors_that_differ_only_in_long_coefficients():
    text = DOUBLE + "F = (X1 - 2^40 Z1^2)(X1 - 2^41 Z1^2); X3 = X3 F^2; Y3 = Y3 F^3; Z3 = Z3 F"
    double = parse(text, coordinates="jacobian")
    assert {f"X1 = {2**40} Z1^2", f"X1 = {2**41} Z1^2"} <= set(ecsm.verify(double).exceptions)
    points = points_with(2**40, P256) | points_with(2**41, P256)
    assert points
    assert set(ecsm.verify(double, P256).exceptions) == points
    E = ecsm.JacobiIntersection.random(160, seed=3)
    assert ecsm.verify(E.coordinates("affine").formulas["double"], E).proved


def test_a_curve_of_another_shape_or_no_curve_is_refused():
    with pytest.raises(ecsm.Error, match="is for Weierstrass curves, and Ed25519 is not"):
        ecsm.verify(add, ED25519)
    with pytest.raises(TypeError, match="must be a Curve"):
        ecsm.verify(add, "P-256")


def test_the_command_takes_the_shape_from_the_curve(tmp_path, capsys):
    (file := tmp_path / "add").write_text(f"assume a = -1\n{EXTENDED_ADD}", "utf-8")
    assert main(["verify", str(file), "--coordinates=extended", "--curve=Ed25519", "--json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)
    assert (row["proved"], row["complete"], row["curve"]) == (True, True, "Ed25519")
