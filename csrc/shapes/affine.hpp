#pragma once
#include "field/arithmetic.hpp"

namespace ecsm {

// A point of a plane curve. A formula that gives one fails by inverting zero.
template <class F>
struct Affine {
  static constexpr const char *name = "affine", *coordinates = "x y";
  F x, y;
};

// To coordinates (X, Y, Z), at Z = 1.
template <template <class> class Point, class Curve, FieldElement F>
Point<F> at_scale_one(const Curve& E, const Affine<F>& P) {
  return {P.x, P.y, E.one};
}

// 2ab by a squaring, where the squares of a and b are known.
template <FieldElement F>
F twice_product(const F& a, const F& b, const F& aa, const F& bb) {
  return square(a + b) - aa - bb;
}

}  // namespace ecsm
