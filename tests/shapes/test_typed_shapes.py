"""Shapes made from an equation. Huff's and binary Huff's also inherit the shared suites."""

import json
import pickle
import random
import re
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product
from pathlib import Path

import cloudpickle
import pytest
from cypari import pari

import ecsm
from ecsm import BinaryField, PrimeField, QuadraticField
from ecsm.cli import main
from ecsm.curves.curve import equation_of
from ecsm.curves.point import position_of
from ecsm.formulas.checking.generic import maps_are_right
from ecsm.recodings import NAF
from ecsm.text.expressions import evaluate, parse_equation
from tests.support.oracle import pari_multiple
from tests.support.typed_shapes import BINARY, NAMES, ODD, typed

Huff = typed("Huff")
STORED = Path(__file__).parents[1] / "stored" / "curve-v3.json"
BUILT_IN = [name for name in NAMES if hasattr(ecsm, name)]


def fields(name):
    if name in BINARY:
        return [BinaryField(0b1011), BinaryField(0b10011)]
    return [PrimeField(7), PrimeField(13)]


def coefficients(shape, field):
    """All small ones, in a random order."""
    names = sorted(equation_of_shape(shape).coefficient_names)
    choices = list(product(range(min(field.size, 7)), repeat=len(names)))
    random.Random(1).shuffle(choices)
    return [dict(zip(names, values, strict=True)) for values in choices]


def equation_of_shape(shape):
    return shape._equation_type


def smooth(shape, field):
    for values in coefficients(shape, field):
        with suppress(ecsm.Error):
            yield shape(field, **values)


def affine(E):
    return {P for P in map(position_of, E.points()) if isinstance(P, tuple)}


def solutions(E):
    equation = equation_of(E)
    every = product(range(E.field.size), repeat=len(equation.coordinate_names))
    return {P for P in every if equation.contains(*equation.arithmetic.elements(*P))}


@pytest.mark.parametrize("name", NAMES)
def test_every_point_and_every_scalar_of_toy_curves(name):
    curves = [E for field in fields(name) for E in islice(smooth(typed(name), field), 2)]
    assert curves
    for E in curves:
        points = E.points()
        assert affine(E) == solutions(E)
        assert [E.from_weierstrass(E.to_weierstrass(P)) for P in points] == points
        assert len(set(points)) == len(points)
        assert {P.affine() for x in range(E.field.size) for P in E.lift_x(x)} == affine(E)
        cases = list(product(range(-1, len(points) + 1), points))
        found = ecsm.multiply_many(*zip(*cases, strict=True))
        assert found == [pari_multiple(k, P) for k, P in cases]


@pytest.mark.parametrize("name", [name for name in ODD if "z" not in ODD[name][0]])
def test_the_model_is_the_one_that_pari_finds(name):
    E = typed(name).random(40, seed=1)
    left, right = equation_of(E).text.split(" = ")
    polynomial = pari(re.sub(r"(?<=[\w)]) (?=[\w(])", "*", f"({left}) - ({right})"))
    for coefficient, value in E.parameters.items():
        polynomial = polynomial.subst(coefficient, value)
    theirs = pari.ellinit(pari.ellfromeqn(polynomial), E.field.p)
    assert theirs.ellcard() == E.cardinality


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_shape_typed_as_an_equation_agrees_with_itself(name):
    own, field = getattr(ecsm, name), fields(name)[-1]
    curves = list(smooth(typed(name), field))
    assert [E.parameters for E in curves] == [E.parameters for E in smooth(own, field)]
    for E in curves[:2]:
        built_in = own(field, **E.parameters)
        assert (affine(E), E.cardinality) == (affine(built_in), built_in.cardinality)
        for P, Q in product(sorted(affine(E)), repeat=2):
            ours, theirs = (position_of(C.point(P) - C.point(Q)) for C in (E, built_in))
            assert ours == theirs or not (isinstance(ours, tuple) or isinstance(theirs, tuple))


def test_a_curve_on_which_the_general_maps_degenerate():
    """The identity (0, q) becomes a point with a vertical tangent, or the quartic a cubic."""
    for values in ({"a": 2, "q": 0}, {"a": 0, "q": 1}):
        E = typed("any quartic")(PrimeField(13), b=1, c=3, d=5, **values)
        assert affine(E) == solutions(E)
        assert all((E.cardinality * P).is_identity for P in E.points())


@pytest.mark.parametrize(
    ("equation", "identity", "field"),
    [
        ("y^2 = x^4 + 3 x + 1", "1:1:0", PrimeField(11)),
        ("x^2 = y^4 + 3 y + 1", (1, 0), PrimeField(11)),
        ("y^2 + y = x^3 + x", "0:1:0", BinaryField(0b1011)),  # supersingular
        ("y^2 = x^3/2 + 1/4", (0, Fraction(1, 2)), QuadraticField(5, 2)),
        ("x y + z = 1; x z + y^2 = 2 x + 1", (-1, 0, 1), PrimeField(7)),
    ],
)
def test_equations_without_coefficients(equation, identity, field):
    E = ecsm.shape(equation, identity=identity, binary=field.characteristic == 2)(field)
    assert affine(E) == solutions(E)
    assert all(3 * P == P + P + P == pari_multiple(3, P) for P in E.points())


def test_wrong_maps_are_not_proved():
    class Wrong(equation_of_shape(Huff)):
        def to_model(self, x, y):
            return super().to_model(-x, -y)

    assert maps_are_right(equation_of_shape(Huff))
    assert not maps_are_right(Wrong)


def test_spellings_of_one_equation_give_one_shape():
    for text in ("ax(y² − 1) = by(x² − 1)", "a*x*(y**2-1)=b*y*(x**2-1)"):
        for identity in ([0, 0], "0,0", "(0, 0)"):
            assert ecsm.shape(text, identity=identity) is Huff
    named = ecsm.shape("v^2 = u^3 + alpha u + a_6", identity="0:1:0", variables="u v")
    assert list(named.random(20, seed=1).parameters) == ["a_6", "alpha"]
    E = Huff(PrimeField(101), 3, 7)
    assert eval(repr(E), {"shape": ecsm.shape, "PrimeField": PrimeField}) == E


@pytest.mark.parametrize(
    ("equation", "identity", "message"),
    [
        ("x^2 + y^2 = 1", (0, 1), "genus is 0"),
        ("y^2 = x^3 + x^2", "0:1:0", "genus is 0.*singular"),
        ("y^2 = (x - a)^2 (x - b)", "0:1:0", "singular, so its genus is 0"),
        ("(x + y) (x^2 + y^2 - 1) = 0", (0, 0), "singular"),
        ("y^2 = x^5 + a x + 1", (0, 1), "genus is 2"),
        ("x^4 + y^4 = 1", (0, 1), "genus is 3"),
        ("y^2 = x^5 + x^2", (0, 0), "singular, or of another kind"),
        ("x y = x y", (0, 0), "genus is 0"),
        ("y^2 = x^3 + a x + b", (0, 1), r"identity \(0, 1\) is not on the curve"),
        ("x^2 + y^2 = 1 + d x^2 y^2", "0:1:0", "names no one point"),
        ("y^2 = x^3 + 1", (0, 1, 1), "needs the 2 coordinates"),
        ("y^2 = x^3 + 1", "0, c", "'c', which is no coefficient"),
        ("y^2 = x^3 + 1", "0, 1/0", "divides by zero"),
        ("y^2 = x^3 + 1/0", "0:1:0", "divides by zero"),
        ("y^2 = x^3 + 1/x", "0:1:0", "divides by a coordinate"),
        ("y^2 = ((x + 1)^60)^60", "0:1:0", "degree is 3600"),
        ("y^2 = x^3 + ((a + b)^60)^60", "0:1:0", "limit of 64 factors"),
        ("y^2 = x^3" + " + x" * 200, "0:1:0", "more than 200 symbols"),
        ("y^2 = x^3 + " + " + ".join("abcdefghijk"), "0:1:0", "at most 10 coefficients"),
        ("v^2 = u^3 + 1", "0:1:0", "name them with variables="),
        ("y2 = x3 + x y + 1", "0:1:0", "write a power as x"),
        ("y^2 z = x^3 + a x z^2 + z^3", "0:1:0", "homogeneous equation with z = 1"),
        ("y^2 = x^3 + order", "0:1:0", "word of every curve"),
        ("y^2 = x^3 + Z", "0:1:0", "names a projective coordinate"),
        ("x^3 + y^2 = 1; x^2 + z^2 = 1", (0, 1, 1), "both be quadrics"),
        ("y^2 - x^3 - 1", "0:1:0", "expected '='"),
        ("y^2 = x^3 + open('f').read()", "0:1:0", "expected"),
        ("", "0:1:0", "has 0 equations"),
    ],
)
def test_a_bad_definition_is_refused_with_its_cause(equation, identity, message):
    with pytest.raises(ecsm.Error, match=message):
        ecsm.shape(equation, identity=identity)


@pytest.mark.parametrize(
    ("equation", "variables", "coefficients"),
    [
        ("y^2 = x^3 + ax^2 + bx + ab", "x y", ["a", "b"]),
        ("y^2 = x^3 + ax + bc", "x y", ["a", "bc"]),
        ("e^2 = u^3 + beta u + tau_1", "u e", ["beta", "tau_1"]),
    ],
)
def test_a_word_is_read_alike_when_typed_and_when_stored(equation, variables, coefficients):
    E = ecsm.shape(equation, identity="0:1:0", variables=variables).random(20, seed=1)
    assert list(E.parameters) == coefficients
    assert pickle.loads(pickle.dumps(E)) == E


@pytest.mark.parametrize(
    ("equation", "identity"),
    [("y^2 + x y = x^3 + 0x1b", "0:1:0"), ("y^2 + x y = x^3 + a2 x^2 + 1", (2, 3))],
)
def test_an_element_of_a_binary_field_is_not_taken_modulo_two(equation, identity):
    with pytest.raises(ecsm.Error, match=r"integer (0x1b|2) is 0 or 1 in characteristic 2"):
        ecsm.shape(equation, identity=identity, binary=True)


def test_bad_curves_of_a_good_shape():
    with pytest.raises(ecsm.Error, match="singular in characteristic 2"):
        ecsm.shape("y^2 = x^3 + a x + b", identity="0:1:0", binary=True)
    with pytest.raises(ecsm.Error, match="is singular"):
        Huff(PrimeField(101), a=3, b=-3)
    with pytest.raises(TypeError, match="takes a PrimeField"):
        Huff(BinaryField(0b1011), a=1, b=2)
    with pytest.raises(TypeError, match="identity must be an integer, not float"):
        ecsm.shape("y^2 = x^3 + 1", identity=(0, 1.0))


def test_another_process_makes_the_shape_again():
    P = Huff.random(64, seed=1).random_point(seed=1)
    negate = ecsm.formulas.parse("X3 = X1; Y3 = Y1; Z3 = -Z1", shape=Huff, coordinates="projective")
    script = (
        "import ecsm, pickle, sys; negate = pickle.load(sys.stdin.buffer); "
        "proved = ecsm.verify(negate).proved; shape, P = pickle.load(sys.stdin.buffer); "
        "pickle.dump((proved, type(P.curve) is shape, 5 * P), sys.stdout.buffer)"
    )
    data = pickle.dumps(negate) + cloudpickle.dumps((Huff, P))
    done = subprocess.run(
        [sys.executable, "-c", script], input=data, capture_output=True, check=True
    )
    assert pickle.loads(done.stdout) == (True, True, 5 * P)


def test_a_stored_curve_carries_its_equation(tmp_path):
    E = ecsm.load_curve(STORED)
    assert (E, E.name, E.order) == (Huff(PrimeField(101), a=3, b=7), "a Huff curve", 7)
    # These coefficients have the names of other keys, and two differ only in case.
    awkward = ecsm.shape("v^2 = A u^3 + a u^2 + p u + h^2", identity="0, h", variables="u v")
    E = awkward(PrimeField(101), A=1, a=2, p=3, h=5)
    ecsm.save_curve(E, path := tmp_path / "curve.json")
    assert (ecsm.load_curve(path), json.loads(path.read_text())["version"]) == (E, 3)


def test_a_curve_with_fractions_and_greek_letters_is_generated_and_printed(tmp_path, capsys):
    E = ecsm.shape("y^2 = x^4/4 + λ x^2 + 1", identity=(0, 1)).random(64, seed=1)
    P, generated = E.random_point(seed=1), {"__name__": "generated"}
    exec(ecsm.generate(NAF().recode(77), E.coordinates(), "python"), generated)
    assert tuple(generated["multiply"](*P.xy())) == (77 * P).xy()
    ecsm.save_curve(E, tmp_path / "curve.json")
    assert main(["curves", str(tmp_path / "curve.json")]) == 0
    (tmp_path / "curve.txt").write_text(capsys.readouterr().out, encoding="utf-8")
    assert ecsm.load_curve(tmp_path / "curve.txt") == E


def test_a_curve_file_names_its_shape_on_the_command_line(tmp_path, capsys):
    (formula := tmp_path / "negate.txt").write_text("X3 = -X1; Y3 = -Y1; Z3 = Z1")
    options = ["--shape", str(STORED), "--coordinates", "projective", "--operation=-P"]
    assert main(["verify", str(formula), *options]) == 0
    assert "proved: in every characteristic" in capsys.readouterr().out


def test_an_equation_names_its_shape_on_the_command_line(tmp_path, capsys):
    (formula := tmp_path / "negate.txt").write_text("x3 = -x1; y3 = -y1")
    command = ["verify", str(formula), "--coordinates=affine", "--shape=ax(y^2 - 1) = by(x^2 - 1)"]
    assert main([*command, "--identity=0,0"]) == 0
    assert "right, as -P" in capsys.readouterr().out
    assert main(command) == 2
    assert "needs its identity: give the shape by ecsm.shape(" in capsys.readouterr().err


def test_a_heading_has_the_equation_of_the_shape():
    negate = Huff.derive("x = X/Z, y = Y/Z", "-P")
    assert "-P on a x (y^2 - 1) = b y (x^2 - 1) in x = X/Z" in repr(negate)
    assert (
        "$a x (y^{2} - 1) = b y (x^{2} - 1)$, in the coordinates $x = X/Z$, $y" in negate.to_latex()
    )


def test_a_curve_file_written_by_hand(tmp_path):
    path, lines = tmp_path / "curve.txt", ["equation = ax(y^2 - 1) = by(x^2 - 1)", "p = 101"]
    path.write_text("\n".join([*lines, "identity = (0, 0)", "a = 3", "b = 7"]))
    assert ecsm.load_curve(path) == Huff(PrimeField(101), a=3, b=7)
    path.write_text("\n".join([*lines, "a = 3", "b = 7"]))
    with pytest.raises(ecsm.Error, match="an equation and its identity"):
        ecsm.load_curve(path)


@pytest.mark.parametrize(
    "name", ["Huff", "TwistedEdwards", "JacobiIntersection", "no flex", "binary Huff", "binary mu4"]
)
def test_the_description_parses_and_is_true(name):
    E = typed(name).random(31, seed=1)
    equation, P = equation_of(E), E.random_point(seed=1)
    field, names = equation.arithmetic, (*equation.coefficient_names, *equation.coordinate_names)
    values = dict(zip(names, (*equation.coefficients, *field.elements(*P.affine())), strict=True))
    values["U"], values["V"] = equation.image(P.affine())
    *rows, (_, negative) = typed(name).describe().rows
    images = zip(negative[1:-1].split(", "), field.elements(*(-P).affine()), strict=True)
    for text in (part for _, row in rows for part in row.split(" and ")):
        assert evaluate(parse_equation(text).difference, values, field.lift) == 0, text
    for text, image in images:
        assert evaluate(parse_equation(f"0 = {text}").right, values, field.lift) == image


@pytest.mark.parametrize("equation", ["y^2 = x^3 + a x + b", "b y^2 + x y = x (x - 1)(x/c - 1)"])
def test_the_only_point_at_infinity_is_the_default_identity(equation):
    assert ecsm.shape(equation) is ecsm.shape(equation, identity="0:1:0")


@pytest.mark.parametrize(
    "equation",
    ["y^2 = d x^4 + 1", "x (y^2 - 1) = b y (x^2 - 1)", "x^2 + y^2 = 1, a x^2 + z^2 = 1"],
)
def test_any_other_identity_must_be_given(equation):
    with pytest.raises(ecsm.Error, match=r"identity.*coordinates"):
        ecsm.shape(equation)


def test_exceptions_have_words_on_a_model_with_denominators():
    shape, projective = typed("general binary Huff"), "x = X/Z, y = Y/Z"
    double = ecsm.verify(shape.derive(projective, "2P"))
    assert double.exceptions == ("P has order 4", "P = (0:1:0)", "P = (1:0:0)")


def test_a_point_whose_negative_is_at_infinity_is_named():
    verdict = ecsm.verify(typed("no flex").derive("x = X/Z, y = Y/Z", "2P"))
    assert "-2P = (1:0:0)" in verdict.exceptions


def test_the_full_budget_of_a_proof_goes_to_a_chart_that_applies():
    mu4 = typed("mu4")
    assert ecsm.verify(mu4.derive("affine", "2P")).proved
