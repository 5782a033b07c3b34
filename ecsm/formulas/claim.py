"""What a formula claims to compute, and what it assumes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ecsm._core.program import Role
from ecsm.errors import Error, quoted
from ecsm.formulas.code import suffixed
from ecsm.formulas.products import spaced
from ecsm.formulas.representation import Representation
from ecsm.formulas.vocabulary import Coordinates, Vocabulary
from ecsm.shapes.equation import Equation
from ecsm.text.expressions import Equality, in_plain_signs, names, parse_equation, parse_equations

MAX_ASSUMPTIONS = 16
MAX_MULTIPLE = 256

Combination: TypeAlias = tuple[int, int]  # mP + nQ


def spelled(combination: Combination) -> str:
    m, n = combination
    first = {0: "", 1: "P", -1: "-P"}.get(m, f"{m}P")
    second = {0: "", 1: "Q", -1: "-Q"}.get(n, f"{n}Q")
    terms = filter(None, (second, first) if m < 0 < n else (first, second))
    return " + ".join(terms).replace("+ -", "- ")


class PointOperation(NamedTuple):
    """The points that go in and come out, by the suffix of their variables."""

    name: str
    operands: tuple[tuple[int, Combination], ...]
    results: tuple[tuple[int, Combination], ...]

    @staticmethod
    def of(m: int, n: int = 0) -> PointOperation:
        operands = ((1, (1, 0)), (2, (0, 1))) if n else ((1, (1, 0)),)
        return PointOperation(spelled((m, n)), operands, ((3, (m, n)),))

    @staticmethod
    def of_both(first: Combination, second: Combination) -> PointOperation:
        """An operation with two results, which have the suffixes 3 and 4."""
        operands = PointOperation.of(1, first[1] or second[1]).operands
        name = f"{spelled(first)} and {spelled(second)}"
        return PointOperation(name, operands, ((3, first), (4, second)))

    @property
    def combinations(self) -> list[Combination]:
        """The mP + nQ of each operand, then of each result."""
        return [combination for _, combination in (*self.operands, *self.results)]

    @property
    def multiple(self) -> int:
        """The greatest multiple of P in a result."""
        return max(abs(m) for _, (m, _) in self.results)

    @property
    def arity(self) -> int:
        """How many independent points it takes."""
        return min(len(self.operands), 2)


DIFFADD = PointOperation("diffadd", ((1, (1, -1)), (2, (1, 0)), (3, (0, 1))), ((5, (1, 1)),))
LADDER = PointOperation("ladder", DIFFADD.operands, ((4, (2, 0)), (5, (1, 1))))
OPERATIONS = {
    "addition": PointOperation.of(1, 1),
    "doubling": PointOperation.of(2),
    "tripling": PointOperation.of(3),
    "scaling": PointOperation.of(1),
    "negation": PointOperation.of(-1),
    "diffadd": DIFFADD,
    "ladder": LADDER,
}
# The operations of co-Z arithmetic, which give two points on one Z. [Mel07]
CO_Z = {
    "zaddu": PointOperation.of_both((1, 1), (1, 0)),
    "zaddc": PointOperation.of_both((1, 1), (1, -1)),
    "zdau": PointOperation.of_both((2, 1), (0, 1)),
    "dblu": PointOperation.of_both((2, 0), (1, 0)),
    "tplu": PointOperation.of_both((3, 0), (1, 0)),
}
_MULTIPLES = {
    2: "m?dbl|doubl(e|ing)",
    3: "m?tpl|tripl(e|ing)",
    4: "quadrupl(e|ing)",
    5: "quintupl(e|ing)",
    7: "septupl(e|ing)",
    -1: "neg(ate|ation)?",
}


def find_operation(text: str) -> PointOperation:
    if not isinstance(text, str):
        raise TypeError(f"an operation is named by a str, not {type(text).__name__}")
    if named := OPERATIONS.get(text) or CO_Z.get(text.lower()):
        return named
    match [_combination(part) for part in re.split(",|and", text)]:
        case [(m, n)] if (m > 0 and n >= 0) or (m, n) == (-1, 0):
            return PointOperation.of(m, n)
        case [(m, n), (k, l)]:
            return PointOperation.of_both((m, n), (k, l))
    raise Error(
        f"unknown operation {quoted(text)}; write nP or nP + Q with n up to {MAX_MULTIPLE}, two "
        f"results as in 'P + Q, P - Q', or one of {', '.join([*OPERATIONS, *CO_Z])}"
    )


def _combination(text: str) -> Combination | None:
    text = in_plain_signs(text).replace(" ", "")
    if match := re.fullmatch(r"([1-9][0-9]{0,2})?P([-+]Q)?", text):
        m, n = int(match[1] or 1), {None: 0, "+Q": 1, "-Q": -1}[match[2]]
        return (m, n) if m <= MAX_MULTIPLE else None
    return {"-P": (-1, 0), "Q": (0, 1)}.get(text)


def _words(name: str) -> list[str]:
    return re.findall("[a-z]+", name.lower())


def candidates(name: str, points: int) -> list[PointOperation]:
    """What a formula of this name on one or two points may compute, the likeliest first."""
    words = _words(name)
    multiples = [m for m, hint in _MULTIPLES.items() if any(re.fullmatch(hint, w) for w in words)]
    if points == 1:
        return [PointOperation.of(m) for m in multiples or (2, 3, 1, -1, *range(4, 17), 27, 32)]
    adds = any(word.endswith(("add", "addition")) for word in words)
    # "add_or_double" adds, and "double_add" does both.
    return [PointOperation.of(m, 1) for m in ([*multiples, 1] if adds else (1, 2, 3, 4, 5, 7))]


def hints_two_results(name: str) -> bool:
    return not CO_Z.keys().isdisjoint(_words(name))


def with_second_result(operations: Sequence[PointOperation], name: str) -> list[PointOperation]:
    """What a formula that gives two points may compute, if the first is by one of `operations`."""
    both = []
    for operation in operations:
        ((_, (m, n)),) = operation.results
        seconds = [(1, 0), (m, -1), (0, 1)] if n else [(1, 0)]
        both += [PointOperation.of_both((m, n), second) for second in seconds]
    return [CO_Z[word] for word in _words(name) if CO_Z.get(word) in both] or both


class Restriction(NamedTuple):
    """A variable of an operand is 1, or else equals that of the operand `other`."""

    operand: int
    variable: str
    other: int | None

    def __str__(self) -> str:
        right = 1 if self.other is None else f"{self.variable}{self.other}"
        return f"{self.variable}{self.operand} = {right}"


@dataclass(frozen=True)
class FormulaClaim:
    """The claim of a formula. Where its author did not name the operation, there are several.

    curve: the one curve of which it is claimed, or None for all that meet the assumptions.
    """

    operations: tuple[PointOperation, ...]
    operands: tuple[Representation, ...]
    result: Representation
    assumptions: tuple[Equality, ...] = ()
    restrictions: tuple[Restriction, ...] = ()
    curve: Equation | None = None

    @property
    def operation(self) -> PointOperation:
        return self.operations[0]

    @property
    def coordinates(self) -> str:
        """As the option of that name has them."""
        names = [form.name for form in self.operands]
        if set(names) == {self.result.name}:
            return self.result.name
        return f"{' and '.join(names)} -> {self.result.name}"

    @property
    def keeps_point(self) -> bool:
        """Whether it only converts or negates."""
        return self.operation in (PointOperation.of(1), PointOperation.of(-1))

    @property
    def is_co_z(self) -> bool:
        """Whether two results must have one scale: if the operands do, or one is an update."""
        operands, results = self.operation.operands, self.operation.results
        if len(results) == 1 or len(operands) == 3:
            return False
        is_update = any(result == operand for _, result in results for _, operand in operands)
        return is_update or any(restriction.other for restriction in self.restrictions)

    @property
    def inputs(self) -> tuple[str, ...]:
        numbered = zip(self.operation.operands, self.operands, strict=True)
        return suffixed((number, form.variables) for (number, _), form in numbered)

    @property
    def outputs(self) -> tuple[str, ...]:
        return suffixed((number, self.result.variables) for number, _ in self.operation.results)


class Signature(NamedTuple):
    """A built-in formula's sheet, its role there, and the representations it takes and gives."""

    sheet: str
    variant: str
    role: Role
    base: int
    operands: tuple[str, ...]
    result: str


def declare(
    vocabulary: Vocabulary,
    coordinates: Coordinates,
    operations: Sequence[PointOperation],
    assumptions: Iterable[Equality],
    parameters: Iterable[str],
) -> tuple[FormulaClaim, tuple[str, ...]]:
    """The claim of a user's formula, and the names of its constants."""
    constants = vocabulary.constants(*coordinates.parameters, *parameters)
    stated = [*parse_equations(f"{vocabulary.notation.assume}, {coordinates.assume}"), *assumptions]
    if max(len(stated), len(constants)) > MAX_ASSUMPTIONS:
        raise Error(f"a formula may have at most {MAX_ASSUMPTIONS} assumptions and constants")
    numbers = [number for number, _ in operations[0].operands]
    if len(coordinates.operands) not in (1, len(numbers)):
        raise Error(
            f"{operations[0].name} takes {len(numbers)} points, but the coordinates are those of "
            f"{len(coordinates.operands)}"
        )
    operands = tuple(map(coordinates.of_operand, numbers))
    variables = [(n, name) for n in numbers for name in operands[n - 1].variables]
    inputs = {f"{name}{n}": (n, name) for n, name in variables}
    if len(inputs) < len(variables) or inputs.keys() & constants:
        raise Error("the names of the operands' variables and of the constants must all differ")
    on_curve, restrictions = [], []
    known = {*constants, *vocabulary.meanings, *inputs}
    for equation in stated:
        if (text := spaced(equation.text, known)) != equation.text:
            equation = parse_equation(text)
        if inputs.keys().isdisjoint(names(equation.difference)):
            on_curve.append(equation.substituted(vocabulary.meanings))
            if unknown := set(names(on_curve[-1].difference)) - set(constants):
                name = min(unknown)
                raise Error(
                    f"the assumption {quoted(equation.text)} uses {quoted(name)}, which is not "
                    f"one of the constants {', '.join(constants)}; a new constant needs a "
                    "`parameter` line in a text, or an argument in a function"
                )
        else:
            restrictions.append(_restriction(equation, inputs))
    claim = FormulaClaim(
        tuple(operations),
        operands,
        coordinates.result,
        tuple(dict.fromkeys(on_curve)),
        tuple(dict.fromkeys(restrictions)),
    )
    return claim, constants


def _restriction(equation: Equality, inputs: dict[str, tuple[int, str]]) -> Restriction:
    sides = (equation.left, equation.right)
    found = sorted(inputs[side] for side in sides if isinstance(side, str) and side in inputs)
    if len(found) == 1 and 1 in sides:
        return Restriction(*found[0], None)
    if len(found) == 2 and found[0][1] == found[1][1]:
        return Restriction(*found[1], found[0][0])
    raise Error(
        f"an assumption on the operands must be like Z2 = 1 or Z1 = Z2, not {quoted(equation.text)}"
    )
