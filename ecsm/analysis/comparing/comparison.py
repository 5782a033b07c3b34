"""Methods side by side, on the same scalars."""

from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsIndex

from ecsm.algebra.prices import Price, given_prices
from ecsm.analysis.comparing import buckets
from ecsm.analysis.comparing.cost_table import TrialTable
from ecsm.analysis.comparing.meters import (
    Meter,
    ModelMeter,
    Needs,
    Subject,
    SystemMeter,
    checked_subject,
    scalar_bits,
    subject_label,
)
from ecsm.analysis.comparing.trials import Recoding, Trial, nothing_kept_note, skipped_note
from ecsm.analysis.estimates import Estimate
from ecsm.analysis.sampling import (
    Methods,
    Progress,
    Sample,
    Systems,
    checked_samples,
    checked_seed,
    labelled,
    listed_systems,
    recoded,
    silent,
    system_labels,
)
from ecsm.chains.chain import Chain
from ecsm.chains.cost_model import CostModel
from ecsm.chains.entries import MAX_INPUTS
from ecsm.curves.multiply import system_for
from ecsm.errors import Error, as_integer
from ecsm.recodings.method import Recoder

MAX_COMPARED = 10**5
_DEFAULT_SAMPLES, _DEFAULT_SCALARS = 200, 800
_SCALARS_PER_REPORT = 50
# The chains of about this many bits of scalars are held at once.
_HELD_BITS = 1 << 20


class Comparison(TrialTable):
    """What `compare` gives: a `ResultTable` that also keeps the cost of every scalar.

    prices: those of each row, or none if a cost model gave the costs.

    >>> import ecsm
    >>> costs = ecsm.CostModel({2: 7}, add=12)
    >>> table = ecsm.compare(ecsm.recodings.Binary(), costs, scalars=[4, 5])
    >>> table["cost"], table.costs(0)
    ([20.0], [14.0, 26.0])
    """

    def __init__(self, trials: Sequence[Trial], title: str, remark: str = "") -> None:
        ran = [trial for trial in trials if not trial.obstacle]
        if not ran:
            raise Error(f"there is nothing to compare. {skipped_note(trials)}")
        self._costs = [trial.costs for trial in ran]
        cheapest = min(ran, key=lambda trial: trial.cost)
        remarks = [remark, nothing_kept_note(ran), skipped_note(trials)]
        figures = (_figures(trial, cheapest) for trial in ran)
        super().__init__(ran, figures, title, remarks)

    def costs(self, row: int) -> list[float]:
        """The cost of each scalar in one row."""
        return list(self._costs[row])


def _figures(trial: Trial, cheapest: Trial) -> dict[str, object]:
    row = dict[str, object](trial.means)
    costs = [reading.cost for reading in trial.readings]
    excess = [cost - least.cost for cost, least in zip(costs, cheapest.readings, strict=True)]
    for name, values in (("cost", costs), ("excess", excess)):
        row[name] = float(sum(values) / len(values))
        if not trial.is_closed_form:
            row[f"{name} ±"] = Estimate.of(values).printed_margin
    return row


def compare(
    methods: Methods,
    curve: Subject | str,
    *,
    coordinates: Systems = None,
    terms: int = 1,
    fixed: bool | Sequence[bool] = False,
    regular: bool = False,
    max_bytes: int | None = None,
    max_flash: int | None = None,
    shared_inversions: bool = False,
    bits: int | None = None,
    samples: int | None = None,
    seed: int = 1,
    scalars: Iterable[SupportsIndex] | Iterable[Sequence[SupportsIndex]] | None = None,
    M: Price = None,
    S: Price = None,
    I: Price = None,
    D: Price = None,
    A: Price = None,
    P: Price = None,
    progress: Progress = silent,
) -> Comparison:
    """A table of the mean operations and cost of each method, in one or several systems.

    `methods` and `coordinates` are lists, or dicts that name them. All get the same `samples`
    scalars of exactly `bits` bits (by default 200, as long as the curve's order), or else your own
    `scalars`. M to P are prices. They choose the formulas, and each cost is that of `ecsm.count` at
    those prices.
    A `CostModel` may stand for the curve. A row that cannot run is skipped, with a note.

    terms: each sample is a sum aP + bQ + ... of this many terms.
    fixed: for all terms or for each, whether the point is fixed: its table is then not charged.
    shared_inversions: `Pippenger` fills its buckets by affine additions that share inversions.
        With this, or with more than 65,536 terms, its mean cost comes from a closed form.
    regular: skip a row unless it runs the same list of formulas on every sample.
    max_bytes: skip a row whose precomputed points and working field elements need more.
    max_flash: a fixed point's table counts against this many bytes, if it fits them.

    >>> from ecsm.recodings import NAF, WNAF
    >>> table = compare([NAF(), WNAF(w=5)], "P-256", samples=50)
    >>> table["points"], table[1]["excess"], table[0]["excess"] > table[0]["excess ±"]
    ([0, 7], 0.0, True)
    """
    named, needs = labelled(methods), Needs.checked(terms, fixed, regular, max_bytes, max_flash)
    terms = needs.terms
    given = {"M": M, "S": S, "I": I, "D": D, "A": A, "P": P}
    subject = checked_subject(curve, {"coordinates": coordinates, **given})
    prices, systems = given_prices(**given), listed_systems(coordinates)
    places = [] if isinstance(subject, CostModel) else [(subject, system) for system in systems]
    labels = system_labels(coordinates, places)  # a wrong name is refused here, before the work

    def meters_for(bits: int, chain: Chain | None = None) -> list[Meter]:
        if isinstance(subject, CostModel):
            return [ModelMeter(subject, bits, needs)]
        settled = (
            subject.coordinates(name) if chain is None else system_for(subject, name, chain)
            for name in systems
        )
        return [SystemMeter.of(system, prices, needs, labels) for system in dict.fromkeys(settled)]

    if shared_inversions or terms > MAX_INPUTS:
        if scalars is not None:
            raise Error("a closed form gives the mean of all sums, and takes no scalars")
        bits = scalar_bits(bits, subject)
        summed = _in_closed_form(named, meters_for(bits), bits, shared_inversions)
        title = f"{subject_label(subject)}: {buckets.label(terms, bits)}"
        return Comparison(summed, title, buckets.SHARED_NOTE if shared_inversions else "")
    if scalars is None:
        bits = scalar_bits(bits, subject)
        sample = Sample(bits, _checked_samples(samples, terms), checked_seed(seed), terms)
        sums, title = sample.held(), str(sample)
    elif bits is not None:
        raise Error("give either bits or scalars, not both")
    else:
        sums = _given_sums(scalars, terms)
        bits = max(k.bit_length() for ks in sums for k in ks)
        noun = "scalar" if terms == 1 else "sum"
        title = f"1 given {noun}" if len(sums) == 1 else f"{len(sums)} given {noun}s"

    held = max(1, _HELD_BITS // (max(bits, 1) * terms))
    stride = max(1, min(held, _SCALARS_PER_REPORT // terms))
    trials: list[Trial] = []
    for label, method in named.items():
        recoding, own = Recoding(label, method, needs.fixed), list[Trial]()
        for done in range(0, len(sums), stride):
            progress(f"{label}: {done} of {len(sums)} samples")
            recoding.extend(sums[: done + stride])
            if len(recoding.chains) >= held or done + stride >= len(sums):
                if not own:
                    # A chain with steps decides the default system, as in `multiply`.
                    longest = max(recoding.chains, key=len)
                    chain = longest or recoded(recoding.method, max(sums, key=any))
                    own = [Trial(recoding, meter) for meter in meters_for(bits, chain)]
                for trial in own:
                    if not trial.obstacle:
                        trial.update(len(sums))
                recoding.forget()
        trials += own
    return Comparison(trials, f"{subject_label(subject)}: means over {title}")


def _in_closed_form(
    methods: Mapping[str, Recoder], meters: Sequence[Meter], bits: int, shared: bool
) -> list[Trial]:
    return [
        buckets.bucket_trial(None if label == str(method) else label, method, meter, bits, shared)
        for label, method in methods.items()
        for meter in meters
    ]


def _checked_samples(samples: int | None, terms: int) -> int:
    if samples is None:
        return max(2, min(_DEFAULT_SAMPLES, _DEFAULT_SCALARS // terms))
    if as_integer("samples", samples) > MAX_COMPARED:
        raise Error(f"compare takes at most {MAX_COMPARED} samples; a sweep takes more")
    return checked_samples(samples, MAX_COMPARED)


def _given_sums(scalars: Iterable[object], terms: int) -> list[tuple[int, ...]]:
    sums = []
    for item in scalars:
        ks = item if terms > 1 and isinstance(item, Iterable) else (item,)
        sums.append(tuple(as_integer("a scalar", k) for k in ks))
        if len(sums[-1]) != terms:
            raise Error(f"each sum needs {terms} scalars, but one has {len(sums[-1])}")
    if not sums:
        raise Error("there are no scalars")
    return sums
