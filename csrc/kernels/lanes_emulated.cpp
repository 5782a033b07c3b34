// The two IFMA instructions in plain C++, so that the lanes are tested on every CPU.
#include "kernels/jacobian_lanes.hpp"

namespace ecsm::emulated {

struct Multiplier {
  static void add_low(LaneVector& t, const LaneVector& a, const LaneVector& b) { add(t, a, b, 0); }
  static void add_high(LaneVector& t, const LaneVector& a, const LaneVector& b) {
    add(t, a, b, 52);
  }

  [[gnu::noinline]] static void add(LaneVector& t, const LaneVector& a, const LaneVector& b,
                                    int shift) {
    constexpr Word low = (Word{1} << 52) - 1;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      t[lane] += std::int64_t(Wide{Word(a[lane]) & low} * (Word(b[lane]) & low) >> shift & low);
    }
  }
};

LaneBatch* make_lanes(const LaneCurve& curve) { return ecsm::make_lanes<Multiplier>(curve); }

}  // namespace ecsm::emulated
