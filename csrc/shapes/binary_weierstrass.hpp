// y^2 + xy = x^3 + ax^2 + b in coordinates without inversions. A doubling gives Z = 0 when P has
// order 2, and an addition when P = Q or P = -Q. Numbers in brackets are equations of [CANH]: the
// usual form, then the paired one.
#pragma once
#include "shapes/binary_weierstrass_affine.hpp"
#include "shapes/projective.hpp"

namespace ecsm::binary_weierstrass {

// For the systems in which x is X/Z^i and y is Y/Z^(i + 1).
template <template <class> class Point, FieldElement F>
Point<F> negate_weighted(const Point<F>& P) {
  Point<F> negative = P;
  negative.Y = P.X * P.Z + P.Y;
  return negative;
}

// Projective coordinates: (x, y) = (X/Z, Y/Z). [BL07a]

template <FieldElement F>
Projective<F> negate_projective(const Projective<F>& P) {
  return {P.X, P.X + P.Y, P.Z};
}

// The sum of (S2 : S1 : D) and (U2 : U1 : D).
template <A a, FieldElement F>
Projective<F> add_on_common_z(const Curve<F>& E, const F& S2, const F& S1, const F& U2, const F& U1,
                              const F& D) {
  const F rise = S1 + U1;
  const F B = S2 + U2;
  const F S3 = rise + B;
  const F C = square(B);
  const F BC = B * C;
  const auto [AS3, AS2] = multiply_pair(rise, S3, S2);
  const auto [T, Z3] = multiply_pair(D, plus_a_times<a>(E, AS3, C), BC);
  const auto [X3, FS3] = multiply_pair(T + BC, B, S3);
  return {X3, C * (AS2 + B * S1) + FS3, Z3};
}

// (16), (17)
template <A a, FieldElement F>
Projective<F> add_projective(const Curve<F>& E, const Projective<F>& P, const Projective<F>& Q) {
  const auto [S1, S2] = multiply_pair(Q.Z, P.Y, P.X);
  const auto [U1, U2] = multiply_pair(P.Z, Q.Y, Q.X);
  return add_on_common_z<a>(E, S2, S1, U2, U1, P.Z * Q.Z);
}

template <A a, FieldElement F>
Projective<F> add_mixed_projective(const Curve<F>& E, const Projective<F>& P, const Affine<F>& Q) {
  const auto [U1, U2] = multiply_pair(P.Z, Q.y, Q.x);
  return add_on_common_z<a>(E, P.X, P.Y, U2, U1, P.Z);
}

// (29), (30)
template <A a, FieldElement F>
Projective<F> double_projective(const Curve<F>& E, const Projective<F>& P) {
  const F XX = square(P.X);
  const auto [YZ, C] = multiply_pair(P.Z, P.Y, P.X);
  const F B = XX + YZ;
  const F D = B + C;
  const F CC = square(C);
  const auto [X3, DF] = multiply_pair(plus_a_times<a>(E, B * D, CC), C, D);
  const auto [T, Z3] = multiply_pair(C, square(XX), CC);
  return {X3, DF + T, Z3};
}

// Jacobian coordinates: (x, y) = (X/Z^2, Y/Z^3). [BL07a]

template <class F>
struct Jacobian {
  static constexpr const char *name = "jacobian", *coordinates = "X Y Z";
  F X, Y, Z;
  auto guards() const { return std::array{Z}; }
};

template <FieldElement F>
Affine<F> normalize_jacobian(const Jacobian<F>& P) {
  const F Z_inverse = inverse(P.Z);
  const F squared = square(Z_inverse);
  return {P.X * squared, P.Y * (squared * Z_inverse)};
}

// The end of an addition, where G is Z1 times the run of the chord.
template <A a, FieldElement F>
Jacobian<F> finish_jacobian_sum(const Curve<F>& E, const F& X2, const F& rise, const F& cube,
                                const F& GG, const F& GY2, const F& Z3, const F& ZZ3) {
  const F I = rise + Z3;
  const auto [FX2, FI] = multiply_pair(rise, X2, I);
  const F X3 = plus_a_times<a>(E, FI + cube, ZZ3);
  return {X3, I * X3 + GG * (FX2 + GY2), Z3};
}

// (19), (20). The paper's pairs need Y (O Z); the usual form is bracketed so that it has six.
template <A a, bool paired, FieldElement F>
Jacobian<F> add_jacobian(const Curve<F>& E, const Jacobian<F>& P, const Jacobian<F>& Q) {
  const F O1 = square(P.Z);
  const F O2 = square(Q.Z);
  const auto [U1, partial] = multiply_pair(O2, P.X, paired ? Q.Z : P.Y);
  const auto [U2, ZZZ1] = multiply_pair(O1, Q.X, P.Z);
  const F C = partial * (paired ? P.Y : Q.Z);
  const F rise = C + Q.Y * ZZZ1;
  const F run = U1 + U2;
  const auto [G, cube] = multiply_pair(run, P.Z, square(run));
  const auto [GY2, Z3] = multiply_pair(G, Q.Y, Q.Z);
  const F GG = square(G);
  return finish_jacobian_sum<a>(E, Q.X, rise, cube, GG, GY2, Z3, a == A::zero ? GG : square(Z3));
}

template <A a, FieldElement F>
Jacobian<F> add_mixed_jacobian(const Curve<F>& E, const Jacobian<F>& P, const Affine<F>& Q) {
  const auto [U2, ZZZ1] = multiply_pair(square(P.Z), Q.x, P.Z);
  const F run = P.X + U2;
  const auto [Z3, cube] = multiply_pair(run, P.Z, square(run));
  const auto [S2, GY2] = multiply_pair(Q.y, ZZZ1, Z3);
  const F ZZ3 = square(Z3);
  return finish_jacobian_sum<a>(E, Q.x, P.Y + S2, cube, ZZ3, GY2, Z3, ZZ3);
}

template <FieldElement F>
Jacobian<F> double_jacobian(const Curve<F>& E, const Jacobian<F>& P) {
  const F XX = square(P.X);
  const F XXXX = square(XX);
  const F ZZ = square(P.Z);
  const F X3 = XXXX + E.b * square(square(ZZ));
  const F Z3 = P.X * ZZ;
  const F T = (XX + P.Y * P.Z + Z3) * X3;
  return {X3, XXXX * Z3 + T, Z3};
}

// Lopez-Dahab coordinates: (x, y) = (X/Z, Y/Z^2). The extended ones keep Z^2 too. [LD98; BL07a]

template <class F>
struct LopezDahab {
  static constexpr const char *name = "lopez-dahab", *coordinates = "X Y Z";
  F X, Y, Z;
  auto guards() const { return std::array{Z}; }
};

template <class F>
struct ExtendedLopezDahab {
  static constexpr const char *name = "extended lopez-dahab", *coordinates = "X Y Z ZZ";
  F X, Y, Z, ZZ;
  auto guards() const { return std::array{Z}; }
};

template <FieldElement F>
ExtendedLopezDahab<F> extend(const LopezDahab<F>& P) {
  return {P.X, P.Y, P.Z, square(P.Z)};
}

template <FieldElement F>
ExtendedLopezDahab<F> lift_extended(const Curve<F>& E, const Affine<F>& P) {
  return {P.x, P.y, E.one, E.one};
}

template <template <class> class Point, FieldElement F>
Affine<F> normalize_lopez_dahab(const Point<F>& P) {
  const F Z_inverse = inverse(P.Z);
  return {P.X * Z_inverse, P.Y * square(Z_inverse)};
}

template <FieldElement F>
LopezDahab<F> add_extended(const ExtendedLopezDahab<F>& P, const ExtendedLopezDahab<F>& Q) {
  const F U = P.X * Q.Z;
  const auto [B, ZZ] = multiply_pair(P.Z, Q.X, Q.Z);
  const F C = square(U);
  const F D = square(B);
  const F CD = C + D;
  const F G = P.Y * Q.ZZ;
  const F H = Q.Y * P.ZZ;
  const F run = U + B;
  const F J = (G + H) * run;
  const auto [Z3, FG] = multiply_pair(CD, ZZ, G);
  const auto [T, AJ] = multiply_pair(U, H + D, J);
  const F X3 = T + B * (C + G);
  const F V = (AJ + FG) * CD;
  return {X3, V + (J + Z3) * X3, Z3};
}

// (10), (11)
template <FieldElement F>
LopezDahab<F> add_lopez_dahab(const LopezDahab<F>& P, const LopezDahab<F>& Q) {
  const ExtendedLopezDahab<F> first = extend(P);
  return add_extended(first, extend(Q));
}

// (13), (14) where a = 1. [KK07]
template <A a, FieldElement F>
ExtendedLopezDahab<F> add_mixed_extended(const Curve<F>& E, const ExtendedLopezDahab<F>& P,
                                         const Affine<F>& Q) {
  const F run = P.X + Q.x * P.Z;
  const F B = P.Y + Q.y * P.ZZ;
  const F C = run * P.Z;
  const F BC = B + C;
  const auto [D, T] = multiply_pair(C, BC, square(run));
  const F Z3 = square(C);
  const F ZZ3 = square(Z3);
  F X3 = square(B) + T + D;
  if constexpr (a != A::one) X3 = plus_a_times<a>(E, X3 + Z3, Z3);
  const F V = (X3 + Q.x * Z3) * D;
  return {X3, V + (Q.x + Q.y) * ZZ3, Z3, ZZ3};
}

template <A a, FieldElement F>
LopezDahab<F> add_mixed_lopez_dahab(const Curve<F>& E, const LopezDahab<F>& P, const Affine<F>& Q) {
  const auto [X, Y, Z, ZZ] = add_mixed_extended<a>(E, extend(P), Q);
  return {X, Y, Z};
}

template <A a, FieldElement F>
LopezDahab<F> double_lopez_dahab(const Curve<F>& E, const LopezDahab<F>& P) {
  const F ZZ = square(P.Z);
  const F B = E.b * square(ZZ);
  const F XX = square(P.X);
  const F Z3 = XX * ZZ;
  const F X3 = square(XX) + B;
  const F T = plus_a_times<a>(E, square(P.Y) + B, Z3) * X3;
  return {X3, T + Z3 * B, Z3};
}

// [KK07], with two more terms, which cancel where a = 1.
template <A a, FieldElement F>
ExtendedLopezDahab<F> double_extended(const Curve<F>& E, const ExtendedLopezDahab<F>& P) {
  const F XX = square(P.X);
  const F YY = square(P.Y);
  const F Z3 = XX * P.ZZ;
  const F ZZ3 = square(Z3);
  const F XXXX = square(XX);
  const F X3 = XXXX + E.b * square(P.ZZ);
  const F T = YY * (YY + X3 + Z3);
  F Y3 = T + (E.b + square(E.a)) * ZZ3;
  if constexpr (a != A::one) {
    const F XZ3 = X3 * Z3;
    Y3 = plus_a_times<a>(E, Y3 + XZ3, XZ3);
  }
  return {X3, Y3, Z3, ZZ3};
}

// Lambda coordinates: (x, x + y/x) = (X/Z, L/Z). They lack the point with x = 0, so a formula also
// gives Z = 0 when its result has order 2. [OLAR13]

template <class F>
struct LambdaAffine {
  static constexpr const char *name = "lambda affine", *coordinates = "x l";
  F x, l;
};

template <class F>
struct Lambda {
  static constexpr const char *name = "lambda", *coordinates = "X L Z";
  F X, L, Z;
  auto guards() const { return std::array{Z}; }
};

template <FieldElement F>
LambdaAffine<F> to_lambda(const Affine<F>& P) {
  return {P.x, P.x + P.y * inverse(P.x)};
}

template <FieldElement F>
Affine<F> from_lambda(const LambdaAffine<F>& P) {
  return {P.x, (P.l + P.x) * P.x};
}

template <FieldElement F>
Lambda<F> lift_lambda(const Curve<F>& E, const LambdaAffine<F>& P) {
  return {P.x, P.l, E.one};
}

template <FieldElement F>
LambdaAffine<F> normalize_lambda(const Lambda<F>& P) {
  const F Z_inverse = inverse(P.Z);
  return {P.X * Z_inverse, P.L * Z_inverse};
}

template <FieldElement F>
LambdaAffine<F> negate_lambda_affine(const Curve<F>& E, const LambdaAffine<F>& P) {
  return {P.x, P.l + E.one};
}

template <FieldElement F>
Lambda<F> negate_lambda(const Lambda<F>& P) {
  return {P.X, P.L + P.Z, P.Z};
}

template <A a, FieldElement F>
Lambda<F> double_lambda(const Curve<F>& E, const Lambda<F>& P) {
  const F ZZ = square(P.Z);
  const F LL = square(P.L);
  const auto [LZ, XZ] = multiply_pair(P.Z, P.L, P.X);
  const F T = plus_a_times<a>(E, LL + LZ, ZZ);
  const F X3 = square(T);
  const auto [Z3, TLZ] = multiply_pair(T, ZZ, LZ);
  return {X3, square(XZ) + X3 + TLZ + Z3, Z3};
}

// P + Q, where their x are U1 and U2 and their lambdas differ by C, all over Z1 Z2. `times_Z2`
// multiplies by the Z of Q.
template <FieldElement F>
Lambda<F> finish_lambda_sum(const Lambda<F>& P, const F& U1, const F& U2, const F& C,
                            auto times_Z2) {
  const F G = square(U1 + U2);
  const auto [H, I] = multiply_pair(C, U1, U2);
  const auto [T, Z3] = multiply_pair(times_Z2(C * G), P.L + P.Z, P.Z);
  return {H * I, square(I + G) + T, Z3};
}

template <FieldElement F>
Lambda<F> add_lambda(const Lambda<F>& P, const Lambda<F>& Q) {
  const auto [U1, L1] = multiply_pair(Q.Z, P.X, P.L);
  const auto [U2, L2] = multiply_pair(P.Z, Q.X, Q.L);
  return finish_lambda_sum(P, U1, U2, L1 + L2, [&](const F& value) { return value * Q.Z; });
}

template <FieldElement F>
Lambda<F> add_mixed_lambda(const Lambda<F>& P, const LambdaAffine<F>& Q) {
  const auto [U2, L2] = multiply_pair(P.Z, Q.x, Q.l);
  return finish_lambda_sum(P, P.X, U2, P.L + L2, [](const F& value) { return value; });
}

// 2P + Q
template <A a, FieldElement F>
Lambda<F> double_add_lambda(const Curve<F>& E, const Lambda<F>& P, const LambdaAffine<F>& Q) {
  const F ZZ = square(P.Z);
  const F LL = square(P.L);
  const F T = plus_a_times<a>(E, LL + P.L * P.Z, ZZ);
  const F l = Q.l + E.one;
  const F XX = square(P.X);
  const auto [XXZZ, xZZ] = multiply_pair(ZZ, XX, Q.x);
  const F U = XXZZ + T * (LL + (l + E.a) * ZZ);
  const F B = square(xZZ + T);
  const F X3 = xZZ * square(U);
  const F Z3 = U * B * ZZ;
  const F V = T * square(U + B);
  return {X3, V + l * Z3, Z3};
}

}  // namespace ecsm::binary_weierstrass
