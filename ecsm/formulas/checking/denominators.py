"""Finds where a formula may fail, from the factors of its denominators.

A proved formula is right wherever it divides by no zero, trips no guard, and gives no Z of zero. So
each such value is computed on the generic points, and its zeros are accounted for.

1. The norm takes it to a polynomial in the x of P and of Q on the model, and in the constants.
2. Its factors in the constants alone are curves on which the formula always fails, as d = 0. A
   typed shape's model may break down on smooth curves too, so there `random_points` decides.
3. "2P is at infinity" and "P - Q has order 2" are polynomials too, and are divided out.
4. So is "P - Q is one of these points", which `point_sets` or a given curve then names.
5. What remains, such as Z1 = 1, has no words, and is given as an equation on the inputs.

A norm cannot tell P from -P, and a Z of zero may rightly stand for a point. So a zero that has
words is only a suspect, and `exceptions` runs the formula there.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from ecsm._core.program import Op
from ecsm.algebra.function_fields import (
    Function,
    MultiPolynomial,
    Undecided,
    unknowns_in,
)
from ecsm.algebra.spelling import Spelling
from ecsm.formulas.checking.generic import MODEL, GenericCurve
from ecsm.formulas.checking.point_sets import MAX_SPELLED_TERMS, PointSets
from ecsm.formulas.checking.random_points import fails_where
from ecsm.formulas.checking.sample_curves import Family, SampleCurve, Values
from ecsm.formulas.checking.trait_polynomials import COSTLY_ORDERS, trait_polynomials
from ecsm.formulas.checking.traits import (
    AT_INFINITY,
    IDENTITY,
    Condition,
    Trait,
    both_signs,
    coinciding,
    except_perhaps,
    in_words,
    of_order,
)
from ecsm.formulas.claim import Combination, FormulaClaim
from ecsm.formulas.code import FormulaCode
from ecsm.shapes.equation import Position
from ecsm.shapes.law import ModelPoint
from ecsm.shapes.typed import TypedEquation
from ecsm.text.expressions import names

_BUDGET = 10**9
_PRODUCTS = frozenset({Op.multiply, Op.square, Op.pair, Op.partner, Op.negate, Op.scale, Op.guard})


class Suspect(NamedTuple):
    """Where mP + nQ or mP - nQ has a trait.

    trait: None if it is only that the polynomial is zero.
    polynomial: zero at the model's x of that point; None for the identity. If the point is a
        multiple of P or of Q alone, it is zero at the x of P or of Q instead.
    """

    combination: Combination
    trait: Trait | None
    polynomial: MultiPolynomial | None


class InputEquation(NamedTuple):
    """A polynomial in the inputs and the constants at whose zeros the formula fails."""

    text: str
    polynomial: MultiPolynomial
    is_on_inputs: bool


class Denominators:
    """The zeros of a right formula's denominators. It raises Undecided if they are too large."""

    def __init__(self, family: Family, code: FormulaCode, claim: FormulaClaim) -> None:
        curve = GenericCurve(family, claim.operation.arity, MODEL, _BUDGET, len(code.inputs))
        self._curve, self._field, self._code, self._claim = curve, curve.field, code, claim
        self._xs = [coordinates[0] for coordinates in curve.coordinates]
        self._names = dict(enumerate((*code.inputs, *family.constants), curve.spare.start))
        self._traits = trait_polynomials(family, claim.operation.arity, len(code.inputs))
        self.point_sets = PointSets(self._traits.curve)
        self.suspects: list[Suspect] = []
        self.coincidences: dict[str, str] = {}  # the bare words, and as a verdict has them
        self.equations: list[InputEquation] = []
        # Coordinates such as x = c X/Z take it for granted that c is not zero.
        own = {name for form in claim.operands for name in form.constants}
        self._units = [curve.constants[name].top for name in own - {*curve.kind.coefficient_names}]
        self._judged: list[MultiPolynomial] = []
        self._is_typed = issubclass(curve.kind, TypedEquation)
        for coordinate in curve.point((1, 0)) if self._is_typed else ():
            # A factor by which the maps divide may cancel in the values.
            self._note_curves(self._field.content(self._field.norm(coordinate.bottom), self._xs))
        self._inputs = curve.operands(claim)
        factors = _factors_of_denominators(code, claim)
        values = curve.values(code, self._inputs, factors)
        for node in factors:
            if not self._is_explained(self._rest(values[node])):
                self._state_as_equations(node)
        # Those on inputs first, and x = 1 before x = -1.
        self.equations.sort(key=lambda e: (not e.is_on_inputs, e.text.replace("-", "~")))

    def _rest(self, value: Function) -> MultiPolynomial | None:
        """Note the curves and the suspects at which it is zero, and give the rest of its norm.

        None if its zeros depend on the scales.
        """
        field, curve = self._field, self._curve
        field.require_nonzero(value.top)
        f, *other_powers = field.coefficients_in(field.remainder(value.top), curve.scales)
        if other_powers:
            return None
        f = field.norm(f)
        self._note_curves(content := field.content(f, self._xs))
        f, _, _ = field.cancelled(f, content)
        for combination, trait in self._candidates():
            if not (left := unknowns_in(f).intersection(self._xs)):
                break
            if left.issuperset(x for x, n in zip(self._xs, combination, strict=False) if n):
                shared = field.common_factor(f, self._traits.where(combination, trait))
                if unknowns_in(shared).intersection(self._xs):
                    f = field.without(f, shared)
                    zeros = self._traits.of(trait) if all(combination) else shared
                    self.suspects.append(Suspect(combination, trait, zeros))
        return f

    def _is_explained(self, rest: MultiPolynomial | None) -> bool:
        return rest is not None and unknowns_in(rest).isdisjoint(self._xs)

    def _note_curves(self, content: MultiPolynomial) -> None:
        """State each factor in the constants at whose zeros it fails on a smooth curve."""
        curve, claim = self._curve, self._claim
        for f in self._field.factors(content):
            if f in self._units or f in self._judged:
                continue
            self._judged.append(f)
            is_smooth = self._may_be_smooth(f)
            named = {self._names[i] for i in unknowns_in(f)}
            fails: bool | None = is_smooth
            if self._is_typed and named.issubset(curve.kind.coefficient_names):
                fails = None if claim.curve else self._fails_where(f)
            if fails or (fails is None and is_smooth):
                self._state(f, "perhaps where " * (not fails) + self._spelled(f))

    def _fails_where(self, f: MultiPolynomial) -> bool | None:
        return fails_where(self._curve.family, self._spelled(f), self._code, self._claim)

    def _may_be_smooth(self, f: MultiPolynomial) -> bool:
        """Whether the model may be smooth where a polynomial in the constants is zero."""
        return not self._field.without(f, self._curve.discriminant).is_constant()

    def _candidates(self) -> Iterator[tuple[Combination, Trait]]:
        """The cheap and the likely first."""
        m, traits = self._claim.operation.multiple, [IDENTITY, *self._traits.common]
        multiples = sorted(range(1, m + 1), key=lambda k: (k > 2 and m % k != 0, k))
        for k in multiples:
            points = [(k, 0)] if len(self._xs) == 1 else [(k, 0), *[(0, 1)] * (k == 1), (k, 1)]
            yield from ((point, trait) for point in points for trait in traits)
        for k in COSTLY_ORDERS:
            points = [(1, 0)] if len(self._xs) == 1 else [(1, 0), (0, 1), (1, 1)]
            yield from ((point, of_order(k)) for point in points)

    def _state_as_equations(self, node: int) -> None:
        """Factor the value as a polynomial in the inputs, and keep the factors that lack words."""
        curve, claim = self._curve, self._claim
        free = {name: self._field.unknowns[i] for i, name in self._names.items()}
        for operand, variable, other in claim.restrictions:
            tied = free[f"{variable}{other}"] if other else self._field.lift(1)
            free[f"{variable}{operand}"] = tied
        inputs = [free[name] for name in self._code.inputs]
        for factor in self._field.factors(curve.values(self._code, inputs, [node])[node].top):
            value = self._field.whole(factor)
            for unknown, generic in zip(curve.spare, self._inputs, strict=True):
                value = value.at(unknown, generic)
            known = len(self.suspects)
            if self._is_explained(rest := self._rest(value)):
                continue
            # Its other zeros may be where the result rightly has a Z of zero.
            rightly = [
                in_words(trait, point)
                for point, trait, _ in self.suspects[known:]
                if trait in (IDENTITY, AT_INFINITY) and point == claim.operation.results[0][1]
                if claim.result.scales
            ]
            if words := self._coincidence(value):
                self.coincidences[words] = except_perhaps(words, rightly)
            elif found := self._at_fixed_points(rest, has_right_zeros=bool(rightly)):
                self.suspects += found
            else:
                self._state(factor, except_perhaps(self._described(factor, node), rightly))

    def _at_fixed_points(
        self, rest: MultiPolynomial | None, *, has_right_zeros: bool
    ) -> list[Suspect]:
        """Suspects for all of these zeros, or none if an equation on the inputs is to be given.

        For a whole family, an equation on one operand is plain enough unless right inputs meet it.
        """
        if rest is None:
            return []
        if self._claim.curve:
            is_wanted = self._is_fixed(rest)
        else:
            is_wanted = has_right_zeros or len(unknowns_in(rest).intersection(self._xs)) > 1
        pairs = self._traits.fixed_points(rest, self._claim.operation.multiple) if is_wanted else []
        if not self._claim.curve:  # which names points by their coordinates
            try:
                for _, f in pairs:
                    self.point_sets.at_zeros(f)
            except Undecided:
                return []
        return [Suspect(combination, None, f) for combination, f in pairs]

    def _coincidence(self, value: Function) -> str | None:
        """Words such as y(P) = -y(Q), if the value is that difference times powers of scales."""
        if len(self._xs) == 2:
            curve = self._curve
            coordinates = curve.kind.coordinate_names, curve.point((1, 0)), curve.point((0, 1))
            for (name, p, q), sign in product(zip(*coordinates, strict=True), (1, -1)):
                ratio = value / (p - sign * q)
                unknowns = unknowns_in(ratio.top) | unknowns_in(ratio.bottom)
                if len(ratio.top) == 1 and unknowns.issubset(curve.scales):
                    return coinciding(name, sign)
        return None

    def _described(self, f: MultiPolynomial, node: int) -> str:
        """A long f is not spelled. A reader can find it by the value that it divides."""
        if len(f) <= MAX_SPELLED_TERMS:
            return self._spelled(f)
        name = self._code.names[node]
        return f"a polynomial of {len(f)} terms is 0, which divides {name} in the listing"

    def _state(self, f: MultiPolynomial, text: str) -> None:
        if all(f != equation.polynomial for equation in self.equations):
            is_on_inputs = not unknowns_in(f).isdisjoint(self._curve.spare)
            self.equations.append(InputEquation(text, f, is_on_inputs))

    def _spelled(self, f: MultiPolynomial) -> str:
        inputs = [""] * self._curve.spare.start + list(self._code.inputs)
        return Spelling(inputs, self._curve.family.constants).equation(
            f, self._field.characteristic
        )

    def _is_fixed(self, f: MultiPolynomial) -> bool:
        """Whether a given curve determines it: it has no input and no free constant."""
        fixed = {name for e in self._claim.assumptions for name in names(e.difference)}
        fixed.update(self._curve.kind.coefficient_names)
        return all(self._names[i] in fixed for i in unknowns_in(f).difference(self._xs))

    def may_hold(self, equation: InputEquation, sample: SampleCurve) -> bool:
        """Whether it can on this curve."""
        f = equation.polynomial
        return not self._is_fixed(f) or not self._curve.value_on(sample, f)

    def excuses(self, sample: SampleCurve, row: Values) -> bool:
        """Whether an equation or an excluded characteristic accounts for a failure on this row."""
        p = sample.equation.arithmetic.characteristic
        inputs = dict(zip(self._curve.spare, row, strict=True))
        return any(divisor % p == 0 for divisor in self._field.divisors) or any(
            not self._curve.value_on(sample, e.polynomial, inputs) for e in self.equations
        )

    def points(self, f: MultiPolynomial, sample: SampleCurve) -> list[ModelPoint]:
        """The points of a curve's model at the roots of a suspect's or a trait's polynomial."""
        return self._curve.points_on(sample, f)

    def suspected(self) -> list[Condition]:
        """The suspects that have a trait, each with mP + nQ and with mP - nQ."""
        return [
            (point, trait)
            for combination, trait, _ in self.suspects
            for point in both_signs(combination)
            if trait
        ]

    def all_points(self, suspect: Suspect, sample: SampleCurve) -> list[ModelPoint]:
        """With those that are no zeros, but share its words, such as "2P is at infinity"."""
        combination, trait, f = suspect
        if trait and not all(combination):
            f = self._traits.where(combination, trait)
        return [] if f is None else self.points(f, sample)

    def tell_points_apart(self) -> bool:
        """Name each kind of point with a suspect's trait, and say whether that gave new names."""
        known = len(self.point_sets.sets)
        for trait in dict.fromkeys(suspect.trait for suspect in self.suspects):
            if trait and (f := self._traits.of(trait)) is not None:
                for factor in self.factors(f):
                    with suppress(Undecided):
                        self.point_sets.at_zeros(factor)
        return len(self.point_sets.sets) > known

    def smooth_curves(self, f: MultiPolynomial) -> Iterator[str]:
        """The equation of each factor of f, in the constants, that a smooth curve may meet."""
        for g in (g for g in self.factors(f) if g not in self._units):
            if self._may_be_smooth(g) or (self._is_typed and self._fails_where(g) is not None):
                yield self._spelled(g)

    def factors(self, f: MultiPolynomial) -> list[MultiPolynomial]:
        """Those of a suspect's polynomial, or itself if it is too large."""
        self._field.budget = _BUDGET
        try:
            return self._field.factors(f)
        except Undecided:
            return [f]

    def all_traits(self) -> dict[Trait, MultiPolynomial]:
        """Those of a single point whose polynomials are within reach."""
        found = dict(self._traits.common)
        with suppress(Undecided):
            for trait in map(of_order, COSTLY_ORDERS):
                found[trait] = self._traits.of(trait)
        return {trait: f for trait, f in found.items() if not f.is_constant()}

    def points_at_infinity(self, sample: SampleCurve) -> tuple[Position, ...]:
        """All of a curve's but the identity."""
        poles = self._traits.of(AT_INFINITY)
        points = map(sample.equation.preimage, [] if poles is None else self.points(poles, sample))
        return tuple(P for P in points if not isinstance(P, tuple))


def _factors_of_denominators(code: FormulaCode, claim: FormulaClaim) -> list[int]:
    """The values whose products are all that the code divides by, guards, or gives as a Z."""
    variables = claim.result.variables * len(claim.operation.results)
    outputs = zip(variables, code.outputs, strict=True)
    found = {value for name, (_, value) in outputs if name in claim.result.denominators}
    found |= {node.a for node in code.nodes if node.op in (Op.invert, Op.guard)}
    for i in reversed(range(len(code.nodes))):
        if i in found and code.nodes[i].op in _PRODUCTS:
            found.update(code.nodes[i].operands)
    return [i for i in sorted(found) if code.nodes[i].op not in (*_PRODUCTS, Op.invert)]
