"""Puts the inputs on which a formula fails into words.

A case is a point P of some curve, or a pair (P, Q). Sets of cases are bit masks. The cases that
failed are covered with a few conditions, such as "P = Q" or "2P is at infinity", each of which
holds of no case that passed.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from ecsm.formulas.checking.infinity import names_at_infinity
from ecsm.formulas.checking.sample_curves import NamedPoints
from ecsm.formulas.checking.trial import CaseOutcome, Disagreement
from ecsm.formulas.claim import Combination, PointOperation, spelled
from ecsm.shapes.equation import Equation, Position

HIGHEST_ORDER = 16  # that a condition names
# A trait is what may be special about a point, in words with a gap for the point's name.
IDENTITY = "{} is the identity"
AT_INFINITY = "{} is at infinity"
_HAS_ORDER = " has order "
_IS_THE_POINT = "{} = "
_SOME, _OTHERS, _EXCEPT = "some inputs where ", "other inputs ", ", except perhaps where "


def order_in(trait: str) -> int:
    return int(trait.split()[-1]) if _HAS_ORDER in trait else 0


def of_order(order: int) -> str:
    return f"{{}}{_HAS_ORDER}{order}"


def with_zero(coordinate: str) -> str:
    return f"{coordinate}({{}}) = 0"


def the_point(name: str) -> str:
    return _IS_THE_POINT + name


def is_vague(words: str) -> bool:
    return words.startswith((_SOME, _OTHERS)) or _EXCEPT in words


def except_perhaps(words: str, others: Iterable[str]) -> str:
    """The formula fails where the words hold, but may be right where one of the others does too."""
    listed = " or ".join(others)
    return words + _EXCEPT + listed if listed else words


def coinciding(coordinate: str, sign: int) -> str:
    return f"{coordinate}(P) = {'-' * (sign < 0)}{coordinate}(Q)"


class Cases(ABC):
    """So many cases on one curve, by number."""

    def __init__(self, equation: Equation, size: int, named: NamedPoints) -> None:
        self.equation, self.size, self._named = equation, size, named
        self._classes: dict[Combination, dict[str, int]] = {}

    @abstractmethod
    def column(self, combination: Combination) -> list[Position]:
        """mP + nQ in each case."""

    @abstractmethod
    def order(self, P: Position) -> int:
        """The order of a point. For one above HIGHEST_ORDER, any number above that will do."""

    def coincidences(self) -> dict[str, int]:
        """The pairs that have a coordinate in common, up to its sign."""
        return {}

    def classes(self, combination: Combination) -> dict[str, int]:
        """The cases in which mP + nQ has each trait."""
        if combination not in self._classes:
            by_point, by_trait = defaultdict[Position, int](int), defaultdict[str, int](int)
            for case, P in enumerate(self.column(combination)):
                by_point[P] |= 1 << case
            for P, cases in by_point.items():
                for trait in self._traits(P):
                    by_trait[trait] |= cases
            self._classes[combination] = dict(by_trait)
        return self._classes[combination]

    def _traits(self, P: Position) -> Iterator[str]:
        if (order := self.order(P)) <= HIGHEST_ORDER:
            yield IDENTITY if order == 1 else of_order(order)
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


def in_words(trait: str, combination: Combination) -> str:
    m, n = combination
    if trait == IDENTITY and m and n:
        return f"{spelled((m, 0))} = {'-' if n > 0 else ''}{spelled((0, abs(n)))}"
    return trait.format(spelled(combination))


def _rank(trait: str, is_multiple: bool) -> tuple[int, ...]:
    """The plainer words first: "P has order 4" before "2P has order 2", and rare orders last."""
    if trait == IDENTITY:
        return (4 if is_multiple else 0,)
    if trait.startswith(_IS_THE_POINT):
        return (4,)  # after "y(P) = 0", and before a rare order that such a point has by chance
    if not (order := order_in(trait)):
        return (1 if trait == AT_INFINITY else 3,)
    return 4 if is_multiple or order > 4 else 2, is_multiple, order


def suspects(operation: PointOperation) -> list[Combination]:
    """The points whose traits may make the operation fail, the plainest first."""
    arity, below = operation.arity, range(1, min(operation.multiple, 8) + 1)
    near = [(k, n) for k in below for n in ((0,) if arity == 1 else (-1, 1))]
    # On some shapes -P may be at infinity while P is not.
    opposites = [(-m, -n) for m, n in (*operation.combinations, *near[:1])]
    return [*dict.fromkeys([*[(1, 0), (0, 1)][:arity], *near, *operation.combinations, *opposites])]


@lru_cache(maxsize=64)
def _conditions(case_sets: tuple[Cases, ...], operation: PointOperation) -> dict[str, int]:
    """Each condition in words, the plainest first, with the cases of all sets that meet it."""
    arity = operation.arity
    masks: dict[str, int] = {}
    ranks: dict[str, tuple[int, ...]] = {}
    offset = 0
    for cases in case_sets:
        found = cases.coincidences() if arity == 2 else {}
        for position, combination in enumerate(suspects(operation)):
            for trait, mask in cases.classes(combination).items():
                words = in_words(trait, combination)
                found[words] = mask
                ranks[words] = (*_rank(trait, arity == 1 and position > 0), position)
        for words, mask in found.items():
            masks[words] = masks.get(words, 0) | mask << offset
        offset += cases.size
    return {words: masks[words] for words in sorted(masks, key=lambda w: ranks.get(w, (5,)))}


class CaseConditions:
    """The cases of some runs, and the conditions on P and Q by which they can be described."""

    def __init__(self, runs: Sequence[CaseRun], operation: PointOperation) -> None:
        self._masks = _conditions(tuple(run.cases for run in runs), operation)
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

    def failures(self, suspected: Collection[str]) -> tuple[str, ...]:
        """A suspected condition is named even if few of its cases fail."""
        return self._cover(self._failed, self._cases(CaseOutcome), suspected)

    def failing_share(self) -> float:
        return self._failed.bit_count() / self._cases(CaseOutcome).bit_count()

    def always_fails_at_identity(self, point: Combination) -> bool:
        """Whether there are cases in which mP + nQ is the identity, and all of them failed."""
        cases = self._masks.get(in_words(IDENTITY, point), 0) & self._cases(CaseOutcome)
        return bool(cases) and not cases & ~self._failed

    def identities(self) -> tuple[str, ...]:
        passed = self._cases((CaseOutcome.right, CaseOutcome.identity))
        return self._cover(self._outcomes[CaseOutcome.identity], passed)

    def _cover(self, wanted: int, among: int, suspected: Collection[str] = ()) -> tuple[str, ...]:
        """A few conditions that cover these cases: first those that hold of no others."""
        chosen, rest = [], among
        for words, mask in self._masks.items():
            if mask & rest and not mask & rest & ~wanted:
                chosen.append(words)
                rest &= ~mask
        # On small groups, all points of some order may meet another condition by chance.
        for words in [words for words in reversed(chosen) if _HAS_ORDER in words]:
            others = reduce(or_, (self._masks[other] for other in chosen if other != words), 0)
            if not self._masks[words] & among & ~others:
                chosen.remove(words)

        def share(words: str) -> float:
            members = self._masks[words] & rest
            hits = (members & wanted).bit_count()
            part = hits / members.bit_count() if hits > 1 else 0
            return part if part >= 1 / 4 or words in suspected else 0

        while rest & wanted and share(words := max(self._masks, key=share)):
            chosen.append(self._qualified(words, among & ~wanted))
            rest &= ~self._masks[words]
        if left := (rest & wanted).bit_count():
            chosen.append(f"{_OTHERS}({left} of {among.bit_count()} tried)")
        return tuple(chosen)

    def _qualified(self, words: str, passed: int) -> str:
        """Words that hold of some cases that passed, as y(P) = -y(Q) does where P = -Q."""
        mask = self._masks[words]
        for other in self._infinite_results:
            excepted = self._masks.get(other, 0)
            if mask & ~excepted & self._failed and not mask & ~excepted & passed:
                return except_perhaps(words, [other])
        return _SOME + words
