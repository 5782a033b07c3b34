"""Words such as "P - Q has order 2", as polynomials in the x of P and of Q on the model."""

from contextlib import suppress
from functools import lru_cache, reduce
from itertools import product
from math import prod
from operator import mul

from ecsm.algebra.function_fields import (
    MultiPolynomial,
    Undecided,
    leading_coefficient,
    unknowns_in,
)
from ecsm.formulas.checking.generic import MODEL, GenericCurve
from ecsm.formulas.checking.sample_curves import Family
from ecsm.formulas.checking.traits import AT_INFINITY, Trait, both_signs, of_order, with_zero
from ecsm.formulas.claim import Combination

COSTLY_ORDERS = (3, 4)  # their polynomials are made only when asked for
_MAX_TERMS = 32  # in a polynomial that is tried at the x of P ± Q
_BUDGET = 3 * 10**8  # for each polynomial


class TraitPolynomials:
    """Those of one family of curves, in the unknowns of a GenericCurve with these arguments.

    curve: that one, with a budget of its own.
    common: the polynomials of the cheap traits that the curve's points can have.
    """

    def __init__(self, family: Family, arity: int, spare: int) -> None:
        curve = self.curve = GenericCurve(family, arity, MODEL, _BUDGET, spare)
        self._field, self._x = curve.field, curve.coordinates[0][0]
        self._found: dict[tuple[Combination, Trait], MultiPolynomial] = {}
        P = curve.point((1, 0))
        poles = self._in_x(prod(coordinate.bottom for coordinate in P))
        traits = {AT_INFINITY: poles, of_order(2): self._killed_by(2)}
        for name, coordinate in zip(curve.kind.coordinate_names, P, strict=True):
            traits[with_zero(name)] = self._field.without(self._in_x(coordinate.top), poles)
        self.common = {trait: f for trait, f in traits.items() if not f.is_constant()}

    def _in_x(self, f: MultiPolynomial) -> MultiPolynomial:
        factors = self._field.factors(self._field.norm(f))
        return prod((g for g in factors if self._x in unknowns_in(g)), start=self._field.one)

    def _killed_by(self, k: int) -> MultiPolynomial:
        return self._in_x(self.curve.image((k, 0))[0].bottom)

    def of(self, trait: Trait) -> MultiPolynomial | None:
        """Zero at the x of each P with the trait. None if no such point has an x."""
        self._field.budget = _BUDGET
        is_costly = trait.order in COSTLY_ORDERS
        return self._killed_by(trait.order) if is_costly else self.common.get(trait)

    def where(self, combination: Combination, trait: Trait) -> MultiPolynomial:
        """Zero where mP + nQ or mP - nQ has the trait. 1 for a costly order out of reach."""
        if (combination, trait) not in self._found:
            try:
                self._found[combination, trait] = self._above(combination, self.of(trait))
            except Undecided:
                if trait.order not in COSTLY_ORDERS:
                    raise
                self._found[combination, trait] = self._field.one
        return self._found[combination, trait]

    def fixed_points(self, f: MultiPolynomial, m: int) -> list[tuple[Combination, MultiPolynomial]]:
        """Pairs such as (P ± Q, g): f is zero just where some such g is zero at the x of its point.

        The point is P, Q, or kP ± Q with k up to m. There are no pairs if f has other zeros too.
        """
        field, xs = self._field, [x for x, _ in self.curve.coordinates]
        combinations = [(1, 0), *([(0, 1), *((k, 1) for k in range(1, m + 1))] if xs[1:] else [])]
        found = []
        with suppress(Undecided):
            for combination, g in product(combinations, self._limits(f)):
                if all(combination) and len(g) > _MAX_TERMS:
                    continue
                shared = field.common_factor(f, self._above(combination, g))
                if unknowns_in(shared).intersection(xs):
                    found.append((combination, g))
                    if unknowns_in(f := field.without(f, shared)).isdisjoint(xs):
                        return found
        return []

    def _limits(self, f: MultiPolynomial) -> list[MultiPolynomial]:
        """The factors of f as one operand nears the identity, all written in the x of P.

        If kP ± Q is fixed, then the other operand nears that point or its opposite.
        """
        field, limits = self._field, [f]
        field.budget = _BUDGET
        if len(self.curve.coordinates) == 2:
            (x, _), (other, _) = self.curve.coordinates
            of_q = field.whole(leading_coefficient(f, [x])).at(other, field.generators[x])
            limits = [leading_coefficient(f, [other]), of_q.top]
        return [g for limit in limits for g in field.factors(limit) if self._x in unknowns_in(g)]

    def _above(self, combination: Combination, f: MultiPolynomial | None) -> MultiPolynomial:
        """Zero where f is zero at the x of mP + nQ or of mP - nQ. None stands for the identity."""
        self._field.budget = _BUDGET
        xs = [self.curve.image(point)[0] for point in both_signs(combination)]
        if f is None:
            return self._field.norm(xs[0].bottom)
        return self._field.norm(reduce(mul, (self._field.whole(f).at(self._x, x) for x in xs)).top)


trait_polynomials = lru_cache(maxsize=64)(TraitPolynomials)
