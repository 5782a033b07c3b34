// What all kernels share. A result is a sum of terms 2^position * (an entry of a table), and a
// shape says how to fill a table and how to add up the terms.
#pragma once
#include "field/arithmetic.hpp"
#include "kernels/buckets.hpp"
#include "kernels/kernel.hpp"
#include "shapes/affine.hpp"
#include "support/interrupt.hpp"

namespace ecsm {

// A field of odd characteristic whose operations are calls, for the code around a kernel's loop.
template <Arithmetic Field>
struct Called : Field {
  using Element = typename Field::Element;
  using Field::Field;

  [[gnu::noinline]] Element add(const Element& a, const Element& b) const {
    return Field::add(a, b);
  }
  [[gnu::noinline]] Element subtract(const Element& a, const Element& b) const {
    return Field::subtract(a, b);
  }
  Element multiply(const Element& a, const Element& b) const { return this->called_multiply(a, b); }
  Element square(const Element& a) const { return this->called_square(a); }
};

// The form of such a field for a kernel's loop.
template <Arithmetic Field>
using Inlined = std::conditional_t<Field::is_inline, Field, Called<Field>>;

// The loops run on HotField, and all else on ColdField. One of the two derives from the other.
template <Arithmetic ColdField, Arithmetic HotField, class Addend>
class FieldKernel : public Kernel {
 public:
  void multiply(std::span<Job> jobs) const override {
    InterruptPoll poll;
    for (std::size_t first = 0; first < jobs.size(); first += batch) {
      const auto part = jobs.subspan(first, std::min(batch, jobs.size() - first));
      Fraction points[batch];
      Cold products[batch], product = one();  // of the denominators before each point
      for (std::size_t i = 0; i < part.size(); ++i) {
        const bool succeeded = multiple(part[i], points[i], poll);
        part[i].identity = succeeded && points[i].is_identity;
        part[i].done = succeeded && !is_zero(points[i].denominator);
        products[i] = product;
        if (part[i].done) product = product * points[i].denominator;
      }
      Cold rest = cold(invert(product.value));
      for (std::size_t i = part.size(); i-- > 0;) {
        if (!part[i].done) continue;
        write(points[i], rest * products[i], part[i].point);
        rest = rest * points[i].denominator;
      }
    }
  }

  void add(const Word* P, const Word* Q, bool subtracts, Outcome& total) const final {
    Addend table[4];  // -P, P, -Q, Q
    fill_pair(P, table);
    fill_pair(Q, table + 2);
    const Term terms[] = {{0, 1}, {0, subtracts ? 3 : 5}};
    Fraction result;
    InterruptPoll poll;
    if (table_sum(terms, table + 1, result, poll)) finish(result, total);
  }

  std::unique_ptr<Comb> comb(const Word* point, std::size_t bits, int width) const final {
    auto comb = std::make_unique<Rows>(bits, width);
    comb->entries.resize(comb->rows << width);
    Word base[2 * ColdField::words];
    std::copy_n(point, 2 * words, base);
    for (std::size_t row = 0; row < comb->rows; ++row) {
      if (!fill_row(base, std::span(comb->entries).subspan(row << width, 1 << width))) {
        return nullptr;
      }
      Job next{{base}, {{Word{1} << width}}};
      multiply({&next, 1});
      if (!next.done) return nullptr;
    }
    return comb;
  }

  [[gnu::noinline]] typename ColdField::Element invert(const typename ColdField::Element& a) const {
    return field_.invert(a);
  }

 protected:
  using Element = typename ColdField::Element;
  using Cold = Bound<ColdField>;
  using Hot = Bound<HotField>;

  // Without a comb, k is recoded as a NAF of this width.
  static constexpr int width = 5, entries = 1 << (width - 1);

  // A result in the caller's coordinates, before its division.
  struct Fraction {
    Cold x, y, denominator;
    bool is_identity;
  };

  explicit FieldKernel(const auto&... definition)
      : Kernel(ColdField::words), field_(definition...), one_(encode(Natural{1})) {}

  // These three are false if the formulas fail.
  virtual bool window_sum(const Summands& summands, Fraction& result,
                          InterruptPoll& poll) const = 0;
  virtual bool table_sum(std::span<const Term> terms, const Addend* middle, Fraction& result,
                         InterruptPoll& poll) const = 0;
  // A row holds ..., -3P, -P, P, 3P, ...; so an odd digit d is at middle[d >> 1].
  virtual bool fill_row(const Word* point, std::span<Addend> row) const = 0;
  // The row -P, P.
  virtual void fill_pair(const Word* point, Addend* row) const = 0;

  // For a kernel whose addends are affine. `negate` takes and gives an Addend.
  void sum_by_buckets(const AffineAdder& adder, auto negate, std::span<const Scalar> scalars,
                      const Addend* points, Outcome& total, std::size_t threads) const {
    const BitSums sums = bucket_sums(adder, scalars, reinterpret_cast<const Word*>(points),
                                     sizeof(Addend) / sizeof(Word), threads);
    std::vector<Addend> table(sums.points.size());
    std::vector<Term> terms;
    for (std::size_t i = 0; i < table.size(); ++i) {
      const auto [xy, negative] = sums.points[i];
      if (!xy) continue;
      const Addend& P = *reinterpret_cast<const Addend*>(xy);
      table[i] = negative ? negate(P) : P;
      terms.push_back({std::uint32_t(i / sums.per_bit), std::int32_t(2 * i + 1)});
    }
    Fraction result;
    InterruptPoll poll;
    if (table_sum(terms, table.data(), result, poll)) finish(result, total);
  }

  // False if the formulas fail.
  bool sum_by_windows(const Summands& summands, Outcome& total) const {
    Fraction result;
    InterruptPoll poll;
    if (!window_sum(summands, result, poll)) return false;
    finish(result, total);
    return true;
  }

  [[gnu::noinline]] void finish(const Fraction& result, Outcome& total) const {
    total.identity = result.is_identity;
    total.done = !is_zero(result.denominator);
    if (total.done) write(result, cold(invert(result.denominator.value)), total.point);
  }

  [[gnu::noinline]] void write(const Fraction& P, const Cold& reciprocal, Word* point) const {
    field_.decode((P.x * reciprocal).value, point);
    field_.decode((P.y * reciprocal).value, point + words);
  }

  [[gnu::noinline]] Affine<Cold> read(const Word* point) const {
    return {cold(field_.encode(point)), cold(field_.encode(point + words))};
  }

  [[gnu::noinline]] Element encode(const Natural& n) const {
    return field_.encode(to_limbs<ColdField::words>(n).data());
  }
  Cold conjugate(const Element& a) const { return cold(field_.conjugate(a)); }
  Cold one() const { return cold(one_); }
  Cold cold(const Element& a) const { return {&field_, a}; }
  ECSM_INLINE Hot hot(const Element& a) const { return {&field_, a}; }
  ECSM_INLINE bool is_zero(const auto& a) const { return field_.is_zero(a.value); }

 private:
  struct Rows : Comb {
    using Comb::Comb;
    std::vector<Addend> entries;
  };

  bool multiple(const Job& job, Fraction& result, InterruptPoll& poll) const {
    if (!job.comb || !job.comb->covers(job.k)) {
      return window_sum({{&job.k, 1}, job.point}, result, poll);
    }
    const Rows& comb = static_cast<const Rows&>(*job.comb);
    const Addend* const middle = &comb.entries[1 << (comb.width - 1)];
    const std::vector<Term> terms = comb.terms(job.k);
    // A comb is larger than the CPU's nearer caches.
    for (const Term& term : terms) prefetch(middle + (term.digit >> 1));
    return table_sum(terms, middle, result, poll);
  }

  std::conditional_t<std::derived_from<HotField, ColdField>, HotField, ColdField> field_;
  Element one_;
};

}  // namespace ecsm
