#if defined(__x86_64__)
#include <immintrin.h>

#include "kernels/jacobian_lanes.hpp"

namespace ecsm::ifma {

struct Multiplier {
  static ECSM_INLINE void add_low(LaneVector& t, const LaneVector& a, const LaneVector& b) {
    t = LaneVector(_mm512_madd52lo_epu64(__m512i(t), __m512i(a), __m512i(b)));
  }
  static ECSM_INLINE void add_high(LaneVector& t, const LaneVector& a, const LaneVector& b) {
    t = LaneVector(_mm512_madd52hi_epu64(__m512i(t), __m512i(a), __m512i(b)));
  }
};

LaneBatch* make_lanes(const LaneCurve& curve) { return ecsm::make_lanes<Multiplier>(curve); }

}  // namespace ecsm::ifma
#endif
