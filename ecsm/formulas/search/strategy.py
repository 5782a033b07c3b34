"""Spends the budget of a search on the core's two annealers.

The budget is a number of epochs. Each starts from one of the best programs so far, and does not
depend on how many follow, so more effort never gives a dearer result.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import cycle
from math import ceil
from random import Random
from typing import NamedTuple

from ecsm._core.program import Op, Program
from ecsm.algebra.counts import Count, numbers_of
from ecsm.algebra.prices import Cost, Prices
from ecsm.formulas.search.candidates import program_of
from ecsm.formulas.search.problem import Problem

EPOCHS = 40  # at an effort of 1
_ROUNDS = 80  # of one walk
_SHORTLIST = 6  # of a walk's candidates
# Steps of rewriting, for each operation of the program.
_GLANCE, _POLISH, _FACTOR = 150, 3000, 4000
_MAX_WORK = 200_000_000  # steps times operations, since a step may visit all of them
_M = 10_000  # the core's prices are integers


class _Guide(NamedTuple):
    """The prices by which an annealer moves. They need not be the user's."""

    M: int
    S: int
    D: int
    A: int


class _Temper(NamedTuple):
    """How an epoch walks. Prices and heat are in ten-thousandths of a product."""

    max_A: int
    heat: int
    by_products: bool  # it starts from the cheapest products, whatever their additions


# A saved product often comes with dozens of additions, which only later walks remove.
_STEADY, _BOLD, _TIDY = _Temper(400, 2200, False), _Temper(50, 2000, True), _Temper(300, 1000, True)
_TEMPERS = (_STEADY, _BOLD, _TIDY, _BOLD)


class _Find(NamedTuple):
    cost: Cost
    operations: Count
    program: Program

    @property
    def rank(self) -> tuple[Cost, int]:
        return self.cost, sum(numbers_of(self.operations))


class Search:
    def __init__(self, problem: Problem, prices: Prices, seed: int) -> None:
        self._problem, self._prices, self._rng = problem, prices, Random(seed)
        # An annealer would pile up operations that are free.
        S, D, A = (_clamped(price / prices.M) for price in (prices.S, prices.D, prices.A))
        self._guide = _Guide(_M, S, max(D, _M // 20), A)
        self._best: dict[tuple[int, int, int], _Find] = {}  # for each count of M, S and D

    def run(
        self, effort: Fraction | float, progress: Callable[[str], None] | None
    ) -> list[Program]:
        """The best program for each count of products, the cheapest first."""
        self._polished(self._problem.start, _POLISH)
        epochs, is_factoring = ceil(effort * EPOCHS), True
        for epoch, temper in zip(range(epochs), cycle(_TEMPERS)):
            if progress:
                progress(f"{epoch + 1}/{epochs} {self._ranked()[0].operations}")
            if is_factoring or temper is _STEADY:
                is_factoring = self._factor()
            self._walk(temper)
        return [find.program for find in self._ranked()]

    def _ranked(self) -> list[_Find]:
        return sorted(self._best.values(), key=lambda find: find.rank)

    def _products_price(self, find: _Find) -> int:
        guide, count = self._guide, find.operations
        return guide.M * count.M + guide.S * count.S + guide.D * count.D

    def _factor(self) -> bool:
        """Hot rewriting, and whether it gained. Additions must be dear, or they would breed."""
        start, guide = self._ranked()[0], self._guide._replace(A=max(self._guide.A, _M // 3))
        program = self._rewritten(start.program, guide, _M // 6, _FACTOR)
        return self._products_price(self._polished(program, _GLANCE)) < self._products_price(start)

    def _walk(self, temper: _Temper) -> None:
        problem, ranked = self._problem, self._ranked()
        start = min(ranked, key=self._products_price) if temper.by_products else ranked[0]
        guide = self._guide._replace(A=temper.max_A)
        if temper is _STEADY:
            guide = guide._replace(A=self._guide.A * 4 // 5)
        if temper is _BOLD:
            guide = guide._replace(D=guide.D // 2)
        candidates = problem.searcher.walk(start.program, guide, temper.heat, _ROUNDS, self._seed())
        candidates.sort(key=lambda candidate: self._guess(*candidate[0]))
        fewest = min(
            candidates, key=lambda c: self._guess(*c[0], with_additions=False), default=None
        )
        programs = (
            program_of(problem, products, outputs)
            for _, products, outputs in [*candidates[:_SHORTLIST], *filter(None, [fewest])]
        )
        if finds := [self._polished(program, _GLANCE) for program in programs if program]:
            self._polished(min(finds, key=lambda find: find.rank).program, _POLISH)

    def _guess(
        self, M: int, S: int, D: int, tenths: int, *, with_additions: bool = True
    ) -> tuple[Cost, int]:
        """Rewriting saves about half of the additions that the walk guesses."""
        tenths *= with_additions
        return self._prices.total(numbers_of(Count(M, S, D=D, A=tenths // 20))), tenths

    def _polished(self, program: Program, steps: int) -> _Find:
        """Cool rewriting, which saves additions. The result is noted."""
        program = self._rewritten(program, self._guide, min(self._guide.A, _M) // 4, steps)
        count = Count(*self._problem.code_of(program).program.count())
        find = _Find(self._prices.total(numbers_of(count)), count, program)
        products = count.M, count.S, count.D
        if products not in self._best or find.rank <= self._best[products].rank:
            self._best[products] = find
        return find

    def _rewritten(self, program: Program, guide: _Guide, heat: int, steps: int) -> Program:
        size = sum(op != Op.input for op, _, _ in program.nodes)
        steps = min(steps * size, _MAX_WORK // max(size, 1))
        return self._problem.searcher.rewrite(program, guide, heat, steps, self._seed())

    def _seed(self) -> int:
        return self._rng.getrandbits(64)


def _clamped(ratio: Fraction) -> int:
    return round(_M * min(max(ratio, Fraction(1, 50)), Fraction(100)))
