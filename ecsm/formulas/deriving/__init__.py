"""Formulas from nothing but a shape's group law and the equations of its coordinates.

A *law* gives each variable of the result as a polynomial in the operands' variables. At sample
points the condition "X3/Z3 is the x of the result" is linear in the polynomials' coefficients.

1. `laws` tries each degree in turn, on one random curve over a small field. The laws of that degree
   are the kernel of a matrix, and a walk over the kernel's bases finds the sparse ones.
2. It solves again for the monomials of each sparse law, on many curves, and interpolates. That
   gives the coefficients as integer polynomials in those of the shape.
   With samples from many curves at once, the same gives laws that lack some coefficients.
   At a higher degree, it looks for short fractions for x and y, and joins them.
   With two denominators, as in x = X/Z, y = Y/T, `homogeneous` rewrites the affine laws.
3. `programs` turns a law into straight-line code, by factoring and by Horner's rule in random
   orders, and keeps the cheapest.
4. `composed` adds the chord or tangent on the shape's model, which needs no search. `factored`
   clears its denominators.
5. `choice` takes the cheapest code that agrees with the group law on large curves, or the one that
   fails least on toy curves. `formula` joins these steps.

All draws are seeded, so one question always gets one answer.
"""
