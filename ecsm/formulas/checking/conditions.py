"""Puts the inputs on which a formula fails into words.

A case is a point P of some curve, or a pair (P, Q). Sets of cases are bit masks. The cases that
failed are covered with a few conditions, such as "P = Q" or "2P is at infinity", each of which
holds of no case that passed.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from math import gcd
from operator import or_
from typing import NamedTuple

from ecsm.formulas.checking.infinity import names_at_infinity
from ecsm.formulas.checking.sample_curves import SampleCurve
from ecsm.formulas.checking.traits import (
    AT_INFINITY,
    HIGHEST_ORDER,
    HIGHEST_PLAIN_ORDER,
    IDENTITY,
    Condition,
    Plainness,
    Trait,
    except_perhaps,
    implies_order,
    in_words,
    of_order,
    the_point,
    with_zero,
)
from ecsm.formulas.checking.trial import CaseOutcome, Disagreement
from ecsm.formulas.claim import Combination, PointOperation
from ecsm.shapes.equation import Equation, Position


def order_of(equation: Equation, P: Position) -> int:
    """That of a point, or HIGHEST_ORDER + 1 if it is higher."""
    image = equation.image(P)
    order, multiple = 1, image
    while multiple is not None and order <= HIGHEST_ORDER:
        order, multiple = order + 1, equation.model.add(multiple, image)
    return order


class Cases(ABC):
    """So many cases on one curve, by number."""

    def __init__(self, sample: SampleCurve, size: int) -> None:
        self.equation, self.size, self._named = sample.equation, size, sample.named
        self._classes: dict[Combination, dict[Trait, int]] = {}

    @abstractmethod
    def column(self, combination: Combination) -> list[Position]:
        """mP + nQ in each case."""

    @abstractmethod
    def order(self, P: Position) -> int:
        """The order of a point. For one above HIGHEST_ORDER, any number above that will do."""

    def coincidences(self) -> dict[str, int]:
        """The pairs that have a coordinate in common, up to its sign."""
        return {}

    def classes(self, combination: Combination) -> dict[Trait, int]:
        """The cases in which mP + nQ has each trait."""
        if combination not in self._classes:
            by_point, by_trait = defaultdict[Position, int](int), defaultdict[Trait, int](int)
            for case, P in enumerate(self.column(combination)):
                by_point[P] |= 1 << case
            for P, cases in by_point.items():
                for trait in self._traits(P):
                    by_trait[trait] |= cases
            self._classes[combination] = dict(by_trait)
        return self._classes[combination]

    def _traits(self, P: Position) -> Iterator[Trait]:
        if (order := self.order(P)) <= HIGHEST_ORDER:
            yield of_order(order)
        if isinstance(P, tuple):
            zeros = zip(self.equation.coordinate_names, P, strict=True)
            yield from (with_zero(name) for name, value in zeros if value == 0)
            yield from (trait for point, trait in self._named if point == P)
        elif order > 1:
            yield AT_INFINITY
            yield from map(the_point, names_at_infinity(self.equation, P))


class CaseRun(NamedTuple):
    """A formula on every case of a set. A case is left out if it has no coordinates."""

    cases: Cases
    outcomes: dict[int, CaseOutcome]
    counterexample: Disagreement | None


def usual_points(operation: PointOperation) -> list[Combination]:
    """Those whose traits often make the operation fail, the plainest first."""
    arity, below = operation.arity, range(1, min(operation.multiple, 8) + 1)
    near = [(k, n) for k in below for n in ((0,) if arity == 1 else (-1, 1, 0))]
    # On some shapes -P may be at infinity while P is not.
    opposites = [(-m, -n) for m, n in (*operation.combinations, *near[:1])]
    return [*dict.fromkeys([*[(1, 0), (0, 1)][:arity], *near, *operation.combinations, *opposites])]


class _Entry(NamedTuple):
    """A condition in words. Entries sort with the plainest first."""

    plainness: Plainness
    order: int = 0
    position: int = 0  # of its point
    trait: Trait | None = None  # None for a coincidence


@lru_cache(maxsize=64)
def _conditions(
    case_sets: tuple[Cases, ...], points: tuple[Combination, ...]
) -> tuple[dict[str, int], dict[str, _Entry]]:
    """For the words of each condition on these points: the cases that meet it, and its entry."""
    masks, offset = defaultdict[str, int](int), 0
    entries: dict[str, _Entry] = {}
    for cases in case_sets:
        found = cases.coincidences() if (0, 1) in points else {}
        entries |= dict.fromkeys(found, _Entry(Plainness.coincidence))
        for position, point in enumerate(points):
            for trait, mask in cases.classes(point).items():
                found[words := in_words(trait, point)] = mask
                is_of_a_multiple = trait.order and gcd(*point) > 1
                plainness = Plainness.order_of_a_multiple if is_of_a_multiple else trait.plainness
                entries[words] = _Entry(plainness, trait.order, position, trait)
        for words, mask in found.items():
            masks[words] |= mask << offset
        offset += cases.size
    return {words: masks[words] for words in sorted(masks, key=lambda w: entries[w][:3])}, entries


class CaseConditions:
    """The cases of some runs, and the conditions on P and Q by which they can be described.

    `suspected` are those at which a denominator is zero, or None if that is not known. A rare order
    that they do not imply could fit a few toy curves only by chance, and is left out.
    """

    def __init__(
        self,
        runs: Sequence[CaseRun],
        operation: PointOperation,
        suspected: Collection[Condition] | None = None,
    ) -> None:
        self._suspected = {in_words(trait, point) for point, trait in suspected or ()}
        points = dict.fromkeys([*usual_points(operation), *(point for point, _ in suspected or ())])
        masks, self._entries = _conditions(tuple(run.cases for run in runs), tuple(points))
        self._masks = {
            words: mask
            for words, mask in masks.items()
            if (order := self._entries[words].order) <= HIGHEST_PLAIN_ORDER
            or suspected is None
            or implies_order(suspected, order)
        }
        (_, result), *_ = operation.results
        self._infinite_results = [in_words(trait, result) for trait in (IDENTITY, AT_INFINITY)]
        self._outcomes = dict.fromkeys(CaseOutcome, 0)
        offset = 0
        for cases, outcomes, _ in runs:
            for case, outcome in outcomes.items():
                self._outcomes[outcome] |= 1 << (offset + case)
            offset += cases.size
        self._failed = self._cases(each for each in CaseOutcome if each > CaseOutcome.identity)

    def _cases(self, outcomes: Iterable[CaseOutcome]) -> int:
        return sum(self._outcomes[outcome] for outcome in outcomes)

    def failures(self) -> tuple[str, ...]:
        """A suspected condition is named even if few of its cases fail."""
        return self._cover(self._failed, self._cases(CaseOutcome), self._suspected)

    def failing_traits(self) -> set[Trait | None]:
        """Those of the conditions in which the formula always fails."""
        chosen, _ = self._exact_cover(self._failed, self._cases(CaseOutcome))
        return {self._entries[words].trait for words in chosen}

    def are_exact(self) -> bool:
        """Whether each failure meets a condition that no case which passed meets."""
        _, rest = self._exact_cover(self._failed, self._cases(CaseOutcome))
        return not rest & self._failed

    def failing_share(self) -> float:
        return self._failed.bit_count() / self._cases(CaseOutcome).bit_count()

    def always_fails_at_identity(self, point: Combination) -> bool:
        """Whether there are cases in which mP + nQ is the identity, and all of them failed."""
        cases = self._masks.get(in_words(IDENTITY, point), 0) & self._cases(CaseOutcome)
        return bool(cases) and not cases & ~self._failed

    def identities(self) -> tuple[str, ...]:
        passed = self._cases((CaseOutcome.right, CaseOutcome.identity))
        return self._cover(self._outcomes[CaseOutcome.identity], passed)

    def _exact_cover(self, wanted: int, among: int) -> tuple[list[str], int]:
        """Conditions that hold only of wanted cases, and the cases that meet none of them."""
        chosen, rest = [], among
        for words, mask in self._masks.items():
            if mask & rest and not mask & rest & ~wanted:
                chosen.append(words)
                rest &= ~mask
        # On small groups, all points of some order may meet another condition by chance.
        for words in [words for words in reversed(chosen) if self._entries[words].order > 1]:
            others = reduce(or_, (self._masks[other] for other in chosen if other != words), 0)
            if not self._masks[words] & among & ~others:
                chosen.remove(words)
        return chosen, rest

    def _cover(self, wanted: int, among: int, suspected: Collection[str] = ()) -> tuple[str, ...]:
        """A few conditions that cover these cases: first those that hold of no others."""
        chosen, rest = self._exact_cover(wanted, among)

        def share(words: str) -> float:
            members = self._masks[words] & rest
            hits = (members & wanted).bit_count()
            part = hits and hits / members.bit_count()
            return part if words in suspected or (hits > 1 and part >= 1 / 4) else 0

        while rest & wanted and share(words := max(self._masks, key=share)):
            chosen.append(self._qualified(words, among & ~wanted))
            rest &= ~self._masks[words]
        if left := (rest & wanted).bit_count():
            chosen.append(f"other inputs ({left} of {among.bit_count()} tried)")
        return tuple(chosen)

    def _qualified(self, words: str, passed: int) -> str:
        """Words that hold of some cases that passed, as y(P) = -y(Q) does where P = -Q."""
        mask = self._masks[words]
        for other in self._infinite_results:
            excepted = self._masks.get(other, 0)
            if mask & ~excepted & self._failed and not mask & ~excepted & passed:
                return except_perhaps(words, [other])
        return f"some inputs where {words}"
