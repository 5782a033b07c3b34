"""A grid of methods, curves and sizes over many scalars, on many workers."""

import copy
import pickle
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ecsm.algebra.counts import numbers_of
from ecsm.algebra.prices import LETTERS, PRIME_PRICES, Price, Prices, given_prices
from ecsm.analysis.comparing.cost_table import CostTable, prices_note
from ecsm.analysis.comparing.memory import stored_points
from ecsm.analysis.comparing.meters import Needs
from ecsm.analysis.labels import short_curves, short_methods, short_systems
from ecsm.analysis.sampling import (
    BLOCK,
    Labels,
    Methods,
    Progress,
    Systems,
    blocks,
    checked_bits,
    checked_curve,
    checked_samples,
    checked_seed,
    draw_block,
    labelled,
    listed,
    listed_systems,
    pitfalls_note,
    silent,
    system_labels,
)
from ecsm.analysis.sweeping import sweep_file
from ecsm.analysis.sweeping.identity import method_digest, with_weights
from ecsm.analysis.sweeping.sweep_file import File, Group, Header, Journal, Record, Results
from ecsm.analysis.sweeping.tally import Tally
from ecsm.analysis.workers import as_finished, local_processes
from ecsm.cores import core_count
from ecsm.curves.curve import Curve, job_for
from ecsm.curves.multiply import Coordinates, chain_for
from ecsm.errors import Error, require_integer
from ecsm.execution.job import Job
from ecsm.recodings.fixed_points import Fixed, checked_fixed, on_fixed_points
from ecsm.recodings.method import Recoder
from ecsm.text.result_table import ResultTable

MAX_JOBS = 1024
_STATISTICS = ("points", *LETTERS, "cost", "cost ±")
# A method such as Optimal, named without the cost model that it took from the sweep's prices.
_SEARCHES_AT_THE_PRICES = re.compile(r"^(?!.*CostModel\().*(optimal|optimizedstart)", re.I)
_OWN_CHOICES = "The formulas, and a search's chains, are those of the sweep's own prices."


class _Task(NamedTuple):
    """All that a worker needs for any block of one group."""

    group: int
    method: Recoder
    digest: str | None
    jobs: list[Job]
    bits: int
    samples: int
    seed: int

    def run(self, block: int) -> Record:
        counts, points, fixed = [], 0, checked_fixed(self.jobs[0].fixed, 1)
        recoder = on_fixed_points(self.method, fixed)
        for k in draw_block(self.bits, self.samples, self.seed, block):
            chain = chain_for(k, recoder)  # one at a time, since a long one is large
            counts.append([job.count(chain) for job in self.jobs])
            points = max(points, stored_points(self.method, [chain], fixed))
        tallies = tuple(map(Tally.of, zip(*counts, strict=True)))
        return Record(self.group, block, points, tallies, self.digest)


def _packed(task: _Task) -> bytes:
    """The task, with the code of a class from a notebook or script, which no worker can import."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(task))
    except (pickle.PicklingError, TypeError) as error:
        raise Error(f"{task.method!r} cannot go to a worker ({error}); use jobs=1") from None


_unpacked = lru_cache(maxsize=8)(pickle.loads)


def _run_packed(task: bytes, block: int) -> Record:
    record: Record = _unpacked(task).run(block)
    return record


def _places(curves: Sequence[Curve], coordinates: Systems) -> list[tuple[Curve, Coordinates]]:
    """Each curve with each of the systems that it has. Every one of either must find a partner."""
    names = listed_systems(coordinates)
    places, refusals = [], []
    for curve in curves:
        for name in names:
            try:
                curve.coordinates(name)
                places.append((curve, name))
            except Error as error:
                refusals.append((curve, name, error))
    for curve, name, refusal in refusals:
        if all(curve != c for c, _ in places) or all(name != n for _, n in places):
            raise Error(f"{curve}: {refusal}")
    return places


def _plan(
    methods: dict[str, Recoder],
    places: list[tuple[Curve, Coordinates]],
    sizes: list[int | None],
    samples: int,
    seed: int,
    prices: Mapping[str, Price],
    fixed: Fixed,
) -> Iterator[tuple[Group, _Task]]:
    """Curves whose scalars have one length share a group, so that each is recoded once."""
    by_length: dict[int, list[tuple[Curve, Coordinates]]] = {}
    for size in sizes:
        for curve, name in places:
            by_length.setdefault(checked_bits(size, curve), []).append((curve, name))
    # Before any method runs, since one may keep a cache or a counter.
    digests = {label: method_digest(method) for label, method in methods.items()}
    pairs = ((bits, *pair) for bits in by_length for pair in methods.items())
    for number, (bits, label, method) in enumerate(pairs):
        chain = chain_for(draw_block(bits, 1, seed, 0)[0], on_fixed_points(method, fixed))
        settled = (
            job_for(*place, prices, fixed=bool(fixed)).settled(chain) for place in by_length[bits]
        )
        by_cell = {(job.named.equation, job.coordinates): job for job in settled}
        jobs = list(by_cell.values())
        cells = tuple((str(equation), system) for equation, system in by_cell)
        probe = tuple(numbers_of(job.count(chain)) for job in jobs)
        digest = with_weights(digests[label], [job.system.weights for job in jobs])
        task = _Task(number, method, digest, jobs, bits, samples, seed)
        yield Group(label, bits, cells, probe, tuple(job.prices for job in jobs)), task


def _block_check(
    plan: Sequence[tuple[Group, _Task]], path: File, progress: Progress
) -> Callable[[Record], None]:
    """A function that refuses a stored block unless today's method gives the same."""

    @cache
    def spare(number: int) -> _Task:
        """The task with a copy of the method, as a worker has: a check leaves no trace in it."""
        task = plan[number][1]
        with suppress(TypeError, pickle.PicklingError):
            return task._replace(method=copy.deepcopy(task.method))
        return task

    def check(stored: Record) -> None:
        group, task = plan[stored.group]
        if stored.digest is not None and stored.digest == task.digest:
            return
        progress(f"{group.method} may have changed: checking its block {stored.block}")
        if spare(task.group).run(stored.block) != stored._replace(digest=task.digest):
            raise Error(
                f"{path} holds another sweep: {group.method} now gives other counts; "
                "resume it with the prices, parameters and code that it had"
            )

    return check


def _statistics(points: int, tally: Tally, prices: Prices) -> dict[str, Any]:
    if not tally.size:
        return dict.fromkeys(_STATISTICS)
    cost = tally.cost(prices)
    values = [points, *tally.means, cost.mean, cost.printed_margin]
    return dict(zip(_STATISTICS, values, strict=True))


def _table(
    results: Results, given: Mapping[str, Price], labels: Labels, remark: str = ""
) -> CostTable:
    """The counts, valued at these prices where they are given, and else at the sweep's own."""
    header = results.header
    by_curve: dict[str, list[tuple[dict[str, Any], Prices]]] = {}
    is_revalued = False
    curves = short_curves(curve for group in header.groups for curve, _ in group.cells)
    systems = short_systems(name for group in header.groups for _, name in group.cells)
    methods, costs_note = short_methods(group.method for group in header.groups)
    for group, points, tallies in zip(header.groups, results.points, results.tallies, strict=True):
        for i, ((curve, system), tally) in enumerate(zip(group.cells, tallies, strict=True)):
            own = group.prices[i] if group.prices else PRIME_PRICES
            prices, method = own.updated(**given), methods[group.method]
            if prices.in_products != own.in_products:
                is_revalued = True
                if _SEARCHES_AT_THE_PRICES.search(group.method):
                    method += f" for {own}" if group.prices else " for the sweep's prices"
            row = {"curve": curves[curve], "bits": group.bits, "method": method}
            label = labels.get((curve, system), systems[system])
            values = {"coordinates": label, "samples": tally.size}
            values |= _statistics(points, tally, prices)
            by_curve.setdefault(curve, []).append((row | values, prices))
    rows = [row for of_curve in by_curve.values() for row in of_curve]
    if not rows:
        raise Error("the sweep has no rows")
    needs = Needs(fixed=checked_fixed(header.fixed, 1))
    keeps_only_combs = header.fixed and not header.groups[0].prices
    notes = [
        prices_note({f"{row['curve']} {row['coordinates']}": prices for row, prices in rows}),
        costs_note,
        remark,
        "A comb's precomputation is left out." if keeps_only_combs else needs.explanation,
        _OWN_CHOICES if is_revalued or not header.groups[0].prices else "",
    ]
    is_complete = all(row["samples"] == header.samples for row, _ in rows)
    kind = "Sweep" if is_complete else "Unfinished sweep"
    title = f"{kind} of {header.samples} scalars for each row, seed {header.seed}"
    return CostTable([row for row, _ in rows], [prices for _, prices in rows], needs, title, notes)


def sweep(
    methods: Methods,
    curves: Curve | str | Iterable[Curve | str],
    *,
    bits: int | Iterable[int] | None = None,
    coordinates: Systems = None,
    fixed: bool = False,
    samples: int = 1000,
    seed: int = 1,
    path: File | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
    M: Price = None,
    S: Price = None,
    I: Price = None,
    D: Price = None,
    A: Price = None,
    P: Price = None,
    progress: Progress = silent,
) -> ResultTable:
    """`compare` for each curve and each size in `bits`, spread over workers.

    The work goes to `executor`, or else to `jobs` local processes (by default, one for each core).
    The result depends on the seed alone. Each of `coordinates` serves the curves that have it.
    With `path`, blocks are stored as they finish, and the same call again resumes the sweep.

    >>> from ecsm.recodings import NAF
    >>> table = sweep([NAF()], ["P-256", "secp256k1"], bits=[64, 128], samples=10, jobs=1)
    >>> table["curve"], table["bits"]
    (['P-256', 'P-256', 'secp256k1', 'secp256k1'], [64, 128, 64, 128])
    """
    prices = given_prices(M=M, S=S, I=I, D=D, A=A, P=P)
    samples, seed = checked_samples(samples), checked_seed(seed)
    if executor is not None and jobs is not None:
        raise Error("give either an executor or a number of jobs, not both")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")
    jobs = (
        core_count() if jobs is None else require_integer("jobs", jobs, minimum=1, maximum=MAX_JOBS)
    )
    places = _places([checked_curve(curve) for curve in listed("curves", curves)], coordinates)
    flags, sizes = checked_fixed(fixed, 1), listed("sizes", bits)
    named = labelled(methods)
    plan = list(_plan(named, places, sizes, samples, seed, prices, flags))
    results = Results(Header(seed, samples, BLOCK, tuple(group for group, _ in plan), bool(flags)))
    total = len(plan) * len(blocks(samples))

    def report() -> None:
        progress(f"{len(results.done)} of {total} blocks")

    with ExitStack() as stack:
        journal = None
        if path is not None:
            check = _block_check(plan, path, progress)
            journal = stack.enter_context(closing(Journal(path, results, check)))
        # Block by block, so that an unfinished sweep has something for every row.
        pending = (
            (task, block)
            for block in blocks(samples)
            for _, task in plan
            if (task.group, block) not in results.done
        )
        jobs = min(jobs, total - len(results.done))
        if executor is None and jobs <= 1:
            records = (task.run(block) for task, block in pending)
        else:
            packed = [_packed(task) for _, task in plan]
            calls = ((packed[task.group], block) for task, block in pending)
            pool = executor or stack.enter_context(local_processes(jobs))
            # Our own pool is killed instead, which loky cannot do once a call is cancelled.
            records = as_finished(pool, _run_packed, calls, report, cancel=pool is executor)
        for record in stack.enter_context(closing(records)):
            if journal:
                journal.append(record.line())
            results.add(record)
            report()
    shown, _ = short_methods(named)
    pitfalls = pitfalls_note({shown[n]: m for n, m in named.items()}, terms=1)
    return _table(results, {}, system_labels(coordinates, places), pitfalls)


def read_sweep(
    path: File,
    *,
    M: Price = None,
    S: Price = None,
    I: Price = None,
    D: Price = None,
    A: Price = None,
    P: Price = None,
) -> ResultTable:
    """The table of a stored sweep, finished or not, at its own prices or at these.

    Other prices value the same counts, with the formulas and the chains that the sweep chose.

    >>> import tempfile
    >>> from ecsm.recodings import NAF
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     table = sweep([NAF()], "P-256", samples=10, path=f"{folder}/naf.jsonl")
    ...     read_sweep(f"{folder}/naf.jsonl", I=20)[0]["cost"] < table[0]["cost"]
    True
    """
    return _table(sweep_file.read(path), given_prices(M=M, S=S, I=I, D=D, A=A, P=P), {})
