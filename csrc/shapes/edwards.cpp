#include "shapes/edwards.hpp"

#include "shapes/edwards_inverted.hpp"
#include "shapes/normalizing.hpp"
#include "shapes/sheet_writer.hpp"

namespace ecsm::edwards {
namespace {

using F = Symbol;
using Writer = SheetWriter<Curve<F>>;

// What the projective and the extended system share.
template <A a>
Writer projective_multiples(Layout layout) {
  Writer out(std::move(layout));
  out.record(Role::convert, "lift", at_scale_one<Projective, Curve<F>, F>);
  out.record(Role::convert, "normalize", projective_to_affine<F>);
  out.record(Role::convert, "completed to projective", completed_to_projective<F>);
  out.record(Role::negate, "negate affine", negate_affine<F>);
  out.record_multiples("", double_projective<a, F>, multiple<3, a, F>, multiple<5, a, F>,
                       multiple<7, a, F>);
  out.record_multiples("mixed ", double_mixed<a, F>, multiple_mixed<3, a, F>,
                       multiple_mixed<5, a, F>, multiple_mixed<7, a, F>);
  return out;
}

template <A a>
Sheet projective_sheet() {
  Writer out = projective_multiples<a>(all_in("projective"));
  out.record(Role::negate, "negate", negate_projective<F>);
  out.record(Role::add, "add", add_projective<a, F>);
  out.record(Role::add, "mixed add", add_projective_mixed<a, F>);
  out.record(Role::add, "affine add", add_both_affine<a, F>);
  return out.sheet;
}

template <A a>
Sheet extended_sheet() {
  constexpr bool caches = a == A::minus_1;
  Writer out = projective_multiples<a>({"affine", "projective", "extended",
                                        caches ? "cached affine" : "extended affine",
                                        caches ? "cached extended" : "extended"});
  out.record(Role::convert, "completed to extended", completed_to_extended<F>);
  out.record(Role::convert, "extended to projective", extended_to_projective<F>);
  out.record(Role::convert, "projective to extended", projective_to_extended<F>);
  out.record(Role::convert, "affine to extended", affine_to_extended<F>);
  out.record(Role::negate, "negate", negate_extended<F>);
  out.record(Role::multiply, 2, "double to completed", double_completed<a, F>);
  out.record(Role::multiply, 3, "triple to completed", multiple_completed<3, a, F>);
  out.record(Role::multiply, 5, "quintuple to completed", multiple_completed<5, a, F>);
  out.record(Role::multiply, 7, "septuple to completed", multiple_completed<7, a, F>);
  out.record(Role::multiply, 2, "mixed double to extended", double_mixed_extended<a, F>);
  if constexpr (caches) {
    out.record(Role::convert, "cache", cache<F>);
    out.record(Role::convert, "cache affine", cache_affine<F>);
    out.record(Role::negate, "negate cached", negate_cached<F>);
    out.record(Role::negate, "negate cached affine", negate_cached_affine<F>);
    out.record(Role::add, "add", add_cached<F>);
    out.record(Role::add, "mixed add", add_cached_mixed<F>);
  } else {
    out.record(Role::convert, "cache affine", extend_affine<F>);
    out.record(Role::negate, "negate cached affine", negate_extended_affine<F>);
    out.record(Role::add, "add", add_extended<a, F>);
    out.record(Role::add, "mixed add", add_extended_mixed<a, F>);
  }
  return out.sheet;
}

template <A a>
Sheet inverted_sheet() {
  using namespace inverted;
  Writer out({"inverted affine", "inverted", "inverted", "inverted affine", "inverted"});
  out.record(Role::convert, "invert", from_affine<F>);
  out.record(Role::convert, "lift", lift<F>);
  out.record(Role::convert, "scale to Z = 1", scale<F>);
  out.record(Role::convert, "normalize", to_affine<F>);
  out.record(Role::negate, "negate affine", negate_scaled<F>);
  out.record(Role::negate, "negate", negate<F>);
  out.record_multiples("", double_inverted<a, F>, triple<a, F>, inverted::multiple<5, a, F>,
                       inverted::multiple<7, a, F>);
  out.record_multiples("mixed ", inverted::double_mixed<a, F>, triple_mixed<a, F>);
  out.record(Role::add, "add", add<a, F>);
  out.record(Role::add, "mixed add", add_mixed<a, F>);
  out.record(Role::add, "affine add", add_both_scaled<a, F>);
  return out.sheet;
}

SheetMaker by_variant(Sheet (*any)(), Sheet (*one)(), Sheet (*minus_1)()) {
  return [=](const std::string& variant) {
    return (variant == "a=-1" ? minus_1 : variant == "a=1" ? one : any)();
  };
}

const SheetMaker projective =
    by_variant(projective_sheet<A::any>, projective_sheet<A::one>, projective_sheet<A::minus_1>);

const SheetRegistration registrations[] = {
    {"TwistedEdwards/affine", normalizing(projective)},
    {"TwistedEdwards/projective", projective},
    {"TwistedEdwards/inverted",
     by_variant(inverted_sheet<A::any>, inverted_sheet<A::one>, inverted_sheet<A::minus_1>)},
    {"TwistedEdwards/extended",
     by_variant(extended_sheet<A::any>, extended_sheet<A::one>, extended_sheet<A::minus_1>)},
};

}  // namespace
}  // namespace ecsm::edwards
