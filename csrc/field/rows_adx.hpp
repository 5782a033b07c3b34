// The row operations of rows_portable.hpp with mulx and the two carry chains of ADX.
#pragma once
#include "field/each_word.hpp"
#include "field/rows_portable.hpp"

namespace ecsm::assembly {

// clang-format off

// Rows too long for the registers stay in memory.
template <std::size_t N>
struct MemoryRows : portable::Rows<N> {
  using Row = Word[N];

  static ECSM_INLINE Word add_product(Word* t, const Word* a, Word m) {
    Word low, high, word;
    asm("xor %k[high], %k[high]; .set .Lat, 0; .rept %c[n];"
        "mov .Lat(%[t]), %[word]; adox %[high], %[word]; mulx .Lat(%[a]), %[low], %[high];"
        "adcx %[low], %[word]; mov %[word], .Lat(%[t]); .set .Lat, .Lat + 8; .endr;"
        "mov $0, %k[low]; adox %[low], %[high]; adcx %[low], %[high]"
        : [low] "=&r"(low), [high] "=&r"(high), [word] "=&r"(word), "+m"(*reinterpret_cast<Row*>(t))
        : [t] "r"(t), [a] "r"(a), "m"(*reinterpret_cast<const Row*>(a)), "d"(m), [n] "i"(N)
        : "cc");
    return high;
  }

  static ECSM_INLINE void double_add_squares(Word* t, const Word* a) {
    Word low, high, word;
    asm("xor %k[word], %k[word]; .set .Lat, 0; .rept %c[n];"
        "mov .Lat(%[a]), %%rdx; mulx %%rdx, %[low], %[high];"
        "mov 2*.Lat(%[t]), %[word]; adcx %[word], %[word]; adox %[low], %[word];"
        "mov %[word], 2*.Lat(%[t]);"
        "mov 2*.Lat+8(%[t]), %[word]; adcx %[word], %[word]; adox %[high], %[word];"
        "mov %[word], 2*.Lat+8(%[t]); .set .Lat, .Lat + 8; .endr"
        : [low] "=&r"(low), [high] "=&r"(high), [word] "=&r"(word),
          "+m"(*reinterpret_cast<Word(*)[2 * N]>(t))
        : [t] "r"(t), [a] "r"(a), "m"(*reinterpret_cast<const Row*>(a)), [n] "i"(N)
        : "rdx", "cc");
  }

  static ECSM_INLINE Word subtract_masking(Word* t, const Word* a) {
    Word word;
    asm("xor %k[word], %k[word]; .set .Lat, 0; .rept %c[n];"
        "mov .Lat(%[t]), %[word]; sbb .Lat(%[a]), %[word]; mov %[word], .Lat(%[t]);"
        ".set .Lat, .Lat + 8; .endr; sbb %[word], %[word]"
        : [word] "=&r"(word), "+m"(*reinterpret_cast<Row*>(t))
        : [t] "r"(t), [a] "r"(a), "m"(*reinterpret_cast<const Row*>(a)), [n] "i"(N)
        : "cc");
    return word;
  }
};

template <std::size_t N>
struct Rows : MemoryRows<N> {};

// Shorter rows live in registers.
// Up to four words of `a` may sit anywhere. More are read through one pointer, to spare registers.
#if defined(__clang__)
#define ECSM_ANYWHERE "r"  // given the choice, Clang always takes memory
#else
#define ECSM_ANYWHERE "rm"
#endif
#define ECSM_LOOSE_WORD(i) "%[a" #i "]"
#define ECSM_LOOSE_INPUT(i, constraint) , [a##i] constraint(a[i])
#define ECSM_LOOSE_INPUTS(n, constraint) "i"(0) ECSM_WORDS_##n(ECSM_LOOSE_INPUT, constraint)
#define ECSM_ARRAY_WORD(i) "8*" #i "(%[a])"
#define ECSM_ARRAY_INPUTS(n, constraint) [a] "r"(a), "m"(*reinterpret_cast<const Word(*)[n]>(a))

#define ECSM_INTO(instruction, source, i) instruction " " source ", %[t" #i "];"

#define ECSM_ADD_PRODUCT(i, a)                                                                  \
  ECSM_FIRST_OR(i, "xor %k[low], %k[low]", ECSM_INTO("adox", "%[high]", i))                     \
  "mulx " a(i) ", %[low], %[high];" ECSM_INTO("adcx", "%[low]", i)
#define ECSM_SET_PRODUCT(i, a)                                                                  \
  ECSM_FIRST_OR(i, "xor %k[low], %k[low]; mulx " a(i) ", %[t0], %[high]",                       \
                ECSM_INTO("mov", "%[high]", i) "mulx " a(i) ", %[low], %[high];"                \
                ECSM_INTO("adc", "%[low]", i))
#define ECSM_ADD(i, a) ECSM_FIRST_OR(i, ECSM_INTO("add", a(i), i), ECSM_INTO("adc", a(i), i))
#define ECSM_SUBTRACT(i, a) ECSM_FIRST_OR(i, ECSM_INTO("sub", a(i), i), ECSM_INTO("sbb", a(i), i))
#define ECSM_SELECT(i, a) ECSM_INTO("cmovnz", a(i), i)
#define ECSM_HALVE_1 "rcr $1, %[t0];"
#define ECSM_HALVE_2 "rcr $1, %[t1];" ECSM_HALVE_1
#define ECSM_HALVE_3 "rcr $1, %[t2];" ECSM_HALVE_2
#define ECSM_HALVE_4 "rcr $1, %[t3];" ECSM_HALVE_3
#define ECSM_HALVE_5 "rcr $1, %[t4];" ECSM_HALVE_4
#define ECSM_HALVE_6 "rcr $1, %[t5];" ECSM_HALVE_5
#define ECSM_HALVE_7 "rcr $1, %[t6];" ECSM_HALVE_6
#define ECSM_HALVE_8 "rcr $1, %[t7];" ECSM_HALVE_7
#define ECSM_HALVE_9 "rcr $1, %[t8];" ECSM_HALVE_8

#define ECSM_CARRY_CHAIN(name, instruction, n, source)                                          \
  static ECSM_INLINE bool name(Word* t, const Word* a) {                                        \
    bool carry;                                                                                 \
    asm(ECSM_WORDS_##n(instruction, source##_WORD)                                              \
        : "=@ccc"(carry) ECSM_WORDS_##n(ECSM_UPDATED, ) : source##_INPUTS(n, ECSM_ANYWHERE "e"));           \
    return carry;                                                                               \
  }                                                                                             \
  static ECSM_INLINE Word name##_masking(Word* t, const Word* a) {                              \
    Word mask;                                                                                  \
    asm(ECSM_WORDS_##n(instruction, source##_WORD) "sbb %[mask], %[mask]"                       \
        : [mask] "=r"(mask) ECSM_WORDS_##n(ECSM_UPDATED, ) : source##_INPUTS(n, ECSM_ANYWHERE "e") : "cc"); \
    return mask;                                                                                \
  }

#define ECSM_REGISTER_ROWS(n, source)                                                           \
  template <>                                                                                   \
  struct Rows<n> : MemoryRows<n> {                                                              \
    static constexpr bool inline_products = n <= 4;                                             \
    static ECSM_INLINE Word add_product(Word* t, const Word* a, Word m) {                       \
      Word low, high;                                                                           \
      asm(ECSM_WORDS_##n(ECSM_ADD_PRODUCT, source##_WORD)                                       \
          "mov $0, %k[low]; adox %[low], %[high]; adcx %[low], %[high]"                         \
          : [low] "=&r"(low), [high] "=&r"(high) ECSM_WORDS_##n(ECSM_UPDATED, )                 \
          : "d"(m), source##_INPUTS(n, ECSM_ANYWHERE) : "cc");                                           \
      return high;                                                                              \
    }                                                                                           \
    static ECSM_INLINE Word set_product(Word* t, const Word* a, Word m) {                       \
      Word low, high;                                                                           \
      asm(ECSM_WORDS_##n(ECSM_SET_PRODUCT, source##_WORD) "adc $0, %[high]"                     \
          : [low] "=&r"(low), [high] "=&r"(high) ECSM_WORDS_##n(ECSM_WRITTEN, )                 \
          : "d"(m), source##_INPUTS(n, ECSM_ANYWHERE) : "cc");                                           \
      return high;                                                                              \
    }                                                                                           \
    static ECSM_INLINE void double_add_squares(Word* t, const Word* a) {                        \
      n == 4 ? double_add_four_squares(t, a) : MemoryRows::double_add_squares(t, a);            \
    }                                                                                           \
    ECSM_CARRY_CHAIN(add, ECSM_ADD, n, source)                                                  \
    ECSM_CARRY_CHAIN(subtract, ECSM_SUBTRACT, n, source)                                        \
    static ECSM_INLINE void select(Word* t, const Word* a, Word mask) {                         \
      asm("test %[mask], %[mask];" ECSM_WORDS_##n(ECSM_SELECT, source##_WORD)                   \
          : [mask] "+&r"(mask) ECSM_WORDS_##n(ECSM_UPDATED, )                                   \
          : source##_INPUTS(n, ECSM_ANYWHERE) : "cc");                                                   \
    }                                                                                           \
    static ECSM_INLINE void average(Word* t, const Word* a) {                                   \
      [[maybe_unused]] bool odd;                                                                \
      asm(ECSM_WORDS_##n(ECSM_ADD, source##_WORD) ECSM_HALVE_##n                                \
          : "=@ccc"(odd) ECSM_WORDS_##n(ECSM_UPDATED, ) : source##_INPUTS(n, ECSM_ANYWHERE "e"));           \
    }                                                                                           \
  };

#define ECSM_SQUARE(i, low) "mov %[a" #i "], %%rdx; mulx %%rdx, %[" #low "], %[high];"
#define ECSM_TWICE_PLUS(i, word) ECSM_INTO("adcx", "%[t" #i "]", i) ECSM_INTO("adox", "%[" #word "]", i)

ECSM_INLINE void double_add_four_squares(Word* t, const Word* a) {
  Word low, high;
  asm("xor %k[t7], %k[t7];" ECSM_SQUARE(0, t0) ECSM_TWICE_PLUS(1, high)
      ECSM_SQUARE(1, low) ECSM_TWICE_PLUS(2, low) ECSM_TWICE_PLUS(3, high)
      ECSM_SQUARE(2, low) ECSM_TWICE_PLUS(4, low) ECSM_TWICE_PLUS(5, high)
      ECSM_SQUARE(3, low) ECSM_TWICE_PLUS(6, low) ECSM_TWICE_PLUS(7, high)
      : [low] "=&r"(low), [high] "=&r"(high) ECSM_WRITTEN(0, ) ECSM_UPDATED(1, ) ECSM_UPDATED(2, )
        ECSM_UPDATED(3, ) ECSM_UPDATED(4, ) ECSM_UPDATED(5, ) ECSM_UPDATED(6, ) ECSM_WRITTEN(7, )
      : ECSM_LOOSE_INPUTS(4, "rm") : "rdx", "cc");
}

ECSM_REGISTER_ROWS(1, ECSM_LOOSE)
ECSM_REGISTER_ROWS(2, ECSM_LOOSE)
ECSM_REGISTER_ROWS(3, ECSM_LOOSE)
ECSM_REGISTER_ROWS(4, ECSM_LOOSE)
ECSM_REGISTER_ROWS(5, ECSM_ARRAY)
ECSM_REGISTER_ROWS(6, ECSM_ARRAY)
ECSM_REGISTER_ROWS(7, ECSM_ARRAY)
ECSM_REGISTER_ROWS(8, ECSM_ARRAY)
ECSM_REGISTER_ROWS(9, ECSM_ARRAY)
// clang-format on

}  // namespace ecsm::assembly
