"""What may be special about a point, in the words of a verdict."""

from collections.abc import Iterable
from enum import IntEnum, auto
from math import gcd
from typing import NamedTuple, TypeAlias

from ecsm.formulas.claim import Combination, spelled

HIGHEST_ORDER = 16  # that a trait names
HIGHEST_PLAIN_ORDER = 4


class Plainness(IntEnum):
    """Of two conditions that describe the same failures, a verdict takes the one listed first."""

    identity = auto()
    at_infinity = auto()
    low_order = auto()
    zero_coordinate = auto()
    named_points = auto()  # before a rare order, which such a point has by chance on a toy curve
    rare_order = auto()
    order_of_a_multiple = auto()  # "P has order 4" is plainer than "2P has order 2"
    coincidence = auto()
    one_point = auto()


class Trait(NamedTuple):
    """`words` has a gap for the point's name. `order` is 0 unless the trait is an order."""

    words: str
    plainness: Plainness
    order: int = 0


Condition: TypeAlias = tuple[Combination, Trait]  # mP + nQ has the trait

IDENTITY = Trait("{} is the identity", Plainness.identity, 1)
AT_INFINITY = Trait("{} is at infinity", Plainness.at_infinity)


def of_order(order: int) -> Trait:
    plainness = Plainness.low_order if order <= HIGHEST_PLAIN_ORDER else Plainness.rare_order
    return IDENTITY if order == 1 else Trait(f"{{}} has order {order}", plainness, order)


def with_zero(coordinate: str) -> Trait:
    return Trait(f"{coordinate}({{}}) = 0", Plainness.zero_coordinate)


def the_point(name: str, plainness: Plainness = Plainness.named_points) -> Trait:
    return Trait(f"{{}} = {name}", plainness)


def both_signs(combination: Combination) -> list[Combination]:
    m, n = combination
    return [(m, n), (m, -n)] if m and n else [combination]


def in_words(trait: Trait, combination: Combination) -> str:
    m, n = combination
    if trait == IDENTITY and m and n:
        return f"{spelled((m, 0))} = {'-' if n > 0 else ''}{spelled((0, abs(n)))}"
    return trait.words.format(spelled(combination))


def implies_order(suspected: Iterable[Condition], n: int) -> bool:
    """Whether the points of order n meet one of these: kP then has the order n / gcd(n, k)."""
    return any(n // gcd(n, *point) == trait.order for point, trait in suspected)


def coinciding(coordinate: str, sign: int) -> str:
    return f"{coordinate}(P) = {'-' * (sign < 0)}{coordinate}(Q)"


def except_perhaps(words: str, others: Iterable[str]) -> str:
    """The formula fails where the words hold, but may be right where one of the others does too."""
    listed = " or ".join(others)
    return f"{words}, except perhaps where {listed}" if listed else words
