#include "program/binary_engine.hpp"

#include "field/binary_modulus.hpp"
#include "field/carryless_portable.hpp"
#include "field/cpu.hpp"
#include "program/binary_engines.hpp"
#include "support/error.hpp"

namespace ecsm {

void validate_binary_polynomial(std::span<const Word> polynomial) {
  const int degree = degree_of(polynomial);
  if (degree < 2 || degree > int(64 * max_field_words) || polynomial[0] % 2 == 0) {
    throw Error("the polynomial must have a constant term and a degree from 2 to 1024");
  }
}

std::shared_ptr<Engine> binary_engine(std::span<const Word> polynomial,
                                      [[maybe_unused]] bool tuned) {
  validate_binary_polynomial(polynomial);
#if defined(ECSM_HAS_CLMUL)
  if (tuned && cpu_features().carryless) return clmul::binary_engine(polynomial);
#endif
  return smallest_binary_engine<portable::Carryless>(polynomial, "portable");
}

}  // namespace ecsm
