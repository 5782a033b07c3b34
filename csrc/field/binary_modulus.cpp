#include "field/binary_modulus.hpp"

namespace ecsm {
namespace {

bool bit(const Natural& a, int i) { return a[i / 64] >> i % 64 & 1; }

// to += from * x^shift. What does not fit is dropped.
void add_shifted(std::span<Word> to, std::span<const Word> from, int shift) {
  const std::size_t offset = shift / 64;
  Word carry = 0;
  for (std::size_t i = 0; i <= from.size() && offset + i < to.size(); ++i) {
    const Word word = i < from.size() ? from[i] : 0;
    to[offset + i] ^= word << shift % 64 | carry;
    carry = word >> 1 >> (63 - shift % 64);
  }
}

// `to` may be `from`.
void shift_down(std::span<Word> to, std::span<const Word> from, int shift) {
  const auto word = [&](std::size_t i) { return i < from.size() ? from[i] : 0; };
  for (std::size_t i = 0, at = shift / 64; i < to.size(); ++i, ++at) {
    to[i] = word(at) >> shift % 64 | word(at + 1) << 1 << (63 - shift % 64);
  }
}

}  // namespace

int degree_of(std::span<const Word> polynomial) { return int(bit_length(polynomial)) - 1; }

BinaryModulus::BinaryModulus(std::span<const Word> f, std::size_t N, bool has_fast_products)
    : degree(degree_of(f)),
      padding(int(64 * N) - degree),
      polynomial(N + 1),
      tail(N),
      reciprocal(N),
      gcd_scale(N + 1) {
  const int bits = int(64 * N);
  add_shifted(polynomial, f, 0);
  add_shifted(tail, f, padding);
  for (int i = 0; i < bits; ++i) {
    if (bit(tail, i)) terms.push_back(i);
  }

  const bool few = terms.size() <= 4, two_folds_suffice = 2 * terms.back() <= bits;
  if (has_fast_products && two_folds_suffice && terms.back() < 64) {
    reduction = Reduction::word;
  } else if (few && two_folds_suffice && terms.back() < 128) {
    const bool straddles = terms.size() == 2 && 0 < terms[0] && terms[0] < 64 && terms[1] > 64;
    reduction = straddles ? Reduction::trinomial : Reduction::near;
  } else {
    reduction = few && terms.back() + 64 <= bits ? Reduction::sparse : Reduction::barrett;
  }

  if (const int word = terms.back() / 64 + 1; word < degree / 64) gap = word;

  Natural remainder(2 * N);
  add_shifted(remainder, tail, bits);
  for (int i = bits - 1; i >= 0; --i) {
    if (!bit(remainder, bits + i)) continue;
    reciprocal[i / 64] |= Word{1} << i % 64;
    add_shifted(remainder, tail, i);
  }

  gcd_scale[0] = 1;
  for (int i = 0; i < 2 * degree - 1; ++i) {
    if (bit(gcd_scale, 0)) add_shifted(gcd_scale, f, 0);
    shift_down(gcd_scale, gcd_scale, 1);
  }
  gcd_scale.pop_back();
}

void BinaryModulus::reduce_sparse(Word* words) const {
  for (std::size_t i = tail.size(); i-- > 0;) {
    const Word high = words[tail.size() + i];
    for (const unsigned term : terms) {
      words[i + term / 64] ^= high << term % 64;
      words[i + term / 64 + 1] ^= high >> 1 >> (63 - term % 64);
    }
  }
}

void BinaryModulus::pad(const Word* from, Word* to) const {
  std::fill_n(to, 2 * tail.size(), 0);
  add_shifted({to, 2 * tail.size()}, {from, tail.size()}, padding);
}

void BinaryModulus::unpad(const Word* from, Word* to) const {
  shift_down({to, tail.size()}, {from, tail.size()}, padding);
}

}  // namespace ecsm
