"""Names for affine points that no words single out, as "(x, y) with 2 x^3 = c and y = -2 x".

They come as a polynomial in the x of the model, which cannot tell T from -T. So its points are
split into the sets that the coefficients tell apart, and each set is stated by a triangular system
in the shape's own coordinates: the first equation has only x, and the next gives y.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from ecsm.algebra.finite_sets import FiniteSet
from ecsm.algebra.function_fields import (
    MultiPolynomial,
    Undecided,
    leading_coefficient,
    unknowns_in,
)
from ecsm.algebra.spelling import Spelling
from ecsm.formulas.checking.conditions import the_point
from ecsm.formulas.checking.generic import generic_equation
from ecsm.formulas.checking.sample_curves import SampleCurve
from ecsm.formulas.checking.trait_polynomials import TraitPolynomials
from ecsm.formulas.claim import Combination

MAX_SPELLED_TERMS = 32
_MAX_DEGREE = 6  # that of the points of order 4
_BUDGET = 10**8


class _PointSet(NamedTuple):
    """The points above the zeros of a polynomial in the model's x that meet some equations."""

    trait: str
    above: MultiPolynomial
    equations: list[MultiPolynomial]


class PointSets:
    """Those that one verdict may name. On a given curve each point is named by its coordinates."""

    def __init__(self, traits: TraitPolynomials) -> None:
        curve = traits.curve
        self._traits, self._curve, self._field = traits, curve, curve.field
        self._xs = [x for x, _ in curve.coordinates]
        self._u, self._v = curve.coordinates[0]
        # The scales serve as unknowns: a marker, and then the coordinates, of which x ranks last.
        self._marker, *others = curve.scales
        self._coordinates = others[len(curve.kind.coordinate_names) - 1 :: -1]
        self._is_one_curve = bool(curve.family.prime)
        self._polynomials: list[MultiPolynomial] = []
        self._sets: list[_PointSet] = []

    def places(self, f: MultiPolynomial, m: int) -> list[tuple[Combination, MultiPolynomial]]:
        """Account for all zeros of f by "P, Q or kP ± Q lies above g", for k up to m, or for none.

        As one operand nears the identity, the other nears those points or their opposites. So each
        g divides a leading coefficient of f.
        """
        field, (x, *others) = self._field, self._xs
        combinations, limits, found = [(1, 0)], [f], []
        with suppress(Undecided):
            field.budget = _BUDGET
            for other in others:
                combinations += [(0, 1), *((k, 1) for k in range(1, m + 1))]
                of_q = field.whole(leading_coefficient(f, [x])).at(other, field.generators[x])
                limits = [leading_coefficient(f, [other]), of_q.top]
            factors = [g for limit in limits for g in field.factors(limit) if x in unknowns_in(g)]
            for combination, g in product(combinations, factors):
                if len(g) > MAX_SPELLED_TERMS:
                    continue
                shared = field.common_factor(f, self._traits.above(combination, g))
                if unknowns_in(shared).intersection(self._xs):
                    self._add(g)
                    found.append((combination, g))
                    if unknowns_in(f := field.without(f, shared)).isdisjoint(self._xs):
                        return found
        return []

    def tell_apart(self, traits: Iterable[str]) -> bool:
        """Name each kind of point with these traits, and say whether that gave new names."""
        known = len(self._polynomials)
        for trait in dict.fromkeys(traits):
            with suppress(Undecided):
                f = self._traits.of(trait)
                for factor in [] if f is None else self._field.factors(f):
                    with suppress(Undecided):
                        self._add(factor)
        return len(self._polynomials) > known

    def _add(self, f: MultiPolynomial) -> None:
        """Name the points above the zeros of f, which is irreducible. May raise Undecided."""
        if f in self._polynomials:
            return
        if not self._is_one_curve:
            self._sets += [_PointSet(the_point(self._name(s)), f, s) for s in self._systems(f)]
        self._polynomials.append(f)

    def traits(self, f: MultiPolynomial) -> list[str]:
        return [each.trait for each in self._sets if each.above == f]

    def named(self, sample: SampleCurve) -> SampleCurve | None:
        """The curve with its points named. None if an equation loses its degree there."""
        equation, value = sample.equation, self._curve.value_on
        leading = (
            leading_coefficient(f, [self._u, *reversed(self._coordinates)])
            for each in self._sets
            for f in (each.above, *each.equations)
        )
        if not all(value(sample, f) for f in leading):
            return None
        names = []
        for f in self._polynomials:
            for P in map(equation.preimage, self._curve.points_on(sample, f)):
                if not isinstance(P, tuple):
                    continue
                if self._is_one_curve:
                    names.append((P, the_point(equation.literal(P))))
                at = dict(zip(self._coordinates, P, strict=True))
                names += [
                    (P, trait)
                    for trait, above, equations in self._sets
                    if above == f and not any(value(sample, g, at) for g in equations)
                ]
        return sample._replace(named=tuple(names))

    def _systems(self, f: MultiPolynomial) -> list[list[MultiPolynomial]]:
        """The triangular system of each set above the zeros of f."""
        if f.degrees()[self._u] > _MAX_DEGREE:
            raise Undecided("the points are too many")
        self._field.budget = _BUDGET
        (model,) = (r.polynomial for r in self._field.relations if r.main == self._v)
        points = FiniteSet(self._field, model, f, (self._u, self._v, self._marker))
        parts = points.parts(self._curve.point((1, 0)), self._coordinates[0])
        systems = [list(points.triangular_system(part, self._coordinates)) for part in parts]
        if max(len(g) for system in systems for g in system) > MAX_SPELLED_TERMS:
            raise Undecided("their equations are too long")
        return systems

    def _name(self, system: Sequence[MultiPolynomial]) -> str:
        kind, field = self._curve.kind, self._field
        names = dict(zip(self._coordinates, kind.coordinate_names, strict=True))
        spelling = Spelling(
            [names.get(i, "") for i in range(field.constants.start)], self._curve.family.constants
        )
        degrees = [f.degrees()[i] for f, i in zip(system, self._coordinates, strict=True)]
        if max(degrees) == 1:
            roots = map(field.root, system, self._coordinates)
            return f"({', '.join(spelling.quotient(r.top, r.bottom) for r in roots)})"
        if len(system) == 2:
            equation, point = generic_equation(kind, 2)
            if equation.residues(*point)[0].top.degrees()[1] == degrees[1]:
                system = system[:1]  # the curve's own equation gives y
        stated = " and ".join(spelling.equation(f, field.characteristic) for f in system)
        return f"({', '.join(kind.coordinate_names)}) with {stated}"
