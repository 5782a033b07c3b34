// The kernels of curves over prime fields and their quadratic extensions.
#pragma once
#include <optional>

#include "kernels/endomorphism.hpp"
#include "kernels/kernel.hpp"

namespace ecsm {

// The caller's (x, y) is (scale x + shift, scale y) on y^2 = x^3 + ax + b.
struct WeierstrassSpec {
  Natural modulus, scale, shift, a;
  // Two parts of a scalar multiply P and omega(P); four, P, psi(P) and omega of those two.
  std::optional<Endomorphism> endomorphism = {};
  Natural beta = {};                // omega(x, y) = (beta x, y)
  std::array<Natural, 2> psi = {};  // psi(x, y) is these times the conjugates of x and y
};

// The caller's (x, y) is (scale x, y) on ax^2 + y^2 = 1 + dx^2y^2, for a = 1 or -1. If the caller's
// curve is a Montgomery curve, it is (scale x / y, (x - 1) / (x + 1)).
struct EdwardsSpec {
  Natural modulus, scale;
  bool a_is_one, is_montgomery;
  std::shared_ptr<Kernel> montgomery_kernel;  // of the caller's curve, or of its Montgomery form
};

// Null where the form is not compiled for the field.
std::shared_ptr<Kernel> prime_kernel(const WeierstrassSpec& spec, bool tuned);
std::shared_ptr<Kernel> prime_kernel(const EdwardsSpec& spec, bool tuned);
std::shared_ptr<Kernel> quadratic_kernel(const WeierstrassSpec& spec, const Natural& nonresidue,
                                         bool tuned);

namespace assembly {
std::shared_ptr<Kernel> prime_kernel(const WeierstrassSpec& spec);
std::shared_ptr<Kernel> prime_kernel(const EdwardsSpec& spec);
}  // namespace assembly

}  // namespace ecsm
