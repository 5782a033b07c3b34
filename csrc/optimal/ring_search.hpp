// The cheapest chain for an Eisenstein or a Gaussian integer. ecsm/recodings/optimal/rings.py
// describes it.
#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace ecsm::ring_search {

// u + v x, where x^2 - trace x + 1 = 0.
struct Element {
  std::int64_t u, v;
};

// A multiplication by one base, alone and with an addition.
struct StepPrices {
  std::int32_t alone, adding;
};

// A division by a base moves this far in the table of quotients. What it divides by may differ by a
// unit from column to column, so `values` has one for each phase.
struct Base {
  int rows, columns;
  std::vector<Element> values;
  StepPrices prices;
};

struct Digit {
  Element value;
  std::int32_t surcharge;         // on the price of adding it
  std::vector<StepPrices> first;  // of each base, in a chain that starts from this digit
};

// accumulator = bases[base] * accumulator + digits[digit]. The digit -1 is none.
struct Step {
  int base, digit;
};

struct Solution {
  std::int64_t price;
  int leading;  // the digit that the chain starts from
  std::vector<Step> steps;
};

// A table of quotients of k, rounded down. Row j ends with the column `last_columns[j]`. A quotient
// is half of the one `phases` columns before it, so only the first `phases` of each row are given.
// Each of their coordinates has `bytes` bytes, in two's complement with the lowest first.
struct Quotients {
  std::span<const std::uint8_t> coordinates;
  std::size_t bytes;
  int phases;
  std::vector<int> last_columns;
};

// Nothing if no chain costs less than 32000. The digits are closed under the ring's units, none is
// 0, and k is none of them. A step costs at most 750, and so does a surcharge.
std::optional<Solution> cheapest(int trace, const Quotients& k, std::span<const Base> bases,
                                 std::span<const Digit> digits);

}  // namespace ecsm::ring_search
