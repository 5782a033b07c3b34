// kP and sums on y^2 + xy = x^3 + ax^2 + b. One product runs on the ladder, which needs no table.
// Sums, combs and the tau-adic NAF of a Koblitz curve run in Lopez-Dahab coordinates.
#pragma once
#include "field/binary_modulus.hpp"
#include "kernels/binary.hpp"
#include "kernels/field_kernel.hpp"
#include "kernels/shared_inversion.hpp"
#include "kernels/tau_naf.hpp"
#include "shapes/binary_weierstrass.hpp"

namespace ecsm {

// The binary formulas mark products that share a factor. A CPU gains nothing from that.
template <class Field>
ECSM_INLINE std::array<Bound<Field>, 2> multiply_pair(const Bound<Field>& a, const Bound<Field>& b,
                                                      const Bound<Field>& c) {
  return {a * b, a * c};
}

}  // namespace ecsm

namespace ecsm::binary_weierstrass {

// FastField is Field, or derives from it.
template <Arithmetic Field, Arithmetic FastField = Field>
class BinaryKernel final : public FieldKernel<Field, FastField, Affine<typename Field::Element>>,
                           AffineAdder {
  using Addend = Affine<typename Field::Element>;
  using Base = FieldKernel<Field, FastField, Addend>;
  using Base::cold, Base::hot, Base::is_zero, Base::one, Base::width, Base::entries, Base::words;
  using typename Base::Element, typename Base::Fraction, typename Base::Cold, typename Base::Hot;
  using Point = LopezDahab<Cold>;

  // Shorter scalars do not repay a table and its inversion, and are recoded as plain NAFs.
  static constexpr std::size_t fewest_bits_for_table = 80;

 public:
  explicit BinaryKernel(const BinarySpec& spec)
      : Base(spec.polynomial),
        root_of_b_(this->encode(spec.root_of_b)),
        curve_{one(), cold(this->encode(spec.a)), square(cold(root_of_b_))},
        kind_(spec.a.empty() ? A::zero : (spec.a == Natural{1} ? A::one : A::any)),
        b_is_one_(spec.root_of_b == Natural{1}),
        frobenius_(spec.frobenius),
        degree_(degree_of(spec.polynomial)) {}

  void multiply(std::span<Job> jobs) const override {
    const auto has_table = [&](const Job& job) {
      return (job.comb && job.comb->covers(job.k)) || suits_tau({&job.k, 1});
    };
    for (auto first = jobs.begin(); first != jobs.end();) {
      const auto end = std::find_if_not(first, jobs.end(), has_table);
      Base::multiply({first, end});
      first = std::find_if(end, jobs.end(), has_table);
    }
    InterruptPoll poll;
    for (Job& job : jobs) {
      if (!job.done && !job.identity) job.done = run_ladder(job, poll);
    }
  }

  // Buckets serve every point, so they also take over where a window's formulas fail.
  void sum(const Summands& summands, Outcome& total, std::size_t threads) const override {
    constexpr std::size_t fewest_for_buckets = 32;
    const std::size_t n = summands.scalars.size();
    if (n < fewest_for_buckets && this->sum_by_windows(summands, total)) return;
    std::vector<Addend> points(n);
    for (std::size_t i = 0; i < n; ++i)
      points[i] = unbind(this->read(summands.points + 2 * words * i));
    this->sum_by_buckets(*this, negated, summands.scalars, points.data(), total, threads);
  }

  // The affine law, in the pieces that add_sharing_inversion asks for.
  static Affine<Cold> negate(const Affine<Cold>& P) { return negate_affine(P); }
  RiseAndRun<Element> tangent(const Addend& P) const {
    return {(square(cold(P.x)) + cold(P.y)).value, P.x};
  }
  Affine<Cold> third_point(const Affine<Cold>& P, const Cold& x, const Cold& slope) const {
    return follow(P, chord(curve_, P, x, slope));
  }

 private:
  void add_all(std::span<const Addition> additions, Word* sums) const override {
    add_sharing_inversion(*this, one(), additions, sums);
  }

  // A tau-adic NAF is as long as the degree, however short the scalar.
  bool suits_tau(std::span<const Scalar> scalars) const {
    if (!frobenius_) return false;
    const std::size_t bits = longest_length(scalars);
    return 4 * bits > 3 * degree_ && bits <= 64 * frobenius_->words;
  }
  int mu() const { return kind_ == A::zero ? -1 : 1; }

  bool window_sum(const Summands& summands, Fraction& result, InterruptPoll& poll) const override {
    const std::size_t n = summands.scalars.size(), half = entries / 2;
    const bool by_tau = suits_tau(summands.scalars);
    if (!by_tau && longest_length(summands.scalars) < fewest_bits_for_table) {
      std::vector<Addend> pairs(2 * n);
      for (std::size_t i = 0; i < n; ++i) fill_pair(summands.points + 2 * words * i, &pairs[2 * i]);
      return table_sum(interleaved_terms(summands.scalars, 2), &pairs[1], result, poll);
    }
    std::vector<Point> multiples(n * half);
    for (std::size_t i = 0; i < n; ++i) {
      const Affine<Cold> P = this->read(summands.points + 2 * words * i);
      const std::span row = std::span(multiples).subspan(i * half, half);
      by_tau ? tau_multiples(P, row) : odd_multiples(P, row);
    }
    std::vector<Addend> table(n * entries);
    if (!normalize(multiples, half, table.data())) return false;
    const auto recode = [&](const Scalar& k) {
      if (!by_tau) return wnaf_terms(k, width);
      Scalar parts[2];
      frobenius_->split(k, parts);
      return tau_naf_terms(parts[0], std::move(parts[1]), mu(), width_five);
    };
    result = add_up(interleaved_terms(summands.scalars, width, recode), &table[half], by_tau, poll);
    return true;
  }

  bool table_sum(std::span<const Term> terms, const Addend* middle, Fraction& result,
                 InterruptPoll& poll) const override {
    result = add_up(terms, middle, false, poll);
    return true;
  }

  bool fill_row(const Word* point, std::span<Addend> row) const override {
    std::vector<Point> multiples(row.size() / 2);
    odd_multiples(this->read(point), multiples);
    return normalize(multiples, multiples.size(), row.data());
  }

  void fill_pair(const Word* point, Addend* row) const override {
    row[1] = unbind(this->read(point));
    row[0] = negated(row[1]);
  }

  // (2i + 1)P is the double of iP, plus P. So the even multiples below the middle are kept too.
  void odd_multiples(const Affine<Cold>& P, std::span<Point> odd) const {
    std::vector<Point> even(odd.size());
    odd[0] = at_scale_one<LopezDahab>(curve_, P);
    for (std::size_t i = 1; i < odd.size(); ++i) {
      even[i] = doubled(i % 2 == 1 ? odd[i / 2] : even[i / 2]);
      odd[i] = added(even[i], unbind(P));
    }
  }

  // alpha_1 P, alpha_3 P, ..., alpha_15 P.
  void tau_multiples(const Affine<Cold>& P, std::span<Point> row) const {
    row[0] = at_scale_one<LopezDahab>(curve_, P);
    for (const auto [digit, power, source, addend] : tau_rules) {
      Point Q = row[std::abs(source) / 2];
      apply_tau(Q, power);
      if (source * (power % 2 == 1 ? mu() : 1) < 0) Q = negate_weighted(Q);
      row[digit / 2] = added(Q, unbind(addend < 0 ? negate_affine(P) : P));
    }
  }

  // Makes a row of both signs from each `half` of the points. False if one is the identity.
  bool normalize(std::span<const Point> points, std::size_t half, Addend* rows) const {
    std::vector<Cold> earlier(points.size());
    Cold product = one();
    for (std::size_t i = 0; i < points.size(); ++i) {
      earlier[i] = product, product = product * points[i].Z;
    }
    if (is_zero(product)) return false;
    Cold rest = cold(this->invert(product.value));
    for (std::size_t i = points.size(); i-- > 0;) {
      const Cold reciprocal = rest * earlier[i];
      rest = rest * points[i].Z;
      const Addend P = unbind({points[i].X * reciprocal, points[i].Y * square(reciprocal)});
      Addend* const middle = rows + (i / half * 2 + 1) * half;
      middle[i % half] = P, *(middle - 1 - i % half) = negated(P);
    }
    return true;
  }

  // A position is a power of 2, or else of tau.
  Fraction add_up(std::span<const Term> terms, const Addend* middle, bool by_tau,
                  InterruptPoll& poll) const {
    Point Q{one(), one(), cold({})};
    for (std::size_t i = terms.size(); i-- > 0;) {
      const Addend& addend = middle[terms[i].digit >> 1];
      if (is_zero(Q.Z)) {
        Q = {cold(addend.x), cold(addend.y), one()};
      } else {
        const Point sum = added(Q, addend);
        const bool are_equal = is_zero(sum.Z) && is_zero(sum.X);
        Q = are_equal ? doubled(Q) : sum;
      }
      const std::uint32_t gap = terms[i].position - (i > 0 ? terms[i - 1].position : 0);
      if (by_tau) {
        apply_tau(Q, gap);
      } else {
        for (std::uint32_t j = 0; j < gap; ++j, poll.tick()) Q = doubled(Q);
      }
    }
    return {Q.X * Q.Z, Q.Y, square(Q.Z), is_zero(Q.Z)};
  }

  static Addend unbind(const Affine<Cold>& P) { return {P.x.value, P.y.value}; }
  static Addend negated(const Addend& P) { return {P.x, P.x ^ P.y}; }

  [[gnu::noinline]] Point doubled(const Point& P) const {
    if (kind_ == A::zero) return double_lopez_dahab<A::zero>(curve_, P);
    if (kind_ == A::one) return double_lopez_dahab<A::one>(curve_, P);
    return double_lopez_dahab<A::any>(curve_, P);
  }

  [[gnu::noinline]] Point added(const Point& P, const Addend& addend) const {
    if (kind_ == A::zero) return added_inline(P, addend);
    const Affine<Cold> Q{cold(addend.x), cold(addend.y)};
    if (kind_ == A::one) return add_mixed_lopez_dahab<A::one>(curve_, P, Q);
    return add_mixed_lopez_dahab<A::any>(curve_, P, Q);
  }

  // For a = 0, as on most Koblitz curves, where the additions are most of the work.
  [[gnu::noinline, gnu::flatten]] Point added_inline(const Point& P, const Addend& Q) const {
    const LopezDahab<Hot> start{hot(P.X.value), hot(P.Y.value), hot(P.Z.value)};
    const auto [X, Y, Z] =
        add_mixed_lopez_dahab<A::zero>({}, start, Affine<Hot>{hot(Q.x), hot(Q.y)});
    return {cold(X.value), cold(Y.value), cold(Z.value)};
  }

  [[gnu::noinline, gnu::flatten]] void apply_tau(Point& P, std::uint32_t times) const {
    LopezDahab<Hot> Q{hot(P.X.value), hot(P.Y.value), hot(P.Z.value)};
    while (times-- > 0) Q = {square(Q.X), square(Q.Y), square(Q.Z)};
    P.X.value = Q.X.value, P.Y.value = Q.Y.value, P.Z.value = Q.Z.value;
  }

  struct Rung {
    Element X, Z;
  };

  // Doubles the first, and adds it to the second.
  [[gnu::noinline, gnu::flatten]] void climb(Rung& first, Rung& second, const Element& x) const {
    const auto doubled_X = [&](const Hot& XX, const Hot& ZZ) {
      return square(XX + (b_is_one_ ? ZZ : hot(root_of_b_) * ZZ));
    };
    const Rungs<Hot> before{hot(first.X), hot(first.Z), hot(second.X), hot(second.Z)};
    const Rungs<Hot> R = ladder_step_by(before, hot(x), doubled_X);
    first = {R.X1.value, R.Z1.value}, second = {R.X2.value, R.Z2.value};
  }

  bool run_ladder(Job& job, InterruptPoll& poll) const {
    if (job.k.magnitude.empty()) return false;
    Affine<Cold> P = this->read(job.point);
    if (job.k.negative) P = negate_affine(P);
    const Rungs<Cold> start = ladder_enter(curve_, P);
    // The bit picks the rungs by index: a branch on it could not be predicted.
    Rung rungs[] = {{start.X1.value, start.Z1.value}, {start.X2.value, start.Z2.value}};
    for (std::size_t i = bit_length(job.k) - 1; i-- > 0; poll.tick()) {
      const bool bit = job.k.magnitude[i / 64] >> i % 64 & 1;
      climb(rungs[bit], rungs[!bit], P.x.value);
    }
    const Rungs<Cold> R{cold(rungs[0].X), cold(rungs[0].Z), cold(rungs[1].X), cold(rungs[1].Z)};
    job.identity = is_zero(R.Z1);
    if (job.identity || is_zero(R.Z2) || is_zero(P.x)) return false;
    const auto [x, y] = ladder_leave(R, P);
    this->write({x, y, one(), false}, one(), job.point);
    return true;
  }

  Element root_of_b_;
  Curve<Cold> curve_;
  A kind_;
  bool b_is_one_;
  std::optional<Endomorphism> frobenius_;
  std::size_t degree_;
};

}  // namespace ecsm::binary_weierstrass
