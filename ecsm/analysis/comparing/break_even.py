"""The price of an inversion or a squaring at which two ways to multiply cost the same."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from ecsm.algebra.counts import Count, by_letter
from ecsm.algebra.prices import LETTERS, PRIME_PRICES, Cost, Price, Prices, exact, given_prices
from ecsm.analysis.comparing.cost_table import prices_text
from ecsm.analysis.labels import short_curves, short_systems
from ecsm.analysis.sampling import (
    Sample,
    Systems,
    checked_bits,
    checked_curve,
    checked_samples,
    checked_seed,
    listed_systems,
)
from ecsm.chains.chain import Chain
from ecsm.curves.coordinate_system import CoordinateSystem
from ecsm.curves.curve import Curve, job_for
from ecsm.curves.multiply import chain_for, system_for
from ecsm.errors import Error, unknown_name
from ecsm.recodings.fixed_points import Fixed, checked_fixed, on_fixed_points
from ecsm.recodings.method import Recoder

Side: TypeAlias = Count | Mapping[str, Any] | Recoder | Chain | tuple[Recoder | Chain, Systems]

# The search follows the formulas through at most this many changes.
_MAX_ROUNDS = 8


@dataclass(frozen=True)
class BreakEven:
    """What `break_even` found: the ratio of prices at which its two sides cost the same.

    ratio: the letter whose price varies, such as "I" for I/M.
    value: the ratio at which the sides tie. It is None if they tie at no positive ratio, or at
        every one; `below` and `above` then agree.
    below, above: the cheaper side below and above `value`: "first", "second" or "neither".
    prices: those of each side, at the tie if there is one.
    coordinates: the name of each side's system, or None for bare counts.

    >>> tie = break_even(Count(M=9, I=1), Count(M=4, I=2))
    >>> tie.value, tie.below, tie.above
    (5, 'second', 'first')
    """

    ratio: str
    value: Cost | None
    below: str
    above: str
    prices: tuple[Prices, ...] = field(repr=False, compare=False)
    coordinates: tuple[str | None, ...] = field(repr=False, compare=False)
    _labels: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def __str__(self) -> str:
        sides = " against ".join(self._labels)
        prices = dict(zip(("the first", "the second"), self.prices, strict=True))
        shown = [n for n in LETTERS if n != self.ratio and (n != "M" or self.prices[0].M != 1)]
        return f"{self._outcome()}\n({sides}, at {prices_text(prices, shown)})"

    def _outcome(self) -> str:
        if self.value is not None:
            return (
                f"they tie at {self.ratio}/M = {self.value:.4g}; "
                f"the {self.below} wins below that, and the {self.above} above"
            )
        winner = "they tie" if self.above == "neither" else f"the {self.above} wins"
        return f"{winner} at every {self.ratio}/M"


def break_even(
    first: Side,
    second: Side,
    curve: Curve | str | None = None,
    *,
    ratio: str = "I",
    fixed: bool = False,
    M: Price = None,
    S: Price = None,
    I: Price = None,
    D: Price = None,
    A: Price = None,
    P: Price = None,
    bits: int | None = None,
    samples: int = 200,
    seed: int = 1,
) -> BreakEven:
    """The exact I/M, or with `ratio="S"` the S/M, at which two sides cost the same.

    A side is a pair (method or chain, coordinate system), a `Count`, or counts by letter such as
    {"M": 1360, "I": 240}. With `curve`, the system may be a name, or left out for the default one.
    A dict of one system gives it a label.
    A pair costs what `compare` says for these `fixed`, `bits`, `samples` and `seed`, with the
    formulas that are the cheapest at the tie. The other operations have the prices given.

    >>> import ecsm
    >>> NAF = ecsm.recodings.NAF()
    >>> print(break_even((NAF, "affine"), (NAF, "jacobian"), ecsm.curve("P-256")))
    they tie at I/M = 4.216; the first wins below that, and the second above
    (affine against jacobian, at S = 0.8, D = 0, A = 0, P = 2)
    >>> break_even(Count(M=9, S=9, I=1), Count(M=4, S=4, I=2)).value
    9
    """
    if ratio not in LETTERS[1:]:
        raise unknown_name("ratio", str(ratio), LETTERS[1:])
    flags, given = checked_fixed(fixed, 1), given_prices(M=M, S=S, I=I, D=D, A=A, P=P)
    sides = [_with_system(side, curve) for side in (first, second)]
    systems = [side[1] for side in sides if isinstance(side, tuple)]
    length = max((checked_bits(bits, system.curve) for system in systems), default=1)
    sample = Sample(length, checked_samples(samples), checked_seed(seed))
    # Bare counts are valued like the system that they are set against.
    usual = job_for(systems[0].curve, systems[0], given).prices if systems else None
    counters = [
        _counter(side[0], side[1], sample, flags)
        if isinstance(side, tuple)
        else partial(_line_of_counts, side, usual or PRIME_PRICES)
        for side in sides
    ]
    unit = given.get("M", Cost(1))

    def followed(prices: Mapping[str, Cost]) -> BreakEven:
        """The tie of the formulas of these prices, then of those of that tie, and so on."""
        tie = _tie(ratio, *(line(prices) for line in counters))
        for _ in range(_MAX_ROUNDS):
            if tie.value is None:
                break
            earlier, prices = tie, {**prices, ratio: Cost(unit * tie.value)}
            tie = _tie(ratio, *(line(prices) for line in counters))
            if tie == earlier:
                break
        return tie

    tie = followed(given)
    if tie.value is None and (low := followed({**given, ratio: Cost(0)})).value is not None:
        tie = low
    return replace(tie, _labels=_labels([first, second], sides, tie))


def _labels(given: Sequence[Side], sides: Sequence[Any], tie: BreakEven) -> tuple[str, ...]:
    """As in a table. Where the sides run on two curves, they say on which."""
    short = short_systems(filter(None, tie.coordinates))
    curves = short_curves(str(side[1].curve) for side in sides if isinstance(side, tuple))

    def label(asked: Side, side: Any, name: str | None) -> str:
        if name is None:
            return "counts"
        if isinstance(asked, tuple | list) and isinstance(asked[1], Mapping):
            return str(*asked[1])
        return short[name] + f" on {curves[str(side[1].curve)]}" * (len(curves) > 1)

    return tuple(map(label, given, sides, tie.coordinates))


class _Line(NamedTuple):
    """The mean number of each operation that one side takes, its prices and its system."""

    means: dict[str, Fraction]
    prices: Prices
    coordinates: str | None = None

    def without(self, letter: str) -> Fraction:
        return self.prices.updated(**{letter: 0}).total(self.means.values()) / self.prices.M


def _tie(ratio: str, first: _Line, second: _Line) -> BreakEven:
    # The first side costs `excess + slope * price` more than the second.
    excess = first.without(ratio) - second.without(ratio)
    slope = first.means[ratio] - second.means[ratio]
    used = (first.prices, second.prices), (first.coordinates, second.coordinates)
    if excess * slope < 0:
        return BreakEven(ratio, Cost(-excess / slope), _winner(excess), _winner(slope), *used)
    return BreakEven(ratio, None, _winner(excess + slope), _winner(excess + slope), *used)


def _counter(
    method: Recoder | Chain, system: CoordinateSystem, sample: Sample, fixed: Fixed
) -> Callable[[Mapping[str, Cost]], _Line]:
    """It counts the sample anew only where other prices change the count of its first chain."""
    known: dict[Count, dict[str, Fraction]] = {}

    def chains() -> Iterable[Chain]:
        if isinstance(method, Chain):
            return [method]
        recoder = on_fixed_points(method, fixed)
        return (chain_for(k, recoder) for (k,) in sample.sums())

    def line(prices: Mapping[str, Cost]) -> _Line:
        job = job_for(system.curve, system, prices, fixed=bool(fixed))
        counts: Iterator[Count] = map(job.count, chains())
        if (first := next(counts)) not in known:
            size = 1 if isinstance(method, Chain) else sample.size
            known[first] = {k: Fraction(n, size) for k, n in by_letter(sum(counts, first)).items()}
        return _Line(known[first], job.prices, job.coordinates)

    return line


def _line_of_counts(
    side: Count | Mapping[str, Any], usual: Prices, given: Mapping[str, Cost]
) -> _Line:
    if isinstance(side, Count):
        usual, side = side.prices or usual, by_letter(side)
    if unknown := side.keys() - set(LETTERS):
        raise unknown_name("operation", str(unknown.pop()), LETTERS)
    return _Line({name: exact(name, side.get(name, 0)) for name in LETTERS}, usual.updated(**given))


def _winner(excess_of_first: Fraction | int) -> str:
    return "first" if excess_of_first < 0 else "second" if excess_of_first > 0 else "neither"


def _with_system(side: Any, curve: Curve | str | None) -> Any:
    if isinstance(side, Count | Mapping):
        return side
    if isinstance(side, Chain) or hasattr(side, "recode"):
        side = side, None
    if not isinstance(side, tuple | list) or len(side) != 2:
        raise TypeError("a side is a method, a pair (method, coordinate system), or a count")
    method, (system, *others) = side[0], listed_systems(side[1])
    if others:
        raise Error("a side has one coordinate system; compare takes several")
    if isinstance(system, CoordinateSystem):
        return method, system
    if curve is None:
        what = f"the coordinate system {system!r}" if system else "a side without a system"
        raise Error(f"{what} needs a curve")
    # As in `compare`, a ladder that names no system gets the x-only one.
    chains = [] if system else [method if isinstance(method, Chain) else chain_for(3, method)]
    return method, system_for(checked_curve(curve), system, *chains)
