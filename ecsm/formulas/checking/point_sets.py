"""Names for affine points that no words single out, as "(x, y) with 2 x^3 = c and y = -2 x".

They come as a polynomial in the x of the model, which cannot tell T from -T. So its points are
split into the sets that the coefficients tell apart, and each set is stated by a triangular system
in the shape's own coordinates: the first equation has only x, and the next gives y.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple

from ecsm.algebra.finite_sets import FiniteSet
from ecsm.algebra.function_fields import MultiPolynomial, Undecided, leading_coefficient
from ecsm.algebra.spelling import Spelling
from ecsm.formulas.checking.generic import GenericCurve, generic_equation
from ecsm.formulas.checking.sample_curves import SampleCurve
from ecsm.formulas.checking.traits import Trait, the_point
from ecsm.shapes.equation import Position

MAX_SPELLED_TERMS = 32
_MAX_DEGREE = 6  # of a polynomial on the model; that for the points of order 4 has it
_BUDGET = 10**8


class PointSet(NamedTuple):
    """The points that meet some equations, among those at the zeros of a polynomial on the model.

    leading: the product of the equations' leading coefficients. Where it is zero, they fall short.
    """

    trait: Trait
    on_model: MultiPolynomial
    equations: list[MultiPolynomial]
    leading: MultiPolynomial


class PointSets:
    """Those that one verdict on a whole family of curves may name."""

    def __init__(self, curve: GenericCurve) -> None:
        self._curve, self._field = curve, curve.field
        self._u, self._v = curve.coordinates[0]
        # The scales serve as unknowns: a marker, and then y and x, so that y leads its equation.
        self._marker, *others = curve.scales
        self._descending = others[: len(curve.kind.coordinate_names)]
        self._coordinates = self._descending[::-1]
        self.sets: list[PointSet] = []

    def at_zeros(self, f: MultiPolynomial) -> list[PointSet]:
        """The sets at the zeros of an irreducible f, which `sets` then has. May raise Undecided."""
        if all(f != each.on_model for each in self.sets):
            for system in self._systems(f):
                leading = prod(leading_coefficient(g, self._descending) for g in system)
                self.sets.append(PointSet(the_point(self._name(system)), f, system, leading))
        return [each for each in self.sets if each.on_model == f]

    def named(self, samples: Iterable[SampleCurve]) -> Iterator[SampleCurve]:
        """The curves with their points named, but for those on which a set falls short."""
        leading = [each.leading for each in self.sets]
        leading += [leading_coefficient(each.on_model, [self._u]) for each in self.sets]
        for sample in samples:
            if all(self._curve.value_on(sample, f) for f in leading):
                named = ((P, each.trait) for each in self.sets for P in self._points(each, sample))
                yield sample._replace(named=tuple(named))

    def _points(self, wanted: PointSet, sample: SampleCurve) -> Iterator[Position]:
        for P in map(sample.equation.preimage, self._curve.points_on(sample, wanted.on_model)):
            if isinstance(P, tuple):
                values = dict(zip(self._coordinates, P, strict=True))
                if not any(self._curve.value_on(sample, f, values) for f in wanted.equations):
                    yield P

    def _systems(self, f: MultiPolynomial) -> list[list[MultiPolynomial]]:
        """The triangular system of each set at the zeros of f."""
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
