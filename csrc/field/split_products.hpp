// Three-way split products of polynomials with n coefficients, over F2 and over
// F4 = F2[alpha] / (alpha^2 + alpha + 1). [CANH]
// Each level pads to three parts of m coefficients, and X stands for x^m. B is Plain or Counted.
#pragma once
#include "field/bit_strings.hpp"

namespace ecsm::split {

// re + alpha im
template <class B>
struct Quaternary {
  using Narrower = Quaternary<typename B::Narrower>;
  static constexpr int capacity = B::capacity, leaf_size = B::leaf_size;
  B re, im;

  template <class Other>
  static Quaternary from(const Quaternary<Other>& a) {
    return {B::from(a.re), B::from(a.im)};
  }
  Quaternary operator+(const Quaternary& b) const { return {re + b.re, im + b.im}; }
  Quaternary slice(unsigned first, unsigned size) const {
    return {re.slice(first, size), im.slice(first, size)};
  }
};

// Each algorithm below is a struct with `leaf` and `split`, and this is its recursion.
template <class Algorithm, class T>
inline T product(const T& a, const T& b, int n) {
  using Narrow = typename T::Narrower;
  const int m = (n + 2) / 3;
  if constexpr (!std::is_same_v<T, Narrow>) {
    if (6 * m + 2 < Narrow::capacity) {
      return T::from(product<Algorithm>(Narrow::from(a), Narrow::from(b), n));
    }
  } else if (n <= T::leaf_size) {
    return Algorithm::leaf(a, b);
  }
  return Algorithm::split(a, b, m).slice(0, 2 * n - 1);
}

template <class T>
inline std::array<T, 3> thirds(const T& a, int m) {
  return {a.slice(0, m), a.slice(m, m), a.slice(2 * m, m)};
}

struct OverF2 {
  template <class B>
  static B leaf(const B& a, const B& b) {
    return a.leaf_product(b);
  }
};

// Karatsuba's identity on each two of the three parts. [CNH11]
struct SixProducts : OverF2 {
  template <class B>
  static B split(const B& a, const B& b, int m) {
    const auto A = thirds(a, m), C = thirds(b, m);
    const auto own = [&](int i) { return product<SixProducts>(A[i], C[i], m) << i * m; };
    const auto cross = [&](int i, int j) {
      return product<SixProducts>(A[i] + A[j], C[i] + C[j], m) << (i + j) * m;
    };
    const B R = own(0) + own(1) + own(2);
    return R + (R << m) + (R << 2 * m) + cross(0, 1) + cross(0, 2) + cross(1, 2);
  }
};

// Interpolation from X = 0, 1, x, x + 1 and infinity. [Ber09]
struct FiveProducts : OverF2 {
  template <class B>
  static B split(const B& a, const B& b, int m) {
    const auto A = evaluate(a, m), C = evaluate(b, m);
    const B H0 = product<FiveProducts>(A[0], C[0], m);
    const B H1 = product<FiveProducts>(A[1], C[1], m);
    const B Hx = longer_product(A[2], C[2], m);
    const B Hx1 = longer_product(A[3], C[3], m);
    const B top = product<FiveProducts>(A[4], C[4], m);
    const B U = H0 + ((H0 + H1) << m);
    const B W = Hx.slice(0, 2 * m + 1) + Hx1.slice(0, 2 * m + 1);  // the top two cancel
    const B V = Hx + (W << 1) + (W << m);
    const B Q = (U + V + (top << 1) + (top << 4)).slice(1, 3 * m).over_one_plus_x(3 * m - 1);
    return U + ((Q + (Q << m) + top + (top << 3 * m)) << m);
  }

  template <class B>
  static std::array<B, 5> evaluate(const B& a, int m) {
    const auto [A0, A1, A2] = thirds(a, m);
    const B at_one = A0 + A1 + A2, rest = (A1 << 1) + (A2 << 2);
    return {A0, at_one, A0 + rest, at_one + rest, A2};
  }

  // Of m + 2 coefficients: the two at the top are schoolbook rows and columns.
  template <class B>
  static B longer_product(const B& a, const B& b, int m) {
    B sum = product<FiveProducts>(a.slice(0, m), b.slice(0, m), m);
    for (int i = m; i < m + 2; ++i) {
      const B row = a.slice(0, i + 1).times(b.slice(i, 1));
      sum = sum + ((row + b.slice(0, i).times(a.slice(i, 1))) << i);
    }
    return sum;
  }
};

// The splits through F4 interpolate from X = 0, 1, alpha, alpha + 1 and infinity: (2) and (3).

template <class B>
inline std::array<Quaternary<B>, 5> evaluate_in_f4(const Quaternary<B>& a, int m) {
  const auto [A0, A1, A2] = thirds(a, m);
  const Quaternary<B> low = A0 + A1, high = A1 + A2;
  const Quaternary<B> last = low + Quaternary<B>{high.im, high.re + high.im};
  return {A0, low + A2, last + high, last, A2};
}

// (P0 + P4 X)(1 + X^3) + first X + second X^2 + third X^3
template <class B>
inline B assemble(const B& P0, const B& P4, const B& first, const B& second, const B& third,
                  int m) {
  const B ends = P0 + (P4 << m);
  return ends + (ends << 3 * m) + ((first + (second << m) + (third << 2 * m)) << m);
}

// (3). Where only the part without alpha is wanted, the other is left zero.
template <bool with_alpha, class B>
inline Quaternary<B> interpolate(const std::array<Quaternary<B>, 5>& P, int m) {
  const Quaternary<B> U = P[2] + P[3];
  const B both = U.re + U.im;  // alpha U is (im, both), and (1 + alpha) U is (both, re)
  const auto part = [&](B Quaternary<B>::* of, const B& alpha_U, const B& alpha_plus_one_U) {
    const B V = P[1].*of + alpha_plus_one_U;
    return assemble(P[0].*of, P[4].*of, V + P[3].*of, V + P[2].*of, V + alpha_U, m);
  };
  return {part(&Quaternary<B>::re, U.im, both),
          with_alpha ? part(&Quaternary<B>::im, both, U.re) : B{}};
}

// Both operands are over F4.
struct F4ByF4 {
  template <class B>
  static Quaternary<B> leaf(const Quaternary<B>& a, const Quaternary<B>& b) {
    const B top = a.im.leaf_product(b.im);
    return {a.re.leaf_product(b.re) + top, a.re.leaf_product(b.im) + a.im.leaf_product(b.re) + top};
  }

  template <class B>
  static Quaternary<B> split(const Quaternary<B>& a, const Quaternary<B>& b, int m) {
    const auto A = evaluate_in_f4(a, m), C = evaluate_in_f4(b, m);
    std::array<Quaternary<B>, 5> P;
    for (int i = 0; i < 5; ++i) P[i] = product<F4ByF4>(A[i], C[i], m);
    return interpolate<true>(P, m);
  }
};

// The first operand is over F2, so that A (B + alpha C) is AB + alpha AC: (4) and (5).
struct F2ByF4 {
  template <class B>
  static Quaternary<B> leaf(const Quaternary<B>& a, const Quaternary<B>& b) {
    return {a.re.leaf_product(b.re), a.re.leaf_product(b.im)};
  }

  template <class B>
  static Quaternary<B> split(const Quaternary<B>& a, const Quaternary<B>& b, int m) {
    const auto A = evaluate_in_f4(a, m), C = evaluate_in_f4(b, m);
    std::array<Quaternary<B>, 5> P;
    for (const int i : {0, 1, 4}) P[i] = product<F2ByF4>(A[i], C[i], m);
    for (const int i : {2, 3}) P[i] = product<F4ByF4>(A[i], C[i], m);
    return interpolate<true>(P, m);
  }
};

// Both operands are over F2, and two of the five products over F4. [CNH11]
struct ThroughF4 : OverF2 {
  template <class B>
  static B split(const B& a, const B& b, int m) {
    const auto A = evaluate_in_f4<B>({a, {}}, m), C = evaluate_in_f4<B>({b, {}}, m);
    std::array<Quaternary<B>, 5> P;
    for (const int i : {0, 1, 4}) P[i].re = product<ThroughF4>(A[i].re, C[i].re, m);
    for (const int i : {2, 3}) P[i] = product<F4ByF4>(A[i], C[i], m);
    return interpolate<false>(P, m).re;
  }
};

// As ThroughF4 with one product over F4, since the value at alpha + 1 is the conjugate of that at
// alpha.
struct Conjugates : OverF2 {
  template <class B>
  static B split(const B& a, const B& b, int m) {
    const auto A = thirds(a, m), C = thirds(b, m);
    const Quaternary<B> at_alpha{A[0] + A[2], A[1] + A[2]}, other{C[0] + C[2], C[1] + C[2]};
    const B P1 = product<Conjugates>(A[0] + at_alpha.im, C[0] + other.im, m);
    const Quaternary<B> P2 = product<F4ByF4>(at_alpha, other, m);
    const B V = P1 + P2.im;
    return assemble(product<Conjugates>(A[0], C[0], m), product<Conjugates>(A[2], C[2], m),
                    P1 + P2.re, V + P2.re, V, m);
  }
};

}  // namespace ecsm::split
