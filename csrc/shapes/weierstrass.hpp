// y^2 = x^3 + ax + b in affine and Jacobian coordinates. [BL07a; LG09; LM08]
#pragma once
#include "shapes/affine.hpp"

namespace ecsm::weierstrass {

template <class F>
struct Curve {
  F one, a, b;
};

// What a formula may assume of the coefficient a.
enum class A { any, minus_3, zero };

// Affine coordinates

template <FieldElement F>
Affine<F> negate_affine(const Affine<F>& P) {
  return {P.x, -P.y};
}

// Minus the third point on the line through P with this slope, whose second has x = other_x.
template <FieldElement F>
Affine<F> reflect_third_point(const Affine<F>& P, const F& other_x, const F& slope) {
  const F x = square(slope) - P.x - other_x;
  return {x, slope * (P.x - x) - P.y};
}

// Fails when P = Q or P = -Q.
template <FieldElement F>
Affine<F> add_affine(const Affine<F>& P, const Affine<F>& Q) {
  return reflect_third_point(P, Q.x, (Q.y - P.y) * inverse(Q.x - P.x));
}

// Fails when P has order 2.
template <FieldElement F>
Affine<F> double_affine(const Curve<F>& E, const Affine<F>& P) {
  return reflect_third_point(P, P.x, (times<3>(square(P.x)) + E.a) * inverse(times<2>(P.y)));
}

// The end of P + Q + P, from the slopes of its two lines.
template <FieldElement F>
Affine<F> after_two_lines(const Affine<F>& P, const F& Q_x, const F& first, const F& second) {
  const F x = (second - first) * (first + second) + Q_x;
  return {x, (P.x - x) * second - P.y};
}

// 3P with one inversion. Fails when P has order 2 or 3. [CJLM06]
template <FieldElement F>
Affine<F> triple_affine(const Curve<F>& E, const Affine<F>& P) {
  const F y2 = times<2>(P.y);
  const F X = square(y2);
  const F Z = times<3>(square(P.x)) + E.a;
  const F d = X * times<3>(P.x) - square(Z);
  const F I = inverse(d * y2);
  const F slope = d * I * Z;
  return after_two_lines(P, P.x, slope, square(X) * I - slope);
}

// 2P + Q with one inversion. Fails when Q is P, -P or -2P. [CJLM06]
template <FieldElement F>
Affine<F> double_add_affine(const Affine<F>& P, const Affine<F>& Q) {
  const F dx = Q.x - P.x;
  const F dy = Q.y - P.y;
  const F X = square(dx);
  const F d = X * (times<2>(P.x) + Q.x) - square(dy);
  const F I = inverse(d * dx);
  const F slope = d * I * dy;
  return after_two_lines(P, Q.x, slope, times<2>(P.y) * X * dx * I - slope);
}

// Jacobian coordinates: (x, y) = (X/Z^2, Y/Z^3). A doubling gives Z = 0 when P has order 2, and an
// addition when P = Q or P = -Q. Every formula keeps a Z = 0 of its first operand.

template <class F>
struct Jacobian {
  static constexpr const char *name = "jacobian", *coordinates = "X Y Z";
  F X, Y, Z;
  auto guards() const { return std::array{Z}; }
};

template <class F>
struct CachedJacobian {
  static constexpr const char *name = "cached jacobian", *coordinates = "X Y Z ZZ ZZZ";
  F X, Y, Z, ZZ, ZZZ;
};

template <FieldElement F>
Affine<F> scale(const Jacobian<F>& P, const F& Z_inverse) {
  const F squared = square(Z_inverse);
  return {P.X * squared, P.Y * (squared * Z_inverse)};
}

template <FieldElement F>
Affine<F> to_affine(const Jacobian<F>& P) {
  return scale(P, inverse(P.Z));
}

template <FieldElement F>
CachedJacobian<F> cache(const Jacobian<F>& P) {
  const F ZZ = square(P.Z);
  return {P.X, P.Y, P.Z, ZZ, ZZ * P.Z};
}

template <FieldElement F>
Jacobian<F> negate(const Jacobian<F>& P) {
  return {P.X, -P.Y, P.Z};
}

template <FieldElement F>
CachedJacobian<F> negate_cached(const CachedJacobian<F>& P) {
  return {P.X, -P.Y, P.Z, P.ZZ, P.ZZZ};
}

// The tangent at P, and P itself rescaled to the Z of 2P.
template <class F>
struct Tangent {
  F alpha;  // the slope times Z
  F X, Y, Z;
};

// A tangent without its Z, which a tripling does not need, and the squares met on the way.
template <class F>
struct Slope {
  F alpha, X, Y, YY, ZZ;
};

// When a = 0 nothing needs ZZ, and it is left as Z.
template <A a, FieldElement F>
Slope<F> slope(const Curve<F>& E, const Jacobian<F>& P) {
  const F YY = square(P.Y);
  const F YYYY = square(YY);
  const F ZZ = a == A::zero ? P.Z : square(P.Z);
  if constexpr (a == A::minus_3) {
    return {times<3>((P.X + ZZ) * (P.X - ZZ)), times<4>(P.X * YY), times<8>(YYYY), YY, ZZ};
  } else {
    const F XX = square(P.X);
    const F alpha = a == A::zero ? times<3>(XX) : times<3>(XX) + E.a * square(ZZ);
    return {alpha, times<2>(twice_product(P.X, YY, XX, YYYY)), times<8>(YYYY), YY, ZZ};
  }
}

template <FieldElement F>
Slope<F> slope_mixed(const Curve<F>& E, const Affine<F>& P) {
  const F XX = square(P.x);
  const F YY = square(P.y);
  const F YYYY = square(YY);
  return {times<3>(XX) + E.a, times<2>(twice_product(P.x, YY, XX, YYYY)), times<8>(YYYY), YY,
          E.one};
}

// 2 Z v, given the square of v.
template <A a, FieldElement F>
F twice_Z_times(const Jacobian<F>& P, const Slope<F>& L, const F& v, const F& vv) {
  return a == A::zero ? times<2>(P.Z * v) : twice_product(P.Z, v, L.ZZ, vv);
}

template <A a, FieldElement F>
Tangent<F> tangent(const Curve<F>& E, const Jacobian<F>& P) {
  const Slope<F> L = slope<a>(E, P);
  return {L.alpha, L.X, L.Y, twice_Z_times<a>(P, L, P.Y, L.YY)};
}

template <FieldElement F>
Tangent<F> tangent_mixed(const Curve<F>& E, const Affine<F>& P) {
  const Slope<F> L = slope_mixed(E, P);
  return {L.alpha, L.X, L.Y, times<2>(P.y)};
}

template <FieldElement F>
Jacobian<F> follow(const Tangent<F>& T) {
  const F X = square(T.alpha) - times<2>(T.X);
  return {X, T.alpha * (T.X - X) - T.Y, T.Z};
}

template <A a, FieldElement F>
Jacobian<F> double_jacobian(const Curve<F>& E, const Jacobian<F>& P) {
  return follow(tangent<a>(E, P));
}

template <FieldElement F>
Jacobian<F> double_mixed(const Curve<F>& E, const Affine<F>& P) {
  return follow(tangent_mixed(E, P));
}

// A doubling that trades no product for a squaring. It has far fewer additions, which on real
// fields is faster. Independent products stand side by side, for the CPU to overlap.
template <A a, FieldElement F>
Jacobian<F> double_lean(const Curve<F>& E, const Jacobian<F>& P) {
  const F YY2 = times<2>(square(P.Y));
  const F alpha = [&] {
    if constexpr (a == A::zero) return times<3>(square(P.X));
    const F ZZ = square(P.Z);
    if constexpr (a == A::minus_3) return times<3>((P.X + ZZ) * (P.X - ZZ));
    return times<3>(square(P.X)) + E.a * square(ZZ);
  }();
  const F Z = times<2>(P.Y) * P.Z;
  const F beta = times<2>(P.X) * YY2;
  return follow(Tangent<F>{alpha, beta, times<2>(square(YY2)), Z});
}

// Two points over one Z: the first is (U, S), and the second (U + H, S + R).
template <class F>
struct Chord {
  F U, S, H, R, HH;
};

template <FieldElement F>
Chord<F> chord(const F& U1, const F& S1, const F& U2, const F& S2) {
  const F H = U2 - U1;
  return {U1, S1, H, S2 - S1, square(H)};
}

// A chord with S and R doubled. Their sum then has 2H times their Z, which squarings can give.
template <class F>
struct Secant {
  F U, S2, H, HH, R2;
};

template <FieldElement F>
Secant<F> secant(const Chord<F>& C) {
  return {C.U, times<2>(C.S), C.H, C.HH, times<2>(C.R)};
}

// The X of a secant's sum, and its first point (U, S) rescaled to the Z of the sum.
template <class F>
struct Intersection {
  F X, U, S, RR;
};

template <FieldElement F>
Intersection<F> intersect(const Secant<F>& C) {
  const F I = times<4>(C.HH);
  const F J = C.H * I;
  const F V = C.U * I;
  const F RR = square(C.R2);
  return {RR - J - times<2>(V), V, C.S2 * J, RR};
}

// The sum of a secant's points; Z must be 2H times theirs.
template <FieldElement F>
Jacobian<F> follow(const Secant<F>& C, const F& Z) {
  const Intersection<F> T = intersect(C);
  return {T.X, C.R2 * (T.U - T.X) - T.S, Z};
}

template <FieldElement F>
Jacobian<F> follow(const Chord<F>& C, const F& Z) {
  return follow(secant(C), Z);
}

// From the secant of P and Q, that of P and P + Q. The Y of P + Q is never formed.
template <FieldElement F>
Secant<F> advance(const Secant<F>& C) {
  const Intersection<F> T = intersect(C);
  const F H = T.X - T.U;
  const F HH = square(H);
  const F S2 = times<2>(T.S);
  return {T.U, S2, H, HH, -twice_product(C.R2, H, T.RR, HH) - times<2>(S2)};
}

// P + (P + Q) for a secant's points, where Z2 is twice their Z. Also fails when Q = -2P.
template <FieldElement F>
Jacobian<F> follow_twice(const Secant<F>& C, const F& Z2) {
  const Secant<F> next = advance(C);
  return follow(next, Z2 * twice_product(C.H, next.H, C.HH, next.HH));
}

template <FieldElement F>
Chord<F> chord_mixed(const Jacobian<F>& P, const F& ZZ, const Affine<F>& Q) {
  return chord(P.X, P.Y, Q.x * ZZ, Q.y * P.Z * ZZ);
}

template <FieldElement F>
Chord<F> chord_cached(const Jacobian<F>& P, const F& ZZ, const CachedJacobian<F>& Q) {
  return chord(P.X * Q.ZZ, P.Y * Q.ZZZ, Q.X * ZZ, Q.Y * P.Z * ZZ);
}

template <FieldElement F>
Jacobian<F> add_both_affine(const Affine<F>& P, const Affine<F>& Q) {
  const Chord<F> C = chord(P.x, P.y, Q.x, Q.y);
  return follow(C, times<2>(C.H));
}

template <FieldElement F>
Jacobian<F> add_mixed(const Jacobian<F>& P, const Affine<F>& Q) {
  const F ZZ = square(P.Z);
  const Chord<F> C = chord_mixed(P, ZZ, Q);
  return follow(C, twice_product(P.Z, C.H, ZZ, C.HH));
}

// The counterpart of double_lean.
template <FieldElement F>
Jacobian<F> add_mixed_lean(const Jacobian<F>& P, const Affine<F>& Q) {
  const Chord<F> C = chord_mixed(P, square(P.Z), Q);
  const F RR = square(C.R);
  const F Z = P.Z * C.H;
  const F HHH = C.H * C.HH;
  const F V = P.X * C.HH;
  const F S = P.Y * HHH;
  const F X = RR - HHH - times<2>(V);
  return {X, C.R * (V - X) - S, Z};
}

template <FieldElement F>
Jacobian<F> readd(const Jacobian<F>& P, const CachedJacobian<F>& Q) {
  const F ZZ = square(P.Z);
  const Chord<F> C = chord_cached(P, ZZ, Q);
  return follow(C, twice_product(P.Z, Q.Z, ZZ, Q.ZZ) * C.H);
}

template <FieldElement F>
Jacobian<F> add(const Jacobian<F>& P, const Jacobian<F>& Q) {
  return readd(P, cache(Q));
}

template <FieldElement F>
Jacobian<F> double_add_mixed(const Jacobian<F>& P, const Affine<F>& Q) {
  return follow_twice(secant(chord_mixed(P, square(P.Z), Q)), times<2>(P.Z));
}

template <FieldElement F>
Jacobian<F> double_readd(const Jacobian<F>& P, const CachedJacobian<F>& Q) {
  const F ZZ = square(P.Z);
  return follow_twice(secant(chord_cached(P, ZZ, Q)), twice_product(P.Z, Q.Z, ZZ, Q.ZZ));
}

template <FieldElement F>
Jacobian<F> double_add(const Jacobian<F>& P, const Jacobian<F>& Q) {
  return double_readd(P, cache(Q));
}

// An odd multiple (X, Y, Z) of P, and 2P = (DX, DY, Z) over the same Z.
template <class F>
struct CoZ {
  static constexpr const char *name = "co-z", *coordinates = "X Y Z DX DY ratio";
  F X, Y, Z, DX, DY, ratio;
  auto guards() const { return std::array{Z}; }
};

template <FieldElement F>
CoZ<F> co_z_enter(const Curve<F>& E, const Affine<F>& P) {
  const Tangent<F> T = tangent_mixed(E, P);
  const Jacobian<F> D = follow(T);
  return {T.X, T.Y, T.Z, D.X, D.Y, T.Z};
}

// The next odd multiple. [Mel07]
template <FieldElement F>
CoZ<F> co_z_step(const CoZ<F>& P) {
  const Chord<F> C = chord(P.DX, P.DY, P.X, P.Y);
  const F DX = P.DX * C.HH;
  const F W = P.X * C.HH;
  const F DY = P.DY * (W - DX);
  const F X = square(C.R) - DX - W;
  return {X, C.R * (DX - X) - DY, P.Z * C.H, DX, DY, C.H};
}

}  // namespace ecsm::weierstrass
