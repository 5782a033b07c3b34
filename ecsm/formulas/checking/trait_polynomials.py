"""Words such as "P - Q has order 2", as polynomials in the x of P and of Q on the model."""

from functools import lru_cache, reduce
from math import prod
from operator import mul

from ecsm.algebra.function_fields import MultiPolynomial, unknowns_in
from ecsm.formulas.checking.conditions import AT_INFINITY, of_order, with_zero
from ecsm.formulas.checking.generic import MODEL, GenericCurve
from ecsm.formulas.checking.sample_curves import Family
from ecsm.formulas.claim import Combination

RARE_ORDERS = (3, 4)
_BUDGET = 3 * 10**8  # for each polynomial


class TraitPolynomials:
    """Those of one family of curves, in the unknowns of a GenericCurve with these arguments.

    curve: that one, with a budget of its own.
    common: the polynomials of the cheap traits that the curve's points can have.
    """

    def __init__(self, family: Family, arity: int, spare: int) -> None:
        curve = self.curve = GenericCurve(family, arity, MODEL, _BUDGET, spare)
        self._field, self._x = curve.field, curve.coordinates[0][0]
        self._found: dict[tuple[Combination, str], MultiPolynomial] = {}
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

    def of(self, trait: str) -> MultiPolynomial | None:
        """Zero at the x of each P with the trait. None if no such point has an x."""
        self._field.budget = _BUDGET
        orders = {of_order(k): k for k in RARE_ORDERS}
        return self._killed_by(orders[trait]) if trait in orders else self.common.get(trait)

    def where(self, combination: Combination, trait: str) -> MultiPolynomial:
        """Zero where mP + nQ or mP - nQ has the trait."""
        if (combination, trait) not in self._found:
            self._found[combination, trait] = self.above(combination, self.of(trait))
        return self._found[combination, trait]

    def above(self, combination: Combination, f: MultiPolynomial | None) -> MultiPolynomial:
        """Zero where f is zero at the x of mP + nQ or of mP - nQ. None stands for the identity."""
        self._field.budget = _BUDGET
        m, n = combination
        xs = [self.curve.image(point)[0] for point in [(m, n), (m, -n)][: 2 if m * n else 1]]
        if f is None:
            return self._field.norm(xs[0].bottom)
        return self._field.norm(reduce(mul, (self._field.whole(f).at(self._x, x) for x in xs)).top)


trait_polynomials = lru_cache(maxsize=64)(TraitPolynomials)
