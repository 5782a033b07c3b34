"""Tables of costs, which know the prices of their rows and explain their columns."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from ecsm.algebra.prices import LETTERS, Prices
from ecsm.analysis.comparing.meters import ModelMeter, Needs, SystemMeter
from ecsm.analysis.comparing.trials import Trial
from ecsm.analysis.estimates import MARGIN_NOTE
from ecsm.analysis.labels import short_methods
from ecsm.analysis.sampling import pitfalls_note
from ecsm.text.result_table import ResultTable


class CostTable(ResultTable):
    """An `optional` column is left out if it is all zeros, as P is unless products are paired.

    prices: those of each row, or none if a cost model gave the costs.
    """

    def __init__(
        self,
        rows: Sequence[Mapping[str, Any]],
        prices: Sequence[Prices],
        needs: Needs,
        title: str,
        notes: Iterable[str],
        optional: Collection[str] = ("P",),
    ) -> None:
        columns = [n for n in rows[0] if n not in optional or any(row[n] for row in rows)]
        values = ([row[name] for name in columns] for row in rows)
        note = " ".join(filter(None, notes))
        super().__init__(columns, values, title=title, note=note, column_notes=_legend(needs))
        self.prices = tuple(prices)


class TrialTable(CostTable):
    """A row for each trial: its method, system and memory, and then its `figures`."""

    def __init__(
        self,
        trials: Sequence[Trial],
        figures: Iterable[Mapping[str, object]],
        title: str,
        remarks: Iterable[str],
        optional: Collection[str] = ("P",),
    ) -> None:
        first = trials[0].meter
        meters = [trial.meter for trial in trials if isinstance(trial.meter, SystemMeter)]
        if isinstance(first, ModelMeter):
            note = f"Cost by {first.costs}, with precomputation; "
            note += "the operations are those of the steps."
        else:
            note = prices_note({meter.label: meter.job.prices for meter in meters})
        any_shares = any(trial.shares_inversions for trial in trials)
        names, costs_note = short_methods(trial.recoding.label for trial in trials)
        rows = [
            {"method": names[trial.recoding.label], **_labels(trial, any_shares), **own}
            for trial, own in zip(trials, figures, strict=True)
        ]
        methods = {names[trial.recoding.label]: trial.recoding.method for trial in trials}
        pitfalls = pitfalls_note(methods, first.needs.terms)
        notes = [note, costs_note, pitfalls, first.needs.explanation, *remarks]
        prices = [meter.job.prices for meter in meters]
        super().__init__(rows, prices, first.needs, title, notes, optional)


def _labels(trial: Trial, with_inversions: bool) -> dict[str, object]:
    needs, row = trial.meter.needs, dict[str, object]()
    if trial.meter.system is not None:
        row["coordinates"] = trial.meter.label
    if with_inversions:
        row["inversions"] = "shared" if trial.shares_inversions else "none"
    row["points"] = trial.points
    if needs.shows_bytes:
        row["bytes"] = trial.size
    if needs.max_flash is not None:
        row["flash"] = trial.flash
    return row


def _legend(needs: Needs) -> dict[str, str]:
    held = "in use, with the kept points" if needs.max_flash is None else "in RAM"
    return {
        "points": "points: stored besides P." if needs.terms == 1 else "points: for each term.",
        "bytes": f"bytes: the most field elements {held}.",
        "flash": "flash: the kept points.",
        "cost ±": MARGIN_NOTE,
        "excess ±": MARGIN_NOTE,
        "excess": "excess: over the cheapest row, scalar by scalar.",
    }


def prices_note(prices: Mapping[str, Prices]) -> str:
    first = next(iter(prices.values()))
    in_products = all(each.M == 1 for each in prices.values())
    unit = "field multiplications" if in_products else "the unit of the prices"
    return (
        f"Cost in {unit} ({prices_text(prices, LETTERS[1:] if in_products else LETTERS)}), "
        f"with precomputation and the return to affine coordinates. {first.doubt}"
    ).rstrip()


def prices_text(prices: Mapping[str, Prices], letters: Sequence[str]) -> str:
    """The prices of each of these places: first those that all have, and then the others."""
    varying = [n for n in letters if len({getattr(each, n) for each in prices.values()}) > 1]
    places: dict[str, list[str]] = {}
    for place, own in prices.items() if varying else ():
        places.setdefault(own.text(varying), []).append(place)
    common = next(iter(prices.values())).text(n for n in letters if n not in varying)
    own_prices = (f"{text} in {', '.join(at)}" for text, at in places.items())
    return "; ".join(filter(None, [common, *own_prices]))
