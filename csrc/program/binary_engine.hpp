#pragma once
#include <string>

#include "program/engine.hpp"

#if defined(__x86_64__) || (defined(__aarch64__) && defined(__AARCH64EL__))
#define ECSM_HAS_CLMUL 1
#endif

namespace ecsm {

// Throws Error unless the polynomial has a constant term and a degree from 2 to 1024.
void validate_binary_polynomial(std::span<const Word> polynomial);

// If the polynomial is reducible, only inversions are wrong.
std::shared_ptr<Engine> binary_engine(std::span<const Word> polynomial, bool tuned);

// As that, with the products of split::multiplier(split).
std::shared_ptr<Engine> split_engine(std::span<const Word> polynomial, const std::string& split);

namespace clmul {
std::shared_ptr<Engine> binary_engine(std::span<const Word> polynomial);
}

}  // namespace ecsm
