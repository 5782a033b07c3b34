// The row operations of rows_portable.hpp on the carry flag of AArch64, which compilers use poorly.
#pragma once
#include "field/each_word.hpp"
#include "field/rows_portable.hpp"

namespace ecsm::assembly {

template <std::size_t N>
struct Rows : portable::Rows<N> {};

// Products, from Rows<N>::add(t, a, above), which returns `above` plus its carry. A multiplication
// gives one half of a product and leaves the flags alone, so each half has a carry chain to itself.
// Products stay calls: inline, they take GCC minutes to compile.
template <std::size_t N>
struct ChainedRows : portable::Rows<N> {
  static ECSM_INLINE Word add_product(Word* t, const Word* a, Word m) {
    Word lows[N];
    set_lows(lows, a, m);
    return add_highs(t, a, m, Rows<N>::add(t, lows, high(a[N - 1], m)));
  }

  static ECSM_INLINE Word set_product(Word* t, const Word* a, Word m) {
    set_lows(t, a, m);
    return add_highs(t, a, m, high(a[N - 1], m));
  }

  static ECSM_INLINE void double_add_squares(Word* t, const Word* a) {
    Word squares[2 * N];
    ECSM_UNROLL for (std::size_t i = 0; i < N; ++i) {
      squares[2 * i] = a[i] * a[i], squares[2 * i + 1] = high(a[i], a[i]);
    }
    ECSM_UNROLL for (std::size_t i = 2 * N - 1; i > 0; --i) t[i] = t[i] << 1 | t[i - 1] >> 63;
    // Neither word of a square is all ones, so it has room for the carry of the low half.
    squares[N] = Rows<N>::add(t, squares, squares[N]);
    Rows<N>::add(t + N, squares + N);
  }

  static ECSM_INLINE void average(Word* t, const Word* a) {
    const Word carry = Rows<N>::add(t, a);
    ECSM_UNROLL for (std::size_t i = 0; i < N; ++i) {
      t[i] = t[i] >> 1 | (i + 1 < N ? t[i + 1] : carry) << 63;
    }
  }

 private:
  static ECSM_INLINE Word high(Word a, Word b) { return Word(Wide{a} * b >> 64); }

  static ECSM_INLINE void set_lows(Word* t, const Word* a, Word m) {
    ECSM_UNROLL for (std::size_t i = 0; i < N; ++i) t[i] = a[i] * m;
  }

  // `above` is the word above t, and holds the last high word already.
  static ECSM_INLINE Word add_highs(Word* t, const Word* a, Word m, Word above) {
    if constexpr (N > 1) {
      Word highs[N - 1];
      ECSM_UNROLL for (std::size_t i = 0; i + 1 < N; ++i) highs[i] = high(a[i], m);
      above = Rows<N - 1>::add(t + 1, highs, above);
    }
    return above;
  }
};

// clang-format off
#define ECSM_READ(i, x) , [a##i] "rZ"(a[i])
#define ECSM_ON_WORD(instruction, i) instruction " %[t" #i "], %[t" #i "], %x[a" #i "]"
#define ECSM_ADD(i, x) ECSM_FIRST_OR(i, ECSM_ON_WORD("adds", i), ECSM_ON_WORD("adcs", i))
#define ECSM_SUBTRACT(i, x) ECSM_FIRST_OR(i, ECSM_ON_WORD("subs", i), ECSM_ON_WORD("sbcs", i))
#define ECSM_SELECT(i, x) ECSM_ON_WORD("csel", i) ", eq\n"

#define ECSM_ROW(name, n, instructions)                                     \
  static ECSM_INLINE Word name(Word* t, const Word* a, Word given = 0) {    \
    Word result;                                                            \
    asm(instructions : [result] "=r"(result) ECSM_WORDS_##n(ECSM_UPDATED, ) \
        : [given] "rZ"(given) ECSM_WORDS_##n(ECSM_READ, ) : "cc");          \
    return result;                                                          \
  }

#define ECSM_REGISTER_ROWS(n)                                                             \
  template <>                                                                             \
  struct Rows<n> : ChainedRows<n> {                                                       \
    ECSM_ROW(add, n, ECSM_WORDS_##n(ECSM_ADD, ) "adc %[result], %x[given], xzr")          \
    ECSM_ROW(subtract, n, ECSM_WORDS_##n(ECSM_SUBTRACT, ) "cset %[result], cc")           \
    ECSM_ROW(add_masking, n, ECSM_WORDS_##n(ECSM_ADD, ) "csetm %[result], cs")            \
    ECSM_ROW(subtract_masking, n, ECSM_WORDS_##n(ECSM_SUBTRACT, ) "csetm %[result], cc")  \
    ECSM_ROW(select, n, "tst %x[given], %x[given]\n" ECSM_WORDS_##n(ECSM_SELECT, ))       \
  };

ECSM_REGISTER_ROWS(1)
ECSM_REGISTER_ROWS(2)
ECSM_REGISTER_ROWS(3)
ECSM_REGISTER_ROWS(4)
ECSM_REGISTER_ROWS(5)
ECSM_REGISTER_ROWS(6)
ECSM_REGISTER_ROWS(7)
ECSM_REGISTER_ROWS(8)
ECSM_REGISTER_ROWS(9)
// clang-format on

}  // namespace ecsm::assembly
