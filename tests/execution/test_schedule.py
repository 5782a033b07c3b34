"""A built-in formula does not depend on the order in which a compiler evaluates operands."""

from random import Random

import pytest

from ecsm._core.program import Op, Program, builtin_sheet
from ecsm.formulas.code import CodeNode
from ecsm.shapes.registry import EQUATIONS

PRESETS = [preset for kind in EQUATIONS.values() for preset in kind.presets.values()]
# A sheet with a paired form is that form, in its order, with two products for each pair.
SHEETS = {preset.sheet + " paired" * preset.has_paired_sheet for preset in PRESETS if preset.sheet}


def recorded_at_random(program, rng):
    """As any compiler might. Only the inputs and what is never read keep their order."""
    nodes, places = [CodeNode(*node) for node in program.nodes], {}
    read = {*program.outputs, *(value for node in nodes for value in node.operands)}

    def record(value):
        first = value - (nodes[value].op == Op.partner)
        line = range(first, first + 1 + (nodes[first].op == Op.pair))
        if value not in places:
            operands = [operand for i in line for operand in nodes[i].operands]
            for operand in rng.sample(operands, len(operands)):
                record(operand)
            places.update((i, len(places)) for i in line)

    inputs = [i for i, node in enumerate(nodes) if node.op == Op.input]
    unread = [i for i in range(len(nodes)) if i not in read]
    for value in [*inputs, *rng.sample(program.outputs, len(program.outputs)), *unread]:
        record(value)
    renumbered = [nodes[i].renumbered(places) for i in places]
    return Program(program.inputs, renumbered, [places[value] for value in program.outputs])


@pytest.mark.parametrize("key", sorted(SHEETS))
def test_any_order_of_recording_gives_the_built_in_program(key):
    sheet, rng = builtin_sheet(key, ""), Random(1)
    for formula in sheet.formulas:
        program, addends = formula.program, formula.operands[1:]
        consumed = program.inputs - sum(len(sheet.representations[name]) for name in addends[-1:])
        again = recorded_at_random(program, rng).scheduled(consumed)
        assert (again.nodes, again.outputs) == (program.nodes, program.outputs), formula.name
