"""What the advisor chooses from: methods of every family, and the options of every system."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, count, islice, product

from ecsm import recodings as r
from ecsm.algebra.counts import Count
from ecsm.algebra.prices import Price, Prices
from ecsm.analysis.advice.combs import combs, most_kept_points
from ecsm.analysis.comparing.meters import Needs, Subject, SystemMeter
from ecsm.analysis.sampling import Systems, listed_systems, system_labels
from ecsm.chains.chain import Chain
from ecsm.curves.curve import Curve, equation_of
from ecsm.errors import Error
from ecsm.execution.choice import offered_presets
from ecsm.recodings.koblitz import MAX_DUAL_WIDTH, MAX_TAU_WIDTH
from ecsm.recodings.method import Recoder
from ecsm.shapes.preset import TABLE_SCHEMES

# With more terms, a base seldom divides them all, and only plain windows are worth their time.
_FEW_TERMS = 3
# With more terms, a table for each point is far behind the buckets.
_MANY_TERMS = 1024
# With more terms, a method for each would make too long a name.
_MAX_NAMED_TERMS = 8
# A larger table, made for one scalar, costs more than it saves.
_MOST_FRESH_POINTS = 15


def _odd(points: int) -> tuple[int, ...]:
    return tuple(range(1, 2 * points + 2, 2))


def digit_sets(points: int) -> list[tuple[int, ...]]:
    """Positive digits for a table of this size: the least odd ones, or the least prime to 6."""
    prime_to_6 = tuple(islice((n for n in count(1, 2) if n % 3), points + 1))
    others = [(1, 7)] if points == 1 else []
    return list(dict.fromkeys([_odd(points), prime_to_6, *others]))


def methods_for(
    subject: Subject, bits: int, needs: Needs, max_points: int, bases: Sequence[int]
) -> Iterator[Recoder]:
    """Each built-in method that may suit and needs no cost model. Some need too much memory."""
    if needs.regular or needs.terms <= _FEW_TERMS:
        yield from _regular(bits, max_points)
    # A sum takes a ladder for each term in turn, which gains only regularity or memory.
    if needs.terms == 1 or needs.regular or (needs.max_bytes and needs.terms <= _FEW_TERMS):
        yield r.Ladder()
    kept_points = most_kept_points(subject, bits, needs)
    if len(needs.fixed) == 1:
        yield from combs(bits, needs.terms, kept_points, regular=needs.regular)
    elif needs.fixed and not needs.regular and needs.terms <= _MAX_NAMED_TERMS:
        yield from _per_term(subject, bits, needs, max_points, kept_points)
    all_kept = kept_points if len(needs.fixed) == 1 else 0
    if not needs.regular:
        yield from heuristics(max_points, bases, needs.terms)
    if isinstance(subject, Curve):
        # Each of the two refuses a curve without its endomorphism.
        with suppress(Error):
            yield from _with_parts(subject, needs, max_points, all_kept, bases)
        with suppress(Error):
            if needs.terms <= _MANY_TERMS and not needs.regular:
                yield from _tau_nafs(subject, max(max_points, all_kept))


def _widths(max_points: int) -> range:
    """Those of the NAFs that have a table."""
    return range(3, (max_points + 1).bit_length() + 2)


def _tau_nafs(curve: Curve, max_points: int) -> list[Recoder]:
    plain = [r.TauNAF(curve, w) for w in (2, *_widths(max_points)) if w <= MAX_TAU_WIDTH]
    return [*plain, *(r.TauNAF(curve, w, True) for w in _widths(max_points) if w <= MAX_DUAL_WIDTH)]


def _per_term(
    subject: Subject, bits: int, needs: Needs, max_points: int, kept_points: int
) -> Iterator[Recoder]:
    """A large kept table for each fixed term, beside a small one for each other term."""

    def pairs(kept: Sequence[Recoder], fresh: Sequence[Recoder]) -> Iterator[Recoder]:
        for ours, others in product(kept, fresh):
            yield r.PerTerm(*(ours if is_fixed else others for is_fixed in needs.fixed))

    def windows(points: int) -> list[Recoder]:
        """Each whole window, and the fractional one that has just that many points."""
        fractional = [r.FracWNAF(2 * points + 1)] if points & (points + 1) else []
        return [r.NAF(), *map(r.WNAF, _widths(points)), *fractional]

    # With all its doublings shared, a window has fewer additions than a comb of as many points.
    wide, narrow = windows(kept_points)[1:], windows(min(max_points, _MOST_FRESH_POINTS))
    narrow += [r.FracWNAF(m) for m in (5, 9, 11, 13) if m < 2 * max_points]
    yield from pairs(wide, narrow)
    if not isinstance(subject, Curve):
        return
    with suppress(Error):
        parts = r.GLV(subject).dimension
        halved = [r.GLV(subject, method) for method in windows(min(max_points // parts, 7))]
        wide = windows(max((kept_points + 1) // parts - 1, 0))  # the images are kept too
        one_block = [r.Comb(bits, teeth, 1) for teeth in range(2, kept_points.bit_length() + 1)]
        yield from pairs([*(r.GLV(subject, method) for method in wide), *one_block], halved)
    with suppress(Error):
        yield from pairs(_tau_nafs(subject, kept_points), _tau_nafs(subject, max_points))


def _regular(bits: int, max_points: int) -> list[Recoder]:
    return [r.RegularWindow(bits, w) for w in range(2, max_points.bit_length() + 1)]


def _with_parts(
    curve: Curve, needs: Needs, max_points: int, kept_points: int, bases: Sequence[int]
) -> Iterator[Recoder]:
    """GLV stores the images of P and of each multiple, so its parts share the points."""
    plain = r.GLV(curve)
    if plain.dimension > max(max_points + 1, 2):
        plain = r.GLV(curve, maps=curve.endomorphisms[:1])
    parts, bits = plain.dimension * needs.terms, plain.part_bits
    points = max((max_points + 1) // plain.dimension - 1, 0)
    inner = _regular(bits, points) if needs.terms <= _FEW_TERMS else []
    inner += combs(bits, parts, kept_points, regular=needs.regular)
    if not needs.regular:
        inner += _for_sums(points, parts)
        if needs.terms == 1:
            inner += [r.FracWNAF(m) for m in _odd(points) if m & (m + 1)]
            inner += [r.FracWMbNAF((2, 3), m) for m in _odd(points) if 3 in bases]
    return (replace(plain, method=method) for method in inner)


def heuristics(max_points: int, bases: Sequence[int], terms: int = 1) -> list[Recoder]:
    """The methods that suit any curve and any length."""
    methods = _for_sums(max_points, terms) if terms > 1 else []
    if terms <= _FEW_TERMS:
        methods += _for_few_terms(max_points, bases)
    if terms > 1:  # on a sum, the refined form is a FracWMbNAF
        methods = [method for method in methods if not isinstance(method, r.RefinedMbNAF)]
    return list(dict.fromkeys(methods))


def _for_sums(max_points: int, terms: int) -> list[Recoder]:
    methods: list[Recoder] = [r.Pippenger(), r.BosCoster()]
    if terms <= _MANY_TERMS:
        methods += [r.NAF(), r.JSF(), *map(r.WNAF, _widths(max_points))]
    return methods


def _for_few_terms(max_points: int, bases: Sequence[int]) -> Iterator[Recoder]:
    odd_bases = [base for base in bases if base != 2]
    multibase = [(2, *c) for n in range(len(odd_bases)) for c in combinations(odd_bases, n + 1)]
    yield from (r.Binary(), r.NAF(), *map(r.MbNAF, multibase))
    yield r.WMOF(2)
    for w in _widths(max_points):
        yield from (r.WMOF(w), r.WNAF(w), r.SlidingWindowNAF(w))
    for m in _odd(max_points):
        if m & (m + 1):  # the others are whole windows
            yield r.FracWNAF(m)
        for chosen in multibase:
            if m > 1:
                yield r.FracWMbNAF(chosen, m)
            with suppress(Error):  # its paper has conditions for only some of these
                yield r.RefinedMbNAF(chosen, m)
    if 3 in bases:
        yield from (r.TernaryBinary(), r.TreeDoubleBase())
        for points in range(min(max_points, 7) + 1):
            yield from (r.GreedyDoubleBase(digits=digits) for digits in digit_sets(points))
        yield from (r.Yao(max_triplings=n) for n in range(2, max_points + 1, 2))


def _count_or_none(meter: SystemMeter, chain: Chain) -> Count | None:
    try:
        return meter.job.count(chain)
    except Error:
        return None


def meters_for(
    curve: Curve, coordinates: Systems, prices: Mapping[str, Price], needs: Needs
) -> list[SystemMeter]:
    """For the user's systems, or else for each system with each option that changes its counts."""
    given = listed_systems(coordinates)
    labels = system_labels(coordinates, ((curve, system) for system in given))
    if coordinates is None:
        pairings = (None, "best") if Prices.of(**prices).in_products["P"] < 2 else (None,)
        names = offered_presets(equation_of(curve))
        options = product(pairings, (None, *TABLE_SCHEMES), (None, True, False), names)
        systems = [curve.coordinates(n, fuse=f, table=t, paired=p) for p, t, f, n in options]
    else:
        systems = list(map(curve.coordinates, given))
    k = 3**101  # any scalar with all kinds of steps
    methods = (r.NAF(), r.WNAF(5), r.SlidingWindowNAF(4), r.FracWMbNAF((2, 3, 5, 7), 9), r.Ladder())
    chains = [method.recode(k) for method in methods]
    # Of those that count alike, the first has the plainest name.
    distinct: dict[object, SystemMeter] = {}
    for system in dict.fromkeys(systems):
        meter = SystemMeter.of(system, prices, needs, labels)
        distinct.setdefault(tuple(_count_or_none(meter, chain) for chain in chains), meter)
    return list(distinct.values())
