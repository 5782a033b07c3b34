import shutil
import subprocess

import pytest

import ecsm
from ecsm.cli import main
from tests.support.certificates import (
    SAMPLE,
    certificate_of,
    typed_certificates,
    with_a_sign_changed,
)
from tests.support.formulas import DOUBLE, add, tangent


def singular(script):
    if not shutil.which("Singular"):
        pytest.skip("Singular is not installed")
    command = ["Singular", "--quiet", "--no-rc", "--no-tty"]
    run = subprocess.run(command, input=script, capture_output=True, text=True, timeout=120)
    return run.stdout.split()


@pytest.mark.parametrize("case", SAMPLE)
def test_singular_proves_it_and_refuses_a_changed_sign(case):
    script = certificate_of(case, "singular")
    assert singular(script) == ["proved"]
    if case != "binary":
        assert singular(with_a_sign_changed(script)) == ["FAILED"]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("frac a_4 = a;", "frac a_4 = -a;"),  # another curve
        ("frac y_P = v_P;", "frac y_P = v_P + fr(1);"),
        ("frac Z1 = ", "frac Z1 = fr(0)*"),
        ("frac Y3 = ", "frac Y3 = undefined + "),  # Singular goes on after the error
        ("// The formula.", "suppose(fr(1));"),  # of which anything would follow
    ],
)
def test_a_damaged_certificate_fails(right, wrong):
    script = certificate_of("addition", "singular")
    assert right in script
    assert singular(script.replace(right, wrong))[-1] == "FAILED"


def test_singular_judges_a_typed_shape():
    assert [*map(singular, typed_certificates("singular"))] == [["proved"], ["FAILED"]]


@pytest.mark.parametrize(
    ("coordinates", "operation"), [("x = X/Z, y = Y/T", "2P"), ("x = X/Z, y = Y/Z", "P + Q")]
)
def test_singular_finishes_where_the_maps_have_long_denominators(coordinates, operation):
    shape = ecsm.shape("x^2 + y^2 + c x y = 1 + d x^2 y^2", identity=(0, 1))
    verdict = ecsm.verify(shape.derive(coordinates, operation))
    assert singular(verdict.certificate("singular")) == ["proved"]


def test_there_is_none_for_a_wrong_formula_or_an_unknown_tool():
    with pytest.raises(ecsm.Error, match="is wrong, and has no certificate"):
        ecsm.verify(tangent, operation="3P").certificate()
    with pytest.raises(ecsm.Error, match="singular, sage"):
        ecsm.verify(add).certificate("magma")


def test_the_command_prints_the_script_alone(tmp_path, capsys):
    def run(path):
        options = ["--coordinates", "jacobian", "--certificate", "singular"]
        return main(["verify", str(path), *options]), *capsys.readouterr()

    (tmp_path / "wrong").write_text(DOUBLE.replace("8", "4"))
    assert run(tmp_path / "wrong")[:2] == (1, "")
    assert run(tmp_path)[:2] == (2, "")
    (tmp_path / "double").write_text(DOUBLE)
    status, out, err = run(tmp_path / "double")
    assert (status, singular(out), "double: right, as 2P" in err) == (0, ["proved"], True)
