// Batches on a Weierstrass curve, eight points in step.
#pragma once
#include "kernels/prime.hpp"

namespace ecsm {

class LaneBatch {
 public:
  virtual ~LaneBatch();

  // At most eight jobs, whose coordinates have `words` words. One whose formulas fail is left as
  // it was.
  virtual void multiply(std::span<Job> jobs, std::size_t words) const = 0;
};

// A curve's constants, each padded to max_field_words words.
struct LaneCurve {
  std::span<const Word> modulus;
  std::size_t bits;
  const Word *one, *a, *scale, *shift;
};

// The caller owns the result, which is null if the field is too large.
namespace ifma {
LaneBatch* make_lanes(const LaneCurve& curve);
}
namespace emulated {
LaneBatch* make_lanes(const LaneCurve& curve);
}

// `kernel`, with its batches run on the lanes that `make` gives.
std::shared_ptr<Kernel> with_lanes(std::shared_ptr<Kernel> kernel, const WeierstrassSpec& spec,
                                   LaneBatch* (*make)(const LaneCurve&));

}  // namespace ecsm
