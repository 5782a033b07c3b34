#include "shapes/binary_weierstrass.hpp"

#include "shapes/paired.hpp"
#include "shapes/sheet_writer.hpp"
#include "shapes/x_only.hpp"

namespace ecsm::binary_weierstrass {
namespace {

using F = Symbol;
using Writer = SheetWriter<Curve<F>>;

// A system that takes affine points, and keeps all others in one representation.
Writer writer(const char* kept) {
  Writer out(all_in(kept));
  out.record(Role::negate, "negate affine", negate_affine<F>);
  return out;
}

Sheet affine_sheet(const std::string&) {
  Writer out = writer("affine");
  out.record(Role::add, "add", add_affine<F>);
  out.record(Role::multiply, 2, "double", double_affine<F>);
  out.record(Role::multiply, 3, "triple", triple<F>);
  out.record(Role::multiply, 3, "traded triple", triple_traded<F>);
  out.record(Role::multiply, 4, "quadruple", quadruple<F>);
  out.record(Role::multiply, 4, "traded quadruple", quadruple_traded<F>);
  out.record(Role::multiply_add, 2, "double-add", double_add<F>);
  out.record(Role::multiply_add, 2, "traded double-add", double_add_traded<F>);
  out.record(Role::multiply_add, 3, "triple-add", triple_add<F>);
  out.record(Role::multiply_add, 3, "traded triple-add", triple_add_traded<F>);
  return out.sheet;
}

Sheet ladder_sheet(const std::string&) {
  Writer out = writer("affine");
  out.record_ladder(ladder_enter<F>, ladder_step<F>, ladder_swap<F>, ladder_leave<F>);
  out.record_x_only(drop_y<Curve<F>, F>, x_double<F>, diffadd<F>, mixed_diffadd<F>);
  return out.sheet;
}

const auto projective_sheet = []<A a>() {
  Writer out = writer("projective");
  out.record(Role::convert, "lift", at_scale_one<Projective, Curve<F>, F>);
  out.record(Role::convert, "normalize", projective_to_affine<F>);
  out.record(Role::negate, "negate", negate_projective<F>);
  out.record(Role::multiply, 2, "double", double_projective<a, F>);
  out.record(Role::add, "add", add_projective<a, F>);
  out.record(Role::add, "mixed add", add_mixed_projective<a, F>);
  return out.sheet;
};

template <bool paired>
const auto jacobian_sheet = []<A a>() {
  Writer out = writer("jacobian");
  out.record(Role::convert, "lift", at_scale_one<Jacobian, Curve<F>, F>);
  out.record(Role::convert, "normalize", normalize_jacobian<F>);
  out.record(Role::negate, "negate", negate_weighted<Jacobian, F>);
  out.record(Role::multiply, 2, "double", double_jacobian<F>);
  out.record(Role::add, "add", add_jacobian<a, paired, F>);
  out.record(Role::add, "mixed add", add_mixed_jacobian<a, F>);
  return out.sheet;
};

const auto lopez_dahab_sheet = []<A a>() {
  Writer out = writer("lopez-dahab");
  out.record(Role::convert, "lift", at_scale_one<LopezDahab, Curve<F>, F>);
  out.record(Role::convert, "normalize", normalize_lopez_dahab<LopezDahab, F>);
  out.record(Role::negate, "negate", negate_weighted<LopezDahab, F>);
  out.record(Role::multiply, 2, "double", double_lopez_dahab<a, F>);
  out.record(Role::add, "add", add_lopez_dahab<F>);
  out.record(Role::add, "mixed add", add_mixed_lopez_dahab<a, F>);
  return out.sheet;
};

const auto extended_sheet = []<A a>() {
  using Point = ExtendedLopezDahab<F>;
  Writer out = writer(Point::name);
  out.record(Role::convert, "lift", lift_extended<F>);
  out.record(Role::convert, "normalize", normalize_lopez_dahab<ExtendedLopezDahab, F>);
  out.record(Role::negate, "negate", negate_weighted<ExtendedLopezDahab, F>);
  out.record(Role::multiply, 2, "double", double_extended<a, F>);
  out.record(Role::add, "add",
             [](const Point& P, const Point& Q) { return extend(add_extended(P, Q)); });
  out.record(Role::add, "mixed add", add_mixed_extended<a, F>);
  return out.sheet;
};

const auto lambda_sheet = []<A a>() {
  Writer out({"lambda affine", "lambda", "lambda", "lambda affine", "lambda"});
  out.record(Role::convert, "to lambda", to_lambda<F>);
  out.record(Role::convert, "from lambda", from_lambda<F>);
  out.record(Role::convert, "lift", lift_lambda<F>);
  out.record(Role::convert, "normalize", normalize_lambda<F>);
  out.record(Role::negate, "negate affine", negate_lambda_affine<F>);
  out.record(Role::negate, "negate", negate_lambda<F>);
  out.record(Role::multiply, 2, "double", double_lambda<a, F>);
  out.record(Role::add, "add", add_lambda<F>);
  out.record(Role::add, "mixed add", add_mixed_lambda<F>);
  out.record(Role::multiply_add, 2, "mixed double-add", double_add_lambda<a, F>);
  return out.sheet;
};

SheetMaker by_a(auto sheet) {
  return [sheet](const std::string& variant) {
    if (variant == "a=0") return sheet.template operator()<A::zero>();
    if (variant == "a=1") return sheet.template operator()<A::one>();
    return sheet.template operator()<A::any>();
  };
}

const SheetRegistration sheets[] = {
    {"BinaryWeierstrass/affine", affine_sheet},
    {"BinaryWeierstrass/xz", ladder_sheet},
};
const PairedRegistration paired_sheets[] = {
    {"BinaryWeierstrass/projective", by_a(projective_sheet)},
    {"BinaryWeierstrass/jacobian", by_a(jacobian_sheet<true>), by_a(jacobian_sheet<false>)},
    {"BinaryWeierstrass/lopez-dahab", by_a(lopez_dahab_sheet)},
    {"BinaryWeierstrass/extended-lopez-dahab", by_a(extended_sheet)},
    {"BinaryWeierstrass/lambda", by_a(lambda_sheet)},
};

}  // namespace
}  // namespace ecsm::binary_weierstrass
