// The recording field: a formula run on symbols writes its own program.
#pragma once
#include <array>

#include "program/program.hpp"

namespace ecsm {

struct Symbol {
  Program* program;
  int value;

  Symbol then(Op op, int b = 0) const { return {program, program->emit({op, value, b})}; }
};

inline Symbol operator+(const Symbol& a, const Symbol& b) { return a.then(Op::add, b.value); }
inline Symbol operator-(const Symbol& a, const Symbol& b) { return a.then(Op::subtract, b.value); }
inline Symbol operator-(const Symbol& a) { return a.then(Op::negate); }
inline Symbol operator*(const Symbol& a, const Symbol& b) { return a.then(Op::multiply, b.value); }
inline Symbol square(const Symbol& a) { return a.then(Op::square); }
inline Symbol inverse(const Symbol& a) { return a.then(Op::invert); }

inline Symbol half(const Symbol& a) {
  return a * inverse(Symbol{a.program, a.program->emit({Op::integer, 2})});
}

template <int K>
Symbol times(const Symbol& a) {
  static_assert(K >= 1);
  return a.then(Op::scale, K);
}

// {ab, ac} as one paired product.
inline std::array<Symbol, 2> multiply_pair(const Symbol& a, const Symbol& b, const Symbol& c) {
  return {a.then(Op::pair, b.value), a.then(Op::partner, c.value)};
}

}  // namespace ecsm
