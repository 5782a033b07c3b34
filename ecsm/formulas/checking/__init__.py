"""Proves that a formula is the group law, and finds the inputs on which it fails.

A formula is a program on field elements, and claims to compute, say, P + Q. The claim is an
identity between rational functions of the curve's coefficients, the points and their scales. It
may hold, and still leave inputs on which the formula gives 0/0. `judgement` takes three steps.

1. `random_points` runs the formula on large curves, which `sample_curves` draws where the
   `assumptions` hold. That is quick, tells which operation was meant, and gives a wrong formula its
   counterexample. `near_misses` then looks for an assumption that would make it right.
2. `proof` runs it on the `generic` curve, whose coefficients and points are unknowns. Where that
   passes its budget, `error_bound` says how rarely a wrong formula passes step 1.
3. `denominators` factors what it divides by, and `exceptions` runs it at those zeros: on
   `toy_curves`, or on `chosen_cases` of the one curve that the claim is for. `conditions` describes
   the failures by `traits`, with the names that `infinity` and `point_sets` give to points.

Each run on points is a `trial`, and `limits` gives variables to those at infinity. `certificate`
states step 2 for another tool. `builtin` gives a claim to a formula of the core that works on a
state.
"""
