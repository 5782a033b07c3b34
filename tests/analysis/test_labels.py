"""What tables call their rows, and what their notes warn of."""

import json
from functools import partial

import pytest

import ecsm
from ecsm import recodings as r
from ecsm.analysis.labels import short_curves
from ecsm.cli import main
from ecsm.formulas import parse
from ecsm.recodings.spelling import parse_method
from tests.support.formulas import DOUBLE

E, SECP = ecsm.curve("P-256"), ecsm.curve("secp256k1")
FEW = {"bits": 32, "samples": 2}


def unnamed(name):
    curve = ecsm.curve(name)
    return type(curve)(curve.field, **curve.parameters)


@pytest.mark.parametrize(
    ("name", "job"),
    [
        ("secp256k1", {}),
        ("secp256k1", {"terms": 2, "fixed": [True, False], "max_flash": 1024}),
        ("secp256k1", {"regular": True, "fixed": True, "max_flash": 1024}),
        ("K-163", {}),
        ("FourQ", {"max_points": 1}),
        ("P-256", {"terms": 70000}),
    ],
    ids=str,
)
def test_each_label_of_the_advisor_works_in_the_commands_and_in_python(name, job, capsys):
    curve = ecsm.curve(name)
    system = curve.coordinates()
    ask = {"max_points": 3, "bits": 48, "samples": 4, "coordinates": system}
    advice = ecsm.advise(curve, **ask | job)
    assert set(advice.methods) == {*advice.ranking["method"], *advice.front["method"]}
    assert "advice.methods[label]" in repr(advice)
    for label, method in advice.methods.items():
        pasted = parse_method(label, curve=lambda: curve, costs=curve.costs)
        assert pasted.recode(3**29) == method.recode(3**29), label
        assert main(["recode", "1000", "--method", label, "--curve", name]) == 0, label


def test_a_label_in_place_of_a_method_says_where_the_method_is():
    with pytest.raises(TypeError, match=r"advice\.methods\[label\]"):
        ecsm.compare("GLV(method=WNAF(w=4))", SECP)


def test_a_system_of_a_users_formulas_is_shown_without_its_digest():
    projective = E.coordinates("projective").formulas
    derived = [ecsm.Weierstrass.derive("x = X/Z, y = Y/T", name) for name in ("2P", "P + Q")]
    doubles = [parse(text, coordinates="jacobian") for text in (DOUBLE, DOUBLE + "\nunused = X1^2")]
    systems = [
        E.coordinates(formulas=own) for own in (derived, [projective["double"], projective["add"]])
    ]
    systems += [E.coordinates("jacobian", formulas=[double]) for double in doubles]
    for run in (ecsm.compare, partial(ecsm.sweep, jobs=1)):
        shown = run(r.NAF(), E, coordinates=systems, **FEW)["coordinates"]
        assert shown == ["own formulas", "projective(own formulas)", *map(str, systems[2:])]
        alone = run(r.NAF(), E, coordinates=systems[2], **FEW)["coordinates"]
        assert alone == ["jacobian(formula, fuse=False)"]


@pytest.mark.parametrize("run", [ecsm.compare, partial(ecsm.sweep, jobs=1)])
def test_a_dict_names_the_systems(run):
    systems = {"Plain": E.coordinates("jacobian", fuse=False), "Slow": "affine"}
    table = run(r.NAF(), E, coordinates=systems, **FEW)
    assert table["coordinates"] == ["Plain", "Slow"]
    assert table["cost"] == run(r.NAF(), E, coordinates=systems.values(), **FEW)["cost"]


def test_systems_of_one_name_on_two_curves_keep_their_own_labels():
    curves = {"Edwards": ecsm.curve("Ed25519"), "Quartic": ecsm.JacobiQuartic.random(64, seed=1)}
    systems = {name: curve.coordinates("extended") for name, curve in curves.items()}
    table = ecsm.sweep(r.NAF(), curves.values(), coordinates=systems, jobs=1, **FEW)
    assert table["coordinates"] == ["Edwards", "Quartic"]


@pytest.mark.parametrize("run", [ecsm.compare, partial(ecsm.sweep, jobs=1)])
def test_names_for_one_system_share_its_row(run):
    systems = {"A": "jacobian", "B": "jacobian", "C": E.coordinates("jacobian", fuse=True)}
    assert run(r.NAF(), E, coordinates=systems, **FEW)["coordinates"] == ["A = B = C"]


def test_the_sides_of_a_tie_take_names_and_say_on_which_curves_they_run():
    ours, theirs = (r.NAF(), {"Ours": "jacobian"}), (r.NAF(), SECP.coordinates("affine"))
    assert "(Ours against affine on secp256k1, at" in str(ecsm.break_even(ours, theirs, E, **FEW))
    alike = ((r.NAF(), unnamed(name).coordinates("affine")) for name in ("P-256", "secp256k1"))
    assert "256 bits #1 against affine on Weierstrass" in str(ecsm.break_even(*alike, **FEW))
    with pytest.raises(ecsm.Error, match="a side has one coordinate system"):
        ecsm.break_even((r.NAF(), {"A": "affine", "B": "jacobian"}), theirs, E)


def test_a_dict_names_the_systems_of_advice_and_of_notes():
    systems = {"Ours": E.coordinates("jacobian", fuse=False), "Ladder only": "co-z"}
    advice = ecsm.advise(E, coordinates=systems, max_points=0, bits=32, samples=4)
    assert set(advice.ranking["coordinates"]) == {*systems}
    assert "Skipped NAF() in Ladder only" in ecsm.compare(r.NAF(), E, coordinates=systems).note


def test_every_result_calls_a_users_system_what_a_table_does():
    projective = E.coordinates("projective").formulas
    own = E.coordinates(formulas=[projective["double"], projective["add"]])
    (label,) = ecsm.compare(r.NAF(), E, coordinates=own, **FEW)["coordinates"]
    tie = ecsm.break_even((r.NAF(), own), (r.NAF(), "affine"), E, **FEW)
    assert f"({label} against affine, at" in str(tie)
    assert tie.coordinates == (str(own), "affine")
    assert f"in {label}, at" in ecsm.density(r.NAF()).summary(costs=E.costs(own)).note


def test_a_long_cost_model_moves_to_the_note():
    costs, other = E.costs(), E.costs(S=1)
    methods = [r.Optimal(costs), r.Optimal(other), r.Optimal(costs, bases=[2])]
    methods.append(r.OptimizedStart(r.NAF(), costs))
    for table in (ecsm.compare(methods, E, **FEW), ecsm.sweep(methods, E, jobs=1, **FEW)):
        assert table["method"] == [
            "Optimal() #1",
            "Optimal() #2",
            "Optimal(bases=(2,))",
            "OptimizedStart(method=NAF(), additions=1)",
        ]
        assert f"The costs of Optimal() #2: {other}." in table.note
    pasted = [parse_method(label, costs=E.costs) for label in table["method"]]
    assert [pasted[0], *pasted[2:]] == [methods[0], *methods[2:]]


def test_a_short_cost_model_stays():
    method = r.Optimal(ecsm.CostModel({2: 7}, add=12))
    assert ecsm.compare(method, E, **FEW)["method"] == [repr(method)]


def test_a_sweep_shows_unnamed_curves_briefly_and_stores_them_whole(tmp_path):
    curves, path = [unnamed("P-256"), unnamed("secp256k1"), "P-192"], tmp_path / "sweep.jsonl"
    table = ecsm.sweep(r.NAF(), curves, path=path, jobs=1, **FEW)
    names = ["Weierstrass over 256 bits #1", "Weierstrass over 256 bits #2", "P-192"]
    assert table["curve"] == ecsm.read_sweep(path)["curve"] == names
    (group,) = json.loads(path.read_text().splitlines()[0])["groups"]
    assert [curve for curve, _ in group["cells"]] == list(map(str, curves))


def test_a_sweep_calls_a_curve_what_compare_does():
    quartic = ecsm.shape("y^2 = d x^4 + 1", identity=(0, 1))(E.field, d=3)
    for curve in (quartic, *map(unnamed, ("K-163", "BN254 G2", "Ed25519"))):
        title = ecsm.compare(r.NAF(), curve, **FEW).title
        assert short_curves([str(curve)])[str(curve)] == title.partition(":")[0]


def test_a_method_is_shown_without_its_unnamed_curve():
    curve = ecsm.Weierstrass(SECP.field, a=0, b=7, order=SECP.order, name="mine")
    assert ecsm.compare(r.GLV(curve), curve, samples=2)["method"] == ["GLV(method=WNAF(w=5))"]


@pytest.mark.parametrize(
    ("meant", "slip", "warning"),
    [
        (r.NAF(), r.JSF(), "JSF() is made for sums of 2 terms"),
        (r.Optimal(E.costs(), (1, -1, 5)), r.Optimal(E.costs(), (1, 5)), "has no negative digit"),
    ],
    ids=["terms", "digits"],
)
def test_a_likely_slip_gets_a_note(meant, slip, warning):
    for method in (meant, slip):
        tables = [
            ecsm.compare(method, E, **FEW),
            ecsm.compare(method, E.costs(), **FEW),
            ecsm.sweep(method, E, jobs=1, **FEW),
        ]
        assert [warning in table.note for table in tables] == [method is slip] * 3
    assert "made for" not in ecsm.compare(r.JSF(), E, terms=2, **FEW).note


def test_a_number_skips_those_that_the_users_own_names_have():
    curves = [ecsm.Weierstrass.random(64, seed=seed) for seed in (1, 2)]
    names = {f"mine({curve})": r.NAF() for curve in curves} | {"mine() #1": r.NAF()}
    table = ecsm.compare(names, "P-256", samples=2)
    assert sorted(table["method"]) == ["mine() #1", "mine() #2", "mine() #3"]
