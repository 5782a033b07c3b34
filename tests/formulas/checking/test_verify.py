import json
import pickle
import re
from dataclasses import replace

import pytest

import ecsm
from ecsm._core.program import Op
from ecsm.cli import main
from ecsm.curves.curve import (
    equation_of,
)
from ecsm.execution.choice import offered_presets
from ecsm.formulas import parse
from ecsm.formulas.checking.builtin import judged_code
from ecsm.formulas.checking.proof import prove
from ecsm.formulas.checking.random_points import try_large_curves
from ecsm.formulas.checking.sample_curves import bind
from ecsm.formulas.checking.toy_curves import exhaust
from ecsm.formulas.checking.trial import CaseOutcome, Trial
from ecsm.formulas.formula import DERIVED, claim_of, code_of
from tests.catalog import LARGE_CURVES, TOY_CURVES
from tests.support.data import shared_path
from tests.support.formulas import DOUBLE, LADDER, add, chord, double, ladder, tangent, triple
from tests.support.oracle import pari_multiple


def sign_changes(text):
    for line in re.finditer(r"compute.*", text):
        for sign in re.finditer("[-+]", line[0]):
            i = line.start() + sign.start()
            yield text[:i] + "+-"[text[i] == "+"] + text[i + 1 :]


@pytest.mark.parametrize(
    ("formula", "operation", "exceptions", "identities"),
    [
        (double, "2P", (), ("P is the identity", "P has order 2")),
        (add, "P + Q", ("P is the identity", "Q is the identity", "P = Q"), ("P = -Q",)),
        (triple, "3P", ("P is the identity", "P has order 2"), ("P has order 3",)),
    ],
)
def test_right_formulas_and_their_special_inputs(formula, operation, exceptions, identities):
    verdict = ecsm.verify(formula)
    assert (verdict.status, verdict.operation) == ("right", operation)
    assert (verdict.exceptions, verdict.identities) == (exceptions, identities)
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_the_ladder_fails_where_the_difference_has_x_zero():
    assert ecsm.verify(ladder).exceptions == ("x(P - Q) = 0",)


def test_the_edwards_law_fails_only_beside_points_at_infinity():
    def add(x1, y1, x2, y2, a, d):
        t = d * x1 * x2 * y1 * y2
        return (x1 * y2 + y1 * x2) / (1 + t), (y1 * y2 - a * x1 * x2) / (1 - t)

    verdict = ecsm.verify(add, shape=ecsm.TwistedEdwards)
    assert verdict.exceptions == ("P - Q is at infinity", "P + Q is at infinity")


def test_every_change_of_sign_is_caught():
    wrong = [parse(text, coordinates="jacobian") for text in sign_changes(DOUBLE)]
    wrong += [parse(text, shape="montgom", coordinates="xz") for text in sign_changes(LADDER)]
    assert [verdict.status for verdict in ecsm.verify(wrong)] == ["wrong"] * 12


def test_a_counterexample_can_be_checked_by_hand():
    def double(X, Y, Z, a):
        return tangent(X, Y, Z, -a)

    example = ecsm.verify(double).counterexample
    p, (X, Y, Z, a, _) = example.curve.field.p, example.inputs.values()
    assert example.points["P"].xy() == (X * pow(Z, -2, p) % p, Y * pow(Z, -3, p) % p)
    assert example.points["2P"] == pari_multiple(2, example.points["P"])
    assert list(example.outputs.values()) == [value % p for value in double(X, Y, Z, a)]


@pytest.mark.parametrize(
    ("function", "options", "assume"),
    [
        (lambda X, Y, Z: tangent(X, Y, Z, -3), {}, "a = -3"),
        (lambda X, Y, Z, a: tangent(X, Y, 1, a), {}, "Z1 = 1"),
        (lambda X1, Y1, Z1, X2, Y2, Z2: chord(X1, Y1, Z1, X2, Y2, Z1), {}, "Z1 = Z2"),
        (lambda X, Y, Z, b: tangent(X, Y, Z, b**4), {}, "b^4 = a"),
        (lambda x, y, A: (x, y * A / 4), {"shape": "Montgomery", "operation": "P"}, "A = 4"),
    ],
)
def test_a_formula_is_right_only_under_its_assumption(function, options, assume):
    assert ecsm.verify(function, **options).status == "wrong"
    assert ecsm.verify(function, assume=assume, **options)


def test_redundant_variables_are_checked_too():
    def double(X, Y, Z, T, a, sign=1):
        X3, Y3, Z3 = tangent(X, Y, Z, a)
        return X3, Y3, Z3, sign * 16 * Y**4 * T

    assert ecsm.verify(double, coordinates="modified")
    assert not ecsm.verify(lambda X, Y, Z, T, a: double(X, Y, Z, T, a, -1), coordinates="modified")


def test_a_name_binds_and_zeros_are_no_point():
    assert not ecsm.verify(tangent, name="triple")
    assert not ecsm.verify(lambda X, Y, Z: (0, 0, 0))
    assert not ecsm.verify(lambda X, Y, Z: (X, Y, 1 / (Z - Z)))


def test_assumptions_that_cannot_hold_are_refused():
    with pytest.raises(ecsm.Error, match="no elliptic curve"):
        ecsm.verify(tangent, assume="a = 0, b = 0")
    with pytest.raises(ecsm.Error, match="by square roots alone"):
        ecsm.verify(tangent, assume="b^3 = a")


def _systems():
    """Each built-in sheet once, on the first curve of the catalog that uses it."""
    systems = {}
    for curve in [*TOY_CURVES, *LARGE_CURVES]:
        for name in offered_presets(equation_of(curve)):
            preset = equation_of(curve).presets[name]
            for paired in {False, preset.has_paired_sheet}:
                systems.setdefault(
                    (preset.sheet, equation_of(curve).variant, paired), (curve, name, paired)
                )
    return {" ".join(map(str, key)): system for key, system in systems.items()}


SYSTEMS = _systems()


@pytest.mark.parametrize("key", SYSTEMS)
def test_builtin_formulas_are_proved_and_never_give_another_point(key):
    curve, name, paired = SYSTEMS[key]
    formulas = curve.coordinates(name, paired=paired).formulas.values()
    toys = [
        E
        for E in TOY_CURVES
        if type(E) is type(curve) and equation_of(E).variant == equation_of(curve).variant
    ]
    kind = type(equation_of(curve))
    for formula in formulas:
        if formula.source == DERIVED and not claim_of(formula):
            continue  # it stores an addend, and is a part of the addition that is proved here
        code, claim, _ = judged_code(kind, formula)
        assert prove(kind, code, claim).proved, formula.name
        for toy in toys:
            run = exhaust(Trial(bind(equation_of(toy), code.constants, ()), code, claim))
            assert CaseOutcome.wrong not in run.outcomes.values(), (formula.name, toy)


@pytest.mark.parametrize("key", SYSTEMS)
def test_the_listing_of_a_builtin_formula_reads_back_as_the_same_formula(key):
    curve, name, paired = SYSTEMS[key]
    for formula in filter(claim_of, curve.coordinates(name, paired=paired).formulas.values()):
        claim = claim_of(formula)
        again = parse(formula.listing, shape=formula.shape, operation=claim.operation.name)
        assert (claim_of(again), again.count) == (claim, formula.count), formula.name
        assert again.listing.count("fail if") == formula.listing.count("fail if")
        assert not try_large_curves(type(equation_of(curve)), code_of(again), claim, 0)[1]


@pytest.mark.parametrize(("curve", "name"), [("P-256", "co-z"), ("Curve25519", "xz")])
def test_the_listing_of_a_formula_on_a_state_says_why_it_does_not_read_back(curve, name):
    swap = ecsm.curve(curve).coordinates(name).formulas["ladder swap"]
    for coordinates in (None, "xz"):
        with pytest.raises(ecsm.Error, match="works on a private state"):
            parse(swap.listing, shape=swap.shape, coordinates=coordinates)


@pytest.mark.parametrize(
    ("power", "words"),
    [(4, "X1^4 = -4 X1^3 Y1 - "), (8, "a polynomial of 46 terms is 0, which divides F in the")],
)
def test_a_long_exception_is_written_out_or_found_in_the_listing(power, words):
    text = DOUBLE + f"F = (X1 + Y1 + Z1)^{power} + 1; X3 = X3 F^2; Y3 = Y3 F^3; Z3 = Z3 F"
    assert ecsm.verify(parse(text, coordinates="jacobian")).exceptions[-1].startswith(words)


@pytest.mark.parametrize(("curve", "name"), [("P-256", "jacobian"), ("Curve25519", "xz")])
def test_a_formula_has_one_verdict_whether_built_in_or_pasted_back(curve, name):
    for formula in filter(claim_of, ecsm.curve(curve).coordinates(name).formulas.values()):
        again = parse(formula.listing, shape=formula.shape, name=formula.name)
        assert repr(ecsm.verify(again)) == repr(ecsm.verify(formula))


@pytest.mark.parametrize(("curve", "name"), [("P-256", "jacobian"), ("Curve25519", "xz")])
def test_a_damaged_builtin_formula_is_caught(curve, name):
    for formula in ecsm.curve(curve).coordinates(name).formulas.values():
        nodes = list(code_of(formula).nodes)
        if subtractions := [i for i, node in enumerate(nodes) if node.op == Op.subtract]:
            nodes[subtractions[0]] = nodes[subtractions[0]]._replace(op=Op.add)
            damaged = replace(formula, _code=replace(code_of(formula), nodes=tuple(nodes)))
            assert ecsm.verify(damaged).status == "wrong", formula.name


def test_the_whole_database():
    verdicts = ecsm.verify(shared_path("data/efd"))
    others = {v.name.split("/")[2] for v in verdicts if not v}
    assert (len(verdicts), bool(verdicts), others) == (589, True, {"2dik"})
    unlike = [v.note for v in verdicts if v and v.count != v.twin_count]
    assert unlike == ["its .op3 twin: it holds an error message in place of code"] * 6
    # The database's three-operand code has -(r1 + l3) where this formula has -r1 + l3.
    assert [v.name for v in verdicts if "twin is wrong" in v.note] == [
        f"g1p/data/jintersect/{system}/doubling/dbl-2001-ls" for system in ("extended", "standard")
    ]
    assert sum(v.proved for v in verdicts) == 576
    vague = re.compile("other inputs|some inputs|(?<!except )perhaps").search
    assert not [v.name for v in verdicts if any(map(vague, v.exceptions))]


def test_the_command(tmp_path, capsys):
    def run(*arguments):
        return main(["verify", *map(str, arguments)]), *capsys.readouterr()

    folder = tmp_path / "data" / "shortw" / "jacobian" / "doubling"
    folder.mkdir(parents=True)
    (folder / "good").write_text(DOUBLE)
    (tmp_path / "data" / "huff" / "xy" / "doubling").mkdir(parents=True)
    (tmp_path / "data" / "huff" / "xy" / "doubling" / "other").write_text(DOUBLE)
    status, out, _ = run(tmp_path)
    assert status == 0
    assert "the shape huff is not supported" in out
    assert "count: 3M + 7S + 1D" in run(folder / "good")[1]

    (folder / "bad").write_text(next(sign_changes(DOUBLE)))
    (folder / "junk").write_text("compute X3 = \x1b[2J")
    status, out, _ = run(tmp_path, "--json")
    found = {row["name"].split("/")[-1]: row for row in json.loads(out)}
    statuses = {"other": "unsupported", "bad": "wrong", "good": "right", "junk": "unreadable"}
    assert (status, {name: row["status"] for name, row in found.items()}) == (1, statuses)
    assert found["bad"]["counterexample"]["points"].keys() == {"P", "2P"}
    assert run(folder / "bad")[0] == 1
    status, out, err = run(folder / "junk")
    assert (status, out, err.count("\n"), "\x1b" in err) == (2, "", 1, False)


def test_a_count_in_json_has_its_letters_alone():
    record = ecsm.verify(lambda x, y: (x, -y)).to_json()
    assert record["count"] == {"M": 0, "S": 0, "I": 0, "D": 0, "A": 1, "P": 0}
