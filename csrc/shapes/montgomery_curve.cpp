#include "shapes/montgomery_direct.hpp"
#include "shapes/sheet_writer.hpp"
#include "shapes/x_only.hpp"

namespace ecsm::montgomery {
namespace {

using F = Symbol;
using Writer = SheetWriter<Curve<F>>;

Writer on_affine_points() {
  Writer out(all_in("affine"));
  out.record(Role::negate, "negate", negate<F>);
  return out;
}

template <auto enter, auto step, auto leave>
Sheet affine_sheet(const std::string&) {
  Writer out = on_affine_points();
  out.record(Role::add, "add", add<F>);
  out.record(Role::multiply, 2, "double", double_affine<F>);
  out.record(Role::run_enter, "direct enter", enter);
  out.record(Role::run_step, "direct step", step);
  out.record(Role::run_leave, "direct leave", leave);
  return out.sheet;
}

template <Schedule schedule>
Sheet printed_sheet(const std::string& variant) {
  return affine_sheet<printed_enter<schedule, F>, printed_step<schedule, F>, printed_leave<F>>(
      variant);
}

Sheet ladder_sheet(const std::string&) {
  Writer out = on_affine_points();
  out.record_ladder(ladder_enter<F>, ladder_step<F>, ladder_swap<F>, ladder_leave<F>);
  out.record_x_only(drop_y<Curve<F>, F>, x_double<F>, diffadd<F>, mixed_diffadd<F>);
  return out.sheet;
}

// A program of the Weierstrass form, whose coefficient a is computed from A and B.
Program with_short_a(const Program& old) {
  Program program{old.inputs, {}, {}};
  const auto constant = [&](Op op, int a) { return F{&program, program.emit({op, a})}; };
  const Curve<F> C{constant(Op::integer, 1), constant(Op::parameter, 0),
                   constant(Op::parameter, 1)};
  const std::vector<int> last_uses = old.last_uses();
  std::vector<int> values;
  for (const Node& node : old.nodes) {
    // The Jacobian formulas never read b.
    const bool is_a = node.op == Op::parameter && last_uses[values.size()] >= 0;
    values.push_back(is_a ? short_a(C).value : program.emit(renumbered(node, values)));
  }
  for (const int output : old.outputs) program.outputs.push_back(values[output]);
  return program;
}

// The modified Jacobian sheet of the Weierstrass form, and the maps to that form and back.
Sheet jacobian_sheet(const std::string&) {
  const Sheet sheet = builtin_sheet("Weierstrass/modified-jacobian", "");
  const auto renamed = [](const std::string& name) {
    return name == "affine" ? Image<F>::name : name;
  };
  const auto& [input, main, full, mixed, cached] = sheet.layout;
  Writer out({renamed(input), main, full, renamed(mixed), cached});
  out.sheet.representations = sheet.representations;
  for (Formula formula : sheet.formulas) {
    for (std::string& operand : formula.operands) operand = renamed(operand);
    formula.result = renamed(formula.result);
    formula.program = with_short_a(formula.program);
    out.add(std::move(formula));
  }
  out.record(Role::convert, "to weierstrass", to_image<F>);
  out.record(Role::convert, "from weierstrass", from_image<F>);
  return out.sheet;
}

const SheetRegistration sheets[] = {
    {"Montgomery/affine", affine_sheet<carried_enter<F>, carried_step<F>, carried_leave<F>>},
    {"Montgomery/affine-appendix", printed_sheet<Schedule::appendix>},
    {"Montgomery/affine-regrouped", printed_sheet<Schedule::regrouped>},
    {"Montgomery/affine-detour",
     affine_sheet<detour_enter<F>, weierstrass::direct_step<F>, detour_leave<F>>},
    {"Montgomery/modified-jacobian", jacobian_sheet},
    {"Montgomery/xz", ladder_sheet},
};

}  // namespace
}  // namespace ecsm::montgomery
