// Records formula templates into a Sheet, reading their types from their signatures.
#pragma once
#include <array>
#include <bit>
#include <sstream>
#include <tuple>

#include "program/recorder.hpp"
#include "program/schedule.hpp"
#include "shapes/sheet.hpp"

namespace ecsm {

// A representation is a struct of field elements with a `name`, the names of its `coordinates`,
// and, if a formula can fail to produce one, `guards()`: an array of values of which one is zero
// when it has. Any other argument of a formula is the curve: 1, then the parameters.
template <class T>
concept Representation = requires { T::name, T::coordinates; };

// A lone field element as a formula's second operand; see Role::map and Role::rescale.
template <class F>
struct Factor {
  static constexpr const char *name = "factor", *coordinates = "f";
  F f;
};

template <class Curve>
class SheetWriter {
 public:
  explicit SheetWriter(Layout layout) {
    sheet.parameters = int(size<Curve>) - 1;
    sheet.layout = std::move(layout);
  }

  template <class Function>
  void record(Role role, const char* name, Function function) {
    record(role, 1, name, function);
  }

  // `function` is a formula instantiated on Symbol, or a lambda without captures.
  template <class Function>
  void record(Role role, int base, const std::string& name, Function function) {
    Formula formula{name, role, base, {}, {}, {}};
    run(formula, +function);
    add(std::move(formula));
  }

  void add(Formula formula) {
    const auto& operands = formula.operands;
    const int addend = operands.size() > 1 ? int(sheet.representations[operands.back()].size()) : 0;
    formula.program = scheduled(formula.program, formula.program.inputs - addend);
    sheet.formulas.push_back(std::move(formula));
  }

  // 2P, 3P, 5P and 7P, or the first few of those. Their names start with `prefix`.
  void record_multiples(const std::string& prefix, auto... functions) {
    constexpr std::pair<int, const char*> multiples[] = {
        {2, "double"}, {3, "triple"}, {5, "quintuple"}, {7, "septuple"}};
    const auto* next = multiples;
    ((record(Role::multiply, next->first, prefix + next->second, functions), ++next), ...);
  }

  void record_ladder(auto enter, auto step, auto swap, auto leave) {
    record(Role::ladder_enter, "ladder enter", enter);
    record(Role::ladder_step, "ladder step", step);
    record(Role::ladder_swap, "ladder swap", swap);
    record(Role::ladder_leave, "recover y", leave);
  }

  void record_x_only(auto drop_y, auto x_double, auto diffadd, auto mixed_diffadd) {
    record(Role::drop_y, "drop y", drop_y);
    record(Role::x_double, "double", x_double);
    record(Role::diffadd, "diffadd", diffadd);
    record(Role::mixed_diffadd, "mixed diffadd", mixed_diffadd);
  }

  Sheet sheet;

 private:
  template <class T>
  static constexpr std::size_t size = sizeof(T) / sizeof(Symbol);

  template <class Result, class... Arguments>
  void run(Formula& formula, Result (*function)(const Arguments&...)) {
    // Braces fix the order of evaluation, and so the numbering of the inputs.
    const Result result = std::apply(function, std::tuple{argument<Arguments>(formula)...});
    formula.result = declare<Result>();
    for (const Symbol& output : std::bit_cast<std::array<Symbol, size<Result>>>(result)) {
      formula.program.outputs.push_back(output.value);
    }
    if constexpr (requires { result.guards(); }) {
      for (const Symbol& guard : result.guards()) guard.then(Op::guard);
    }
  }

  template <class T>
  T argument(Formula& formula) {
    Program& program = formula.program;
    std::array<Symbol, size<T>> symbols;
    for (int i = 0; i < int(size<T>); ++i) {
      const Node constant = i == 0 ? Node{Op::integer, 1} : Node{Op::parameter, i - 1};
      const Node node = Representation<T> ? Node{Op::input, program.inputs++} : constant;
      symbols[i] = {&program, program.emit(node)};
    }
    if constexpr (Representation<T>) formula.operands.push_back(declare<T>());
    return std::bit_cast<T>(symbols);
  }

  template <Representation T>
  std::string declare() {
    auto& coordinates = sheet.representations[T::name];
    coordinates.clear();
    std::istringstream names(T::coordinates);
    for (std::string name; names >> name;) coordinates.push_back(name);
    return T::name;
  }
};

}  // namespace ecsm
