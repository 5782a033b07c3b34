"""A method's chains on a sample, and what a meter reads from them."""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean, median
from time import thread_time
from typing import TypeVar

from ecsm.analysis.comparing.memory import most_crowded, stored_points
from ecsm.analysis.comparing.meters import Meter, Reading
from ecsm.analysis.sampling import recoded
from ecsm.chains.chain import Chain
from ecsm.errors import Error
from ecsm.recodings.fixed_points import Fixed, on_fixed_points
from ecsm.recodings.method import Recoder
from ecsm.recodings.unsparing import unsparing

Item = TypeVar("Item")

IRREGULAR = "its operations depend on the scalar"
_NAMED_METHODS = 3


@dataclass(eq=False)
class Recoding:
    """A method's chains so far, which all of its meters share."""

    label: str
    method: Recoder
    fixed: Fixed = ()
    family: object = None  # the group in which a ranking keeps only the best
    chains: list[Chain] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    points: int = 0
    forgotten: int = 0  # the number of the first sums whose chains are no longer held
    _first: Sequence[int] = ()
    _bits: int = 0  # of the longest scalar

    def extend(self, sums: Sequence[Sequence[int]], threads: Executor | None = None) -> None:
        """Recode those of the sums that come after the ones that have chains."""
        new = sums[self.forgotten + len(self.chains) :]
        if new:
            chains, seconds = zip(*(threads.map if threads else map)(self._timed, new), strict=True)
            self._first = sums[0]
            self._bits = max(k.bit_length() for scalars in sums for k in scalars)
            self.chains += chains
            self.seconds += seconds
            self.points = max(self.points, stored_points(self.method, chains, self.fixed))

    @cached_property
    def _recoder(self) -> Recoder:
        return on_fixed_points(self.method, self.fixed)

    @cached_property
    def crowded(self) -> Chain:
        """A chain that needs as much memory as any scalar's can."""
        chain, stand_in = max(self.chains, key=len), unsparing(self.method, self._bits)
        if stand_in != self.method:
            chain = recoded(on_fixed_points(stand_in, self.fixed), chain.scalars)
        return most_crowded(self.method, chain)

    def forget(self) -> None:
        """Drop the chains, which are large, once every meter has read them."""
        self.forgotten += len(self.chains)
        self.chains.clear()

    @cached_property
    def extremes(self) -> list[Chain]:
        """The chains of the least and the greatest scalars that are as long as the first ones.

        One is even and one odd, which a few random scalars may not be.
        """
        tops = [1 << max(k.bit_length() - 1, 0) for k in self._first]
        return [recoded(self._recoder, ks) for ks in (tops, [2 * top - 1 for top in tops])]

    def _timed(self, scalars: Sequence[int]) -> tuple[Chain, float]:
        start = thread_time()
        return recoded(self._recoder, scalars), thread_time() - start


@dataclass(eq=False)
class Trial:
    """A method on one meter. If `obstacle` says why the two do not go together, it is skipped."""

    recoding: Recoding
    meter: Meter
    readings: list[Reading] = field(default_factory=list)
    costs: list[float] = field(default_factory=list)
    surcharge: float = 0  # the price of the recoding's time
    cost: float = math.inf  # the mean, with the surcharge
    obstacle: str = ""
    working_bytes: int = 0  # the most that any scalar needs, besides the kept points
    kept_bytes: int = 0
    is_closed_form: bool = False
    shares_inversions: bool = False

    def update(self, size: int, price_of_second: float = 0) -> None:
        """Read the recoding's chains, up to `size` of them."""
        first, needs = self.recoding.forgotten, self.meter.needs
        chains = self.recoding.chains[len(self.readings) - first : size - first]
        if not chains:
            return
        try:
            readings = list(map(self.meter.read, chains))
            needs_bound = needs.shows_bytes and not self.readings
            bounds = [self.meter.read(self.recoding.crowded)] if needs_bound else []
        except Error as error:
            self.obstacle = str(error)
            return
        self.record(readings, bounds)
        self.surcharge = median(self.recoding.seconds) * price_of_second
        self.cost += self.surcharge
        if needs.regular and not self._is_regular([*chains, *self.recoding.extremes]):
            self.obstacle = IRREGULAR

    def record(self, readings: Sequence[Reading], bounds: Sequence[Reading] = ()) -> None:
        """Take in these readings, and the memory of the `bounds` too."""
        self.readings += readings
        self.costs += [float(reading.cost) for reading in readings]
        self.cost, needs = fmean(self.costs), self.meter.needs
        for reading in (*readings, *bounds):
            self.working_bytes = max(self.working_bytes, reading.working_bytes)
            self.kept_bytes = max(self.kept_bytes, reading.kept_bytes)
        if needs.max_bytes is not None and self.size > needs.max_bytes:
            self.obstacle = f"it needs more than {needs.max_bytes} bytes"
        elif needs.max_flash is not None and self.flash > needs.max_flash:
            self.obstacle = f"it needs more than {needs.max_flash} bytes of flash"

    def _is_regular(self, chains: Iterable[Chain]) -> bool:
        first = self.meter.operations(self.recoding.extremes[0])
        return all(self.meter.operations(chain) == first for chain in chains)

    @property
    def flash(self) -> int:
        """The kept points lie in flash, unless they outgrow it and `max_bytes` may hold them."""
        needs = self.meter.needs
        if needs.max_flash is None:
            return 0
        return 0 if needs.max_bytes and self.kept_bytes > needs.max_flash else self.kept_bytes

    @property
    def size(self) -> int:
        """The bytes besides those that lie in flash."""
        return self.working_bytes + self.kept_bytes - self.flash

    @property
    def points(self) -> int:
        return self.recoding.points

    @property
    def memory(self) -> int:
        """The stored points; or all the bytes, if they are limited or kept points count too."""
        needs = self.meter.needs
        return self.size + self.flash if needs.fixed or needs.max_bytes else self.points

    @property
    def means(self) -> dict[str, float]:
        """The mean number of each operation, by the name of its column."""
        columns = zip(*(reading.numbers for reading in self.readings), strict=True)
        means = (sum(column) / len(self.readings) for column in columns)
        return dict(zip(self.meter.columns, means, strict=True))


def unbeaten(items: Iterable[Item], place: Callable[[Item], tuple[int, float]]) -> list[Item]:
    """By (memory, cost): the items cheaper than all that are as small, the smallest first."""
    kept: list[Item] = []
    for item in sorted(items, key=place):
        if not kept or place(item)[1] < place(kept[-1])[1]:
            kept.append(item)
    return kept


def nothing_kept_note(trials: Sequence[Trial]) -> str:
    """A warning if a point is fixed but none of these results gains by that, or else ""."""
    if not trials[0].meter.needs.fixed or any(trial.kept_bytes for trial in trials):
        return ""
    return "No row keeps a table, so none gains from the fixed point."


def skipped_note(trials: Iterable[Trial]) -> str:
    """A sentence for each obstacle that these trials met."""
    labels: dict[tuple[str, str], list[str]] = {}
    for trial in trials:
        if trial.obstacle:
            labels.setdefault((trial.meter.label, trial.obstacle), []).append(trial.recoding.label)
    sentences = []
    for (where, obstacle), methods in labels.items():
        named = ", ".join(methods[:_NAMED_METHODS])
        if len(methods) > _NAMED_METHODS:
            named += f" and {len(methods) - _NAMED_METHODS} more"
        sentences.append(f"Skipped {named} in {where}: {obstacle}.")
    return " ".join(sentences)
