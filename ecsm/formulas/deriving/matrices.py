"""Linear algebra on NumPy arrays, over one small field of each characteristic."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ecsm.algebra.fields.base import Field, arithmetic_of
from ecsm.algebra.fields.binary import BinaryField
from ecsm.algebra.fields.prime import PrimeField

Array: TypeAlias = NDArray[np.int64]

_PRIME = 2147483587  # a product of two elements fits 63 bits
_POLYNOMIAL = 1 << 17 | 0b1001  # 2^17 - 1 is prime, so t generates the field
_LARGEST_DENOMINATOR = 1 << 14


class ArrayField(ABC):
    """The operations of `field`, on each element of an array."""

    field: Field

    @abstractmethod
    def multiply(self, a: Array, b: Array | int) -> Array: ...

    @abstractmethod
    def subtract(self, a: Array, b: Array) -> Array: ...

    @abstractmethod
    def row_sums(self, matrix: Array) -> Array: ...

    @abstractmethod
    def integers(self, vector: Array) -> list[int]:
        """The smallest integers that are a multiple of this vector."""

    def divide(self, a: Array, divisor: int) -> Array:
        return self.multiply(a, arithmetic_of(self.field).invert(int(divisor)))

    def negate(self, a: Array) -> Array:
        return self.subtract(np.zeros_like(a), a)

    def monomials(self, values: Array, exponents: Sequence[Sequence[int]]) -> Array:
        """A column for each monomial, from a column for each variable."""
        products = np.ones((len(values), len(exponents)), np.int64)
        for column, wanted in zip(values.T, np.array(exponents, np.int64).T, strict=True):
            powers = [np.ones_like(column)]
            for _ in range(wanted.max()):
                powers.append(self.multiply(powers[-1], column))
            products = self.multiply(products, np.array(powers)[wanted].T)
        return products

    def pivot(self, matrix: Array, row: int, column: int) -> None:
        """Leave a 1 at this place, and zeros in the rest of its column."""
        unit = self.divide(matrix[row], matrix[row, column])
        others = np.flatnonzero(matrix[:, column])
        multiples = self.multiply(matrix[others, column, None], unit[None, :])
        matrix[others] = self.subtract(matrix[others], multiples)
        matrix[row] = unit

    def eliminate(self, matrix: Array) -> list[int]:
        """Bring it to reduced echelon form. Gives the columns that depend on no earlier ones."""
        pivots: list[int] = []
        for column in range(matrix.shape[1]):
            row = len(pivots)
            if len(below := np.flatnonzero(matrix[row:, column])):
                matrix[[row, row + below[0]]] = matrix[[row + below[0], row]]
                self.pivot(matrix[:, column:], row, 0)
                pivots.append(column)
        return pivots

    def kernel(self, matrix: Array) -> Array:
        """A basis, in rows, of the vectors that the matrix takes to zero. It is overwritten."""
        pivots, width = self.eliminate(matrix), matrix.shape[1]
        free = sorted(set(range(width)) - set(pivots))
        basis = np.zeros((len(free), width), np.int64)
        basis[range(len(free)), free] = 1
        basis[:, pivots] = self.negate(matrix[: len(pivots), free]).T
        return basis

    def sparse_supports(self, basis: Array, steps: int, *, ties: bool) -> list[tuple[int, ...]]:
        """Where some sparse vectors of a space are not zero: one of this basis, then the sparsest.

        Only those count whose last entry is not zero, and that entry is left out. A step makes
        another basis, in which the sparsest such vector is likely to have lost a term. With `ties`,
        all that are the sparsest of a basis count, and not only the first.
        """
        rng, found = Random(0), dict[tuple[int, ...], int]()
        for _ in range(steps if len(basis) > 1 else 1):
            rows = basis[basis[:, -1] != 0, :-1]
            sizes = np.count_nonzero(rows, axis=1)
            sparsest = [tuple(map(int, np.flatnonzero(row))) for row in rows[sizes == sizes.min()]]
            found.update(
                (support, len(support)) for support in (sparsest if ties else sparsest[:1])
            )
            column = rng.choice(sparsest[0])
            self.pivot(basis, rng.choice(np.flatnonzero(basis[:, column]).tolist()), column)
        first, *others = found
        return [first, *sorted(others, key=found.__getitem__)]


class _Odd(ArrayField):
    field = PrimeField(_PRIME)

    def multiply(self, a: Array, b: Array | int) -> Array:
        return a * b % _PRIME

    def subtract(self, a: Array, b: Array) -> Array:
        return (a - b) % _PRIME

    def row_sums(self, matrix: Array) -> Array:
        return np.asarray(matrix.sum(axis=1) % _PRIME)

    def integers(self, vector: Array) -> list[int]:
        """Some entry is a small integer, and it is likely to be the first or the last."""
        entries = vector[vector != 0]
        factors = np.arange(1, _LARGEST_DENOMINATOR, dtype=np.int64)[:, None]
        factors = np.vstack([self.divide(factors, entry) for entry in entries[[0, -1]]])
        sizes = abs(self._signed(factors * entries[:: len(entries) // 16 + 1])).max(axis=1)
        return list(map(int, self._signed(vector * factors[sizes.argmin()])))

    @staticmethod
    def _signed(a: Array) -> Array:
        return (a + _PRIME // 2) % _PRIME - _PRIME // 2


class _Binary(ArrayField):
    """By tables of logarithms. That of zero is so large that its sums lead to more zeros."""

    def __init__(self) -> None:
        self.field = BinaryField(_POLYNOMIAL)
        powers, units = [1], self.field.size - 1
        for _ in range(units - 1):
            powers.append(min(powers[-1] << 1, powers[-1] << 1 ^ _POLYNOMIAL))
        self._powers = np.array(powers * 2 + [0] * (2 * units + 1), np.int64)
        self._logarithms = np.full(units + 1, 2 * units, np.int64)
        self._logarithms[powers] = range(units)

    def multiply(self, a: Array, b: Array | int) -> Array:
        return self._powers[self._logarithms[a] + self._logarithms[b]]

    def subtract(self, a: Array, b: Array) -> Array:
        return a ^ b

    def row_sums(self, matrix: Array) -> Array:
        return np.asarray(np.bitwise_xor.reduce(matrix, axis=1))

    def integers(self, vector: Array) -> list[int]:
        return list(map(int, vector != 0))


@cache
def array_field(is_binary: bool) -> ArrayField:
    return _Binary() if is_binary else _Odd()
