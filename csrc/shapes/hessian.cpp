#include "shapes/hessian.hpp"

#include "shapes/normalizing.hpp"
#include "shapes/sheet_writer.hpp"

namespace ecsm::hessian {
namespace {

using F = Symbol;
using Writer = SheetWriter<Curve<F>>;

Writer shared_formulas(const std::string& variant, const char* mixed, const char* cached) {
  Writer out({"affine", "projective", "projective", mixed, cached});
  out.record(Role::convert, "lift", at_scale_one<Projective, Curve<F>, F>);
  out.record(Role::convert, "normalize", projective_to_affine<F>);
  out.record(Role::negate, "negate affine", negate_affine<F>);
  out.record(Role::negate, "negate", negate<F>);
  out.record(Role::multiply, 3, "triple", variant == "d=0" ? triple<true, F> : triple<false, F>);
  out.record_multiples("mixed ", double_mixed<F>, triple_mixed<F>);
  out.record(Role::add, "add", add<F>);
  return out;
}

Sheet projective_sheet(const std::string& variant) {
  Writer out = shared_formulas(variant, "affine", "projective");
  out.record(Role::multiply, 2, "double", double_projective<F>);
  out.record(Role::add, "mixed add", add_mixed<F>);
  out.record(Role::add, "affine add", add_both_affine<F>);
  return out.sheet;
}

// A doubling or an addition extends the accumulator for itself, since a tripling has no use for
// the products. Only the table is kept extended.
Sheet extended_sheet(const std::string& variant) {
  Writer out = shared_formulas(variant, "cached affine", "cached");
  out.record(Role::convert, "cache", extend<F>);
  out.record(Role::convert, "cache affine", extend_affine<F>);
  out.record(Role::negate, "negate cached", negate_extended<F>);
  out.record(Role::negate, "negate cached affine", negate_extended_affine<F>);
  out.record(Role::multiply, 2, "double", double_extended<F>);
  out.record(Role::add, "readd", readd<F>);
  out.record(Role::add, "mixed add", add_extended_mixed<F>);
  out.record(Role::add, "affine add", add_extended_both_affine<F>);
  return out.sheet;
}

const SheetRegistration affine("Hessian/affine", normalizing(projective_sheet));
const SheetRegistration projective("Hessian/projective", projective_sheet);
const SheetRegistration extended("Hessian/extended", extended_sheet);

}  // namespace
}  // namespace ecsm::hessian
