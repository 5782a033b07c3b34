#pragma once
#include <array>

#include "shapes/affine.hpp"

namespace ecsm {

// (x, y) = (X/Z, Y/Z). A formula that fails, or reaches a point at infinity, gives Z = 0.
template <class F>
struct Projective {
  static constexpr const char *name = "projective", *coordinates = "X Y Z";
  F X, Y, Z;
  auto guards() const { return std::array{Z}; }
};

template <FieldElement F>
Affine<F> projective_to_affine(const Projective<F>& P) {
  const F Z_inverse = inverse(P.Z);
  return {P.X * Z_inverse, P.Y * Z_inverse};
}

}  // namespace ecsm
