"""The core's sheets, as Python sees them: each formula with the claim that its role implies.

A sheet names its representations, and the shape's notation defines them by equations. So a
built-in formula is a `Formula` like a user's. Only a state has no equations: what a ladder, a co-Z
table or a common Z hands from one formula to the next. A formula on a state has no claim.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ecsm._core.program import Op, Program, Role, Sheet, builtin_sheet
from ecsm.formulas.claim import DIFFADD, LADDER, FormulaClaim, PointOperation, Signature
from ecsm.formulas.code import CodeNode, FormulaCode, suffixed
from ecsm.formulas.formula import Formula, claim_of, code_of
from ecsm.formulas.representation import Representation
from ecsm.formulas.vocabulary import vocabulary_of
from ecsm.shapes.equation import Equation
from ecsm.text.expressions import parse_equations

_DOUBLINGS = (Role.run_enter, Role.run_step, Role.run_leave, Role.x_double)

recorded_sheet = cache(builtin_sheet)  # recording and ordering one takes milliseconds


class Layout(NamedTuple):
    """The representation of a point at each place where the lowering keeps one."""

    input: str  # an input point
    main: str  # the accumulator between steps
    full: str  # the accumulator before a further addition, and a table entry
    mixed: str  # an input point as an addend
    cached: str  # a table entry as an addend


class MapFormula(NamedTuple):
    """The curve's endomorphism number `base`. The code takes the variables, then its constant."""

    name: str
    base: int
    form: Representation
    code: FormulaCode


def layout_of(sheet: Sheet) -> Layout:
    return Layout(*sheet.layout)


def forms_of(equation_type: type[Equation], sheet: Sheet) -> dict[str, Representation]:
    """What the representations of a built-in sheet mean. A state is left out."""
    vocabulary = vocabulary_of(equation_type)
    names = {native: native.replace(" ", "-") for native in sheet.representations}
    return {n: vocabulary.named(name) for n, name in names.items() if vocabulary.knows(name)}


def plain_code(
    program: Program, inputs: Sequence[str], constants: Sequence[str], outputs: Sequence[str]
) -> FormulaCode:
    nodes = tuple(CodeNode(*node) for node in program.nodes)
    named = tuple(zip(outputs, program.outputs, strict=True))
    return FormulaCode(tuple(inputs), tuple(constants), nodes, named)


def formulas_of(
    equation_type: type[Equation], sheet: Sheet, key: str, variant: str
) -> list[Formula]:
    """The formulas of a sheet that the core knows by `key`, which is "Shape/system"."""
    forms, variables = forms_of(equation_type, sheet), sheet.representations
    constants, assumptions = equation_type.coefficient_names, tuple(parse_equations(variant))
    formulas = []
    for native in sheet.formulas:
        role, operands, result = native.role, tuple(native.operands), native.result
        signature = Signature(key, variant, role, native.base, operands, result)
        if role == Role.ladder_step and "xz" in forms:  # its state is two such points
            operands, result = ("xz", "xz", operands[-1]), "xz"
        if (operation := _operation(role, native.base)) and {*operands, result} <= forms.keys():
            # The core gives a difference last, and the claims of [BL07a] have it first.
            moved = len(variables[operands[-1]]) if len(operands) == 3 else 0
            operands = operands[-1:] + operands[:-1] if moved else operands
            taken = tuple(forms[operand] for operand in operands)
            claim = FormulaClaim((operation,), taken, forms[result], assumptions)
            inputs = claim.inputs[moved:] + claim.inputs[:moved]
            code = _rotated(plain_code(native.program, inputs, constants, claim.outputs), moved)
        else:
            inputs = suffixed(enumerate((variables[operand] for operand in operands), 1))
            outputs = suffixed([(3, variables[result])])
            claim, code = None, plain_code(native.program, inputs, constants, outputs)
        formulas.append(Formula(native.name, equation_type.shape, code, claim, "", signature))
    return formulas


def unguarded(formula: Formula) -> Formula:
    code = code_of(formula)
    kept = (value for value, node in enumerate(code.nodes) if node.op != Op.guard)
    return replace(formula, _code=code.in_order(kept))


def _operation(role: Role, base: int) -> PointOperation | None:
    if role in (Role.convert, Role.multiply, Role.drop_y):
        return PointOperation.of(base)
    if role in (Role.add, Role.multiply_add):
        return PointOperation.of(base, 1)
    if role in (Role.diffadd, Role.mixed_diffadd):
        return DIFFADD
    if role in _DOUBLINGS:
        return PointOperation.of(2)
    return {Role.negate: PointOperation.of(-1), Role.ladder_step: LADDER}.get(role)


def code_for_core(formula: Formula) -> FormulaCode:
    """A formula's code, with any difference as its last operand."""
    claim, code = claim_of(formula), code_of(formula)
    if claim and len(claim.operands) == 3:
        return _rotated(code, -len(claim.operands[0].variables))
    return code


def _rotated(code: FormulaCode, places: int) -> FormulaCode:
    """With its last inputs moved to the front."""
    size = len(code.inputs)
    nodes = (n._replace(a=(n.a + places) % size) if n.op == Op.input else n for n in code.nodes)
    return replace(code, inputs=code.inputs[-places:] + code.inputs[:-places], nodes=tuple(nodes))


def maps_of(equation_type: type[Equation], sheet: Sheet) -> list[MapFormula]:
    """The formulas of a sheet "Shape/maps"."""
    forms, maps = forms_of(equation_type, sheet), []
    for native in sheet.formulas:
        if native.role == Role.map:
            variables = forms[native.result].variables
            inputs, constants = (*variables, "@f"), equation_type.coefficient_names
            code = plain_code(native.program, inputs, constants, suffixed([(3, variables)]))
            maps.append(MapFormula(native.name, native.base, forms[native.result], code))
    return maps
