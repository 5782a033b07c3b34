// kP on lanes. All must take the same steps, so k is recoded in fixed windows of odd digits.
// The IFMA file compiles this: it must emit no inline function that other files share.
#pragma once
#include "field/vector_field.hpp"
#include "kernels/co_z_table.hpp"
#include "kernels/lanes.hpp"
#include "shapes/weierstrass_halved.hpp"

namespace ecsm {

template <class Field>
class JacobianLanes final : public LaneBatch {
  using Element = typename Field::Element;
  using F = Bound<Field>;
  using Point = weierstrass::Jacobian<F>;
  static constexpr int width = 5, entries = 1 << width;

 public:
  explicit JacobianLanes(const LaneCurve& curve)
      : field_(curve.modulus),
        one_{&field_, field_.encode(curve.one)},
        a_{&field_, field_.encode(curve.a)},
        scale_{&field_, field_.encode(curve.scale)},
        shift_{&field_, field_.encode(curve.shift)} {}

  void multiply(std::span<Job> jobs, std::size_t words) const override {
    const Scalar* scalars[lane_count];
    Word *xs[lane_count], *ys[lane_count];
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      const Job& job = jobs[lane % jobs.size()];
      scalars[lane] = &job.k, xs[lane] = job.point, ys[lane] = job.point + words;
    }
    const F x{&field_, field_.encode_lanes(xs)}, y{&field_, field_.encode_lanes(ys)};
    const Point Q = multiple(scalars, {scale_ * x + shift_, scale_ * y});

    const unsigned failed = field_.zero_lanes(Q.Z.value);  // Z = 0 persists
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      if (lane < jobs.size() && !(failed >> lane & 1)) {
        jobs[lane].done = true;
      } else {
        xs[lane] = ys[lane] = nullptr;
      }
    }
    const F ZZZ = square(Q.Z) * Q.Z, factor = inverse(scale_ * ZZZ);
    field_.decode_lanes(((Q.X * Q.Z - shift_ * ZZZ) * factor).value, xs);
    field_.decode_lanes((Q.Y * factor).value, ys);
  }

 private:
  Point multiple(const Scalar* const* scalars, const Affine<F>& P) const {
    weierstrass::CoZ<F> multiples[entries / 2];
    Affine<Element> table[entries];
    weierstrass::odd_multiples<F>({one_, a_, {}}, P, multiples);
    weierstrass::put_on_one_z<F>(multiples, one_, table + entries / 2);
    const F table_Z = multiples[entries / 2 - 1].Z, a = a_ * square(square(table_Z));
    const auto gather = [&](auto digit_of) {
      Affine<F> addend{one_, one_};
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const Affine<Element>& entry = table[entries / 2 + (digit_of(*scalars[lane]) >> 1)];
        addend.x.value.set_lane(lane, entry.x, lane), addend.y.value.set_lane(lane, entry.y, lane);
      }
      return addend;
    };

    std::size_t digits = 1;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      while (digits * width < bit_length(*scalars[lane])) ++digits;
    }
    Point Q{};
    for (std::size_t i = digits; i-- > 0;) {
      const auto addend = gather([&](const Scalar& k) { return odd_digit(k, width, i, digits); });
      Q = i + 1 == digits ? Point{addend.x, addend.y, one_} : add_mixed_lean(shifted(Q, a), addend);
    }
    const Point corrected = add_mixed_lean(Q, gather(odd_correction));
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      if (odd_correction(*scalars[lane]) == 0) continue;
      for (const auto coordinate : {&Point::X, &Point::Y, &Point::Z}) {
        (Q.*coordinate).value.set_lane(lane, (corrected.*coordinate).value, lane);
      }
    }
    return {Q.X, Q.Y, Q.Z * table_Z};
  }

  // 2^width P.
  static Point shifted(Point P, const F& a) {
    F W = a * square(square(P.Z));
    for (int left = width;;) {
      const auto [twice, growth] = weierstrass::double_halved<weierstrass::A::any>(P, W);
      if (--left == 0) return twice;
      P = twice, W = W * growth;
    }
  }

  Field field_;
  F one_, a_, scale_, shift_;
};

template <class Multiplier, std::size_t L, std::size_t... Larger>
LaneBatch* smallest_lanes(const LaneCurve& curve) {
  if (curve.bits + 2 <= 52 * L) return new JacobianLanes<VectorField<Multiplier, L>>(curve);
  if constexpr (sizeof...(Larger) > 0) return smallest_lanes<Multiplier, Larger...>(curve);
  return nullptr;
}

template <class Multiplier>
LaneBatch* make_lanes(const LaneCurve& curve) {
  return smallest_lanes<Multiplier, 5, 8, 11>(curve);
}

}  // namespace ecsm
