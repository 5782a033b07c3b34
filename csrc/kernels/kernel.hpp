// The compiled default paths of k * P and of sums. They promise the point alone, not a count.
#pragma once
#include <functional>
#include <memory>

#include "chain/wnaf.hpp"

namespace ecsm {

// For one point P, the odd multiples of each 2^(width row) P: with them kP needs no doubling.
class Comb {
 public:
  Comb(std::size_t bits, int digit_width) : width(digit_width), rows(bits / width + 1) {}
  virtual ~Comb() = default;

  bool covers(const Scalar& k) const { return bit_length(k) <= rows * width; }

  // All at position 0. A digit of row r is raised by r 2^(width + 1).
  std::vector<Term> terms(const Scalar& k) const;

  const int width;
  const std::size_t rows;
};

// The terms of all the scalars in one list, lowest position first. A digit of the i-th scalar is
// raised by i 2^w, which points it at that scalar's row of the table.
std::vector<Term> interleaved_terms(std::span<const Scalar> scalars, int w,
                                    const std::function<std::vector<Term>(const Scalar&)>& recode);
// The same for their width-w NAFs.
std::vector<Term> interleaved_terms(std::span<const Scalar> scalars, int w);

std::size_t longest_length(std::span<const Scalar> scalars);

struct Outcome {
  Word* point;            // where the affine coordinates go
  bool done = false;      // false if the formulas failed, or the result has no affine coordinates
  bool identity = false;  // the result is known to be the identity, whether done or not
};

// One kP. `point` holds P until kP replaces it.
struct Job : Outcome {
  Scalar k;
  const Comb* comb = nullptr;  // of P, from the same kernel
};

// The products of a sum.
struct Summands {
  std::span<const Scalar> scalars;
  const Word* points;  // x and y for each scalar; none is the identity
};

class Kernel {
 public:
  // This many jobs share an inversion.
  static constexpr std::size_t batch = 32;

  explicit Kernel(std::size_t integer_words) : words(integer_words) {}
  virtual ~Kernel() = default;

  virtual void multiply(std::span<Job> jobs) const = 0;
  virtual void sum(const Summands& summands, Outcome& total, std::size_t threads) const = 0;
  // P + Q, or P - Q.
  virtual void add(const Word* P, const Word* Q, bool subtracts, Outcome& total) const = 0;

  // Null if the formulas fail on the point.
  virtual std::unique_ptr<Comb> comb(const Word* point, std::size_t bits, int width) const = 0;

  // How many results vector lanes have given so far.
  virtual std::size_t lane_results() const { return 0; }

  const std::size_t words;  // of a coordinate
};

}  // namespace ecsm
