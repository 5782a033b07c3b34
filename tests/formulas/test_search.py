"""The search for cheaper formulas."""

import signal
from types import SimpleNamespace

import pytest

import ecsm
from ecsm.formulas import parse
from ecsm.formulas.checking.proof import Proof
from ecsm.formulas.formula import claim_of, code_of
from ecsm.formulas.search import improvement, problem
from ecsm.shapes.registry import EQUATIONS

EPOCH = 1 / 40  # of effort
EXPANDED_EDWARDS = """
    X3 = 4 X1 Y1 Z1^2 - 2 a X1^3 Y1 - 2 X1 Y1^3
    Y3 = Y1^4 - a^2 X1^4
    Z3 = 2 a X1^2 Z1^2 + 2 Y1^2 Z1^2 - a^2 X1^4 - 2 a X1^2 Y1^2 - Y1^4
"""
X_DOUBLE = "X3 = (X1^2 - Z1^2)^2; Z3 = 4 X1 Z1 (X1^2 + A X1 Z1 + Z1^2)"


def on_the_x_line(text):
    return parse(text, shape="Montgomery", coordinates="xz", operation="2P")


def published(name, curve="brainpoolP256r1", system="jacobian"):
    return ecsm.curve(curve).coordinates(system, published=True).formulas[name]


def products(formula):
    return formula.count.M, formula.count.S, formula.count.D


def test_expanded_polynomials_reach_the_published_doubling():
    start = parse(EXPANDED_EDWARDS, shape="TwistedEdwards", coordinates="projective")
    found = start.optimized(effort=4 * EPOCH)
    assert products(found) == (3, 4, 1)
    assert ecsm.verify(found).operation == "2P"


def test_the_prices_decide():
    lean = published("lean mixed add")
    assert products(lean) == (8, 3, 0)
    assert products(lean.optimized(A=0, effort=2 * EPOCH)) == (7, 4, 0)
    assert products(published("mixed add").optimized(S=1, effort=EPOCH)) == (8, 3, 0)


@pytest.mark.parametrize(
    ("name", "counted"), [("triple", (7, 7, 1)), ("mixed double-add", (10, 8, 0))]
)
def test_it_beats_the_published_formula(name, counted):
    found = published(name).optimized(A=0, effort=5 * EPOCH)
    assert (products(found), found.note) == (counted, "")
    E = ecsm.curve("brainpoolP256r1")
    system, k = E.coordinates("jacobian", published=True, formulas=found), 2 * 3**40 + 1
    chain = ecsm.recodings.MbNAF((2, 3)).recode(k)
    assert name in system.histogram(chain)["steps"]
    assert ecsm.multiply(chain, E.generator, coordinates=system) == k * E.generator


def test_a_binary_formula_gives_one_result_on_each_cpu_path(monkeypatch):
    text = "X3 = X1^4 + b Z1^4; Z3 = X1^2 Z1^2"
    start = parse(text, shape="BinaryWeierstrass", coordinates="xz", operation="2P")
    found = start.optimized(S=0.1, effort=EPOCH)
    assert products(found) == (1, 4, 1)
    assert ecsm.verify(found).proved
    monkeypatch.setattr(problem, "TUNED", False)
    assert start.optimized(S=0.1, effort=EPOCH) == found


def test_a_seed_gives_one_result_on_every_machine():
    found = on_the_x_line(X_DOUBLE).optimized(seed=7, effort=EPOCH)
    assert found.listing.replace("\n", "; ") == (
        "t1 = 1 / 2; t2 = A * t1; t3 = t2 - 1; t4 = X1 - Z1; t5 = t4^2; t6 = X1 + Z1; t7 = t6^2; "
        "t8 = 2 * t7; X3 = t5 * t8; t9 = t7 - t5; t10 = t9 * t3; t11 = t8 + t10; Z3 = t9 * t11"
    )


def test_a_lost_exception_is_told():
    start = on_the_x_line("X3 = X1 (X1^2 - Z1^2)^2; Z3 = 4 X1^2 Z1 (X1^2 + A X1 Z1 + Z1^2)")
    found = start.optimized(effort=2 * EPOCH)
    (lost,) = set(ecsm.verify(start).exceptions) - set(ecsm.verify(found).exceptions)
    assert found.note == f"its exceptions changed; it no longer fails on: {lost}"
    assert found.note in str(found)


def test_a_long_equation_is_the_same_exception_under_another_name():
    first, second = (
        on_the_x_line(f"{X_DOUBLE}; {k} = (X1 + Z1)^32 + Z1^32; X3 = X3 {k}; Z3 = Z3 {k}")
        for k in "km"
    )
    assert ecsm.verify(first).exceptions != ecsm.verify(second).exceptions
    codes = code_of(first), code_of(second)
    change = improvement.compare_exceptions(EQUATIONS[first.shape], *codes, claim_of(first))
    assert change == ([], [])


def test_a_new_exception_gives_a_warning(monkeypatch):
    start = on_the_x_line(X_DOUBLE)

    def find_exceptions(kind, code, claim):
        return SimpleNamespace(failures=[] if code.statements else ["x = 1"])

    monkeypatch.setattr(improvement, "find_exceptions", find_exceptions)
    with pytest.warns(UserWarning, match="it now fails on: x = 1"):
        start.optimized(effort=EPOCH)


def test_nothing_unproved_is_returned(monkeypatch):
    monkeypatch.setattr(improvement, "prove", lambda *_: Proof(False, "it is too long"))
    start = on_the_x_line(X_DOUBLE)
    found = start.optimized(effort=EPOCH)
    assert found == start
    assert found.note.endswith("no proof of it: it is too long")


@pytest.mark.parametrize(
    ("name", "system", "reason"),
    [
        ("add", "affine", "it has an inversion"),
        ("co-z add", "jacobian", "it computes no point by itself"),
        ("negate", "jacobian", "the search found nothing cheaper"),
        ("lift", "jacobian", "the search found nothing cheaper"),
    ],
)
def test_an_unchanged_formula_has_the_reason(name, system, reason):
    start = published(name, system=system)
    found = start.optimized(effort=EPOCH)
    assert found == start
    assert found.note.startswith(f"unchanged: {reason}")


def test_bad_input_is_refused():
    with pytest.raises(ecsm.Error, match="wrong"):
        on_the_x_line(X_DOUBLE.replace("+ A", "- A")).optimized()
    for option in ("effort", "S"):
        with pytest.raises(ecsm.Error, match=f"{option} cannot be negative"):
            on_the_x_line(X_DOUBLE).optimized(**{option: -1})


def test_it_stops_on_ctrl_c():
    start, old = published("septuple"), signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.7)
    try:
        with pytest.raises(KeyboardInterrupt):
            start.optimized(effort=10**9)
    finally:
        signal.signal(signal.SIGVTALRM, old)
