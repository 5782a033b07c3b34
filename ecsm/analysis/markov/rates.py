"""Point operations per bit of the scalar."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from gmpy2 import mpq

from ecsm.analysis.estimates import MARGIN_NOTE, Estimate
from ecsm.analysis.labels import short_system
from ecsm.analysis.markov.chain import MarkovChain, Moments, Solution, solved
from ecsm.analysis.markov.counted import CountedMethod
from ecsm.analysis.markov.graph import NoChain
from ecsm.analysis.markov.rules import check_termination
from ecsm.analysis.markov.sampling import sampled_moments
from ecsm.analysis.sampling import (
    Progress,
    Sample,
    checked_bits,
    checked_samples,
    checked_seed,
    method_label,
    pitfalls_note,
    silent,
)
from ecsm.chains.chain import MAX_SCALAR_BITS, body_of
from ecsm.chains.cost_model import CostModel, check_costs, digits_apart
from ecsm.chains.entries import MAX_INPUTS, Digit
from ecsm.curves.curve import Curve
from ecsm.errors import Error, require_integer
from ecsm.execution.derived_costs import DerivedCosts
from ecsm.execution.job import Job
from ecsm.recodings import (
    AutomatonMethod,
    Comb,
    JointMethod,
    OptimizedStart,
    RegularWindow,
    ResidueMethod,
    TauNAF,
)
from ecsm.recodings.method import Recoder, check_recoder
from ecsm.text.result_table import ResultTable

MAX_SAMPLES = 10**6
# A rule takes linear time, so its scalars can be long enough for their ends not to matter.
_BITS_FOR_RULES, _BITS_FOR_SEARCHES = 4096, 256


class Rate(NamedTuple):
    """A count or a cost, per bit of a long random scalar.

    per_bit: its mean. For n bits, the mean is about n times this.
    variance: its variance. For n bits, the variance is about n times this.
    stderr: the standard error of `per_bit`, which is 0 if that is exact.
    interval: the 95% confidence interval of `per_bit`.

    >>> import ecsm
    >>> rate = density(ecsm.recodings.Binary()).additions
    >>> rate.per_bit, rate.variance, rate.stderr
    (0.5, 0.25, 0.0)
    """

    per_bit: float
    variance: float
    stderr: float
    interval: tuple[float, float]


def _sampled_rate(per_bit: Estimate, bits: int) -> Rate:
    mean, half = per_bit.mean, per_bit.margin()
    return Rate(mean, per_bit.variance * bits, per_bit.stderr, (mean - half, mean + half))


class PerStep(NamedTuple):
    """Exact numbers of point operations per step, which is one multiplication by any base.

    additions: the share of the steps that add a point.
    multiplications: for each base, the share of the steps that multiply by it.

    >>> import ecsm
    >>> density(ecsm.recodings.WNAF(w=4)).per_step()
    PerStep(additions=Fraction(1, 5), multiplications={2: Fraction(1, 1)})
    """

    additions: Fraction
    multiplications: dict[int, Fraction]


@dataclass(frozen=True, eq=False, repr=False)
class Density:
    """What `density` found: the point operations per bit of a scalar, without precomputation.

    The figures are `exact` limits for long scalars, or else means over `samples` scalars of `bits`
    bits. It prints as its `summary()`.

    method: the method that was analysed.
    terms: the number of terms in a sum aP + bQ + ...; the rates are per bit of one scalar.
    markov_chain: the `MarkovChain` that gave the figures, or None if they were sampled.
    reason: why the figures were sampled, if they were.

    >>> import ecsm
    >>> d = density(ecsm.recodings.NAF())
    >>> round(d.cost(ecsm.CostModel({2: 6}, add=9)).per_bit, 9)
    9.0
    """

    method: Recoder
    terms: int
    _moments: Moments
    _sample: Sample
    markov_chain: MarkovChain | None = None
    _solution: Solution | None = None
    reason: str = ""

    @property
    def exact(self) -> bool:
        """Whether these are limits for long scalars, from the Markov chain, and not estimates."""
        return self.markov_chain is not None

    @property
    def bits(self) -> int | None:
        """The length of the sampled scalars, if any."""
        return None if self.exact else self._sample.bits

    @property
    def samples(self) -> int | None:
        """The number of the sampled scalars, if any."""
        return None if self.exact else self._sample.size

    def _rate(self, value: Callable[[int, Digit], float], moments: Moments | None = None) -> Rate:
        kinds, means, covariance = moments or self._moments
        values = np.array([value(*kind) for kind in kinds], float)
        mean, variance = float(values @ means), float(values @ covariance @ values)
        if variance < 1e-13 * (values @ values):  # all that rounding leaves of zero
            variance = 0.0
        if self.exact:
            return Rate(mean, variance, 0.0, (mean, mean))
        bits, size = self._sample.bits, self._sample.size
        return _sampled_rate(Estimate(mean, variance / bits, size), bits)

    @cached_property
    def _bases(self) -> dict[int, int]:
        """Each base by its number in a kind, as `Chain.multiplications` shows it."""
        numbers = sorted({base for base, _ in self._moments.kinds} - {1})
        if all(number > 0 for number in numbers):
            return {number: number for number in numbers}
        entries = body_of(self.method.recode(1)).entries  # they know the method's ring
        return {number: entries.shown_base(number) for number in numbers}

    @property
    def additions(self) -> Rate:
        """The `Rate` of point additions."""
        return self._rate(lambda _, digit: digit != 0)

    @property
    def mixed_additions(self) -> Rate:
        """The `Rate` of the additions that add ±P, which are mixed additions."""
        return self._rate(lambda _, digit: digit == 1)

    @property
    def multiplications(self) -> dict[int, Rate]:
        """The `Rate` of multiplications by each base: 2 for doublings, 3 for triplings."""

        def by(wanted: int) -> Rate:
            return self._rate(lambda base, _: base == wanted)

        return {base: by(number) for number, base in self._bases.items()}

    @property
    def additions_per_bit(self) -> float:
        """The mean of `additions`."""
        return self.additions.per_bit

    @property
    def multiplications_per_bit(self) -> dict[int, float]:
        """The means of `multiplications`."""
        return {base: rate.per_bit for base, rate in self.multiplications.items()}

    @property
    def stderr(self) -> float:
        """The standard error of `additions_per_bit`; 0 if that is exact."""
        return self.additions.stderr

    def cost(self, costs: CostModel) -> Rate:
        """The `Rate` of the cost of the steps.

        With a curve's `costs`, a ladder or a run of doublings is counted as a whole, on a sample.
        """
        return self._cost(costs)[0]

    def _cost(self, costs: CostModel | Job) -> tuple[Rate, str]:
        """With a note on how it was found."""
        if not isinstance(costs, DerivedCosts | Job):
            check_costs(costs)
            return self._cost_by_steps(costs), f" Cost of the steps by {costs}."
        job = costs if isinstance(costs, Job) else costs.job
        counted = CountedMethod(self.method, job, self._sample)
        system = short_system(counted.job.coordinates)
        note = f" Cost of the steps in {system}, at {counted.job.prices}"
        if prices := counted.step_prices():
            return self._cost_by_steps(prices), f"{note}."
        # Whatever the scalar's length, TauNAF's chain is as long as the field.
        in_the_limit = self.exact and not isinstance(self.method, TauNAF)
        note += f", counted on {self._sample.size} scalars of {self._sample.bits} bits."
        return _sampled_rate(*counted.per_bit(in_the_limit=in_the_limit)), note

    def _cost_by_steps(self, costs: CostModel) -> Rate:
        # The analysis so far took the digits that have prices of their own for any other.
        if not (apart := digits_apart(costs)):
            moments = self._moments
        elif self.exact:
            moments = solved(_rule_of(self.method, self.terms), self.terms, apart).moments
        else:
            moments = sampled_moments(self.method, self._sample, apart)
        return self._rate(lambda base, digit: float(costs.step(base, digit)), moments)

    @property
    def _subject(self) -> str:
        label = method_label(self.method)
        return label if self.terms == 1 else f"{label} on {self.terms} scalars"

    def _lacks(self, wanted: str) -> Error:
        return Error(f"{self._subject} was sampled, so it has no {wanted}: {self.reason}")

    def per_step(self) -> PerStep:
        """Exact fractions, as a `PerStep`. Per bit, an odd base would make them irrational."""
        if self._solution is None:
            raise self._lacks("exact fractions")
        shares = self._solution.exact_proportions()
        by_base = {b: sum(n for (base, _), n in shares.items() if base == b) for b in self._bases}
        steps = sum(by_base.values())
        return PerStep(
            Fraction(sum(n for (_, digit), n in shares.items() if digit), steps),
            {self._bases[base]: Fraction(n, steps) for base, n in by_base.items()},
        )

    def summary(
        self, *, costs: CostModel | Job | None = None, fractions: bool = False
    ) -> ResultTable:
        """The rates as a table, if wished with the cost and with the exact fractions per step."""
        rates = {"additions": self.additions}
        rates |= {f"multiplications by {b}": rate for b, rate in self.multiplications.items()}
        cost_note = ""
        if costs is not None:
            rates["cost"], cost_note = self._cost(costs)
        columns: dict[str, list[object]] = {
            "operation": list(rates),
            "per bit": [rate.per_bit for rate in rates.values()],
            "variance": [rate.variance for rate in rates.values()],
        }
        if fractions:
            additions, multiplications = self.per_step()
            texts = list(map(_written, (additions, *multiplications.values())))
            columns["per step"] = [*texts, *[None] * (len(rates) - len(texts))]
        if not self.exact or any(rate.stderr for rate in rates.values()):
            columns["stderr"] = [rate.stderr for rate in rates.values()]
            columns["per bit ±"] = [rate.interval[1] - rate.per_bit for rate in rates.values()]
        if self.markov_chain is not None:
            note = f"Exact, from a Markov chain; states: {len(self.markov_chain)}."
        else:
            note = f"Sampled from {self.samples} scalars of {self.bits} bits, since {self.reason}."
        pitfalls = pitfalls_note({"The method": self.method}, self.terms)
        note = f"{note}{cost_note} {pitfalls}".rstrip()
        title = f"{'Density' if self.exact else 'Estimated density'} of {self._subject}"
        rows, notes = zip(*columns.values(), strict=True), {"per bit ±": MARGIN_NOTE}
        return ResultTable(columns, rows, title=title, note=note, column_notes=notes)

    def stationary(self, *, fractions: bool = False) -> ResultTable:
        """The Markov chain's stationary distribution as a table."""
        chain = self.markov_chain
        if chain is None:
            raise self._lacks("stationary distribution")
        columns: dict[str, Iterable[object]] = {"state": chain.states, "share": chain.stationary}
        if fractions:
            columns["exactly"] = map(_written, chain.exact_stationary)
        title = f"Stationary distribution of {self._subject}"
        return ResultTable(columns, zip(*columns.values(), strict=True), title=title)

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary().to_html()


def _rule_of(method: Recoder, terms: int) -> Recoder:
    """A chain's start does not show in the limit. In a sum it decides what is shared."""
    while isinstance(method, OptimizedStart) and terms == 1:
        method = method.method
    return method


def _written(fraction: Fraction) -> str:
    return str(mpq(fraction))  # Python refuses to print an integer of more than 4300 digits


def _default_bits(method: Recoder) -> int:
    if isinstance(method, Comb | RegularWindow):
        return max(method.bits, 2)
    if isinstance(curve := getattr(method, "curve", None), Curve):  # longer scalars are reduced
        return checked_bits(None, curve)
    is_rule = isinstance(method, ResidueMethod | JointMethod | AutomatonMethod)
    return _BITS_FOR_RULES if is_rule else _BITS_FOR_SEARCHES


def density(
    method: Recoder,
    *,
    terms: int = 1,
    bits: int | None = None,
    samples: int = 200,
    seed: int = 1,
    sample: bool = False,
    progress: Progress = silent,
) -> Density:
    """The point operations that a method takes per bit of a random scalar.

    With `terms=n`, they are those of a sum aP + bQ + ... of n terms, per bit of one scalar.

    A rule on residues or an automaton gets the exact limits, from its Markov chain. Any other
    method, one whose chain is too large, or with `sample` any method at all, gets an estimate from
    `samples` scalars of exactly `bits` bits: by default 4096 for a rule or automaton, the
    length that a method or its curve states, or else 256.

    >>> from ecsm.recodings import MbNAF
    >>> d = density(MbNAF(bases=(2, 3)))
    >>> d.exact, round(d.additions_per_bit, 5), round(d.multiplications_per_bit[3], 5)
    (True, 0.23874, 0.17905)
    >>> d.per_step().additions
    Fraction(4, 15)
    >>> from ecsm.recodings import JSF
    >>> density(JSF(), terms=2).per_step().additions
    Fraction(1, 2)
    """
    terms = require_integer("terms", terms, minimum=1, maximum=MAX_INPUTS)
    rule = _rule_of(check_recoder(method), terms)
    if bits is None:
        bits = _default_bits(rule)
    scalars = Sample(
        require_integer("bits", bits, minimum=2, maximum=MAX_SCALAR_BITS),
        checked_samples(samples, MAX_SAMPLES),
        checked_seed(seed),
        terms,
    )
    check_termination(rule)
    reason = "that was asked for"
    if not sample:
        progress("building the Markov chain")
        try:
            solution = solved(rule, terms)
            chain = MarkovChain(solution)
            return Density(method, terms, solution.moments, scalars, chain, solution)
        except NoChain as cause:
            reason = str(cause)
    moments = sampled_moments(method, scalars, progress=progress)
    return Density(method, terms, moments, scalars, reason=reason)
