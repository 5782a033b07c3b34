"""The generic curve of a shape, with generic points: every coefficient and coordinate is unknown.

What holds of these holds on every curve that meets the assumptions, wherever it divides by no zero.
The shape's own code gives the equation, the model and the maps, by running on the unknowns.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from math import gcd
from typing import Any, NamedTuple

from ecsm._core.program import Op
from ecsm.algebra.fields.arithmetic import Element
from ecsm.algebra.function_fields import (
    Function,
    FunctionField,
    MultiPolynomial,
    Undecided,
    coefficients,
    unknowns_in,
    value_of,
)
from ecsm.algebra.polynomials import roots
from ecsm.errors import quoted
from ecsm.formulas.checking.sample_curves import Family, SampleCurve
from ecsm.formulas.claim import Combination, FormulaClaim, Restriction
from ecsm.formulas.code import FormulaCode
from ecsm.formulas.representation import Representation
from ecsm.shapes.equation import Equation
from ecsm.shapes.law import ModelPoint
from ecsm.text.expressions import Equality, evaluate

_UNITS = ((1, 0), (0, 1))  # P and Q
_SCALES = 2  # of one operand, at most
_OPERANDS = 3
_MAPS_BUDGET = 5 * 10**7


class Chart(NamedTuple):
    """Which unknowns give a generic point. Each choice is by far the quickest for some formulas.

    on_model: the coordinates of its image on the model, and not its own.
    solved: the curve's equation is solved for a coefficient, if it has one to the first power.
    """

    on_model: bool
    solved: bool


MODEL = Chart(on_model=True, solved=False)


def generic_equation(
    kind: type[Equation], points: int, budget: int = _MAPS_BUDGET
) -> tuple[Any, list[Function]]:
    """The equation with unknown coefficients, and so many more unknowns. No relation holds."""
    constants = len(kind.coefficient_names)
    field = FunctionField(points + constants, constants, 2 * kind.is_binary, budget)
    return kind.symbolic(field, field.unknowns[points:]), field.unknowns[:points]


def maps_are_right(kind: type[Equation]) -> bool:
    """Whether the model's generic point goes to a point of the curve, and from there to itself.

    Then the two curves are birational, and so isomorphic if both are smooth. May raise `Undecided`.
    """
    equation, (v, u) = generic_equation(kind, 2)
    equation.arithmetic.relate(equation.model.residue(u, v).top, 0)
    point = equation.from_model((u, v))
    return bool(equation.contains(*point) and equation.to_model(*point) == (u, v))


def short_map_from_model(equation: Any, u: Function, v: Function) -> list[Function]:
    """The affine coordinates of (u, v): each as the shape gives it, or reduced if that is shorter.

    `equation` is a generic one, and u and v are two of its unknowns.
    """
    spellings = [equation.from_model((u, v))]
    with suppress(Undecided):
        spellings.append(_reduced_by_the_model(equation, u, v))
    return [
        min(fs, key=lambda f: len(f.top) + len(f.bottom)) for fs in zip(*spellings, strict=True)
    ]


def _reduced_by_the_model(equation: Any, u: Function, v: Function) -> list[Function]:
    """The relation goes into a field of its own. Its unknown is v times the model's denominator."""
    field, (main,) = equation.arithmetic, unknowns_in(v.top)
    twin, _ = generic_equation(type(equation), field.constants.start)
    related, denominator = twin.arithmetic, equation.model.residue(u, v).bottom
    point = related.whole(u.top), related.whole(v.top) / related.whole(denominator)
    related.relate(twin.model.residue(*point).top, main)
    reduced = (Function(field, f.top, f.bottom) for f in twin.from_model(point))
    return [f.at(main, v * field.whole(denominator)) for f in reduced]


class GenericCurve:
    """A family's generic curve, with P, and Q too if `arity` is 2.

    The unknowns are the coordinates of P and Q, the scales of the operands, any `spare` ones, and
    the constants.
    """

    def __init__(
        self, family: Family, arity: int, chart: Chart, budget: int, spare: int = 0
    ) -> None:
        self.family, self.kind = family, family.equation_type
        width = 2 if chart.on_model else len(self.kind.coordinate_names)
        self.coordinates = [range(i * width, (i + 1) * width) for i in range(arity)]
        self.scales = range(arity * width, arity * width + _OPERANDS * _SCALES)
        self.spare = range(self.scales.stop, self.scales.stop + spare)
        size = self.spare.stop + len(family.constants)
        self.field = FunctionField(size, len(family.constants), family.characteristic, budget)
        self._assume(family.assumptions)
        for coordinates in self.coordinates:
            self._put_on_curve(coordinates, chart)
        self.equation = self._equation()
        self.discriminant = self.equation.model.discriminant().top
        self.field.require_nonzero(self.discriminant)
        self._points: dict[Combination, Sequence[Function]] = {}
        self._images: dict[Combination, Any] = {}
        for unit, coordinates in zip(_UNITS, self.coordinates, strict=False):
            known = self._images if chart.on_model else self._points
            known[unit] = tuple(self.field.unknowns[i] for i in coordinates)

    @property
    def constants(self) -> dict[str, Function]:
        return dict(zip(self.family.constants, self.field.unknowns[self.spare.stop :], strict=True))

    def _equation(self) -> Any:
        values = map(self.constants.__getitem__, self.kind.coefficient_names)
        return self.kind.symbolic(self.field, values)

    def _is_never_zero(self, f: MultiPolynomial) -> bool:
        """Whether a polynomial in the constants is zero only where the curve is singular."""
        discriminant = self._equation().model.discriminant()
        self.field.require_nonzero(discriminant.top)
        return not f.is_zero() and bool(self.field.without(f, discriminant.top).is_constant())

    def _assume(self, assumptions: Sequence[Equality]) -> None:
        """Impose all the assumptions that can be solved for a constant, and then the others."""
        waiting = list(assumptions)
        while waiting:
            tries = ((e, linear) for linear in (True, False) for e in waiting)
            if not (done := next((e for e, linear in tries if self._impose(e, linear)), None)):
                raise Undecided(f"ecsm cannot solve {quoted(waiting[0].text)} in general")
            waiting.remove(done)

    def _impose(self, assumption: Equality, linear: bool) -> bool:
        """The leading coefficient must never be zero, or k a = 0 would lose the curves a = 0."""
        field = self.field
        difference = evaluate(assumption.difference, self.constants, field.lift)
        if not difference:
            return True
        f = difference.top
        for unknown in filter(field.is_free, sorted(unknowns_in(f), reverse=True)):
            lowest, *higher = field.coefficients(f, unknown)
            if linear != (len(higher) == 1):
                continue
            if not self._is_never_zero(field.without(higher[-1], difference.bottom)):
                if not (linear and self._is_never_zero(lowest)):
                    continue
                field.require_nonzero(lowest)
            (field.solve if linear else field.relate)(f, unknown)
            return True
        return False

    def _put_on_curve(self, coordinates: range, chart: Chart) -> None:
        field, equation = self.field, self._equation()
        point = [field.unknowns[i] for i in coordinates]
        if chart == MODEL:
            # The unknown is y times the model's denominator, so that its relation is monic. Only
            # then are fractions in lowest terms, and the zeros of their bottoms true poles.
            point[1] /= field.whole(equation.model.residue(*point).bottom)
            field.unknowns[coordinates[1]] = point[1]
        zeros = [equation.model.residue(*point)] if chart.on_model else equation.residues(*point)
        polynomials = [zero.top for zero in zeros]
        for f in polynomials:
            others = {i for g in polynomials if g is not f for i in unknowns_in(g)}
            own = sorted(filter(field.is_free, unknowns_in(f) - others), reverse=True)
            linear = [i for i in own if i in field.constants and f.degrees()[i] == 1]
            if chart.solved and linear:
                field.solve(f, linear[0])
            elif mains := [i for i in own if i in coordinates]:
                field.relate(f, mains[0])
            else:
                raise Undecided("the curve's equations are not triangular")

    def image(self, combination: Combination) -> Any:
        """mP + nQ on the model."""
        if combination not in self._images:
            (m, n), law = combination, self.equation.model
            if combination in _UNITS:
                found = self.equation.to_model(*self._points[combination])
            elif m and n:
                found = law.add(self.image((m, 0)), self.image((0, n)))
            elif m + n < 0:
                found = law.negate(self.image((-m, -n)))
            else:
                half = m // 2, n // 2
                found = law.add(self.image(half), self.image((m - half[0], n - half[1])))
            self._images[combination] = found
        return self._images[combination]

    def point(self, combination: Combination) -> Sequence[Function]:
        """The affine coordinates of mP + nQ."""
        if combination not in self._points:
            found = self.equation.from_model(self.image(combination))
            if found is None:
                raise Undecided("its result is not an affine point")
            self._points[combination] = found
        return self._points[combination]

    def values(
        self, code: FormulaCode, inputs: Sequence[Function], wanted: Collection[int]
    ) -> dict[int, Function]:
        """The wanted values of a program, and those that they need."""
        needed = set(wanted)
        for i in reversed(range(len(code.nodes))):
            if i in needed:
                needed.update(code.nodes[i].operands)
        constants, values = self.constants, dict[int, Function]()
        for i in sorted(needed):
            match code.nodes[i]:
                case Op.input, a, _:
                    values[i] = inputs[a]
                case Op.parameter, a, _:
                    values[i] = constants[code.constants[a]]
                case Op.integer, a, _:
                    values[i] = self.field.lift(a)
                case Op.guard, a, _:
                    self.field.require_nonzero(values[a].top)
                    values[i] = values[a]
                case Op.scale, a, b:
                    values[i] = values[a] * b
                case op, _, _:
                    values[i] = _OPERATIONS[op](*map(values.__getitem__, code.nodes[i].operands))
        return values

    def run(self, code: FormulaCode, inputs: Sequence[Function]) -> list[Function]:
        """The outputs. A division by zero, or a guard that is zero, raises ZeroDivisionError."""
        outputs = [value for _, value in code.outputs]
        stops = [i for i, node in enumerate(code.nodes) if node.op in (Op.invert, Op.guard)]
        values = self.values(code, inputs, outputs + stops)
        return [values[i] for i in outputs]

    def operands(self, claim: FormulaClaim) -> list[Function]:
        """A formula's inputs, at scales that are unknown unless a restriction fixes them."""
        named: dict[str, Function] = {}
        numbered = zip(claim.operation.operands, claim.operands, strict=True)
        for (number, combination), form in numbered:
            point, scales = self.point(combination), self.scales_of(number, form)
            variables = self.run(form.encoder, [*point, *(self.field.unknowns[i] for i in scales)])
            own = dict(zip((f"{name}{number}" for name in form.variables), variables, strict=True))
            restrictions = [r for r in claim.restrictions if r.operand == number]
            for scale in scales:
                if zeros := _differences(restrictions, named | own, scale):
                    value = self._only_root(zeros, scale, restrictions)
                    own = {name: variable.at(scale, value) for name, variable in own.items()}
            if _differences(restrictions, named | own):
                raise _unsolved(restrictions)
            named |= own
        return [named[name] for name in claim.inputs]

    def value_on(
        self, sample: SampleCurve, f: MultiPolynomial, others: Mapping[int, int] | None = None
    ) -> Element:
        """f at the constants of one of the family's curves, and these values of other unknowns."""
        field, constants = sample.equation.arithmetic, dict(sample.constants)
        numbered = enumerate(self.family.constants, self.spare.stop)
        values = {i: constants[name] for i, name in numbered} | dict(others or {})
        return value_of(f, lambda i: Element(field, values[i]), field)

    def points_on(self, sample: SampleCurve, f: MultiPolynomial) -> list[ModelPoint]:
        """The points of its model at the roots of a polynomial in the x of P, or of Q."""
        (x,) = unknowns_in(f).difference(self.field.constants)
        values = [self.value_on(sample, c) for c in coefficients(f, x)]
        return [P for root in roots(values) for P in sample.equation.model.points_at(root)]

    def scales_of(self, number: int, form: Representation) -> range:
        """The unknowns that are the scales of an operand."""
        return self.scales[(number - 1) * _SCALES :][: len(form.encoder.inputs) - len(form.affine)]

    def _only_root(
        self, zeros: Sequence[MultiPolynomial], scale: int, restrictions: Sequence[Restriction]
    ) -> Function:
        """ZZ = 1 leaves two scales, but binomials of coprime degrees share at most one root."""
        common = zeros[0]
        for f in zeros:
            common = self.field.common_factor(common, f)
        terms = [self.field.coefficients(f, scale) for f in zeros]
        are_binomials = all(c.is_zero() for _, *middle, _ in terms for c in middle)
        degree = gcd(*(len(coefficients) - 1 for coefficients in terms))
        if not are_binomials or degree != 1 or common.degrees()[scale] != 1:
            raise _unsolved(restrictions)
        return self.field.root(common, scale)


def _differences(
    restrictions: Iterable[Restriction], values: Mapping[str, Function], scale: int | None = None
) -> list[MultiPolynomial]:
    """What must be zero and is not yet; with a scale, only what depends on that."""
    differences = (
        values[f"{variable}{operand}"] - (values[f"{variable}{other}"] if other else 1)
        for operand, variable, other in restrictions
    )
    return [d.top for d in differences if d and (scale is None or scale in unknowns_in(d.top))]


def _unsolved(restrictions: Iterable[Restriction]) -> Undecided:
    return Undecided(f"{', '.join(map(str, restrictions))} does not fix one scale")


_OPERATIONS: dict[Op, Callable[..., Function]] = {
    Op.add: Function.__add__,
    Op.subtract: Function.__sub__,
    Op.negate: Function.__neg__,
    Op.square: lambda value: value * value,
    Op.invert: lambda value: 1 / value,
    **dict.fromkeys((Op.multiply, Op.pair, Op.partner), Function.__mul__),
}
