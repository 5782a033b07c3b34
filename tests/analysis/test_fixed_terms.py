"""Fixed points keep their tables, each term for itself, and `bytes` holds for every scalar."""

import json
import random
from statistics import fmean

import pytest

import ecsm
from ecsm import recodings as r
from ecsm.analysis.comparing.meters import Needs, SystemMeter
from ecsm.analysis.sampling import Sample, recoded
from ecsm.cli import main
from ecsm.recodings.fixed_points import on_fixed_points
from ecsm.recodings.spelling import parse_method
from tests.support.oracle import pari_multiple, pari_sum

E, SECP, KOBLITZ = map(ecsm.curve, ("P-256", "secp256k1", "K-163"))
FOURQ = ecsm.curve("FourQ")
U, V = 3**161, 5**110


@pytest.mark.parametrize("fixed", [(True,), (True, False), (False, True)], ids=str)
@pytest.mark.parametrize(
    ("curve", "method"),
    [
        (E, r.WNAF(5)),
        (E, r.JSF()),
        (E, r.Comb(256, 3, 2)),
        (E, r.RegularWindow(256, 3)),
        (E, r.RegularComb(256, 3, 1)),
        (E, r.Ladder()),
        (E, r.PerTerm(r.Comb(256, 4, 1), r.FracWNAF(5))),
        (SECP, r.GLV(SECP)),
        (SECP, r.GLV(SECP, r.NAF())),
        (SECP, r.GLV(SECP, r.JSF())),
        (SECP, r.GLV(SECP, r.Ladder())),
        (SECP, r.GLV(SECP, r.RegularWindow(128, 3))),
        (SECP, r.GLV(SECP, r.PerTerm(r.WNAF(4), r.WNAF(3)))),
        (FOURQ, r.GLV(FOURQ, r.WNAF(3))),
        (SECP, r.PerTerm(r.GLV(SECP, r.WNAF(7)), r.GLV(SECP, r.Comb(128, 3, 1)))),
        (KOBLITZ, r.TauNAF(KOBLITZ, 5)),
    ],
    ids=repr,
)
def test_a_chain_that_keeps_its_table_gives_the_same_point(curve, method, fixed):
    points = [curve.generator, 77**30 * curve.generator]
    chain = recoded(on_fixed_points(method, fixed), [U, -V])
    assert ecsm.multiply_sum(chain, points) == pari_sum(*map(pari_multiple, [U, -V], points))
    assert ecsm.Chain.from_json(chain.to_json()) == chain


def test_a_fixed_window_is_charged_only_its_mixed_additions():
    chain, ops = r.WNAF(6).recode(U), ecsm.count(U, E, method=r.WNAF(6), fixed=True)
    # 3M + 5S to double, and 10M + 8S to double and add an affine point.
    steps = 7 * chain.multiplications[2] + (16.4 - 7) * chain.additions
    assert float(ops.steps.cost()) == pytest.approx(steps, abs=2)
    assert (ops.table.cost(), ops.kept.I) == (0, 1)
    assert ecsm.compare(r.WNAF(6), E, fixed=True, max_flash=960, samples=2)["flash"] == [15 * 64]


@pytest.mark.parametrize(("curve", "parts"), [(SECP, 2), (FOURQ, 4)], ids=str)
def test_the_images_of_a_fixed_window_lie_in_flash(curve, parts):
    methods = [r.GLV(curve, r.WNAF(w)) for w in (2, 4, 7)]
    table = ecsm.compare(methods, curve, fixed=True, max_flash=10**5, samples=2)
    size = table["flash"][0] // (parts - 1)
    assert table["flash"] == [(parts * odd - 1) * size for odd in (1, 4, 32)]
    assert table["bytes"][1] == table["bytes"][2]
    split, plain = (ecsm.count(U, curve, method=m, fixed=True) for m in (methods[2], r.NAF()))
    assert split.table.cost() <= plain.table.cost()  # which only prepares P as an addend


def test_the_images_of_a_term_that_is_not_fixed_are_not_kept():
    ask = {"terms": 2, "fixed": [False, True], "max_flash": 10**5, "samples": 2}
    assert ecsm.compare(r.GLV(SECP, r.WNAF(4)), SECP, **ask)["flash"] == [7 * 64]


def test_advice_for_verifying_in_little_ram_splits_the_fixed_term_too():
    ask = {"terms": 2, "fixed": [True, False], "max_bytes": 1024, "max_flash": 8192, "samples": 4}
    advice = ecsm.advise(SECP, coordinates="jacobian(table='affine')", bases=[2], **ask)
    assert advice.method == r.PerTerm(r.GLV(SECP, r.WNAF(8)), r.GLV(SECP, r.WNAF(4)))


@pytest.mark.parametrize("method", [r.WNAF(5), r.Comb(256, 4, 1)], ids=repr)
def test_only_the_fixed_term_is_spared_its_table(method):
    choices = [False, [True, False], True]
    none, one, both = (ecsm.count([U, V], E, method=method, fixed=f).cost() for f in choices)
    assert none > one > both
    assert one > ecsm.count(V, E, method=method).cost()
    rows = [ecsm.compare(method, E, terms=2, scalars=[(U, V)], fixed=f)[0] for f in choices]
    assert [row["cost"] for row in rows] == [none, one, both]


def test_a_ready_window_chain_is_refused_rather_than_charged_its_table():
    with pytest.raises(ecsm.Error, match="give the scalar and its method"):
        ecsm.count(r.WNAF(5).recode(U), E, fixed=True)
    without_table = r.NAF().recode(U)
    assert ecsm.count(without_table, E, fixed=True) == ecsm.count(U, E, method=r.NAF(), fixed=True)


def test_a_recoded_sum_is_charged_the_comb_of_its_other_term():
    chain = r.Comb(256, 4, 1).recode_sum([U, V])
    alone = ecsm.count(U, E, method=r.Comb(256, 4, 1), fixed=True)
    assert ecsm.count(chain, E, fixed=[True, False]).kept == alone.kept


@pytest.mark.parametrize("method", [r.Pippenger(), r.BosCoster(), r.Ladder()], ids=repr)
def test_a_table_that_depends_on_the_scalars_is_not_kept(method):
    fixed, fresh = (ecsm.count([U, V], E, method=method, fixed=f) for f in (True, False))
    assert (fixed, fixed.kept) == (fresh, ecsm.Count())


def test_fixed_needs_a_truth_value_for_each_term():
    with pytest.raises(ecsm.Error, match="2 values for 3 terms"):
        ecsm.compare(r.NAF(), E, terms=3, fixed=[True, False])
    with pytest.raises(TypeError, match="for each term"):
        ecsm.advise(E, terms=2, fixed="GQ")


def test_a_table_that_outgrows_the_flash_may_lie_in_ram():
    ask = {"fixed": True, "max_bytes": 4096, "samples": 2}
    flash, ram = (ecsm.compare(r.WNAF(5), E, max_flash=n, **ask)[0] for n in (448, 447))
    assert (flash["flash"], ram["flash"], ram["bytes"]) == (448, 0, flash["bytes"] + 448)


def test_advice_for_verifying_gives_the_fixed_term_a_wide_window(capsys):
    job = "--curve P-256 --terms 2 --fixed-terms 1 --max-bytes 2048 --max-flash 8192 --samples 4"
    assert main(f"advise {job} --bases 2 --coordinates jacobian --json".split()) == 0
    best = json.loads(capsys.readouterr().out)[0]["rows"][0]
    method = parse_method(best["method"])
    assert method.methods[0] in (r.WNAF(9), r.FracWNAF(257))
    counts = [
        ecsm.count(ks, E, method=method, fixed=[True, False]) for ks in Sample(256, 4, 1, 2).sums()
    ]
    assert best["cost"] == pytest.approx(fmean(float(count.cost()) for count in counts))
    assert main(f"advise {job} --fixed".split()) == main(f"advise {job} --terms 0".split()) == 2


def test_advice_for_signing_is_a_regular_comb():
    ask = {"fixed": True, "max_flash": 4096, "bases": [2], "samples": 4, "coordinates": "jacobian"}
    regular, any_comb = (ecsm.advise(E, regular=flag, **ask) for flag in (True, False))
    assert isinstance(regular.method, r.RegularComb)
    assert regular.ranking[0]["cost"] < any_comb.ranking[0]["cost"] + 11


@pytest.mark.parametrize("system", ["jacobian", "jacobian(table='affine')"])
def test_a_regular_window_stays_regular_beside_a_fixed_term(system):
    ask = {"terms": 2, "fixed": [True, False], "regular": True, "bits": 32, "samples": 8}
    assert ecsm.compare(r.RegularWindow(32, 3), E, coordinates=system, **ask)["cost ±"] == [0]


@pytest.mark.parametrize("layout", [(1, 1), (1, 4), (3, 1), (2, 3)], ids=str)
@pytest.mark.parametrize("system", ["jacobian", "projective", "affine"])
def test_a_regular_comb_runs_the_same_formulas_for_every_scalar(layout, system):
    method, scalars = r.RegularComb(7, *layout), range(1, 128)
    ask = {"coordinates": system, "fixed": True, "regular": True, "scalars": scalars, "A": 1}
    assert len(set(ecsm.compare(method, E, **ask).costs(0))) == 1
    for k in (1, 2, 64, 127):
        point = ecsm.multiply(k, E.generator, method=method, coordinates=system)
        assert point == pari_multiple(k, E.generator)


@pytest.mark.parametrize("fixed", [False, True])
@pytest.mark.parametrize(
    ("curve", "system", "terms", "method"),
    [
        (E, "jacobian", 1, r.WNAF(4)),
        (E, "jacobian(table='affine')", 1, r.WMbNAF((2, 3), 4)),
        (E, "modified-jacobian", 2, r.WNAF(3)),
        (E, "jacobian", 1, r.Comb(256, 5, 2)),
        (E, "projective", 1, r.GreedyDoubleBase(digits=(1, 5, 7))),
        (E, "jacobian", 2, r.PerTerm(r.WNAF(6), r.NAF())),
        (SECP, "jacobian(table='common-z')", 1, r.GLV(SECP)),
        (SECP, "jacobian", 1, r.GLV(SECP, r.Comb(128, 6, 2))),
        (SECP, "jacobian", 1, r.GLV(SECP, r.Comb(128, 3, 1))),
        (KOBLITZ, "lambda", 1, r.TauNAF(KOBLITZ, 5)),
        (ecsm.curve("Ed25519"), "extended", 2, r.JSF()),
    ],
    ids=repr,
)
def test_bytes_from_two_scalars_hold_for_all(curve, system, terms, method, fixed):
    ask = {"coordinates": system, "terms": terms, "fixed": fixed, "max_bytes": 10**6}
    # One scalar has almost no digits, and the sample has them all.
    sparse = [(2**160 + 1,) * terms if terms > 1 else 2**160 + 1]
    rng = random.Random(1)
    many = [[2**160 + rng.getrandbits(160) for _ in range(terms)] for _ in range(60)]
    bound = ecsm.compare(method, curve, scalars=sparse, **ask)[0]["bytes"]
    if isinstance(method, r.GLV):  # on this curve a short scalar has a half of 0
        many = [[rng.getrandbits(256)] for _ in range(60)]
        bound = ecsm.compare(method, curve, samples=2, **ask)[0]["bytes"]
    meter = SystemMeter.of(
        curve.coordinates(system), {}, Needs.checked(terms, fixed, 0, 1, None), {}
    )
    recoder = on_fixed_points(method, meter.needs.fixed)
    readings = [meter.read(recoded(recoder, ks)) for ks in many]
    most = max(reading.working_bytes + reading.kept_bytes for reading in readings)
    assert most <= bound <= 1.3 * most


@pytest.mark.parametrize("fixed", [False, True])
@pytest.mark.parametrize(
    "method",
    [
        r.RegularWindow(256, 3),
        *(r.GLV(SECP, m) for m in (r.WNAF(4), r.JSF(), r.RegularWindow(130, 3), r.Ladder())),
    ],
    ids=repr,
)
def test_bytes_from_any_one_scalar_hold_for_the_others(method, fixed):
    rng, ask = random.Random(1), {"fixed": fixed, "max_bytes": 10**6}
    ks = [rng.getrandbits(256) for _ in range(80)]
    least = min(ecsm.compare(method, SECP, scalars=[k], **ask)[0]["bytes"] for k in ks[:8])
    assert least == ecsm.compare(method, SECP, scalars=ks, **ask)[0]["bytes"]


@pytest.mark.parametrize("system", ["jacobian", "jacobian(table='affine')", "affine"])
@pytest.mark.parametrize(
    ("method", "terms", "fixed"),
    [
        (r.Yao(), 1, False),
        (r.Yao(), 2, True),
        (r.PerTerm(r.Yao(), r.NAF()), 2, False),
        (r.Pippenger(), 20, False),
        (r.Pippenger(w=8), 4, False),
        (r.BosCoster(), 12, False),
        (r.GLV(SECP, r.Yao()), 1, False),
        (r.GLV(SECP, r.Pippenger()), 4, False),
    ],
    ids=repr,
)
def test_bytes_hold_for_all_where_the_table_depends_on_the_scalar(method, terms, fixed, system):
    ask = {"coordinates": system, "terms": terms, "fixed": fixed, "max_bytes": 10**6}
    sparse = [(2**255,) * terms if terms > 1 else 2**255]
    bound = ecsm.compare(method, SECP, scalars=sparse, **ask)[0]["bytes"]
    meter = SystemMeter.of(
        SECP.coordinates(system), {}, Needs.checked(terms, fixed, 0, 1, None), {}
    )
    recoder, rng = on_fixed_points(method, meter.needs.fixed), random.Random(1)
    sums = [[rng.randrange(1 - 2**256, 2**256) for _ in range(terms)] for _ in range(30)]
    readings = [meter.read(recoded(recoder, ks)) for ks in sums]
    most = max(reading.working_bytes + reading.kept_bytes for reading in readings)
    assert most <= bound <= 1.7 * most
