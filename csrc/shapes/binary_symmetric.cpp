// The sheets of the binary shapes on which -(x, y) is (y, x).
#include "shapes/binary_edwards.hpp"
#include "shapes/binary_hessian.hpp"
#include "shapes/paired.hpp"
#include "shapes/sheet_writer.hpp"

namespace ecsm {
namespace {

using F = Symbol;

template <class Curve>
SheetWriter<Curve> writer(const char* kept) {
  SheetWriter<Curve> out(all_in(kept));
  out.record(Role::negate, "negate affine", [](const Affine<F>& P) { return Affine<F>{P.y, P.x}; });
  return out;
}

template <class Curve, auto add, auto twice>
Sheet affine_sheet(const std::string&) {
  auto out = writer<Curve>("affine");
  out.record(Role::add, "add", add);
  out.record(Role::multiply, 2, "double", twice);
  return out.sheet;
}

template <class Curve>
Sheet projective_sheet(auto add, auto add_mixed, auto twice) {
  auto out = writer<Curve>("projective");
  out.record(Role::convert, "lift", at_scale_one<Projective, Curve, F>);
  out.record(Role::convert, "normalize", projective_to_affine<F>);
  out.record(Role::negate, "negate",
             [](const Projective<F>& P) { return Projective<F>{P.Y, P.X, P.Z}; });
  out.record(Role::multiply, 2, "double", twice);
  out.record(Role::add, "add", add);
  out.record(Role::add, "mixed add", add_mixed);
  return out.sheet;
}

namespace edwards = binary_edwards;
namespace hessian = binary_hessian;

Sheet edwards_sheet(const std::string&) {
  using namespace binary_edwards;
  return projective_sheet<Curve<F>>(add<F>, add_mixed<F>, double_projective<F>);
}

Sheet hessian_sheet(const std::string& variant) {
  using namespace binary_hessian;
  const auto twice = variant == "c=1" ? &double_projective<true, F> : &double_projective<false, F>;
  return projective_sheet<Curve<F>>(add<F>, add_mixed<F>, twice);
}

const PairedRegistration sheets[] = {
    {"BinaryEdwards/affine",
     affine_sheet<edwards::Curve<F>, edwards::add_affine<F>, edwards::double_affine<F>>},
    {"BinaryEdwards/projective", edwards_sheet},
    {"BinaryHessian/affine",
     affine_sheet<hessian::Curve<F>, hessian::add_affine<F>, hessian::double_affine<F>>},
    {"BinaryHessian/projective", hessian_sheet},
};

}  // namespace
}  // namespace ecsm
