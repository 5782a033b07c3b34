"""Seeded scalars, and the checks and labels of what the analyses run on them."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from ecsm.analysis.labels import short_systems
from ecsm.chains.chain import MAX_SCALAR_BITS, Chain
from ecsm.curves.coordinate_system import CoordinateSystem
from ecsm.curves.curve import Curve
from ecsm.curves.multiply import Coordinates, chain_for_sum, method_or_default
from ecsm.curves.named import curve as named_curve
from ecsm.errors import Error, require_integer
from ecsm.recodings.joint import JointMethod
from ecsm.recodings.method import Recoder, checked_chain
from ecsm.recodings.optimal.method import Optimal

Methods: TypeAlias = Recoder | Iterable[Recoder] | Mapping[str, Recoder]
Systems: TypeAlias = Coordinates | Iterable[Coordinates] | Mapping[str, Coordinates]
# What to call each system, by the full names of its curve and of itself.
Labels: TypeAlias = Mapping[tuple[str, str], str]
Progress: TypeAlias = Callable[[str], None]

# Each block of scalars has its own generator, so that any worker can draw any block.
BLOCK = 200
# Of all the scalars of a sample that is held in memory.
_MAX_HELD_BITS = 1 << 30


def silent(message: str) -> None:
    """The progress of a caller who asked for none."""


def draw_block(bits: int, samples: int, seed: int, block: int) -> list[int]:
    """One block of the sample. Its scalars are uniform among those of exactly `bits` bits."""
    rng = random.Random(f"ecsm {seed:x} {bits} {block}")
    size = min(BLOCK, samples - block * BLOCK)
    return [1 << (bits - 1) | rng.getrandbits(bits - 1) for _ in range(size)]


def blocks(samples: int) -> range:
    return range(-(-samples // BLOCK))


def draw(bits: int, samples: int, seed: int) -> list[int]:
    """The whole sample. A larger one starts with the same scalars."""
    return [k for block in blocks(samples) for k in draw_block(bits, samples, seed, block)]


class Sample(NamedTuple):
    """`size` sums of `terms` products, with scalars of exactly `bits` bits."""

    bits: int
    size: int
    seed: int
    terms: int = 1

    def sums(self) -> Iterator[tuple[int, ...]]:
        """The scalars of `draw`, taken `terms` at a time."""
        bits, total, seed = self.bits, self.size * self.terms, self.seed
        scalars = (k for block in blocks(total) for k in draw_block(bits, total, seed, block))
        return (tuple(islice(scalars, self.terms)) for _ in range(self.size))

    def held(self) -> list[tuple[int, ...]]:
        """All of its sums at once."""
        if self.bits * self.size * self.terms > _MAX_HELD_BITS:
            raise Error(
                f"{self.size * self.terms} scalars of {self.bits} bits are too many to hold: they "
                "may have 2^30 bits in all; take fewer samples, or run a sweep"
            )
        return list(self.sums())

    def __str__(self) -> str:
        things = "scalars" if self.terms == 1 else f"sums of {self.terms} terms, with scalars"
        return f"{self.size} {things} of {self.bits} bits, seed {self.seed}"


def recoded(method: Recoder, scalars: Sequence[int]) -> Chain:
    """The chain for one product, or for a sum of several."""
    return (
        checked_chain(method, scalars[0]) if len(scalars) == 1 else chain_for_sum(scalars, method)
    )


def checked_curve(curve: Curve | str) -> Curve:
    if not isinstance(curve, Curve | str):
        raise TypeError(f"expected a curve or its name, not {type(curve).__name__}")
    return named_curve(curve) if isinstance(curve, str) else curve


def checked_bits(bits: object, curve: Curve) -> int:
    """The length of the scalars: by default that of the generator's order, or of the field."""
    if bits is None:
        return curve.field.bits if curve.order is None else curve.order.bit_length()
    return require_integer("bits", bits, minimum=1, maximum=MAX_SCALAR_BITS)


def checked_samples(samples: object, most: int = 10**8) -> int:
    return require_integer("samples", samples, minimum=2, maximum=most)


def checked_seed(seed: object) -> int:
    return require_integer("seed", seed, minimum=-(2**256), maximum=2**256)


def listed(name: str, value: Any) -> list[Any]:
    """One value or several, as a list without repeats."""
    if isinstance(value, str | CoordinateSystem) or not isinstance(value, Iterable):
        return [value]
    values: list[Any] = []
    for item in value:
        if item not in values:
            values.append(item)
    if not values:
        raise Error(f"there are no {name}")
    return values


def listed_systems(coordinates: Systems) -> list[Coordinates]:
    given = coordinates.values() if isinstance(coordinates, Mapping) else coordinates
    return listed("coordinate systems", given)


def system_labels(coordinates: Systems, places: Iterable[tuple[Curve, Coordinates]]) -> Labels:
    """A mapping's keys are the labels. Those that name one system share a row, as "A = B"."""
    keys = coordinates.items() if isinstance(coordinates, Mapping) else ()
    given: dict[tuple[str, str], list[str]] = {}
    for curve, choice in places:
        system = curve.coordinates(choice)
        own = given.setdefault((str(system.curve), str(system)), [])
        own += [str(key) for key, named in keys if named == choice]
    short = short_systems(name for _, name in given)
    return {place: " = ".join(own) or short[place[1]] for place, own in given.items()}


def method_label(method: Recoder) -> str:
    """A name that is the same in every run, as the default repr is not."""
    kind: Any = type(method)
    has_text = kind.__repr__ is not object.__repr__ or kind.__str__ is not object.__str__
    return str(method) if has_text else str(kind.__name__)


def pitfalls_note(methods: Mapping[str, Recoder], terms: int) -> str:
    """A warning for each method that is unlikely to be counted as the user meant."""
    notes = []
    for label, method in methods.items():
        if isinstance(method, JointMethod) and terms < method.terms:
            notes.append(f"{label} is made for sums of {method.terms} terms; ask for that many.")
        if isinstance(method, Optimal) and all(isinstance(d, int) and d > 0 for d in method.digits):
            notes.append(f"{label} has no negative digit; list both signs to allow both.")
    return " ".join(notes)


def labelled(methods: Methods) -> dict[str, Recoder]:
    """The methods by their labels: the keys of a mapping, or else their own names."""
    if isinstance(methods, Mapping):
        pairs = [(str(name), methods[name]) for name in listed("methods", methods)]
    else:
        pairs = [(method_label(method), method) for method in listed("methods", methods)]
    result: dict[str, Recoder] = {}
    for name, method in pairs:
        if name in result:
            raise Error(f"two methods are called {name}; name them in a dict")
        result[name] = method_or_default(method)
    return result
