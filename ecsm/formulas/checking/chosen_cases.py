"""Runs a formula on a curve too large for every input, at the zeros of its denominators.

A formula fails on all inputs where, say, P - Q is a certain point, or on none of them but those
with another cause. So each special point is tried in its *place*, P, Q or mP ± Q, beside a random
partner, and one such case stands for all.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from math import gcd
from random import Random
from typing import NamedTuple

from ecsm.algebra.function_fields import MultiPolynomial
from ecsm.formulas.checking.conditions import CaseRun, Cases, order_of
from ecsm.formulas.checking.denominators import Denominators
from ecsm.formulas.checking.sample_curves import SampleCurve
from ecsm.formulas.checking.traits import (
    AT_INFINITY,
    Condition,
    Plainness,
    Trait,
    both_signs,
    implies_order,
)
from ecsm.formulas.checking.trial import CaseOutcome, Trial
from ecsm.formulas.claim import Combination, FormulaClaim
from ecsm.shapes.equation import Position
from ecsm.shapes.law import ModelPoint

# Below this size a partner may well bring a failure of its own, so the best of many is taken.
_LARGE_SIZE, _PARTNERS = 1 << 32, 16


class _Case(NamedTuple):
    place: Combination
    P: ModelPoint
    Q: ModelPoint


class _ChosenCases(Cases):
    """A case has only the traits of its own place, and of those only the ones tried in full.

    tried: the conditions for which every point that meets them was tried.
    """

    def __init__(
        self, sample: SampleCurve, cases: Sequence[_Case], tried: Collection[Condition] = ()
    ) -> None:
        super().__init__(sample, len(cases))
        self._cases, self._tried = cases, tried

    def column(self, combination: Combination) -> list[Position]:
        sums = (self.equation.model.combined(combination, P, Q) for _, P, Q in self._cases)
        return list(map(self.equation.preimage, sums))

    def order(self, P: Position) -> int:
        return order_of(self.equation, P)

    def classes(self, combination: Combination) -> dict[Trait, int]:
        (m, n), found = combination, super().classes(combination)
        places = (case.place for case in self._cases)
        own = sum(1 << i for i, (a, b) in enumerate(places) if a * n == b * m)
        return {t: cases & own for t, cases in found.items() if self._is_tried(combination, t)}

    def _is_tried(self, point: Combination, trait: Trait) -> bool:
        if (k := gcd(*point)) > 1:
            # Those of kP, where a named point is one of those at infinity.
            is_named = trait.plainness == Plainness.named_points
            return ((k, 0), AT_INFINITY if is_named else trait) in self._tried
        # Every place gets the identity, the points at infinity and those with a zero coordinate.
        is_an_order = trait.order > 1
        return not is_an_order or implies_order(self._tried, trait.order)


def _special_points(
    sample: SampleCurve,
    claim: FormulaClaim,
    zeros: Denominators | None,
    traits: Mapping[Trait, MultiPolynomial],
) -> Iterator[tuple[Combination, ModelPoint]]:
    """Each place, with a value for it that the curve has."""
    special = [None, *map(sample.equation.image, sample.at_infinity)]
    if zeros:
        # The innocent ones keep "has order 4" from being said where only y = 0 fails.
        special += [T for f in traits.values() for T in zeros.points(f, sample)]
    yield from product([(m, n) if n else (1, 0) for m, n in claim.operation.combinations], special)
    if zeros:
        for suspect in zeros.suspects:
            m, n = suspect.combination
            points = [*special, *zeros.all_points(suspect, sample)]
            yield from product(both_signs((m, n)) if n else [(1, 0)], points)


def run_at_suspects(trial: Trial, zeros: Denominators | None) -> CaseRun:
    """One case for each special point that has coordinates."""
    sample, _, claim = trial
    law, rng = sample.equation.model, Random(0)
    partners = _PARTNERS if sample.equation.field.size < _LARGE_SIZE else 1

    def case(place: Combination, T: ModelPoint) -> _Case:
        (m, n), R = place, law.random_point(rng)
        if not n:
            return _Case(place, T, R)
        return _Case(place, R, law.multiply(n, law.add(T, law.multiply(-m, R))))

    chosen: dict[_Case, CaseOutcome] = {}
    traits = zeros.all_traits() if zeros else {}
    special = dict.fromkeys(_special_points(sample, claim, zeros, traits))
    for place, T in special:
        cases = [case(place, T) for _ in range(partners)]
        columns = list(map(_ChosenCases(sample, cases).column, claim.operation.combinations))
        if outcomes := trial.outcomes(columns, trial.rows(columns, rng)):
            best = min(outcomes, key=outcomes.__getitem__)
            chosen[cases[best]] = outcomes[best]
    sample = sample.naming(sample.equation.preimage(T) for _, T in special)
    tried = [*zeros.suspected(), *product([(1, 0)], traits)] if zeros else []
    found = _ChosenCases(sample, list(chosen), tried)
    return CaseRun(found, dict(enumerate(chosen.values())), None)
