#include "shapes/twisted_hessian.hpp"

#include "shapes/normalizing.hpp"
#include "shapes/sheet_writer.hpp"

namespace ecsm::twisted_hessian {
namespace {

using F = Symbol;

// There is no mixed addition: the negative of an affine point is affine only after an inversion.
Sheet projective_sheet(const std::string& variant) {
  SheetWriter<Curve<F>> out({"projective", "projective", "projective", "projective", "projective"});
  out.record(Role::convert, "lift", at_scale_one<Projective, Curve<F>, F>);
  out.record(Role::convert, "normalize", projective_to_affine<F>);
  out.record(Role::negate, "negate", negate<F>);
  out.record(Role::add, "add", add<F>);
  out.record(Role::multiply, 2, "double", double_projective<F>);
  if (variant != "d=0") out.record(Role::multiply, 3, "triple", triple<F>);
  return out.sheet;
}

const SheetRegistration affine("TwistedHessian/affine", normalizing(projective_sheet));
const SheetRegistration projective("TwistedHessian/projective", projective_sheet);

}  // namespace
}  // namespace ecsm::twisted_hessian
