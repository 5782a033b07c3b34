#include "shapes/weierstrass.hpp"

#include "shapes/sheet_writer.hpp"
#include "shapes/weierstrass_complete.hpp"
#include "shapes/weierstrass_direct.hpp"
#include "shapes/weierstrass_halved.hpp"
#include "shapes/weierstrass_ladder.hpp"
#include "shapes/weierstrass_multiples.hpp"
#include "shapes/weierstrass_projective.hpp"
#include "shapes/weierstrass_zero_a.hpp"

namespace ecsm::weierstrass {
namespace {

using F = Symbol;
using Writer = SheetWriter<Curve<F>>;

Sheet affine_sheet(const std::string&) {
  Writer out(all_in("affine"));
  out.record(Role::negate, "negate", negate_affine<F>);
  out.record(Role::add, "add", add_affine<F>);
  out.record_multiples("", double_affine<F>, triple_affine<F>);
  out.record(Role::multiply_add, 2, "double-add", double_add_affine<F>);
  out.record(Role::run_enter, "direct enter", direct_enter<F>);
  out.record(Role::run_step, "direct step", direct_step<F>);
  out.record(Role::run_leave, "direct leave", direct_leave<F>);
  return out.sheet;
}

// All that Jacobian and modified Jacobian coordinates share.
template <A a>
Writer jacobian_writer(const char* main) {
  Writer out({"affine", main, "jacobian", "affine", "cached jacobian"});
  out.record(Role::convert, "lift", at_scale_one<Jacobian, Curve<F>, F>);
  out.record(Role::convert, "normalize", to_affine<F>);
  out.record(Role::convert, "cache", cache<F>);
  out.record(Role::negate, "negate affine", negate_affine<F>);
  out.record(Role::negate, "negate", negate<F>);
  out.record(Role::negate, "negate cached", negate_cached<F>);
  out.record(Role::multiply, 2, "mixed double", double_mixed<F>);
  if constexpr (a == A::zero) {
    out.record(Role::multiply, 3, "triple", triple_zero_a<F>);
    out.record(Role::multiply, 3, "mixed triple", triple_mixed_zero_a<F>);
  } else {
    out.record(Role::multiply, 3, "triple", triple<a, F>);
    out.record(Role::multiply, 3, "mixed triple", triple_mixed<F>);
  }
  out.record(Role::multiply, 5, "quintuple", quintuple<a, F>);
  out.record(Role::multiply, 5, "mixed quintuple", quintuple_mixed<F>);
  out.record(Role::multiply, 7, "septuple", septuple<a, F>);
  out.record(Role::multiply, 7, "mixed septuple", septuple_mixed<F>);
  out.record(Role::add, "add", add<F>);
  out.record(Role::add, "readd", readd<F>);
  out.record(Role::add, "mixed add", add_mixed<F>);
  out.record(Role::add, "lean mixed add", add_mixed_lean<F>);
  out.record(Role::add, "affine add", add_both_affine<F>);
  out.record(Role::odd_enter, "co-z double", co_z_enter<F>);
  out.record(Role::odd_step, "co-z add", co_z_step<F>);
  return out;
}

template <A a>
Sheet jacobian_sheet() {
  Writer out = jacobian_writer<a>("jacobian");
  out.record(Role::multiply, 2, "double", double_jacobian<a, F>);
  out.record(Role::multiply, 2, "lean double", double_lean<a, F>);
  out.record(Role::multiply_add, 2, "double-add", double_add<F>);
  out.record(Role::multiply_add, 2, "double-readd", double_readd<F>);
  out.record(Role::multiply_add, 2, "mixed double-add", double_add_mixed<F>);
  // The kernels' doubling. Its halving counts as a product by a curve constant.
  out.record(Role::multiply, 2, "halved double", [](const Curve<F>& E, const Jacobian<F>& P) {
    return double_halved<a>(P, a == A::zero ? E.a : E.a * square(square(P.Z))).point;
  });
  if constexpr (a == A::zero) {
    out.record(Role::rescale, "to common z", to_common_z<F>);
    out.record(Role::unscale, "from common z", from_common_z<F>);
  }
  return out.sheet;
}

Sheet modified_sheet(const std::string&) {
  Writer out = jacobian_writer<A::any>("modified jacobian");
  out.record(Role::convert, "modify", to_modified<F>);
  out.record(Role::convert, "drop T", drop_T<F>);
  out.record(Role::multiply, 2, "double", double_modified<F>);
  out.record(Role::multiply, 2, "last double", double_from_modified<F>);
  out.record(Role::multiply, 2, "mixed double with T", double_to_modified<F>);
  return out.sheet;
}

Writer projective_writer() {
  Writer out(all_in("projective"));
  out.record(Role::convert, "lift", at_scale_one<Projective, Curve<F>, F>);
  out.record(Role::convert, "normalize", projective_to_affine<F>);
  out.record(Role::negate, "negate affine", negate_affine<F>);
  out.record(Role::negate, "negate", negate_projective<F>);
  return out;
}

Sheet projective_sheet(const std::string& variant) {
  Writer out = projective_writer();
  out.record(Role::multiply, 2, "double",
             variant == "a=-3"  ? double_projective<A::minus_3, F>
             : variant == "a=0" ? double_projective<A::zero, F>
                                : double_projective<A::any, F>);
  out.record(Role::multiply, 2, "mixed double", double_projective_mixed<F>);
  out.record(Role::add, "add", add_projective<F>);
  out.record(Role::add, "mixed add", add_projective_mixed<F>);
  out.record(Role::add, "affine add", add_projective_both_affine<F>);
  return out.sheet;
}

template <A a>
Sheet complete_sheet() {
  Writer out = projective_writer();
  out.record(Role::multiply, 2, "double", double_complete<a, F>);
  out.record(Role::add, "published add", add_complete<a, F>);
  out.record(Role::add, "mixed add", add_complete_mixed<a, F>);
  return out.sheet;
}

Sheet ladder_sheet(const std::string&) {
  Writer out(all_in("affine"));
  out.record(Role::negate, "negate", negate_affine<F>);
  out.record_ladder(ladder_enter<F>, ladder_step<F>, ladder_swap<F>, ladder_leave<F>);
  return out.sheet;
}

const SheetRegistration ladder("Weierstrass/co-z", ladder_sheet);
const SheetRegistration affine("Weierstrass/affine", affine_sheet);
const SheetRegistration projective("Weierstrass/projective", projective_sheet);
const SheetRegistration modified("Weierstrass/modified-jacobian", modified_sheet);
const SheetRegistration complete("Weierstrass/complete", [](const std::string& variant) {
  if (variant == "a=-3") return complete_sheet<A::minus_3>();
  return variant == "a=0" ? complete_sheet<A::zero>() : complete_sheet<A::any>();
});
const SheetRegistration jacobian("Weierstrass/jacobian", [](const std::string& variant) {
  if (variant == "a=-3") return jacobian_sheet<A::minus_3>();
  return variant == "a=0" ? jacobian_sheet<A::zero>() : jacobian_sheet<A::any>();
});

}  // namespace
}  // namespace ecsm::weierstrass
