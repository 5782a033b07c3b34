"""What a chain is measured with: a coordinate system at some prices, or a cost model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias

from ecsm.algebra.counts import numbers_of
from ecsm.algebra.prices import LETTERS, Cost, Price
from ecsm.analysis.labels import curve_title
from ecsm.analysis.sampling import Labels, checked_bits, checked_curve
from ecsm.chains.body import ChainBody, pack
from ecsm.chains.chain import MAX_SCALAR_BITS, Chain, body_of, chain_of
from ecsm.chains.cost_model import CostModel
from ecsm.curves.coordinate_system import CoordinateSystem
from ecsm.curves.curve import Curve, job_for
from ecsm.errors import Error, require_integer
from ecsm.execution.derived_costs import DerivedCosts
from ecsm.execution.job import Job
from ecsm.formulas.sheets import layout_of
from ecsm.recodings.fixed_points import Fixed, checked_fixed

# What `compare` and `advise` are asked about.
Subject: TypeAlias = Curve | CostModel

MAX_TERMS = 1 << 30


class Needs(NamedTuple):
    """What is to be multiplied, and what a method must keep to. `compare` explains each."""

    terms: int = 1
    fixed: Fixed = ()
    regular: bool = False
    max_bytes: int | None = None
    max_flash: int | None = None

    @classmethod
    def checked(
        cls,
        terms: int,
        fixed: bool | Iterable[bool],
        regular: bool,
        max_bytes: int | None,
        max_flash: int | None,
    ) -> "Needs":
        terms = require_integer("terms", terms, minimum=1, maximum=MAX_TERMS)
        flags = checked_fixed(fixed, terms)
        if max_bytes is not None:
            max_bytes = require_integer("max_bytes", max_bytes, minimum=1)
        if max_flash is not None:
            max_flash = require_integer("max_flash", max_flash, minimum=0)
            if not flags:
                raise Error("max_flash needs fixed points: only their tables can lie in flash")
        return cls(terms, flags, bool(regular), max_bytes, max_flash)

    @property
    def shows_bytes(self) -> bool:
        """A table for one plain product has the columns of a sweep, which knows no bytes."""
        return self != Needs()

    @property
    def explanation(self) -> str:
        if len(self.fixed) < 2:
            return (
                "A table that serves every scalar is kept, and not charged." if self.fixed else ""
            )
        terms = ", ".join(str(term) for term, is_fixed in enumerate(self.fixed, 1) if is_fixed)
        return f"Fixed terms, whose tables are kept and not charged: {terms}."


class Reading(NamedTuple):
    numbers: tuple[float, ...]  # of the operations that the meter's `columns` name
    cost: Cost
    working_bytes: int
    kept_bytes: int  # of the kept points


@dataclass(frozen=True)
class SystemMeter:
    """Counts the field operations that a chain runs."""

    system: CoordinateSystem
    job: Job
    needs: Needs
    label: str  # what tables and notes call the system
    columns: ClassVar[tuple[str, ...]] = LETTERS

    @classmethod
    def of(
        cls,
        system: CoordinateSystem,
        prices: Mapping[str, Price],
        needs: Needs,
        labels: Labels,
    ) -> "SystemMeter":
        job = job_for(system.curve, system, prices, fixed=bool(needs.fixed))
        return cls(system, job, needs, labels.get((str(system.curve), str(system)), str(system)))

    @property
    def name(self) -> str:
        return self.system.name

    def read(self, chain: Chain) -> Reading:
        count, kept = self.job.count(chain), len(body_of(chain).entries.kept)
        kept_elements = kept * self._kept_point_size if kept else 0
        registers = count.registers
        if kept:
            # A kept point is copied and negated when it is added, so no negatives are stored.
            registers = self.job.count(_without_kept_signs(chain)).registers
            registers += self._kept_point_size
        size = element_bytes(self.system.curve)
        return Reading(numbers_of(count), count.cost(), registers * size, kept_elements * size)

    @property
    def _kept_point_size(self) -> int:
        """A kept point is ready to be the addend of a mixed addition."""
        sheet = self.job.system.sheet
        return len(sheet.representations[layout_of(sheet).mixed])

    def operations(self, chain: Chain) -> list[object]:
        """The formulas in the order that they run."""
        if len(chain) == 0:
            return []
        plan = self.job.system.plan(chain)
        calls = (*plan.table, *plan.steps, *plan.normalize)
        return [formula for call in calls for formula in call.route.formulas]

    def cost_model(self, bases: Sequence[int]) -> CostModel:
        return DerivedCosts(self.job, bases)


@dataclass(frozen=True)
class ModelMeter:
    """Prices the point operations of a chain, with no curve."""

    costs: CostModel
    bits: int
    needs: Needs
    columns: ClassVar[tuple[str, ...]] = ("multiplications", "additions")
    system: ClassVar[None] = None
    name = label = "the cost model"

    def read(self, chain: Chain) -> Reading:
        """A model has no field, so each point is taken for two coordinates of `bits` bits."""
        numbers = sum(chain.multiplications.values()), chain.additions
        cost = self.costs.price(chain, kept=not self.needs.fixed)
        body, size = body_of(chain), 2 * whole_bytes(self.bits)
        working, kept = _most_points_alive(body), len(body.entries.kept)
        return Reading(numbers, cost, working * size, kept * size)

    def operations(self, chain: Chain) -> list[object]:
        """Each instruction's base, and whether it adds."""
        rules, _ = body_of(chain).unrolled()
        return [(base, addend != 0) for base, _, addend in rules]

    def cost_model(self, bases: Sequence[int]) -> CostModel:
        return self.costs


Meter: TypeAlias = SystemMeter | ModelMeter


def whole_bytes(bits: int) -> int:
    return (bits + 7) // 8


def element_bytes(curve: Curve) -> int:
    return whole_bytes((curve.field.size - 1).bit_length())


def coordinate_bytes(subject: Subject, bits: int) -> int:
    """A cost model has no field, so its coordinates are taken to be as long as the scalars."""
    return element_bytes(subject) if isinstance(subject, Curve) else whole_bytes(bits)


def _without_kept_signs(chain: Chain) -> Chain:
    """A chain of the same shape, for another scalar, that subtracts no kept point.

    A regular method takes the input of a kept table as one more of its points.
    """
    body = body_of(chain)
    entries = body.entries
    sources = {abs(source) for _, source, _ in entries.rules[: entries.kept_rules]}
    kept = {*entries.kept, *sources.intersection(entries.uniform)}
    steps = ((base, -number if -number in kept else number) for base, number in body.steps)
    return chain_of(ChainBody(entries, pack(steps), reduction=body.reduction))


def _most_points_alive(body: ChainBody) -> int:
    """Kept points aside. A point lives from its instruction to the last one that reads it."""
    entries, (rules, _) = body.entries, body.unrolled()
    kept, alive, most = {0, *entries.kept}, set[int](), 1
    for number in range(entries.inputs + len(rules), entries.inputs + entries.kept_rules, -1):
        _, source, addend = rules[number - entries.inputs - 1]
        alive.discard(number)
        alive |= {abs(source), abs(addend)} - kept
        most = max(most, len(alive))
    return most


def checked_subject(subject: Subject | str, curve_options: Mapping[str, object]) -> Subject:
    """A curve, or a cost model if none of the options that need a curve is given."""
    if not isinstance(subject, CostModel):
        return checked_curve(subject)
    if given := [name for name, value in curve_options.items() if value is not None]:
        raise Error(f"{given[0]} needs a curve; a cost model has its own prices and no systems")
    return subject


def scalar_bits(bits: int | None, subject: Subject) -> int:
    if isinstance(subject, Curve):
        return checked_bits(bits, subject)
    if bits is None:
        raise Error("a cost model does not say how long the scalars are; give bits")
    return require_integer("bits", bits, minimum=1, maximum=MAX_SCALAR_BITS)


def subject_label(subject: Subject) -> str:
    if not isinstance(subject, Curve):
        return "A cost model"
    return subject.name or curve_title(type(subject).__name__, subject.field.bits)
