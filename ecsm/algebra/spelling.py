"""FLINT's polynomials as a paper writes them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ecsm.algebra.function_fields import MultiPolynomial, factorization, polynomial_ring, signed


class Spelling(NamedTuple):
    """The names of the unknowns: first the variables, and then the constants."""

    variables: Sequence[str]
    constants: Sequence[str]

    def quotient(self, top: MultiPolynomial, bottom: MultiPolynomial) -> str:
        if int(bottom.leading_coefficient()) < 0:
            top, bottom = -top, -bottom
        above, below = self._factored(top), self._factored(bottom)
        if bottom.is_one():
            return above
        return f"{as_factor(above)}/{f'({below})' if ' ' in _outside_brackets(below) else below}"

    def equation(self, f: MultiPolynomial, characteristic: int) -> str:
        """f = 0, with its first term on the left."""
        ring = polynomial_ring(len(f.degrees()), 0)
        sign = 1 if int(f.leading_coefficient()) > 0 else -1
        first, *rest = f.terms()
        left, right = (
            ring.from_dict({m: signed(n * int(c), characteristic) for m, c in terms})
            for terms, n in (([first], sign), (rest, -sign))
        )
        return f"{self.expanded(left)} = {self.expanded(right)}"

    def _factored(self, f: MultiPolynomial) -> str:
        content, factors = factorization(f)
        if not factors or (len(factors) == 1 and factors[0][1] == 1 and content in (1, -1)):
            return self.expanded(f)
        powers = (as_factor(self.expanded(g)) + (f"^{e}" if e > 1 else "") for g, e in factors)
        number = {1: "", -1: "-"}.get(content, f"{content} ")
        return number + " ".join(sorted(powers, key=lambda power: (power[0] == "(", power)))

    def expanded(self, f: MultiPolynomial) -> str:
        """FLINT calls the unknowns v0, v1, and so on. In each term the constants go first."""
        names = [*self.variables, *self.constants]

        def term(match: re.Match[str]) -> str:
            powers = re.findall(r"v([0-9]+)(\^[0-9]+)?", match[0])
            powers.sort(key=lambda power: int(power[0]) < len(self.variables))
            return " ".join(names[int(number)] + exponent for number, exponent in powers)

        return re.sub(r"v[v0-9^*]+", term, str(f)).replace("*", " ")


def _outside_brackets(text: str) -> str:
    return re.sub(r"\([^()]*\)", "()", text)


def as_factor(text: str) -> str:
    """In brackets, if it is a sum."""
    return f"({text})" if re.search(" [-+] ", _outside_brackets(text)) else text
