"""Gives a claim to a built-in formula that works on a state, such as a ladder's swap.

A state has no equations, so the formula is judged in a short sequence of its sheet's formulas that
starts from a point and ends in one.
"""

from typing import NamedTuple

from ecsm._core.program import Role
from ecsm.formulas.claim import FormulaClaim, PointOperation
from ecsm.formulas.code import FormulaCode
from ecsm.formulas.formula import Formula, claim_of, code_of, signature_of
from ecsm.formulas.recorder import Recorder
from ecsm.formulas.sheets import code_for_core, forms_of, formulas_of, layout_of, recorded_sheet
from ecsm.formulas.vocabulary import UnsupportedFormula
from ecsm.shapes.equation import Equation
from ecsm.text.expressions import parse_equations

_RUNG = Role.ladder_step, Role.ladder_swap
# Each sequence, and the multiple that it gives. Its conversion is the sheet's first, the lift.
_SEQUENCES: dict[tuple[Role, ...], int] = {
    (Role.odd_enter, Role.odd_step, Role.odd_step): 5,
    (Role.ladder_enter, *_RUNG, *_RUNG, Role.ladder_leave): 5,
    (Role.convert, Role.rescale, Role.convert, Role.unscale): 1,
}


class JudgedCode(NamedTuple):
    """The code by which a formula is judged, its claim, and the names of other formulas in it."""

    code: FormulaCode
    claim: FormulaClaim
    others: tuple[str, ...] = ()


def judged_code(equation_type: type[Equation], formula: Formula) -> JudgedCode:
    if claim := claim_of(formula):
        return JudgedCode(code_of(formula), claim)
    if not (signature := signature_of(formula)):
        raise UnsupportedFormula("it is a part of other formulas, and computes no point by itself")
    sheet = recorded_sheet(signature.sheet, signature.variant)
    formulas = formulas_of(equation_type, sheet, signature.sheet, signature.variant)
    by_role = {s.role: f for f in (*reversed(formulas), formula) if (s := signature_of(f))}
    roles = next(roles for roles in _SEQUENCES if signature.role in roles)
    forms, layout = forms_of(equation_type, sheet), layout_of(sheet)
    claim = FormulaClaim(
        (PointOperation.of(_SEQUENCES[roles]),),
        (forms[layout.input],),
        forms[layout.full],
        tuple(parse_equations(signature.variant)),
    )
    recorder = Recorder(claim.inputs, equation_type.coefficient_names)
    values = P = list(recorder.inputs.values())
    for role in roles:
        # A ladder's second operand is the point that it began with. Any factor will do.
        second = [recorder.lift(2)] if role in (Role.rescale, Role.unscale) else P
        values = recorder.call(code_for_core(by_role[role]), values + second)
    # The state of a co-Z table begins with a point.
    code = recorder.finish(claim.outputs, values[: len(claim.outputs)])
    others = dict.fromkeys(by_role[role].name for role in roles if role != signature.role)
    return JudgedCode(code, claim, tuple(others))
