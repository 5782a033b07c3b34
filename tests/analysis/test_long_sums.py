"""The closed form for long sums, against the count on short ones."""

import json

import pytest

import ecsm
from ecsm.analysis.comparing.buckets import bucket_trial
from ecsm.analysis.comparing.meters import ModelMeter, Needs, SystemMeter
from ecsm.cli import main
from ecsm.recodings import GLV, NAF, Pippenger

BLS = ecsm.curve("BLS12-381")


@pytest.mark.parametrize(
    ("name", "system", "terms", "w", "splits"),
    [
        ("P-256", None, 64, 5, False),
        ("P-256", "projective", 100, 8, False),  # most buckets are empty
        ("Ed25519", "inverted", 150, 6, False),
        ("B-163", "lambda", 100, 1, False),
        ("secp256k1", None, 100, 8, True),
        ("BLS12-381", None, 100, 7, True),
    ],
)
def test_the_closed_form_is_within_1_percent_of_the_count(name, system, terms, w, splits):
    E = ecsm.curve(name)
    method = GLV(E, Pippenger(w)) if splits else Pippenger(w)
    (counted,) = ecsm.compare(method, E, coordinates=system, terms=terms, samples=2, A=0.1)
    meter = SystemMeter.of(E.coordinates(system), {"A": 0.1}, Needs(terms), {})
    trial = bucket_trial(None, method, meter, E.order.bit_length(), False)
    assert trial.cost == pytest.approx(counted["cost"], rel=0.01)
    assert trial.means["M"] == pytest.approx(counted["M"], rel=0.01)


def test_the_closed_form_is_within_2_percent_where_the_window_is_far_too_wide():
    (counted,) = ecsm.compare(Pippenger(16), BLS, terms=40, samples=4)
    meter = SystemMeter.of(BLS.coordinates(), {}, Needs(40), {})
    trial = bucket_trial(None, Pippenger(16), meter, 255, False)
    assert trial.cost == pytest.approx(counted["cost"], rel=0.02)


def test_the_closed_form_takes_a_cost_model():
    costs = ecsm.CostModel({2: 7}, add=14, mixed_add=10)
    (counted,) = ecsm.compare(Pippenger(5), costs, bits=128, terms=100, samples=2)
    trial = bucket_trial(None, Pippenger(5), ModelMeter(costs, 128, Needs(100)), 128, False)
    assert trial.cost == pytest.approx(counted["cost"], rel=0.01)


@pytest.mark.parametrize(
    ("curve", "M", "D"),
    # The affine addition, and three products for its share of an inversion. An Edwards point also
    # takes one product, xy, for all 18 windows.
    [(BLS, 2 + 3, 0), ("Curve25519", 2 + 3, 0), ("Ed25519", 8 + 3 + 1 / 18, 1)],
)
def test_a_shared_inversion_costs_three_products(curve, M, D):
    fewer, more = (
        ecsm.compare(Pippenger(15), curve, bits=255, terms=n, shared_inversions=True)[0]
        for n in (2**22, 2**23)
    )
    additions = 2**22 * (255 // 15 + 1)
    added = [(more[letter] - fewer[letter]) / additions for letter in "MSID"]
    assert added == pytest.approx([M, 1, 1 / 1024, D], rel=0.002, abs=1e-6)


def test_the_result_names_the_cheapest_window_that_fits():
    rows = ecsm.compare([Pippenger(w) for w in range(10, 24)], BLS, terms=2**20)
    (chosen,) = ecsm.compare(Pippenger(), BLS, terms=2**20)
    assert chosen["method"] == min(rows, key=lambda row: row["cost"])["method"]
    (smaller,) = ecsm.compare(Pippenger(), BLS, terms=2**20, max_bytes=rows[2]["bytes"])
    assert smaller["method"] == "Pippenger(w=12)"


def test_advice_on_the_longest_sum_tries_both_kinds_of_addition(capsys):
    assert main(f"advise --curve BN254 --terms {2**30} --json".split()) == 0
    rows = json.loads(capsys.readouterr().out)[0]["rows"]
    assert [row["inversions"] for row in rows] == ["shared", "shared", "none", "none"]
    assert all("Pippenger(w=2" in row["method"] for row in rows)
    plain = ecsm.advise("BN254", terms=2**30, shared_inversions=False)
    assert plain.ranking[0]["cost"] == rows[2]["cost"]


def test_what_has_no_closed_form_is_skipped_with_the_reason():
    assert "only Pippenger" in ecsm.compare([NAF(), Pippenger()], BLS, terms=2**17).note
    with pytest.raises(ecsm.Error, match="depend on the scalar"):
        ecsm.advise(BLS, terms=2**17, regular=True)
    with pytest.raises(ecsm.Error, match="terms"):
        ecsm.compare(Pippenger(), BLS, terms=2**30 + 1)
